"""Telling an error in a user's bot from one of dicebox's own."""

import traceback

from dicebox.bots import ask


def bots_fault(error: BaseException) -> bool:
    """Whether a function bot raised this error, or chose an illegal move: `ask` notes those."""
    return any(note.startswith("The bot ") for note in getattr(error, "__notes__", ()))


def bots_traceback(error: BaseException) -> str:
    """The traceback from the bot's own code on, with the note on the bot and the position."""
    trace = traceback.TracebackException.from_exception(error)
    asked = [place for place, frame in enumerate(trace.stack) if _is_ask(frame)]
    del trace.stack[: asked[0] + 1 if asked else len(trace.stack)]
    return "".join(trace.format()).rstrip()


def _is_ask(frame: traceback.FrameSummary) -> bool:
    return (frame.filename, frame.name) == (ask.__code__.co_filename, ask.__name__)
