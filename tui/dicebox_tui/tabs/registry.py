"""The game tabs, in order. A new game adds its tab here."""

from typing import Any

from dicebox_tui.tabs.decathlon.tab import DecathlonTab
from dicebox_tui.tabs.galilee.tab import GalileeTab
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.sixes.tab import SixesTab

GAME_TABS: dict[str, type[GameTab[Any]]] = {
    tab.key: tab for tab in (DecathlonTab, GalileeTab, SixesTab)
}
