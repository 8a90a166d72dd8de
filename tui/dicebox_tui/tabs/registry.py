"""A game's tab: `TAB` in the folder of its kind, or else the one that any game gets."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from dicebox.spec.game_spec import Parts

if TYPE_CHECKING:
    from dicebox_tui.tabs.game_tab import GameTab

_tabs = Parts("dicebox_tui.tabs")


def has_own_tab(kind: str) -> bool:
    return (Path(__file__).parent / kind / "tab.py").exists()


def tab_type(kind: str) -> "type[GameTab[Any]]":
    found: type[GameTab[Any]] = _tabs.loader(
        f"{kind}.tab:TAB" if has_own_tab(kind) else "plain:PlainTab"
    )()
    return found
