"""The game tabs, in order. A new game adds its tab here. Each loads when it is first shown."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from dicebox_tui.tabs.game_tab import GameTab

TabClass: TypeAlias = "type[GameTab[Any]]"


def _decathlon() -> TabClass:
    from dicebox_tui.tabs.decathlon.tab import DecathlonTab

    return DecathlonTab


def _galilee() -> TabClass:
    from dicebox_tui.tabs.galilee.tab import GalileeTab

    return GalileeTab


def _sixes() -> TabClass:
    from dicebox_tui.tabs.sixes.tab import SixesTab

    return SixesTab


GAME_TABS: dict[str, Callable[[], TabClass]] = {
    "decathlon": _decathlon,
    "galilee": _galilee,
    "sixes": _sixes,
}
