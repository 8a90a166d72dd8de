"""Libraries that come only with the `notebook` extra."""

from importlib import import_module
from pathlib import Path

from dicebox.core.errors import DiceboxError, Message

_PROJECT = Path(__file__).resolve().parents[2]


class MissingExtra(DiceboxError, ImportError):
    """An optional library is not installed."""


def require(library: str) -> None:
    try:
        import_module(library)
    except ImportError as error:
        raise MissingExtra(_advice(library)) from error


def _advice(library: str) -> Message:
    # By path: "dicebox" on the package index is another project.
    if (_PROJECT / "pyproject.toml").is_file():
        return Message(
            'this needs {library}; run: pip install -e "{path}[notebook]"',
            library=library,
            path=_PROJECT,
        )
    return Message(
        'this needs {library}; in a clone of dicebox, run: pip install ".[notebook]"',
        library=library,
    )
