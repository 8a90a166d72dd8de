"""Save as, and open."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from functools import cache, partial
from pathlib import Path
from typing import cast

from rich.cells import set_cell_size

from dicebox import Game, Session, loads
from dicebox.core.language import _
from dicebox.core.names import folded
from dicebox.profile.save_store import (
    MAX_GLANCED_BYTES,
    MAX_NAME_LENGTH,
    NamedSave,
    size_of,
    typed_path,
)
from dicebox.saves.codes import holds_code
from dicebox.saves.files import as_session, is_code
from dicebox.saves.pasted import read_pasted
from dicebox.spec.registry import title_of
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.screens.saved.racing import receive
from dicebox_tui.screens.sharing import MAX_PATH_LENGTH, asked_path, unless_replacing
from dicebox_tui.ui.canvas import Action, Span, shorten
from dicebox_tui.ui.dialogs import Prompt
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.screen import KeyScreen
from dicebox_tui.ui.text_field import TextField

FEW = 10


def ask_to_save(own: OwnGames, game: Game) -> None:
    app, saves = own.base_app, own.profile.saves

    def write(path: Path) -> None:
        saves.save(game, path)
        app.toast(_("Saved as {path}", path=saves.folder.shown(path)))

    def accept(name: str) -> Action | None:
        path = saves.path_for(name)
        return unless_replacing(app, saves.folder, path, partial(write, path))

    paths = saves.folder.allows_paths
    hint = _("a name, or a path that ends in .json") if paths else _("a name")
    field = TextField(
        f"{title_of(game.kind)} {date.today()}",
        hint,
        MAX_PATH_LENGTH if paths else MAX_NAME_LENGTH,
    )
    app.open(Prompt(_("Save as"), _("Save"), _("Name"), field, accept))


def open_text(own: OwnGames, text: str) -> bool:
    may_be_path = own.profile.folder.allows_paths and len(text) <= MAX_PATH_LENGTH
    if may_be_path and (path := typed_path(text)).suffix.lower() == ".json":
        _opening(own, path)()
    elif holds_code(text) or '"format"' in text:
        _open_in_background(own, lambda: as_session(loads(text)))
    else:
        return False
    return True


def _opening(own: OwnGames, path: Path) -> Action:
    """What opens a file. A small one is read now; a large one later, where ctrl+c can stop it."""
    if (size_of(path) or 0) <= MAX_GLANCED_BYTES:
        return partial(_bring_in, own, own.profile.saves.load(path))
    return partial(_open_in_background, own, partial(own.profile.saves.load, path))


def _open_in_background(own: OwnGames, load: Callable[[], Session]) -> None:
    app = own.base_app
    app.background.start("open", load, partial(_bring_in, own), app.refuse, awaited=True)


def _bring_in(own: OwnGames, games: Session) -> None:
    own.report_problems()
    receive(own, games)


def ask_to_open(own: OwnGames) -> None:
    """List the saves. Only those in view are read, and only the chosen one is replayed."""
    app, saves = own.base_app, own.profile.saves
    entries, paths = saves.entries(), saves.folder.allows_paths
    other = _("Another file, or paste a share code…") if paths else _("Paste a share code…")
    first = int(len(entries) >= FEW)  # in a long list, it comes first

    def entry_at(index: int) -> NamedSave | None:
        return entries[index - first] if 0 <= index - first < len(entries) else None

    def accept_path(text: str) -> Action:
        if is_code(text) or not paths:
            return partial(receive, own, Session([read_pasted(text)]))
        return _opening(own, asked_path(text))

    def choose(index: int) -> None:
        if (entry := entry_at(index)) is None:
            hint = _("a share code, or the path of a .json file") if paths else _("a share code")
            field = TextField("", hint, MAX_PATH_LENGTH)
            app.open(
                Prompt(_("Open"), _("Open"), _("File") if paths else _("Code"), field, accept_path)
            )
        else:
            _opening(own, saves.path / entry.file)()

    @cache
    def line(index: int) -> list[Span]:
        entry = entry_at(index)
        return [(other, "accent")] if entry is None else _line(entry, saves.glance(entry))

    @cache
    def names() -> list[str]:
        return [folded(entry.name) for entry in entries]

    def search(query: str) -> list[int]:
        return [first + index for index in matching(query, names())]

    count = len(entries) + 1
    app.open(OpenScreen(_("Open"), count, line, choose, start=first, closers="o", search=search))


class OpenScreen(ListScreen):
    def paste(self, text: str) -> bool:
        """A share code is opened, and any other text is looked for."""
        if not holds_code(text):
            return super().paste(text)
        self.close()
        return cast(KeyScreen, self.app.screen).paste(text)


def _line(entry: NamedSave, games: Mapping[str, Sequence[str]] | None) -> list[Span]:
    if games is None:
        what, who = _("unreadable"), ""
    else:
        titles = [title_of(kind) for kind in games]
        what = _("All tabs") if len(titles) > 1 else "".join(titles)
        who = ", ".join(dict.fromkeys(name for players in games.values() for name in players))
    return [
        column(entry.name, 26, "bold text"),
        column(what, 12, "primary"),
        column(who, 13),
        (f"{datetime.fromtimestamp(entry.time):%Y-%m-%d %H:%M}", "muted"),
    ]


def column(text: str, width: int, ink: str = "text") -> Span:
    return set_cell_size(shorten(text, width), width + 1), ink


def matching(query: str, texts: Iterable[str]) -> list[int]:
    """The places of the folded texts that hold every word of the query."""
    words = folded(query).split()
    return [place for place, text in enumerate(texts) if all(word in text for word in words)]
