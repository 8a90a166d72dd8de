"""Text on standard output."""

import sys

import click

from dicebox_tui.glyphs import drawable, terminal_glyphs


def print_text(text: str) -> None:
    """A terminal gets what it can draw. A file or a pipe gets UTF-8, so that no name is changed."""
    if sys.stdout.isatty():
        click.echo(drawable(text, terminal_glyphs()))
    else:
        click.echo(text.encode())
