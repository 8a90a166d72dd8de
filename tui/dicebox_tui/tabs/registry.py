"""The game tabs, in order. A new game adds its tab here. Each loads when it is first shown."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from dicebox.spec.game_spec import Parts

if TYPE_CHECKING:
    from dicebox_tui.tabs.game_tab import GameTab

_tabs = Parts("dicebox_tui.tabs")

GAME_TABS: dict[str, Callable[[], "type[GameTab[Any]]"]] = {
    "decathlon": _tabs.loader("decathlon.tab:DecathlonTab"),
    "galilee": _tabs.loader("galilee.tab:GalileeTab"),
    "sixes": _tabs.loader("sixes.tab:SixesTab"),
}
