"""Telling an error in a user's bot or game from one of dicebox's own."""

import traceback
from itertools import takewhile
from pathlib import Path
from types import CodeType

from dicebox.core.names import printable

LONGEST_LINE = 200
_CALLERS = {"_sitebuiltins", "attr", "contextlib", "dicebox", "dicebox_tui", "importlib"}


def bots_fault(error: BaseException) -> bool:
    """Whether a function bot raised this error, or chose an illegal move: `ask` notes those."""
    return any(note.startswith("The bot ") for note in getattr(error, "__notes__", ()))


def in_one_line(error: BaseException) -> str:
    """What went wrong, and on which line of the user's own code."""
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    lines = [
        f" ({_source(frame.f_code)}:{line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _CALLERS
    ]
    return printable(" ".join(what.split())[:LONGEST_LINE] + "".join(lines[-1:]))


def _source(code: CodeType) -> str:
    """Its file, or the function's name if it has none."""
    return code.co_name if code.co_filename.startswith("<") else Path(code.co_filename).name


def users_traceback(error: BaseException) -> str:
    """The traceback from the user's own code on, with any note on the bot and the position."""
    if type(error.__cause__).__name__ == "_RemoteTraceback":  # a process pool's copy, as text
        return str(error.__cause__).strip('\n"')
    trace = traceback.TracebackException.from_exception(error)
    frames = traceback.walk_tb(error.__traceback__)
    packages = (frame.f_globals.get("__name__", "").partition(".")[0] for frame, _line in frames)
    del trace.stack[: len(list(takewhile(_CALLERS.__contains__, packages)))]
    return "".join(trace.format()).rstrip()
