"""What a change to a table owes its players: a game for their history, or for their saves."""

from collections.abc import Iterator

from attrs import frozen

from dicebox.core.errors import SaveError
from dicebox.core.game import Game
from dicebox.saves.codes import read_code, share
from dicebox.saves.format import dumps
from dicebox.tables.referee.table import SharedTable

FINISHED, UNFINISHED, WITHDRAWN = "finished", "unfinished", "withdrawn"


@frozen
class Due:
    player: str
    sort: str
    game: str  # a share code or a save
    people: tuple[str, ...]  # the names in it for whose records and progress it counts
    since: int  # in seconds since 1970


def dues_of(before: SharedTable | None, after: SharedTable) -> Iterator[Due]:
    """A newcomer is owed the finished games too, since a guest comes back under a new id."""
    known = before.owners if before else []
    for player in after.owners:
        if player not in known:
            yield from finished_at(after, player).values()
    if before is None or before.version == after.version:
        return
    if len(after.earlier) > len(before.earlier):
        if before.game.history and not before.game.over:  # the game master has cut it short
            yield from _to_everyone(before, FINISHED, after.earlier[-1], after.touched)
        return
    if before.game.over:  # the game master has taken its end back, or corrected it
        yield from _to_everyone(before, WITHDRAWN, _as_text(before.game), after.touched)
    if after.game.over:
        yield from _to_everyone(after, FINISHED, _as_text(after.game), after.touched)


def finished_at(table: SharedTable, player: str) -> dict[int, Due]:
    """The table's finished games in which an owner had a part, by the number of their scene."""
    name, games = table.name_of(player), dict(enumerate(table.earlier))
    if not table.is_directed_by(player):
        games = {scene: code for scene, code in games.items() if _is_in(name, code)}
    if table.game.over:
        games[len(table.earlier)] = _as_text(table.game)
    people = _counted(table, player)
    return {n: Due(player, FINISHED, game, people, table.touched) for n, game in games.items()}


def last_dues(table: SharedTable) -> Iterator[Due]:
    """Those of a table that is about to go. Each person has their seat back in its game."""
    if not table.game.over and (table.game.history or table.earlier):
        seats = zip(table.game.players, table.game.setup.bots, table.seats, strict=True)
        bots = {name: bot for name, bot, seat in seats if bot and not (seat.owner or seat.left)}
        game = _as_text(table.game.with_bots(bots))
        yield from _to_everyone(table, UNFINISHED, game, table.touched)


def _to_everyone(table: SharedTable, sort: str, game: str, since: int) -> Iterator[Due]:
    for player in dict.fromkeys([*table.owners, *table.former]):
        yield Due(player, sort, game, _counted(table, player), since)


def _is_in(name: str, code: str) -> bool:
    try:
        return name in read_code(code).players
    except SaveError:
        return False


def _counted(table: SharedTable, player: str) -> tuple[str, ...]:
    place = table.seat_of(player)
    return () if place is None or table.seat_at(place).bot_played else (table.name_at(place),)


def _as_text(game: Game) -> str:
    try:
        return share(game)
    except SaveError:  # it is too long for a code
        return dumps(game)
