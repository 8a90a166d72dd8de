"""A browser's desk: its own games under way, each under a number."""

from typing import TYPE_CHECKING

from attrs import evolve

from dicebox.core.errors import DiceboxError, IllegalMove, SetupError
from dicebox.core.game import Game
from dicebox.play.desk import Desk
from dicebox.play.match import Match
from dicebox.play.outcomes import Outcome
from dicebox.profile.keeper import Keeper
from dicebox.profile.rivals import key_of
from dicebox.saves.aids import rival_key
from dicebox.saves.codes import tags_in
from dicebox.tables.notes import BrowserNotes, OwnEntry
from dicebox.web.browser import Browser

if TYPE_CHECKING:
    from dicebox.profile.bests import Best


class SheetDesk(Desk):
    """It uses the disk, and so is for a thread."""

    def __init__(self, browser: Browser) -> None:
        super().__init__(browser.profile, browser.notes.name)
        self._browser, self._limits = browser, browser.gate.limits
        self.on_kept = browser.cheers.extend

    def start(self, game: Game) -> Outcome:
        """The oldest finished game gives way to it, and stays in the history."""

        def with_it(notes: BrowserNotes) -> BrowserNotes:
            if len(notes.games) >= (most := self._limits.tables_per_player):
                if not (over := [n for n, kept in notes.games.items() if kept.over]):
                    raise DiceboxError(
                        "you have {most} games under way: delete one first", most=most
                    )
                notes = notes.without(over[0])
            return notes.with_game(entry)

        if len(game.players) > (most := self._limits.table_seats):
            raise SetupError("a table has {most} seats at most", most=most)
        run = self.profile.rivals().run_for(game)
        entry = OwnEntry.of(game, run.players[0] if run else "")
        self._browser.write(with_it)
        self._browser.go(f"/own/{self._browser.notes.begun}", push=False)
        return None

    def sheet(self, number: str) -> Match:
        entry = self._entry(number)

        def keep(before: Game, game: Game) -> None:
            nonlocal entry
            if (stored := self._entry(number)) != entry:
                match.show((entry := stored).game())
                raise DiceboxError(
                    "this game went on in another window, and here is where it stands"
                )
            most, after = self._limits.table_moves, entry.after(before, game)
            if len(game.history) > max(most, len(before.history)):
                raise IllegalMove("a table holds {most} moves at most", most=most)
            self.keep(before, game)
            self._browser.write(lambda notes: evolve(notes, games=notes.games | {number: after}))
            entry = after

        match = self.open(entry.game())
        match.keep = keep
        return match

    def racing(self, run: Game) -> str | None:
        """The number of the sheet on which a run is being raced, if there is one."""
        key, entries = key_of(run), self._browser.reread().games.items()
        return next((n for n, one in entries if rival_key(tags_in(one.code)) == key), None)

    def _entry(self, number: str) -> OwnEntry:
        if (entry := self._browser.reread().games.get(number)) is None:
            raise DiceboxError("this game is not kept here")
        return entry

    def _note(self, before: Game, game: Game) -> list["Best"]:
        """An end that the history cannot take is refused, since its sheet may give way later."""
        keeper = Keeper(self.profile.folder)  # a new one, which forgets a move that is refused
        bests = keeper.note_change(before, game)
        if keeper.error and game.over:
            raise keeper.error
        return bests

    def delete(self, game: Game, *numbers: str) -> None:
        """From the history, and from the sheets: these, and any that holds the same."""
        self.forget(game)
        code = OwnEntry.of(game).code
        same = [n for n, entry in self._browser.reread().games.items() if entry.code == code]
        if numbers or same:
            self._browser.write(lambda notes: notes.without(*numbers, *same))
