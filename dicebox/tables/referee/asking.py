"""Asking a table: to be let in, or for a seat. Each gives the table as it becomes."""

import time
from collections.abc import Container, Iterator
from contextlib import suppress

from attrs import evolve

from dicebox.core.errors import DiceboxError, SetupError
from dicebox.core.names import free_name
from dicebox.profile.renaming import with_player_renamed
from dicebox.saves.aids import stood_in
from dicebox.tables.referee.table import Ask, Benched, SharedTable, TableSeat
from dicebox.tables.views import LET_IN, MASTER, NEVER, NO, Askable

ASK_SECONDS = 3600
MOST_ASKS, MOST_WATCHERS = 5, 200


def askable(table: SharedTable, here: Container[str]) -> Iterator[Askable]:
    """The seats of those who are away, and until the end those of bots."""
    game = table.game
    if table.master and game.anytime_verbs and table.creator not in here:
        yield Askable(MASTER, table.master.name, is_a_bots=False)
    for place, (seat, name) in enumerate(zip(table.seats, game.players, strict=True)):
        if seat.owner not in here if seat.owner else name in game.bots and not game.over:
            yield Askable(place, name, is_a_bots=not (seat.owner or seat.left or seat.offered))


def _check_askable(table: SharedTable, place: int | str, here: Container[str]) -> Askable:
    if (seat := next((one for one in askable(table, here) if one.place == place), None)) is None:
        raise DiceboxError("that seat is not free any more")
    return seat


def waiting(table: SharedTable) -> list[Ask]:
    return [ask for ask in table.asks if time.time() - ask.since < ASK_SECONDS]


def ask(
    table: SharedTable, player: str, name: str, seat: int | None, watch: bool, here: Container[str]
) -> SharedTable:
    if seat is not None:
        _check_askable(table, seat, here)
    others = [one for one in waiting(table) if one.player != player]
    asks = *others, Ask(player, name, seat, watch, int(time.time()))
    return evolve(table, asks=asks[-MOST_ASKS:])


def let_in(table: SharedTable, player: str) -> SharedTable:
    if player in (*table.let_in, *table.owners):
        return table
    return evolve(table, let_in=(*table.let_in, player)[-MOST_WATCHERS:])


def answer(table: SharedTable, asked: Ask, grant: int | str, here: Container[str]) -> SharedTable:
    player = asked.player
    table = evolve(table, asks=tuple(one for one in table.asks if one != asked))
    if grant == NO or (grant == NEVER and player in table.owners):
        return table
    if grant == NEVER:
        return table.barring(player)
    if grant == LET_IN:
        with suppress(SetupError):  # their name is taken, so they sit down under another
            is_to_sit = not (asked.watch or asked.seat is not None or player in table.seated)
            table = table.sit(player, asked.name) if is_to_sit else table
        return let_in(table, player)
    seat = _check_askable(table, grant, here)
    if seat.place == MASTER:
        return _directed_by(table, player, asked.name, can_return=True)
    if player in table.seated:
        raise DiceboxError("{name} has a seat already", name=asked.name)
    table = _held_by(table, seat.place, player, can_return=not table.lender_of(seat.place))
    if not seat.is_a_bots:
        return table
    game = stood_in(table.game, [seat.name] * _has_moved(table, seat.name))
    if not game.anytime_verbs:  # a hero keeps their name, whoever plays them
        game = with_player_renamed(game, seat.name, asked.name)
    return evolve(table, game=game)


def take_back(table: SharedTable, player: str) -> SharedTable:
    if not has_lent(table, player):
        raise DiceboxError("you have no seat to take back")
    own = table.benched(player)
    assert own is not None
    if own.directed:
        table = _directed_by(table, player, own.name, can_return=False)
    if own.lent and own.name in table.game.players:
        table = _held_by(table, table.game.players.index(own.name), player, can_return=False)
    return table


def has_lent(table: SharedTable, player: str) -> bool:
    own = table.benched(player)
    return bool(own and (own.directed or (own.lent and own.name in table.game.players)))


def _has_moved(table: SharedTable, name: str) -> bool:
    return any(record.player == name for record in table.game.history)


def _held_by(table: SharedTable, place: int, player: str, *, can_return: bool) -> SharedTable:
    """Whoever had the seat stays at the table."""
    name, holder = table.game.players[place], table.seats[place].owner
    if holder:
        table = table.having_played(holder)
        taken = [*table.game.players, *(one.name for one in table.bench)]
        known_as = name if can_return else free_name(name, taken)
        table = table.with_bench(holder, Benched(holder, known_as, lent=can_return))
    table = table.with_seat(place, TableSeat(player, _has_moved(table, name)))
    table = table.with_bench(player, None)
    return table if table.game.over else table.with_bot(place, None)


def _directed_by(table: SharedTable, player: str, name: str, *, can_return: bool) -> SharedTable:
    if master := table.master:
        can_return &= not any(one.directed for one in table.bench)
        table = table.having_played(master.player)
        table = table.with_bench(master.player, evolve(master, directed=can_return))
    if player not in table.seated:
        own = table.benched(player) or Benched(player, name)
        table = table.with_bench(player, evolve(own, directed=False))
    return evolve(table, creator=player)
