"""Three dice games as immutable values, with saves, bots and exact odds.

>>> import dicebox
>>> game = dicebox.new("decathlon", ["Ada", "Bo"], seed=7)
>>> dicebox.autoplay(game, "casual").over
True
"""

from lazy_loader import attach_stub as _attach_stub

from dicebox.core.display import display_with as _display_with
from dicebox.games.decathlon.spec import SPEC as _DECATHLON
from dicebox.games.galilee.spec import SPEC as _GALILEE
from dicebox.games.sixes.spec import SPEC as _SIXES
from dicebox.spec.game_spec import Parts as _Parts
from dicebox.spec.registry import register as _register

__version__ = "1.2.0"

_register(_DECATHLON, _GALILEE, _SIXES)  # in the order of the app's tabs
_display_with(_Parts(__name__).loader("notebook.display"))

# `__init__.pyi` lists the public names. Each loads on first use.
__getattr__, _dir, _names = _attach_stub(__name__, __file__)
__all__ = [name for name in _names if name not in ("GameWidget", "envs")]  # those need an extra


def __dir__() -> list[str]:
    return __all__
