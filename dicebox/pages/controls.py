"""What the widget lays over a game's picture."""

from collections.abc import Mapping

from attrs import field, frozen

from dicebox.core.move import Move
from dicebox.pages.markup import Attribute, Content, Html, flags, tag

Target = int | str  # a thrown die's place, or a name that a game gives to something else it draws


@frozen
class Hand:
    """The places of the dice that the player has picked, the hinted move, and a planned one."""

    picked: frozenset[int] = frozenset()
    best: Move | None = None
    planned: Move | None = None
    other_pools: bool = True  # whether a throw may differ from the hero's own


@frozen
class Click:
    """What a click does: "pick" the die at place `value`, "play" that move, and so on."""

    do: str
    value: str = ""
    label: str | None = None
    pressed: bool | None = None

    def button(self, look: str, *content: Content, disabled: bool = False) -> Html:
        attributes: dict[str, Attribute] = {
            "data_do": self.do,
            "data_value": self.value,
            "aria_label": self.label,
            "aria_pressed": None if self.pressed is None else str(self.pressed).lower(),
        }
        return tag(f"button{look}", content, type="button", disabled=disabled, **attributes)


@frozen
class Controls:
    """The buttons of the player to move, and what can be clicked in the picture itself."""

    moves: Content = None
    targets: Mapping[Target, Click] = field(factory=dict)
    planned: Move | None = None  # shown in place of the last throw
    fields: Content = None  # what a game draws under its dice
    folded: Content = None  # further fields, which are seldom wanted

    def over(self, target: Target, picture: Html) -> Html:
        click = self.targets.get(target)
        return click.button(".target", picture) if click else picture


NO_CONTROLS = Controls()


def move_button(move: Move, label: Content, hand: Hand, *, primary: bool = False) -> Html:
    best = move == hand.best
    look = flags(primary=primary if hand.best is None else best, best=best)
    return Click("play", str(move)).button(f".button{look}", label)
