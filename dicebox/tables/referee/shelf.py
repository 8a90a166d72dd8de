"""All the tables. One is read and replayed when it is wanted, and put back when it is idle."""

from collections.abc import Callable, Iterator, MutableMapping
from itertools import chain

from dicebox.core.errors import Message, quote
from dicebox.tables.referee.store import Outline, TableStore
from dicebox.tables.referee.table import SharedTable


class Shelf(MutableMapping[str, SharedTable]):
    """To go through it reads every table, so search the `outlines`, or those `in_use`."""

    def __init__(self, store: TableStore) -> None:
        self._store, self.outlines = store, dict(store.outlines())
        self.in_use: dict[str, SharedTable] = {}
        self._unopened: dict[str, Outline] = {}  # their people are still known
        self.where(lambda outline: outline.is_busy)

    def codes_where(self, wanted: Callable[[Outline], object]) -> list[str]:
        """The one that has waited longest is first."""
        codes = [code for code, outline in self.outlines.items() if wanted(outline)]
        return sorted(codes, key=lambda code: self.outlines[code].touched)

    def where(self, wanted: Callable[[Outline], object]) -> list[SharedTable]:
        return [table for code in self.codes_where(wanted) if (table := self.get(code))]

    def of(self, player: str) -> list[SharedTable]:
        """Those that a player belongs to, or is invited to."""
        return self.where(lambda outline: player in outline.names or player in outline.invited)

    def knows(self, player: str) -> bool:
        outlines = chain(self.outlines.values(), self._unopened.values())
        return any(player in one.names for one in outlines)

    def lacking_games(self, player: str) -> list[str]:
        """The codes of a player's tables that have been found to lack their game."""
        shut = (code for code, one in self._unopened.items() if player in one.names)
        return [code for code in shut if code in self._store.games_needed]

    def why_shut(self, code: str, player: str) -> Message | None:
        """For one of its people, why a table that is stored does not open."""
        if code not in self._unopened or player not in self._unopened[code].names:
            return None
        if kind := self._store.games_needed.get(code):
            said = Message("the server lacks the game {kind}", kind=quote(kind))
        else:
            said = Message("the server cannot read it")
        return Message("table {code} is kept, but {cause}: tell the host", code=code, cause=said)

    def __getitem__(self, code: str) -> SharedTable:
        if code not in self.in_use and code in self.outlines:
            if table := self._store.table(code):
                self.in_use[code] = table
            else:
                self._unopened[code] = self.outlines.pop(code)
        return self.in_use[code]

    def __setitem__(self, code: str, table: SharedTable) -> None:
        self.in_use[code], self.outlines[code] = table, Outline.of(table)

    def __delitem__(self, code: str) -> None:
        del self.in_use[code], self.outlines[code]

    def __iter__(self) -> Iterator[str]:
        return (code for code in list(self.outlines) if code in self)

    def __len__(self) -> int:
        return sum(1 for _code in self)
