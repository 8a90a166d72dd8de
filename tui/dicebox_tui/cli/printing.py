"""The standard streams: every command reads and prints through here."""

import json
import sys
from contextlib import suppress
from typing import TextIO

import click

from dicebox import DiceboxError
from dicebox.core.language import translated
from dicebox.core.names import printable
from dicebox.games.own import door
from dicebox.pages.glyphs import drawable, terminal_glyphs
from dicebox.saves.strict import MAX_BYTES


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not stream.closed and stream.isatty()


def print_text(text: str, end: str = "\n") -> None:
    """A terminal gets what it can draw. A file or a pipe gets UTF-8, so that no name is changed."""
    if sys.stdout is None or sys.stdout.closed:
        raise DiceboxError("standard output is closed, so there is nowhere to print")
    if sys.stdout.isatty():
        click.echo(drawable(text + end, terminal_glyphs()), nl=False)
    else:
        click.echo((text + end).encode(errors="replace"), nl=False)


def print_json(value: object) -> None:
    print_text(json.dumps(value, indent=2, allow_nan=False))


def print_aside(text: str, end: str = "\n") -> None:
    """To standard error, if it is there: an exit status must not hang on it."""
    with suppress(OSError, ValueError):
        shown = drawable(text, terminal_glyphs()) if is_terminal(sys.stderr) else text
        click.echo(shown + end, err=True, nl=False)


def fail(problem: str, status: int) -> int:
    """Say what is wrong in one line, and pass the exit status on."""
    print_aside(f"dicebox: {printable(' '.join(problem.split()))}")
    return status


def read_input() -> bytes:
    if sys.stdin is None or sys.stdin.closed:
        raise DiceboxError("standard input is closed, so there is nothing to read")
    return sys.stdin.buffer.read(MAX_BYTES + 1)


def report_left_out() -> None:
    """Say, once, which installed games did not load."""
    while door.problems:
        fail(translated(door.problems.pop(0)), 0)
