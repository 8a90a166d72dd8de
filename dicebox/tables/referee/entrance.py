"""What a table's code or link lets a person do: come in, or only ask."""

from dicebox.core.errors import DiceboxError, Message, quote
from dicebox.tables.codes import read_code
from dicebox.tables.limits import Limits, Rates, TokenBucket
from dicebox.tables.referee import asking
from dicebox.tables.referee.audience import Audience, Viewer, listing
from dicebox.tables.referee.shelf import Shelf
from dicebox.tables.referee.table import SharedTable
from dicebox.tables.views import ONLY_BY_LINK, Doorway


class Entrance:
    def __init__(self, tables: Shelf, audience: Audience, limits: Limits) -> None:
        self._tables, self._audience = tables, audience
        self._wrong_codes = Rates(limits.wrong_codes_per_minute)

    def guesses_at(self, address: str) -> TokenBucket:
        """Take from it for a wrong code, and for asking. While it is empty, none may be tried."""
        if (guesses := self._wrong_codes[address]).left < 1:
            raise DiceboxError("too many wrong codes: wait a minute")
        return guesses

    def find(self, viewer: Viewer, typed: str) -> tuple[SharedTable, bool]:
        """The table, and whether this person may come in without asking."""
        code, key = read_code(typed)
        table, player = self._tables.get(code), viewer.player
        if table and player in (*table.owners, *table.let_in, *table.invited):
            return table, True
        if why := self._tables.why_shut(code, player):
            raise DiceboxError(why)
        guesses = self.guesses_at(viewer.address)
        if table is None or not (
            self._audience.links.opens(table, key) if key else not viewer.by_link
        ):
            guesses.take()
            if key:  # the same for a wrong key as for no table, so it tells nothing
                raise DiceboxError("this link leads to no table: ask for a new one")
            unknown = Message("no table has the code {code}", code=quote(code))
            raise DiceboxError(ONLY_BY_LINK if viewer.by_link else unknown)
        if viewer.identities.intersection(table.removed):
            raise DiceboxError("you were removed from table {code}", code=code)
        return table, bool(key) or not table.is_private

    def look_up(self, viewer: Viewer, typed: str) -> Doorway:
        """It changes nothing."""
        table, is_open = self.find(viewer, typed)
        asked = any(ask.player == viewer.player for ask in asking.waiting(table))
        if not is_open:
            return Doorway(None, asked=asked)
        seats = tuple(asking.askable(table, self._audience.present))
        return Doorway(listing(table), seats, asked, viewer.player in table.let_in)
