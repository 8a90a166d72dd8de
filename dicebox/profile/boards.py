"""Boards that a person keeps by name."""

from attrs import define, field

from dicebox.core.errors import SaveError, SetupError
from dicebox.core.names import clean_name, find_name, free_name
from dicebox.disk.files import home
from dicebox.games.galilee.rules.board import Board, read_board
from dicebox.profile.folder import Folder, Stored
from dicebox.saves.files import is_missing

MAX_BOARDS = 100


@define
class BoardsFile:
    format: int = 1
    boards: dict[str, Board] = field(factory=dict)

    def merge(self, earlier: "BoardsFile") -> None:
        """Of two boards with one name, the other is kept under a number."""
        for name, board in earlier.boards.items():
            if not find_name(name, self.boards):
                self.boards[name] = board
            elif board not in self.boards.values():
                self.boards[free_name(name, self.boards)] = board


def _checked(file: BoardsFile) -> BoardsFile:
    return BoardsFile(file.format, {clean_name(n): read_board(b) for n, b in file.boards.items()})


BOARDS = Stored("boards.json", BoardsFile, _checked, merge=BoardsFile.merge)


def boards() -> dict[str, Board]:
    """The boards kept in the app's editor, by name, for the `board` option of Galilée.

    >>> import dicebox
    >>> game = dicebox.new("galilee", ["Ada", "Bo"], board=boards().get("Original"))
    """
    folder = Folder(home())
    try:
        return folder.read(folder.path / BOARDS.file, BOARDS.parse).boards
    except SaveError as error:
        if is_missing(error):
            return {}
        raise


@define
class BoardShelf:
    folder: Folder

    def all(self) -> dict[str, Board]:
        return self.folder.get(BOARDS).boards

    def keep(self, name: str, board: object) -> None:
        """Keep a board, in place of any other of that name."""
        name, rings = clean_name(name), read_board(board)
        with self.folder.editing(BOARDS) as file:
            file.boards.pop(find_name(name, file.boards) or name, None)
            if len(file.boards) >= MAX_BOARDS:
                raise SetupError("you can keep {most} boards at most", most=MAX_BOARDS)
            file.boards[name] = rings

    def drop(self, name: str) -> None:
        with self.folder.editing(BOARDS) as file:
            file.boards.pop(name, None)
