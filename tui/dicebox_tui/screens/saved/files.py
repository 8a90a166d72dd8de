"""Save as, and open."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from rich.cells import set_cell_size

from dicebox import Game, SaveError, Session
from dicebox.language import _, say, sentence
from dicebox.narration import narrator
from dicebox_tui.storage.save_store import MAX_NAME_LENGTH, Entry, SaveStore
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Action, Span, shorten
from dicebox_tui.ui.dialogs import Confirm, ListScreen, Prompt
from dicebox_tui.ui.fields import TextField

MAX_PATH_LENGTH = 1000


def ask_to_save(app: BaseApp, saves: SaveStore, game: Game) -> None:
    def write(path: Path) -> None:
        saves.save(game, path)
        app.toast(_("Saved as {path}", path=saves.folder.shown(path)))

    def accept(name: str) -> Action | None:
        path = saves.path_for(name)
        if not saves.holds(path):
            write(path)
            return None
        question = _("{name} exists already. Replace it?", name=saves.folder.shown(Path(path.name)))
        return partial(
            app.open, Confirm(_("Save as"), question, _("Replace"), partial(write, path))
        )

    paths = saves.folder.allows_paths
    hint = _("a name, or a path that ends in .json") if paths else _("a name")
    field = TextField(
        f"{narrator(game.kind).title()} {date.today()}",
        hint,
        MAX_PATH_LENGTH if paths else MAX_NAME_LENGTH,
    )
    app.open(Prompt(_("Save as"), _("Save"), _("Name"), field, accept))


def ask_to_open(app: BaseApp, saves: SaveStore, bring_in: Callable[[Session], object]) -> None:
    def accept_path(path: str) -> Action:
        return partial(bring_in, saves.load(saves.typed_path(path)))

    def choose(entries: Sequence[Entry], index: int) -> None:
        if index == len(entries):
            field = TextField("", _("the path of a .json file"), MAX_PATH_LENGTH)
            app.open(Prompt(_("Open"), _("Open"), _("File"), field, accept_path))
        elif isinstance(content := entries[index].content, SaveError):
            app.toast(sentence(say(content)), "error")
        else:
            bring_in(content)

    def show(entries: Sequence[Entry]) -> None:
        lines = [_line(entry) for entry in entries]
        lines += [[(_("Another file…"), "accent")]] if saves.folder.allows_paths else []
        if lines:
            app.open(
                ListScreen(
                    _("Open"), len(lines), lines.__getitem__, partial(choose, entries), closers="o"
                )
            )
        else:
            app.say(_("No saved game yet: w saves this one."))

    app.background.start("saves", saves.entries, show, app.refuse)


def _line(entry: Entry) -> list[Span]:
    if isinstance(entry.content, SaveError):
        what, who = _("unreadable"), ""
    else:
        games = entry.content.values()
        what = narrator(next(iter(entry.content))).title() if len(games) == 1 else _("All tabs")
        who = ", ".join(dict.fromkeys(name for game in games for name in game.players))
    columns = ((entry.name, 22, "bold text"), (what, 12, "primary"), (who, 17, "text"))
    cells = [(set_cell_size(shorten(text, width), width + 1), ink) for text, width, ink in columns]
    return [*cells, (f"{entry.saved:%Y-%m-%d %H:%M}", "muted")]
