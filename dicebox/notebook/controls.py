"""What the widget lays over a game's picture. Each game's `controls` module is a `ClickScheme`."""

from collections.abc import Mapping
from typing import Protocol

from attrs import field, frozen

from dicebox.core.game import G_contra
from dicebox.core.move import Move
from dicebox.notebook.markup import Attribute, Content, Html, flags, tag

Target = int | str  # a thrown die's place, or a name that a game gives to something else it draws


@frozen
class Hand:
    """The places of the dice that the player has picked, and the hinted move."""

    picked: frozenset[int] = frozenset()
    best: Move | None = None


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
    """The buttons under the dice, and what can be clicked in the picture itself."""

    bar: Content = None
    targets: Mapping[Target, Click] = field(factory=dict)

    def over(self, target: Target, picture: Html) -> Html:
        click = self.targets.get(target)
        return click.button(".target", picture) if click else picture


NO_CONTROLS = Controls()


class Painter(Protocol[G_contra]):
    def draw(self, game: G_contra, controls: Controls) -> Html:
        """The game as a card, with the widget's controls if it has any."""


class ClickScheme(Protocol[G_contra]):
    def controls(self, game: G_contra, hand: Hand) -> Controls:
        """The controls of a person who is to move."""

    def compose(self, game: G_contra, value: str, hand: Hand, fields: Mapping[str, str]) -> str:
        """The move that a "play" click means, given the picked dice and the typed fields."""

    def picks(self, game: G_contra, move: Move) -> frozenset[int]:
        """The places of the dice that a player picks to make this move."""


def move_button(move: Move, label: Content, hand: Hand, *, primary: bool = False) -> Html:
    best = move == hand.best
    look = flags(primary=primary if hand.best is None else best, best=best)
    return Click("play", str(move)).button(f".button{look}", label)
