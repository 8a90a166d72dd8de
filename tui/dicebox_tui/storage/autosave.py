"""Saving the session after every move, without making the player wait."""

from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Thread

from filelock import FileLock, Timeout

from dicebox import SaveError, Session, dumps, loads
from dicebox.core.errors import Message
from dicebox.saves.files import SESSION_FILE, as_session
from dicebox_tui.storage.folder import Folder, dated
from dicebox_tui.storage.save_store import SAVES_FOLDER


class Autosave:
    """Owns `session.json` while the app is open. A second app writes a named save."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.path = folder.path / SESSION_FILE
        self.error: SaveError | None = None  # why the latest session is not on disk
        self.on_change: Callable[[], object] = lambda: None  # called from the writing thread
        self._lock = FileLock(folder.path / "session.lock", thread_local=False)
        self._state = Condition()
        self._waiting: Session | None = None
        self._writing = False

    def open(self) -> Session:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            self.save_apart()
            self.folder.problems.append(
                Message(
                    "dicebox is open elsewhere too. This window saves as “{name}”: press o to "
                    "find it later.",
                    name=self.path.stem,
                )
            )
        except OSError:
            pass  # a folder that cannot be written says so at the first save
        found = self.folder.read_or_set_aside(SESSION_FILE, loads)
        return Session() if found is None else as_session(found)

    def save_apart(self) -> None:
        """Leave `session.json` to another app, and save among the named saves from now on."""
        self.path = dated(self.folder.path / SAVES_FOLDER / "second-window.json")

    def save(self, session: Session) -> None:
        """Write in the background. If moves come faster than the disk, the latest one wins."""
        with self._state:
            self._waiting = session
            if not self._writing:
                self._writing = True
                Thread(target=self._write_waiting, name="autosave").start()

    def flush(self) -> None:
        with self._state:
            self._state.wait_for(lambda: not self._writing)

    def close(self) -> None:
        self.flush()
        with suppress(OSError):
            self._lock.release()

    def _write_waiting(self) -> None:
        try:
            while (session := self._take()) is not None:
                self._write(session)
        except BaseException:
            with self._state:  # so that `flush` cannot wait for ever
                self._writing = False
                self._state.notify_all()
            raise

    def _take(self) -> Session | None:
        with self._state:
            session, self._waiting = self._waiting, None
            self._writing = session is not None
            self._state.notify_all()
            return session

    def _write(self, session: Session) -> None:
        failed = self.error is not None
        try:
            self.folder.write(self.path, dumps(session).encode())
            self.error = None
        except SaveError as error:
            self.error = error
        if failed != (self.error is not None):
            self.on_change()
