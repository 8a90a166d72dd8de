"""A scene's recap on the screen, and as Markdown."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from dicebox import Game
from dicebox.core.language import _
from dicebox.games.sixes.recap import Recap, recap
from dicebox.pages.blocks import Bullets
from dicebox.pages.report import Page, TextTable
from dicebox.pages.words import align
from dicebox_tui.screens.reviewing.replay import Replay
from dicebox_tui.screens.sharing import ask_to_export, show_copied
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Span, shorten_names, wrap
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen

MARGIN = 8  # columns: the box, its padding and a scrollbar
FIGURES_WIDTH = 48


def open_recap(app: BaseApp, game: Game) -> None:
    def show(story: Recap) -> None:
        app.open(RecapScreen(game, story, min(78, app.size.width) - MARGIN))

    app.background.start("recap", partial(recap, game), show, app.refuse, awaited=True)


def _lines(page: Page, width: int) -> list[Span]:
    lines: list[Span] = []
    for block in page.blocks:
        match block:
            case str():
                lines += [(line, "muted") for line in wrap(block, width)]
            case TextTable():
                lines += _table(block, width)
            case Bullets():
                lines += [("", "text"), (block.title, "bold primary")]
                for item in block.items:
                    first, *rest = wrap(item, width - 2)
                    lines += [(f"· {first}", "text"), *((f"  {line}", "text") for line in rest)]
    return [*lines, ("", "text"), *((line, "bold gold") for line in wrap(page.note, width))]


def _table(table: TextTable, width: int) -> list[Span]:
    heads, *rows = table.rows
    names = shorten_names([row[0] for row in rows], max(6, width - FIGURES_WIDTH))
    shortened = ([name, *row[1:]] for name, row in zip(names, rows, strict=True))
    head, *tallies = align([heads, *shortened])
    return [(head, "muted"), *((line, "text") for line in tallies)]


class RecapScreen(ListScreen):
    def __init__(self, game: Game, story: Recap, width: int) -> None:
        page = story.page()
        lines = _lines(page, width)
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
