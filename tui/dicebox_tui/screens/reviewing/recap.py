"""A scene's recap on the screen, and as Markdown."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from dicebox import Game
from dicebox.core.language import _
from dicebox.games.sixes.recap import Recap
from dicebox.play.match import recap_of
from dicebox_tui.screens.reviewing.page_lines import page_lines
from dicebox_tui.screens.reviewing.replay import Replay
from dicebox_tui.screens.sharing import ask_to_export, show_copied
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen


def open_recap(app: BaseApp, game: Game, earlier: Sequence[str]) -> None:
    """A table has its own `earlier` scenes. Any others are in the history."""

    def show(story: Recap) -> None:
        app.open(RecapScreen(game, story, app.size.width))

    work = partial(recap_of, earlier) if earlier else app.profile.recap
    app.background.start("recap", partial(work, game), show, app.refuse, awaited=True)


class RecapScreen(ListScreen):
    def __init__(self, game: Game, story: Recap, width: int) -> None:
        page = story.page()
        lines = page_lines(page, width, "muted", "bold gold")
        super().__init__(page.title, len(lines), lambda at: [lines[at]], closers="v")
        self.game, self.story = game, story

    def commands(self) -> Sequence[Command]:
        to_file = self.base_app.profile.folder.allows_paths
        return [
            Command("enter", _("Replay"), lambda: self.base_app.open(Replay(self.game))),
            Command("x", _("Share"), self._copy),
            Command("w ctrl+s", _("Save"), self._ask_path, enabled=to_file),
            *super().commands(),
        ]

    def _copy(self) -> None:
        show_copied(self.base_app, "Markdown", self.story.to_markdown().splitlines())

    def _ask_path(self) -> None:
        def write(path: Path) -> None:
            self.base_app.profile.folder.write(path, self.story.to_markdown().encode())

        ask_to_export(self.base_app, _("Save as Markdown"), ".md", write)
