"""Personal bests, kept across games."""

from datetime import date

from attrs import frozen
from filelock import FileLock

from dicebox import Game, SaveError
from dicebox.aids import HINTS, REAL_DICE, UNDO
from dicebox.core.game import dice_were_typed
from dicebox.core.names import name_key
from dicebox.saves.disk import cause_of
from dicebox.spec import RecordScores
from dicebox_tui.storage.folder import Folder

RECORDS_FILE = "records.json"
LOCK_SECONDS = 2


@frozen
class Best:
    player: str
    kind: str
    category: str
    score: int
    date: str
    aids: tuple[str, ...] = ()

    @property
    def slot(self) -> tuple[str, str, str, bool]:
        """A best with aids never pushes out one without."""
        return name_key(self.player), self.kind, self.category, bool(self.aids)


@frozen
class RecordsFile:
    format: int = 1
    bests: tuple[Best, ...] = ()


def aids_of(game: Game) -> tuple[str, ...]:
    typed = (REAL_DICE,) if dice_were_typed(game) else ()
    return (*(tag for tag in (HINTS, UNDO) if tag in game.tags), *typed)


def read_records(folder: Folder) -> tuple[Best, ...]:
    return (folder.read_value(RECORDS_FILE, RecordsFile) or RecordsFile()).bests


def enter_records(folder: Folder, game: Game, scores: RecordScores) -> list[Best]:
    """Keep the scores that are bests, and return those that beat all the player's earlier ones."""
    aids, today = aids_of(game), date.today().isoformat()
    fresh = [
        Best(name, game.kind, what, score, today, aids) for (name, what), score in scores.items()
    ]
    try:
        with FileLock(folder.path / "records.lock", timeout=LOCK_SECONDS):
            old = {best.slot: best for best in read_records(folder)}
            better = {b.slot: b for b in fresh if b.slot not in old or b.score > old[b.slot].score}
            if better:
                folder.write_value(RECORDS_FILE, RecordsFile(bests=tuple((old | better).values())))
    except OSError as error:
        path = folder.shown(folder.path / RECORDS_FILE)
        raise SaveError("cannot write {path}: {cause}", path=path, cause=cause_of(error)) from error

    def is_record(best: Best) -> bool:
        earlier = [other.score for slot, other in old.items() if slot[:3] == best.slot[:3]]
        return bool(earlier) and best.score > max(earlier)

    return list(filter(is_record, better.values()))
