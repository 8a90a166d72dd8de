"""The log of connections and errors: on standard error, and in a file of bounded size."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

from dicebox.core.names import printable
from dicebox.tables.limits import MB


class _Plain(logging.Formatter):
    """A client's text can neither forge a line nor drive the host's terminal."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return printable(super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return "\n  ".join(map(printable, super().format(record).split("\n")))


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    path.touch(mode=0o600)
    handlers: list[logging.Handler] = [
        logging.StreamHandler(),
        RotatingFileHandler(path, maxBytes=5 * MB, backupCount=2, encoding="utf-8"),
    ]
    root = logging.getLogger()
    logging.getLogger("dicebox").setLevel(logging.INFO)
    for handler in handlers:
        handler.setFormatter(_Plain("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        root.addHandler(handler)
    try:
        yield
    finally:
        for handler in handlers:
            root.removeHandler(handler)
            handler.close()
