"""The command line, the Textual app, and that app over SSH."""

import os
from pathlib import Path

from lazy_loader import attach_stub

from dicebox.core.language import add_catalogs

# `run` loads on first use, so that `dicebox show` does not pay for Textual.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)

add_catalogs(Path(__file__).parent)
# Textual reads this on import. At its default, a key waits up to 17 ms for the next frame.
os.environ.setdefault("TEXTUAL_FPS", "240")
