"""The moves made since a session was last written whole: a line of JSON for each change.

The first line names that session by its digest, so a journal that outlives it is passed over.
"""

import json
from bisect import bisect_left
from hashlib import sha256
from typing import NamedTuple

from attrs import asdict, evolve, frozen

from dicebox.core.errors import DiceboxError, Message, SaveError
from dicebox.core.game import Game
from dicebox.core.names import clean_text, names_as_saved
from dicebox.saves.saved_game import MAX_TAG_LENGTH, WHOLE_THROWS, format_of
from dicebox.saves.session import Session, as_game, entries_of, unknown_games, with_entries
from dicebox.saves.strict import at, parse_json, parse_value, structure


@frozen
class JournalHeading:
    session: str
    format: int = 1


@frozen
class JournalLine:
    """A game keeps its first `keep` moves, and these follow, each with its dice."""

    kind: str
    keep: int
    moves: tuple[tuple[str, tuple[int, ...]], ...]
    tags: tuple[str, ...]


class StoredSession(NamedTuple):
    session: Session
    digest: str  # of the session's file
    journal_size: int = 0  # the bytes of the journal that were replayed
    damage: Message | None = None  # why some of the journal was not


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def as_line(value: JournalHeading | JournalLine) -> bytes:
    return json.dumps(asdict(value)).encode() + b"\n"


def lines_between(old: Session, new: Session) -> bytes | None:
    """What takes one session to the other; `None` if a set-up differs, or the format must."""
    if list(old) != list(new) or unknown_games(old) != unknown_games(new):
        return None
    lines = b""
    for was, entry in zip(entries_of(old), entries_of(new), strict=True):
        if was is entry or entry.kind not in new:
            continue
        before, game = as_game(was), as_game(entry)
        if (before.setup, before.options) != (game.setup, game.options):
            return None
        if before.history is not game.history or before.tags != game.tags:
            keep = _shared_moves(before, game)
            records = game.history[keep:]
            newer = any(game.format_for(record.move) >= WHOLE_THROWS for record in records)
            if newer and format_of(before) < WHOLE_THROWS:
                return None
            moves = tuple((record.move.text, record.dice) for record in records)
            lines += as_line(JournalLine(game.kind, keep, moves, tuple(sorted(game.tags))))
    return lines


def _shared_moves(one: Game, other: Game) -> int:
    """Games share their past in memory, so where they part is found without reading it."""

    def parted(moves: int) -> bool:
        return one.history.first(moves) is not other.history.first(moves)

    most = min(len(one.history), len(other.history))
    return bisect_left(range(1, most + 1), True, key=parted) if parted(most) else most


def replay_journal(session: Session, digest: str, journal: bytes, shown: str) -> StoredSession:
    """Each game goes on as far as its own lines are sound. Errors speak of the file as `shown`."""
    size, damage, stopped = 0, None, set()
    for number, text in enumerate(journal.split(b"\n")[:-1], 1):  # a torn last line was never seen
        line = None
        try:
            if number > 1:
                line = structure(parse_json(text), JournalLine, "")
                session = session if line.kind in stopped else _replay(session, line)
            elif parse_value(text, JournalHeading).session != digest:
                break
        except DiceboxError as error:
            damage = damage or at(f"{shown}:{number}", error.message).message
            if line is None:  # it may have been any game's
                break
            stopped.add(line.kind)
        size += len(text) + 1
    return StoredSession(session, digest, size, damage)


@names_as_saved()
def _replay(session: Session, line: JournalLine) -> Session:
    for stranger in unknown_games(session):
        if stranger.kind == line.kind:
            kept = evolve(stranger, journal=stranger.journal + as_line(line))
            return with_entries(session, [kept])
    if line.kind not in session:
        raise SaveError("the session has no such game")
    game = session[line.kind].rewind(line.keep)
    for move, dice in line.moves:
        game = game.play(move, dice)
    tags = frozenset(clean_text(Message("a tag"), tag, MAX_TAG_LENGTH) for tag in line.tags)
    return session.with_game(evolve(game, tags=tags))
