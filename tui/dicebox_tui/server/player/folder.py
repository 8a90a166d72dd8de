"""A player's folder on the server: no paths, and a quota."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from dicebox import SaveError
from dicebox.saves.disk import cause_of
from dicebox_tui.server.data import on_disk, space_of
from dicebox_tui.server.limits import KB
from dicebox_tui.server.protocol import Visitor
from dicebox_tui.storage.folder import Folder

HANDOVER_SECONDS = 5


class PlayerFolder(Folder):
    allows_paths = False

    def __init__(self, visitor: Visitor) -> None:
        super().__init__(visitor.folder)
        self._usage, self._most_kb = visitor.usage, visitor.limits.player_kb
        with suppress(OSError):  # the first save will say so
            self.path.mkdir(parents=True, exist_ok=True)

    def session_lock(self) -> FileLock:
        """The autosave's lock, which an older connection lets go of when told to step aside."""
        return FileLock(self.path / "session.lock", timeout=HANDOVER_SECONDS)

    def write(self, path: Path, data: bytes) -> None:
        try:
            with FileLock(self.path / "quota.lock", timeout=HANDOVER_SECONDS, poll_interval=0.002):
                growth = on_disk(len(data)) - (on_disk(path.stat().st_size) if path.exists() else 0)
                if growth > 0 and space_of(self.path) + growth > self._most_kb * KB:
                    raise SaveError("you have used your {most} kB here", most=self._most_kb)
                with self._usage.spending(growth):
                    super().write(path, data)
        except OSError as error:
            cause = cause_of(error)
            raise SaveError(
                "cannot write {path}: {cause}", path=self.shown(path), cause=cause
            ) from error
