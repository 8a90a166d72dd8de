"""Three dice games as immutable values, with saves, bots and exact odds.

>>> import dicebox
>>> game = dicebox.new("decathlon", ["Ada", "Bo"], seed=7)
>>> dicebox.autoplay(game, "casual").over
True
"""

from lazy_loader import attach_stub as _attach_stub

from dicebox.core.display import display_with as _display_with
from dicebox.games.own.door import open_door as _open_door
from dicebox.spec.game_spec import Parts as _Parts

__version__ = "1.2.0"

_open_door()
_display_with(_Parts(__name__).loader("notebook.display"))

# `__init__.pyi` lists the public names. Each loads on first use.
__getattr__, _dir, _names = _attach_stub(__name__, __file__)
__all__ = [name for name in _names if name not in ("GameWidget", "envs")]  # those need an extra


def __dir__() -> list[str]:
    return __all__
