"""A player's folder on the server: no paths, and a quota."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dicebox import SaveError
from dicebox.core.errors import Message
from dicebox.profile.folder import Folder
from dicebox.profile.save_store import size_of
from dicebox_tui.server.data import DataFolder, on_disk, space_of
from dicebox_tui.server.limits import KB, Limits

log = logging.getLogger(__name__)

HANDOVER_SECONDS = 5
SESSION_SHARE = 0.1  # of the quota, which nothing else may take: a full history stops no game


def _space(path: Path) -> int:
    return on_disk(size_of(path) or 0)


class PlayerFolder(Folder):
    allows_paths = False
    has_one_person = True

    def __init__(self, data: DataFolder, limits: Limits, player: str) -> None:
        super().__init__(data.folder_of(player))
        self._usage, self._most_kb = data.usage(limits.total_kb * KB), limits.player_kb
        with suppress(OSError):  # the first save will say so
            self.path.mkdir(parents=True, exist_ok=True)

    def set_aside(self, path: Path, cause: Message) -> None:
        super().set_aside(path, cause)
        log.warning("in the folder of %s: %s", self.path.name, self.problems[-1])

    @contextmanager
    def resizing(self, path: Path, size: int) -> Iterator[None]:
        if on_disk(size) == _space(path):  # as most moves do, it fits in the blocks that it has
            yield
            return
        with self.lock("quota.lock", HANDOVER_SECONDS):
            before = _space(path)
            growth, share = on_disk(size) - before, 1 - SESSION_SHARE * (path.stem != "session")
            if growth > 0 and space_of(self.path) + growth > share * self._most_kb * KB:
                raise SaveError("you have used your {most} kB here", most=self._most_kb)
            self._usage.claim(growth)
            try:
                yield
            finally:
                self._usage.claim(_space(path) - before - growth, refusable=False)
