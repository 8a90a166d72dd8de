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
from dicebox.core.history import History, Record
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
from dicebox.spec.registry import tell_last as tell

if TYPE_CHECKING:
    from dicebox import envs as envs
    from dicebox import odds
    from dicebox.analysis.advice import advise, chances
    from dicebox.analysis.results import (
        Account,
        Advice,
        Chances,
        Decision,
        Distribution,
        Estimate,
        Forfeit,
        Option,
        Placing,
        Review,
        Simulation,
        Tournament,
    )
    from dicebox.analysis.reviews import review
    from dicebox.analysis.simulation import simulate
    from dicebox.games.decathlon.strategy.page import Guideline, Strategy
    from dicebox.games.galilee.odds import BoardOdds
    from dicebox.games.sixes.odds import ThrowOdds
    from dicebox.games.sixes.recap import HeroTally, Recap, recap
    from dicebox.notebook.game_widget import GameWidget as GameWidget
    from dicebox.notebook.playing import widget
    from dicebox.play.race import challenge
    from dicebox.play.tournaments import tournament
    from dicebox.profile.archive import Archive, archive
    from dicebox.profile.autosave import resume
    from dicebox.profile.boards import boards
    from dicebox.profile.personal_progress import PersonalProgress, RivalTally
    from dicebox.training.daily_game import daily
    from dicebox.training.grading import Blunder, Grade, grade
    from dicebox.training.puzzle import Puzzle, Solution
    from dicebox.training.supply import puzzles

__version__ = "1.2.0"

__all__ = [
    "Account",
    "Advice",
    "Archive",
    "Blunder",
    "BoardOdds",
    "Chances",
    "Decathlon",
    "Decision",
    "DiceboxError",
    "Distribution",
    "Estimate",
    "Forfeit",
    "Galilee",
    "Game",
    "Grade",
    "Guideline",
    "HeroTally",
    "History",
    "IllegalMove",
    "Move",
    "Option",
    "PersonalProgress",
    "Placing",
    "Puzzle",
    "Recap",
    "Record",
    "Review",
    "RivalTally",
    "SaveError",
    "Session",
    "SetupError",
    "Simulation",
    "Sixes",
    "Solution",
    "Strategy",
    "ThrowOdds",
    "Tournament",
    "advise",
    "archive",
    "autoplay",
    "boards",
    "challenge",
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
    "tell",
    "tournament",
    "widget",
]


def _display() -> _Display:
    from dicebox.notebook import display

    return display


_register(_DECATHLON, _GALILEE, _SIXES)  # in the order of the app's tabs
_display_with(_display)

# Loaded on first use, so that `import dicebox` does not pay for NumPy.
_LATE = {
    "analysis.advice": ("advise", "chances"),
    "analysis.results": (
        "Account",
        "Advice",
        "Chances",
        "Decision",
        "Distribution",
        "Estimate",
        "Forfeit",
        "Option",
        "Placing",
        "Review",
        "Simulation",
        "Tournament",
    ),
    "analysis.reviews": ("review",),
    "analysis.simulation": ("simulate",),
    "games.decathlon.strategy.page": ("Guideline", "Strategy"),
    "games.galilee.odds": ("BoardOdds",),
    "games.sixes.odds": ("ThrowOdds",),
    "games.sixes.recap": ("HeroTally", "Recap", "recap"),
    "notebook.playing": ("widget",),
    "play.race": ("challenge",),
    "play.tournaments": ("tournament",),
    "profile.archive": ("Archive", "archive"),
    "profile.autosave": ("resume",),
    "profile.boards": ("boards",),
    "profile.personal_progress": ("PersonalProgress", "RivalTally"),
    "training.daily_game": ("daily",),
    "training.grading": ("Blunder", "Grade", "grade"),
    "training.puzzle": ("Puzzle", "Solution"),
    "training.supply": ("puzzles",),
    "notebook.game_widget": ("GameWidget",),  # not in `__all__`, since it needs an extra
}


if not TYPE_CHECKING:  # a type checker would take any misspelt name for one of these

    def __getattr__(name: str) -> object:
        if name in ("odds", "envs"):
            return import_module(f"dicebox.{name}")
        for module, names in _LATE.items():
            if name in names:
                return getattr(import_module(f"dicebox.{module}"), name)
        raise AttributeError(f"module 'dicebox' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
