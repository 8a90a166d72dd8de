"""The runs that a person has raced. A game names its rival's run in a tag."""

from hashlib import sha256

from attrs import define, field

from dicebox.core.game import G, Game
from dicebox.profile.folder import Folder, Stored
from dicebox.saves.aids import racing, rival_key
from dicebox.saves.codes import read_code, share

MOST_RUNS = 1000
KEY_LENGTH = 8


@define
class _RivalsFile:
    format: int = 1
    runs: dict[str, str] = field(factory=dict)  # share codes by key, the latest last

    def merge(self, earlier: "_RivalsFile") -> None:
        self.runs = earlier.runs | self.runs


RIVALS = Stored("rivals.json", _RivalsFile, merge=_RivalsFile.merge)


def key_of(run: Game) -> str:
    return sha256(share(run).encode()).hexdigest()[:KEY_LENGTH]


class Rivals:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def pair(self, game: G, run: Game) -> G:
        """Keep a run, and return the game with the tag that names it."""
        code, key = share(run), key_of(run)
        with self.folder.editing(RIVALS) as file:
            file.runs.pop(key, None)
            file.runs = dict([*file.runs.items(), (key, code)][-MOST_RUNS:])
        return racing(game, key)

    def run_for(self, game: Game) -> Game | None:
        key = rival_key(game.tags)
        code = key and self.folder.get(RIVALS).runs.get(key)
        return read_code(code) if code else None
