"""Three dice games as immutable values, with saves, bots and exact odds.

>>> import dicebox
>>> game = dicebox.new("decathlon", ["Ada", "Bo"], seed=7)
>>> dicebox.autoplay(game, "casual").over
True
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dicebox.bots import autoplay
from dicebox.core.errors import DiceboxError, IllegalMove, SaveError, SetupError
from dicebox.core.game import Game
from dicebox.core.move import Move
from dicebox.decathlon.rules.game import Decathlon
from dicebox.galilee.rules.game import Galilee
from dicebox.kinds import new
from dicebox.language import set_language
from dicebox.saves.codes import share
from dicebox.saves.files import load, save
from dicebox.saves.format import dumps, loads
from dicebox.saves.session import Session
from dicebox.sixes.rules.game import Sixes

if TYPE_CHECKING:
    from dicebox import envs as envs
    from dicebox import odds
    from dicebox.analysis.advice import advise, chances
    from dicebox.analysis.reviews import review
    from dicebox.analysis.simulation import simulate
    from dicebox.galilee.boards import boards
    from dicebox.notebook.playing import widget
    from dicebox.sixes.recap import recap
    from dicebox.storage.archive import archive
    from dicebox.storage.autosave import resume
    from dicebox.training.daily_game import daily
    from dicebox.training.grading import grade
    from dicebox.training.supply import puzzles

__version__ = "1.1.0"

__all__ = [
    "Decathlon",
    "DiceboxError",
    "Galilee",
    "Game",
    "IllegalMove",
    "Move",
    "SaveError",
    "Session",
    "SetupError",
    "Sixes",
    "advise",
    "archive",
    "autoplay",
    "boards",
    "chances",
    "daily",
    "dumps",
    "grade",
    "load",
    "loads",
    "new",
    "odds",
    "puzzles",
    "recap",
    "resume",
    "review",
    "save",
    "set_language",
    "share",
    "simulate",
    "widget",
]

# Loaded on first use, so that `import dicebox` does not pay for NumPy.
_LATE = {
    "advise": "analysis.advice",
    "archive": "storage.archive",
    "boards": "galilee.boards",
    "chances": "analysis.advice",
    "daily": "training.daily_game",
    "grade": "training.grading",
    "puzzles": "training.supply",
    "recap": "sixes.recap",
    "resume": "storage.autosave",
    "review": "analysis.reviews",
    "simulate": "analysis.simulation",
    "widget": "notebook.playing",
}


if not TYPE_CHECKING:  # a type checker would take any misspelt name for one of these

    def __getattr__(name: str) -> object:
        if name in ("odds", "envs"):
            return import_module(f"dicebox.{name}")
        if name in _LATE:
            return getattr(import_module(f"dicebox.{_LATE[name]}"), name)
        raise AttributeError(f"module 'dicebox' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
