"""Three dice games as immutable values, with saves, bots and exact odds.

>>> import dicebox
>>> game = dicebox.new("decathlon", ["Ada", "Bo"], seed=7)
>>> dicebox.autoplay(game, "casual").over
True
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dicebox.analysis.bots import autoplay
from dicebox.core.display import Display as _Display
from dicebox.core.display import display_with as _display_with
from dicebox.core.errors import DiceboxError, IllegalMove, SaveError, SetupError
from dicebox.core.game import Game
from dicebox.core.language import set_language
from dicebox.core.move import Move
from dicebox.games import new
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.spec import SPEC as _DECATHLON
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.spec import SPEC as _GALILEE
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.spec import SPEC as _SIXES
from dicebox.saves.codes import share
from dicebox.saves.files import load, save
from dicebox.saves.format import dumps, loads
from dicebox.saves.session import Session
from dicebox.spec.registry import register as _register

if TYPE_CHECKING:
    from dicebox import envs as envs
    from dicebox import odds
    from dicebox.analysis.advice import advise, chances
    from dicebox.analysis.reviews import review
    from dicebox.analysis.simulation import simulate
    from dicebox.games.sixes.recap import recap
    from dicebox.notebook.playing import widget
    from dicebox.profile.archive import archive
    from dicebox.profile.autosave import resume
    from dicebox.profile.boards import boards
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


def _display() -> _Display:
    from dicebox.notebook import display

    return display


_register(_DECATHLON, _GALILEE, _SIXES)  # in the order of the app's tabs
_display_with(_display)

# Loaded on first use, so that `import dicebox` does not pay for NumPy.
_LATE = {
    "advise": "analysis.advice",
    "archive": "profile.archive",
    "boards": "profile.boards",
    "chances": "analysis.advice",
    "daily": "training.daily_game",
    "grade": "training.grading",
    "puzzles": "training.supply",
    "recap": "games.sixes.recap",
    "resume": "profile.autosave",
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
