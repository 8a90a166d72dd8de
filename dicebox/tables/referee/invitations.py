"""Whom a new table invites, and whose seats it keeps."""

from attrs import evolve

from dicebox.core.names import find_name, name_key
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.referee.table import SharedTable, TableSeat
from dicebox.tables.reseating import is_stock_name
from dicebox.tables.views import without_seed


def keeping_seats(table: SharedTable, earlier: SharedTable) -> SharedTable:
    """A rematch: each seat is kept for whoever had its name, and the removed stay out."""
    seats = dict(zip(earlier.game.players, earlier.seats, strict=True))
    for place in table.open_seats:
        name = find_name(table.game.players[place], seats)
        if name and (old := seats[name]).owner not in ("", table.creator):
            kept = TableSeat(ticket=old.ticket, invited=old.owner, kept=True)
            table = table.with_seat(place, kept)
    return evolve(table, removed=earlier.removed)


def inviting(table: SharedTable, here: list[Viewer]) -> SharedTable:
    """Invite to each open seat the one person here who has its name."""
    for place in table.open_seats:
        name = table.game.players[place]
        if table.seats[place].invited or is_stock_name(name):
            continue
        named = {v.player: v for v in here if not v.by_link and name_key(v.name) == name_key(name)}
        if len(named) == 1:
            [(player, viewer)] = named.items()
            if player not in (*table.owners, *table.invited) and not viewer.is_barred(table):
                table = table.with_seat(place, TableSeat(invited=player))
    return table


def same_offer(one: SharedTable, other: SharedTable) -> bool:
    games = without_seed(one.game), without_seed(other.game)
    terms = [(table.aids, table.turn_limit, table.fixed_pools) for table in (one, other)]
    return games[0] == games[1] and terms[0] == terms[1]
