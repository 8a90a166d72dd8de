"""Reading the moves that carry names and notes."""

from collections.abc import Callable, Iterable, Sequence

from dicebox.core.errors import IllegalMove, Message, SetupError, quote, unknown
from dicebox.core.move import Move, not_a_move, read_number
from dicebox.core.names import clean_name, clean_text, find_name, likeness, respelt
from dicebox.games.sixes.rules.foes import MAX_FOES, Foes, check_hits, numbered, read_group
from dicebox.games.sixes.rules.pool import POOL_TEXT, read_pool

ACTIONS = ("hit", "tactic", "reposition", "help", "narrate")
MAX_NOTE_LENGTH = 200
POOL_WORDS = 16  # that a pool may take up after a name


def check_distinct(names: Iterable[str]) -> None:
    """Refuse `Orc` beside `Orc: chief`, where `hit Orc: chief` could be a name or a note."""
    keys = {likeness(name): name for name in names}
    for key, name in keys.items():
        for place, character in enumerate(key):
            if character == ":" and (other := keys.get(key[:place].rstrip())):
                raise SetupError(
                    "the name {name} reads as {other} with a note",
                    name=quote(name),
                    other=quote(other),
                )


def foe_move(foes: Foes, name: str, hits: object) -> str:
    """The move for a name typed in a form, where `Guard x4` is a group."""
    is_group = foes.index.find(name) is None and read_group(name)
    return f"{'foes' if is_group else 'foe'} {name} {hits}"


def read_move(verb: str, rest: str, heroes: Sequence[str], foes: Foes) -> Move:
    """The move that these words spell, whether or not it is legal just now."""
    try:
        match verb:
            case "roll" | "pass" | "end" if not rest:
                return Move(verb)
            case "roll":
                pool, _, purpose = rest.partition(":")
                note = _read_note(purpose)
                return (
                    read_pool(pool.strip()).move(verb, note=note) if pool else Move(verb, note=note)
                )
            case "note":
                if (note := _read_note(rest.removeprefix(":"))) is None:
                    raise IllegalMove("write the note, as in: note: the guards close in")
                return Move(verb, note=note)
            case "hit":
                return _read_hit(rest, foes)
            case "help":
                name, note = _name_and_note(rest, lambda name: find_name(name, heroes))
                return Move(verb, name=_hero(name, heroes), note=note)
            case "tactic" | "reposition" | "narrate" if rest[:1] in ("", ":"):
                return Move(verb, note=_read_note(rest[1:]))
            case "foe" | "foes":
                return _read_foes(verb, rest, foes)
            case "call" | "leave":
                return Move(verb, name=_hero(rest, heroes))
            case "pool":
                return _read_pool(rest, heroes)
            case "join":
                return _read_join(rest, heroes)
    except SetupError as error:
        raise IllegalMove(error.message) from None
    raise not_a_move(verb, rest)


def _read_note(text: str) -> str | None:
    note = text.strip()
    return clean_text(Message("a note"), note, MAX_NOTE_LENGTH) if note else None


def _name_and_note(rest: str, find: Callable[[str], object]) -> tuple[str, str | None]:
    # A name may hold colons of its own, so try each as the start of the note.
    end = -1
    for _ in range(40):
        if (end := rest.find(":", end + 1)) < 0:
            break
        if find(rest[:end]) is not None:
            return rest[:end], _read_note(rest[end + 1 :])
    return rest if find(rest) is not None else rest.partition(":")[0].strip(), None


def _hero(name: str, heroes: Sequence[str]) -> str:
    if (found := find_name(name, heroes)) is None:
        raise IllegalMove(unknown(Message("hero"), name, heroes))
    return found


def _read_hit(rest: str, foes: Foes) -> Move:
    name, note = _name_and_note(rest, foes.index.find)
    if (place := foes.index.find(name)) is None:
        raise IllegalMove(unknown(Message("foe"), name, foes.names))
    return Move("hit", name=foes.names[place], note=note) if note else foes.index.hit_moves[place]


def _last_word(rest: str) -> tuple[str, str]:
    *words, last = rest.split() or [""]
    return " ".join(words), last


def _read_foes(verb: str, rest: str, foes: Foes) -> Move:
    name, last = _last_word(rest)
    if verb == "foes":
        if not (name and last.isdigit() and (group := read_group(name))):
            raise IllegalMove("give a group a name, a number and hits, as in: foes Guard x4 2")
        stem = respelt(group[0], (foe.rstrip("0123456789").rstrip() for foe in foes.names))
        name = f"{stem} x{group[1]}"
        _check_room(foes, numbered(name, foes.names))
        return Move(verb, name=name, number=check_hits(read_number(last), 1))
    if not name:
        raise IllegalMove("give a foe a name and its hits, as in: foe Guard 2")
    name, hits = clean_name(name), check_hits(read_number(last), 0)
    if (place := foes.index.find(name)) is None:
        _check_room(foes, [name])
    return Move(verb, name=name if place is None else foes.names[place], number=hits)


def _check_room(foes: Foes, names: Sequence[str]) -> None:
    if len(foes) + len(names) > MAX_FOES:
        raise IllegalMove("a scene holds {most} foes at most", most=MAX_FOES)
    check_distinct([*foes.names, *names])


def _name_and_pool(rest: str, heroes: Sequence[str]) -> tuple[str, str]:
    """The last words are a pool if they can be: after a hero's name, or else as many as can."""
    words = rest.split()
    cuts = range(len(words) - 1, max(0, len(words) - 1 - POOL_WORDS), -1)
    splits = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in cuts]
    splits = [split for split in splits if POOL_TEXT.fullmatch(split[1])]
    known = (split for split in [*splits, (rest, "")] if find_name(split[0], heroes))
    return next(known, splits[-1] if splits else (rest, ""))


def _read_pool(rest: str, heroes: Sequence[str]) -> Move:
    name, pool = _name_and_pool(rest, heroes)
    if not pool and not find_name(name, heroes):
        name, pool = _last_word(rest)
    if not (name and pool):
        raise IllegalMove("name a hero and a pool, as in: pool Kai 4d6")
    hero = _hero(name, heroes)
    return read_pool(pool).move("pool", hero)


def _read_join(rest: str, heroes: Sequence[str]) -> Move:
    name, pool = _name_and_pool(rest, heroes)
    if (hero := find_name(name, heroes)) is None:
        check_distinct([*heroes, hero := clean_name(name)])
    return read_pool(pool).move("join", hero) if pool else Move("join", name=hero)
