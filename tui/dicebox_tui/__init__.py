"""The terminal app, the command line and the SSH server."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dicebox.core.language import add_catalogs

if TYPE_CHECKING:
    from dicebox_tui.launch import run

__all__ = ["run"]

add_catalogs(Path(__file__).parent)
# Textual reads this on import. At its default, a key waits up to 17 ms for the next frame.
os.environ.setdefault("TEXTUAL_FPS", "240")


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `dicebox show` does not pay for Textual.
    if name == "run":
        from importlib import import_module

        return import_module("dicebox_tui.launch").run
    raise AttributeError(f"module 'dicebox_tui' has no attribute {name!r}")
