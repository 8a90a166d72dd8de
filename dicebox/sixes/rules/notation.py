"""Reading the moves that carry names and notes."""

from collections.abc import Iterable, Sequence

from dicebox.core.checks import whole_number
from dicebox.core.errors import IllegalMove, Message, SetupError, quote, unknown
from dicebox.core.move import Move, not_a_move, read_number
from dicebox.core.names import clean_name, clean_text, find_name, name_key
from dicebox.sixes.rules.pool import MAX_POOL

ACTIONS = ("hit", "tactic", "reposition", "help", "narrate")
MAX_NOTE_LENGTH = 200
MAX_FOES = 100
MAX_HITS = 999


def check_pool(pool: object) -> int:
    return whole_number(Message("a pool"), pool, 1, MAX_POOL)


def check_hits(hits: object, fewest: int) -> int:
    return whole_number(Message("a foe's hits"), hits, fewest, MAX_HITS)


def check_distinct(names: Iterable[str]) -> None:
    """Refuse `Orc` beside `Orc: chief`, where `hit Orc: chief` could be a name or a note."""
    keys = {name_key(name): name for name in names}
    for key, name in keys.items():
        for place, character in enumerate(key):
            if character == ":" and (other := keys.get(key[:place].rstrip())):
                raise SetupError(
                    "the name {name} reads as {other} with a note",
                    name=quote(name),
                    other=quote(other),
                )


def read_move(verb: str, rest: str, heroes: Sequence[str], foes: Sequence[str]) -> Move:
    """The move that these words spell, whether or not it is legal just now."""
    try:
        if verb in ("roll", "pass") and not rest:
            return Move(verb)
        if verb == "roll":
            return Move(verb, number=check_pool(read_number(rest)))
        if verb == "foe":
            return _read_foe(rest, foes)
        if verb == "hit":
            return _read_aimed(verb, rest, Message("foe"), foes)
        if verb == "help":
            return _read_aimed(verb, rest, Message("hero"), heroes)
        if verb in ACTIONS and rest[:1] in ("", ":"):
            return Move(verb, note=_read_note(rest[1:]))
    except SetupError as error:
        raise IllegalMove(error.message) from None
    raise not_a_move(f"{verb} {rest}".strip())


def _read_note(text: str) -> str | None:
    note = text.strip()
    return clean_text(Message("a note"), note, MAX_NOTE_LENGTH) if note else None


def _read_aimed(verb: str, rest: str, what: Message, names: Sequence[str]) -> Move:
    # A name may hold colons of its own, so try each as the start of the note.
    colons = [place for place, character in enumerate(rest) if character == ":"]
    for end in (*colons[:40], len(rest)):
        if name := find_name(rest[:end], names):
            return Move(verb, name=name, note=_read_note(rest[end + 1 :]))
    raise IllegalMove(unknown(what, rest.partition(":")[0].strip(), names))


def _read_foe(rest: str, foes: Sequence[str]) -> Move:
    words = rest.split()
    if len(words) < 2:
        raise IllegalMove("give a foe a name and its hits, as in: foe Guard 2")
    name, hits = clean_name(" ".join(words[:-1])), check_hits(read_number(words[-1]), 0)
    known = find_name(name, foes)
    if known is None:
        if len(foes) >= MAX_FOES:
            raise IllegalMove("a scene holds {most} foes at most", most=MAX_FOES)
        check_distinct([*foes, name])
    return Move("foe", name=known or name, number=hits)
