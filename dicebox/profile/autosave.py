"""Keeping the session on disk, move by move, at a cost that does not grow with the game."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from dicebox.core.errors import Message, SaveError
from dicebox.core.game import Game
from dicebox.disk.files import home
from dicebox.profile.folder import Folder, dated
from dicebox.profile.save_store import SAVES_FOLDER, salvage, write_new
from dicebox.saves.files import SESSION_FILE, is_missing, journal_of, read_stored
from dicebox.saves.format import dumps, parse_save
from dicebox.saves.journal import JournalHeading, as_line, digest_of, lines_between
from dicebox.saves.session import Session, entries_of, unknown_games, with_entries
from dicebox.saves.strict import at

SESSION_LOCK = "session.lock"
JOURNAL_BYTES = 256 * 1024  # past this, a journal is folded in if it is mostly undone moves
BYTES_A_MOVE = 400


def resume() -> Session:
    """The session that the app last saved; an empty one if the app has never run.

    >>> resume()
    <Session: empty>
    """
    return stored_session(Folder(home()))


def stored_session(folder: Folder) -> Session:
    path = folder.path / SESSION_FILE
    return read_stored(path, folder.shown, parse_save).session if path.exists() else Session()


class Autosave:
    """Owns `session.json` and its journal while the app is open. A second app saves apart."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.path = folder.path / SESSION_FILE
        self.error: SaveError | None = None  # why the latest session is not on disk
        self.on_change: Callable[[], object] = lambda: None  # it began to fail, or works again
        self._held = ExitStack()
        self._stored: Session | None = None  # None if the next save must be whole
        self._digest, self._journal_size = "", 0
        self._unknown = Session()  # the games that only another dicebox plays, which always stay
        self._owns_path = True  # else another window may yet take the same name

    def open(self, *, lazily: bool = False) -> Session:
        """Take the session, or a copy of it if another window has it.

        With `lazily`, its games may still be text, and must first be asked for with `game_in`.
        """
        try:
            return self.claim(0, lazily=lazily)
        except TimeoutError:
            self.save_apart()
        self.folder.problems.append(
            Message(
                "dicebox is open elsewhere too. This window saves as “{name}”: press o to "
                "find it later.",
                name=self.path.stem,
            )
        )
        with suppress(SaveError):
            return stored_session(self.folder)
        return Session()

    def claim(self, seconds: float, *, lazily: bool = False) -> Session:
        """Take the session once another window lets go of it, or raise `TimeoutError`."""
        self._held.enter_context(self.folder.lock(SESSION_LOCK, seconds))
        lazily = lazily and not journal_of(self.path).exists()  # its lines need their games
        try:
            found, cause = salvage(self.folder, self.path, partial(parse_save, lazily=lazily))
        except SaveError as error:
            if is_missing(error):
                self._return_journal()
            else:
                self._set_aside(error.message, self.path, journal_of(self.path))
            return Session()
        self._unknown = Session(unknown_games(found.session))
        if cause:
            self._set_aside(cause, self.path, journal_of(self.path))
        elif found.damage:
            self._set_aside(found.damage, journal_of(self.path))
        elif not found.journal_size:
            self._return_journal()
        if cause or found.damage:
            self.save(found.session)
        else:
            self._stored, self._digest = found.session, found.digest
            self._journal_size = found.journal_size
        return found.session

    def game_in(self, session: Session, kind: str) -> Game | None:
        """One of its games. If that is damaged, the files are set aside: save another at once."""
        try:
            return session.get(kind)
        except SaveError as error:
            cause = at(self.folder.shown(self.path), error.message).message
            self._set_aside(cause, self.path, journal_of(self.path))
            self._stored = None
            return None

    def _set_aside(self, cause: Message, *paths: Path) -> None:
        for path in filter(Path.exists, paths):
            self.folder.set_aside(path, cause)

    def _return_journal(self) -> None:
        """A dicebox that knew no journal may have set the session aside without it."""
        with suppress(OSError):
            lines = journal_of(self.path).read_bytes()
            for aside in self.folder.set_aside_as(SESSION_FILE):
                if lines.startswith(as_line(JournalHeading(digest_of(aside.read_bytes())))):
                    journal_of(self.path).rename(journal_of(aside))

    def save_apart(self) -> None:
        """Leave `session.json` to another app, and save among the named saves from now on."""
        self.path = dated(self.folder.path / SAVES_FOLDER / "second-window.json")
        self._stored, self._journal_size, self._owns_path = None, 0, False

    def save(self, session: Session) -> None:
        """Have the session on disk by the time this returns, or else set `error`."""
        failed, self.error = self.error is not None, None
        session = with_entries(self._unknown, entries_of(session))
        try:
            if not self._add_to_journal(session):
                self._write_whole(session)
            self._stored = session
        except SaveError as error:
            self._stored, self.error = None, error
        if failed != (self.error is not None):
            self.on_change()

    def close(self) -> None:
        """Fold the journal into the session's file, and let go of both."""
        if self._stored is not None and self._journal_size:
            with suppress(SaveError):  # the journal still has it all
                self._write_whole(self._stored)
        with suppress(OSError):
            self._held.close()

    def _add_to_journal(self, session: Session) -> bool:
        lines = None if self._stored is None else lines_between(self._stored, session)
        if not lines:
            return lines is not None
        journal, size = journal_of(self.path), self._journal_size
        moves = sum(len(game.history) for game in entries_of(session) if isinstance(game, Game))
        if size > JOURNAL_BYTES + BYTES_A_MOVE * moves + len(_unfolded_lines(session)):
            return False
        try:
            if not self.path.exists() or (size and journal.stat().st_size != size):
                return False  # a torn line, or someone else has been at the files
            if size:
                self.folder.append(journal, lines)
            else:
                lines = as_line(JournalHeading(self._digest)) + lines
                self.folder.write(journal, lines)
        except (OSError, SaveError):
            return False
        self._journal_size += len(lines)
        return True

    def _write_whole(self, session: Session) -> None:
        data = dumps(session).encode()
        if self._owns_path:
            self.folder.write(self.path, data)
        else:
            self.path, self._owns_path = write_new(self.folder, self.path, data), True
        self._digest, self._journal_size = digest_of(data), 0
        if lines := _unfolded_lines(session):
            lines = as_line(JournalHeading(self._digest)) + lines
            self.folder.write(journal_of(self.path), lines)
            self._journal_size = len(lines)
        else:
            self.folder.remove(journal_of(self.path))


def _unfolded_lines(session: Session) -> bytes:
    """A journal does not say who moved, so only a game's rules can fold its lines in."""
    return b"".join(game.journal for game in unknown_games(session))
