"""Save as, and open."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from rich.cells import set_cell_size

from dicebox import Game, SaveError, Session
from dicebox.language import _, say, sentence
from dicebox.narration import narrator
from dicebox_tui.storage.shelf import MAX_NAME_LENGTH, Entry, Shelf
from dicebox_tui.ui.canvas import Action, Span, shorten
from dicebox_tui.ui.dialogs import Confirm, Lister, Prompt
from dicebox_tui.ui.fields import Text
from dicebox_tui.ui.shell import Shell

MAX_PATH_LENGTH = 1000


def ask_to_save(shell: Shell, shelf: Shelf, game: Game) -> None:
    def write(path: Path) -> None:
        shelf.save(game, path)
        shell.toast(_("Saved as {path}", path=shelf.folder.shown(path)))

    def accept(name: str) -> Action | None:
        path = shelf.path_for(name)
        if not shelf.holds(path):
            write(path)
            return None
        question = _("{name} exists already. Replace it?", name=shelf.folder.shown(Path(path.name)))
        return partial(
            shell.open, Confirm(_("Save as"), question, _("Replace"), partial(write, path))
        )

    paths = shelf.folder.allows_paths
    hint = _("a name, or a path that ends in .json") if paths else _("a name")
    field = Text(
        f"{narrator(game.kind).title()} {date.today()}",
        hint,
        MAX_PATH_LENGTH if paths else MAX_NAME_LENGTH,
    )
    shell.open(Prompt(_("Save as"), _("Save"), _("Name"), field, accept))


def ask_to_open(shell: Shell, shelf: Shelf, bring_in: Callable[[Session], object]) -> None:
    def accept_path(path: str) -> Action:
        return partial(bring_in, shelf.load(shelf.typed_path(path)))

    def choose(entries: Sequence[Entry], index: int) -> None:
        if index == len(entries):
            field = Text("", _("the path of a .json file"), MAX_PATH_LENGTH)
            shell.open(Prompt(_("Open"), _("Open"), _("File"), field, accept_path))
        elif isinstance(content := entries[index].content, SaveError):
            shell.toast(sentence(say(content)), "error")
        else:
            bring_in(content)

    def show(entries: Sequence[Entry]) -> None:
        lines = [_line(entry) for entry in entries]
        lines += [[(_("Another file…"), "accent")]] if shelf.folder.allows_paths else []
        if lines:
            shell.open(
                Lister(
                    _("Open"), len(lines), lines.__getitem__, partial(choose, entries), closers="o"
                )
            )
        else:
            shell.say(_("No saved game yet: w saves this one."))

    shell.thinker.start("shelf", shelf.entries, show, shell.refuse)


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
