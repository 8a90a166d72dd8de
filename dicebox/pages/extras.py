"""Libraries that come only with an extra."""

from importlib import import_module
from pathlib import Path

from dicebox.core.errors import DiceboxError, Message

_PROJECT = Path(__file__).resolve().parents[2]


class MissingExtra(DiceboxError, ImportError):
    """An optional library is not installed."""


def require(library: str, extra: str = "notebook") -> None:
    try:
        import_module(library)
    except ImportError as error:
        raise MissingExtra(_advice(library, extra)) from error


def _advice(library: str, extra: str) -> Message:
    # By path: "dicebox" on the package index is another project.
    if (_PROJECT / "pyproject.toml").is_file():
        return Message(
            'this needs {library}; run: pip install -e "{path}[{extra}]"',
            library=library,
            path=_PROJECT,
            extra=extra,
        )
    return Message(
        'this needs {library}; in a clone of dicebox, run: pip install ".[{extra}]"',
        library=library,
        extra=extra,
    )
