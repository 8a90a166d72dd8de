"""The list of finished games: review, search, share, export and delete."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from dicebox import Session, challenge
from dicebox.core.language import _
from dicebox.core.names import folded
from dicebox.profile.finished import KeptGame
from dicebox_tui.screens.saved.files import ask_to_save, column, matching
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.screens.saved.racing import RaceOffer
from dicebox_tui.screens.sharing import ask_to_export, show_code
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.dialogs import Confirm
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen


def open_history(own: OwnGames) -> None:
    own.desk.catch_up()
    with own.reporting():
        own.base_app.open(HistoryScreen(own, own.profile.finished_games()[::-1]))


class HistoryScreen(ListScreen):
    def __init__(self, own: OwnGames, games: list[KeptGame]) -> None:
        super().__init__(
            _("History"),
            len(games),
            self._game_line,
            self._review,
            search=self._find,
            commands=self._game_commands,
            empty=_("No game is finished yet. Each one will be kept here."),
            verb=_("Review"),
        )
        self.own, self.games = own, games
        self._searched: list[str] = []

    def commands(self) -> Sequence[Command]:
        """The arrows give up their place in the footer, so that the search has one."""
        return [c._replace(shown=False) if c.key == "down" else c for c in super().commands()]

    def pick(self, index: int) -> None:
        self._review(index)  # the list stays, under the review

    def _review(self, index: int) -> None:
        from dicebox_tui.screens.reviewing.review import open_review

        open_review(self.base_app, self.games[index].load())

    def _game_line(self, index: int) -> list[Span]:
        when, what, result = self.games[index].described()
        return [column(when, 17, "muted"), column(what, 14, "primary"), (result, "text")]

    def _find(self, query: str) -> list[int]:
        self._searched = self._searched or [folded(" ".join(g.described())) for g in self.games]
        return matching(query, self._searched)

    def _game_commands(self, index: int) -> Iterator[Command]:
        app, own, kept = self.base_app, self.own, self.games[index]
        yield Command("o", _("Open"), partial(self._open, kept))
        yield Command("x", _("Share"), lambda: show_code(app, kept.load()))
        about = _("Race this run, on the same dice")
        yield Command("r", _("Race it"), partial(self._race, kept), shown=False, about=about)
        yield Command("w", _("Save as"), lambda: ask_to_save(own, kept.load()), shown=False)
        if own.profile.folder.allows_paths:
            yield Command("ctrl+e", "CSV", self._ask_to_export)
        yield Command("delete backspace", _("Delete"), partial(self._ask_to_delete, kept))

    def _open(self, kept: KeptGame) -> None:
        self.close_then(partial(self.own.bring_in, Session([kept.load()])))

    def _race(self, kept: KeptGame) -> None:
        challenge(run := kept.load(), self.own.desk.player)  # it says why a game cannot be raced
        self.close_then(partial(self.base_app.open, RaceOffer(self.own, run, self.own.desk.player)))

    def _ask_to_delete(self, kept: KeptGame) -> None:
        def go_ahead() -> None:
            self.own.profile.delete(kept)
            self.games.remove(kept)
            self._searched = []
            self.reload(len(self.games))
            self.own.desk.catch_up()  # there may be room now

        when, what, _result = kept.described()
        question = _("Delete the game of {game} of {date} for good?", game=what, date=when)
        self.base_app.open(Confirm(_("History"), question, _("Delete"), go_ahead))

    def _ask_to_export(self) -> None:
        def write(path: Path) -> None:
            self.own.profile.archive().to_csv(path)

        ask_to_export(self.base_app, _("Export them all as CSV"), ".csv", write)
