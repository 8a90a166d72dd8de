"""Which puzzles each person has solved, and which missed ones come back, and when."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256

from attrs import define, field, frozen

from dicebox.core.errors import SaveError
from dicebox.profile.folder import Folder, Stored
from dicebox.profile.renaming import ByPerson
from dicebox.saves.codes import read_code, share
from dicebox.training.daily_game import ONE_DAY, today
from dicebox.training.puzzle import Puzzle, Supply

WAITS = (1, 3, 7)  # days: after a miss, and then after each right answer but the last
MOST_MISSED, MOST_SOLVED = 100, 1000


@frozen
class _Missed:
    due: str
    rights: int = 0
    for_the_win: bool = False


@define
class _Tried:
    missed: dict[str, _Missed] = field(factory=dict)  # by share code
    solved: tuple[str, ...] = ()  # digests of share codes


@define
class _PuzzlesFile(ByPerson[_Tried]):
    format: int = 1
    players: dict[str, _Tried] = field(factory=dict)

    def of(self, name: str) -> _Tried:
        return self.entry(name, _Tried())

    def give(self, name: str, given: _Tried) -> None:
        own = self.of(name)
        own.missed = dict(list((given.missed | own.missed).items())[-MOST_MISSED:])
        own.solved = tuple(dict.fromkeys(given.solved + own.solved))[-MOST_SOLVED:]


PUZZLES = Stored("puzzles.json", _PuzzlesFile, rename=_PuzzlesFile.rename, merge=_PuzzlesFile.merge)


class PuzzleLog:
    def __init__(self, folder: Folder, name: str) -> None:
        self.folder, self.name = folder, name

    def note(self, puzzle: Puzzle, right: bool, *, repeat: bool) -> None:
        """Write an answer down. With `repeat`, a missed puzzle will come back."""
        with self.folder.editing(PUZZLES) as file:
            self._note(file.of(self.name), puzzle, right, repeat)

    def _note(self, tried: _Tried, puzzle: Puzzle, right: bool, repeat: bool) -> None:
        code = share(puzzle.game)
        earlier = tried.missed.get(code)
        if right and earlier and earlier.due > str(today()):
            return  # too soon to show that it has been learnt
        tried.missed.pop(code, None)
        rights = (earlier.rights + 1 if earlier else len(WAITS)) if right else 0
        if repeat and 0 <= rights < len(WAITS):
            due = today() + WAITS[rights] * ONE_DAY
            tried.missed[code] = _Missed(str(due), rights, puzzle.goal == "win")
            tried.missed = dict(list(tried.missed.items())[-MOST_MISSED:])
        if right and _digest(code) not in tried.solved:
            tried.solved = (*tried.solved, _digest(code))[-MOST_SOLVED:]

    def count_due(self) -> int:
        return len(self._due())

    def due(self) -> Supply:
        """The missed puzzles whose day has come."""
        for code, missed in self._due().items():
            with suppress(SaveError):
                game = read_code(code)
                yield Puzzle(game, "win" if missed.for_the_win else "points")

    def unsolved(self, puzzles: Iterable[Puzzle]) -> Supply:
        solved = set(self.folder.get(PUZZLES).of(self.name).solved)
        return (puzzle for puzzle in puzzles if _digest(share(puzzle.game)) not in solved)

    def _due(self) -> dict[str, _Missed]:
        missed = self.folder.get(PUZZLES).of(self.name).missed
        return {code: entry for code, entry in missed.items() if entry.due <= str(today())}


def _digest(code: str) -> str:
    return sha256(code.encode()).hexdigest()[:10]
