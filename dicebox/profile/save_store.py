"""Games saved under a name."""

import json
import os
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from dicebox.core.errors import Message, SaveError
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.names import clean_text, printable
from dicebox.disk.files import as_path
from dicebox.profile.folder import EDIT_WAIT_SECONDS, Folder, dated
from dicebox.saves.files import as_session, read_stored
from dicebox.saves.format import dumps, loads, parse_save
from dicebox.saves.journal import StoredSession
from dicebox.saves.session import Session, entries_of, with_entries
from dicebox.saves.strict import parse_json
from dicebox.spec.registry import KINDS, title_of

SAVES_FOLDER = "saves"
MAX_NAME_LENGTH = 60
MAX_GLANCED_BYTES = 256 * 1024  # a list does not wait for a larger file

# What some file system would refuse, hide, or take for a device or another folder.
_UNSAFE = re.compile(r'[%<>:"/\\|?*]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).', re.I)


class NamedSave(NamedTuple):
    time: float
    file: str
    size: int

    @property
    def name(self) -> str:
        return printable(unquote(self.file.removesuffix(".json")))


class SaveStore:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.path = folder.path / SAVES_FOLDER

    def path_for(self, name: str) -> Path:
        """Where a name saves. Where paths are allowed, one that ends in `.json` is a path."""
        if self.folder.allows_paths and (path := typed_path(name)).suffix.lower() == ".json":
            return path
        return self.path_of(name)

    def path_of(self, name: str) -> Path:
        """A file in `saves/`, whatever the name holds."""
        cleaned = clean_text(Message("a name"), name, MAX_NAME_LENGTH)
        stem = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", cleaned)
        return self.path / f"{stem}.json"

    def save(self, games: Game | Session, path: Path) -> None:
        self.folder.write(path, dumps(games).encode())

    def keep(self, games: Game | Session, name: str) -> Path:
        """Save under a name, with the date added if it is taken: no other save is touched."""
        return write_new(self.folder, self.path_for(name), dumps(games).encode())

    def keep_unfinished(self, game: Game) -> str:
        """Keep a game that is about to be replaced unasked, and return its path, to be shown."""
        return self.folder.shown(self.keep(game, _("Unfinished {game}", game=title_of(game.kind))))

    def keep_replaced(self, game: Game) -> None:
        """Keep a game that the person has agreed to lose, until the next of its kind."""
        self.save(game, self.path_for(_("Last replaced {game}", game=title_of(game.kind))))

    def load(self, path: Path) -> Session:
        """What can be read of a save. What cannot is among the folder's problems."""
        found, error = salvage(self.folder, path)
        if error and not found.session:
            raise SaveError(error)
        if cause := error or found.damage:
            self.folder.problems.append(Message("{cause}. The rest was opened.", cause=cause))
        return found.session

    def entries(self) -> list[NamedSave]:
        """All the saves, newest first. None of them is read."""
        found = []
        with suppress(OSError), os.scandir(self.path) as files:
            for file in files:
                with suppress(OSError):
                    if file.name.endswith(".json") and file.is_file():
                        status = file.stat()
                        found.append(NamedSave(status.st_mtime, file.name, status.st_size))
        return sorted(found, reverse=True)

    def glance(self, entry: NamedSave) -> dict[str, list[str]] | None:
        """Each kind of game in a save with its players, with no replay; `None` if unreadable."""
        if entry.size > MAX_GLANCED_BYTES:
            return {}
        with suppress(SaveError, LookupError, TypeError):
            file = self.folder.read(self.path / entry.file, parse_json)
            games = file["games"] if "games" in file else [file["game"]]
            found = {game["kind"]: list(map(printable, game["players"])) for game in games}
            return {kind: found[kind] for kind in found if kind in KINDS} or None
        return None


def write_new(folder: Folder, path: Path, data: bytes) -> Path:
    """Write at `path` or, if that is taken, beside it. No other window picks the same name."""
    with folder.changing(path), folder.lock("saves.lock", EDIT_WAIT_SECONDS):
        path = dated(path) if path.exists() else path
        folder.write(path, data)
    return path


def salvage(
    folder: Folder, path: Path, parse: Callable[[bytes], Game | Session] = loads
) -> tuple[StoredSession, Message | None]:
    """The games of a file that can be read, and why others cannot. With none, it raises."""
    try:
        return read_stored(path, folder.shown, parse), None
    except SaveError as error:
        with suppress(SaveError):
            if entries_of((found := read_stored(path, folder.shown, _sound_games)).session):
                return found, error.message
        raise


def _sound_games(data: bytes) -> Session:
    file, games = parse_json(data), Session()
    listed = file.get("games") if isinstance(file, dict) else None
    for game in listed[: 2 * len(KINDS)] if isinstance(listed, list) else ():
        with suppress(SaveError):
            alone = as_session(parse_save(json.dumps(file | {"games": [game]})))
            games = with_entries(games, entries_of(alone))
    return games


def displaced_by(own: Session, incoming: Session) -> list[Game]:
    """The unfinished games that the incoming ones would end, and do not carry on."""
    games = (own[kind] for kind in incoming if kind in own)
    unfinished = (game for game in games if game.history and not game.over)
    return [game for game in unfinished if not _continues(incoming[game.kind], game)]


def _continues(later: Game, earlier: Game) -> bool:
    moves = len(earlier.history)
    return len(later.history) >= moves and later.rewind(moves) == earlier


def size_of(path: Path) -> int | None:
    """`None` if there is no such file, or if that is no name for one."""
    with suppress(OSError, ValueError):
        return path.stat().st_size
    return None


def typed_path(text: str) -> Path:
    """A path as typed, or as a terminal writes a dropped file: quoted, escaped or as a URL."""
    text = text.strip()
    if size_of(Path(text)) is not None:
        return Path(text).absolute()
    text = text.removeprefix("& ")  # PowerShell's
    if text.startswith("file://"):
        path = unquote(re.sub("^file://[^/]*", "", text))
        text = path.lstrip("/") if os.name == "nt" else path
    elif os.name != "nt" and ("\\" in text or "'\"'" in text):
        with suppress(ValueError):
            text = " ".join(shlex.split(text))
    return as_path(text.strip("'\"")).absolute()
