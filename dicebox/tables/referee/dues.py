"""What a change to a table owes its players: a game for their history, or for their saves."""

from collections.abc import Iterator
from itertools import product

from attrs import frozen

from dicebox.core.errors import SaveError
from dicebox.core.game import Game
from dicebox.saves.codes import share
from dicebox.saves.format import dumps
from dicebox.tables.referee.next_game import closed
from dicebox.tables.referee.table import SharedTable

FINISHED, UNFINISHED, WITHDRAWN = "finished", "unfinished", "withdrawn"
RENAMED = "renamed"  # in the league that is its `game`, the first of its `people` is the second
FOLDER = "folder"  # all that the person who is its `game` had, before they became this one


@frozen
class Due:
    player: str
    sort: str
    game: str  # a share code or a save
    people: tuple[str, ...]  # the names in it for whose records and progress it counts
    since: int  # in seconds since 1970


def dues_of(before: SharedTable | None, after: SharedTable) -> Iterator[Due]:
    if before is None:
        return
    if before.number != after.number:
        if before.game.history and not before.game.over:
            game = closed(before.game)
            sort = FINISHED if game.over else UNFINISHED
            yield from _to_everyone(before, sort, _as_text(game), after.touched)
    elif before.version != after.version:
        if before.game.over:  # its end is taken back, or corrected
            yield from _to_everyone(before, WITHDRAWN, _as_text(before.game), after.touched)
        if after.game.over:
            yield from _to_everyone(after, FINISHED, _as_text(after.game), after.touched)
    elif before.game.league != after.game.league:  # the evening's games move with it
        ended = [*after.played, *[_as_text(after.game)] * after.game.over]
        for code, player in product(ended, after.owners):
            yield Due(player, FINISHED, code, (), after.ended or after.touched)


def last_dues(table: SharedTable) -> Iterator[Due]:
    """Those of a table that is about to go. Each person has their seat back in its game."""
    if not table.game.over and (table.game.history or table.earlier):
        seats = zip(table.game.players, table.game.setup.bots, table.seats, strict=True)
        bots = {name: bot for name, bot, seat in seats if bot and not (seat.owner or seat.left)}
        game = _as_text(table.game.with_bots(bots))
        yield from _to_everyone(table, UNFINISHED, game, table.touched)


def _to_everyone(table: SharedTable, sort: str, game: str, since: int) -> Iterator[Due]:
    """A league's games go to those who sat them out too, so that each has the whole league."""
    is_leagues = table.game.league and sort != UNFINISHED
    master = [table.creator] * bool(table.game.anytime_verbs)
    for player in {*(table.owners if is_leagues else table.seated), *master, *table.former}:
        yield Due(player, sort, game, counted(table, player), since)


def counted(table: SharedTable, player: str) -> tuple[str, ...]:
    place = table.seat_of(player)
    return () if place is None or table.seat_at(place).bot_played else (table.name_at(place),)


def _as_text(game: Game) -> str:
    try:
        return share(game)
    except SaveError:  # it is too long for a code
        return dumps(game)
