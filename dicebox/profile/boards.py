"""Boards that a person keeps by name."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import field, frozen

from dicebox.core.errors import SaveError, SetupError
from dicebox.core.names import clean_name, find_name
from dicebox.disk.files import home
from dicebox.games.galilee.rules.board import Board, read_board
from dicebox.profile.folder import Folder, is_missing, parse_value

BOARDS_FILE = "boards.json"
MAX_BOARDS = 100


@frozen
class BoardsFile:
    format: int = 1
    boards: dict[str, tuple[str, ...]] = field(factory=dict)


def boards() -> dict[str, Board]:
    """The boards kept in the app's editor, by name, for the `board` option of Galilée.

    >>> import dicebox
    >>> game = dicebox.new("galilee", ["Ada", "Bo"], board=boards().get("Original"))
    """
    folder = Folder(home())
    try:
        return folder.read(folder.path / BOARDS_FILE, _parse)
    except SaveError as error:
        if is_missing(error):
            return {}
        raise


def kept_boards(folder: Folder) -> dict[str, Board]:
    return folder.read_or_set_aside(BOARDS_FILE, _parse) or {}


def keep_board(folder: Folder, name: str, board: object) -> None:
    """Keep a board, in place of any other of that name."""
    name, rings = clean_name(name), read_board(board)
    with _editing(folder) as kept:
        kept.pop(find_name(name, kept) or name, None)
        if len(kept) >= MAX_BOARDS:
            raise SetupError("you can keep {most} boards at most", most=MAX_BOARDS)
        kept[name] = rings


def drop_board(folder: Folder, name: str) -> None:
    with _editing(folder) as kept:
        kept.pop(name, None)


@contextmanager
def _editing(folder: Folder) -> Iterator[dict[str, Board]]:
    with folder.editing(BOARDS_FILE):
        kept = kept_boards(folder)
        yield kept
        folder.write_value(BOARDS_FILE, BoardsFile(boards=dict(kept)))


def _parse(data: bytes) -> dict[str, Board]:
    stored = parse_value(data, BoardsFile).boards
    try:
        return {clean_name(name): read_board(rings) for name, rings in stored.items()}
    except SetupError as error:
        raise SaveError(error.message) from None
