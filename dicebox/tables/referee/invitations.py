"""Whom a new game invites."""

from dicebox.core.names import name_key
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.referee.table import SharedTable, TableSeat
from dicebox.tables.reseating import is_stock_name


def inviting(table: SharedTable, here: list[Viewer]) -> SharedTable:
    """Invite to each open seat the one person here who has its name."""
    for place in table.open_seats:
        name = table.game.players[place]
        if table.seats[place].invited or is_stock_name(name):
            continue
        named = {v.player for v in here if not v.by_link and name_key(v.name) == name_key(name)}
        if len(named) == 1:
            [player] = named
            if player not in (*table.owners, *table.invited, *table.removed):
                table = table.with_seat(place, TableSeat(invited=player))
    return table
