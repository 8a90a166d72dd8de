"""The line under the dice: whose turn it is, and what they can do."""

from collections.abc import Sequence

from attrs import evolve, frozen

from dicebox_tui.ui.canvas import Action, Canvas, Span, shorten_names, span_width
from dicebox_tui.ui.themes import seat_ink

SHORTEST_NAME = 10


@frozen
class Button:
    key: str
    label: str
    brief: str  # for a narrow window
    action: Action
    marked: bool = False  # Enter takes it

    @property
    def spans(self) -> list[Span]:
        key = f" {self.key}"
        if self.marked:
            return [(f"{key} {self.label} ", "bold ground on accent")]
        return [(key, "bold accent on bar"), (f" {self.label} ", "text on bar")]


@frozen
class TurnLine:
    names: Sequence[str]
    seat: int
    prompt: str = ""
    buttons: Sequence[Button] = ()


def paint_turn(canvas: Canvas, turn: TurnLine) -> None:
    """The name gives way first, and then the buttons' longer words."""
    buttons = list(turn.buttons)
    prompt = [(f"  {turn.prompt}", "accent")] if turn.prompt else []

    def room() -> int:
        taken = span_width(prompt) + sum(span_width(button.spans) + 2 for button in buttons)
        return canvas.width - 2 - taken

    if room() < min(SHORTEST_NAME, len(turn.names[turn.seat])):
        buttons = [evolve(button, label=button.brief) for button in buttons]
    name = shorten_names(turn.names, max(3, room()))[turn.seat]
    who = [("▶ ", "accent"), (name, f"bold {seat_ink(turn.seat)}")]
    x = canvas.write(max(0, (room() + 2 - span_width(who)) // 2), 0, *who, *prompt)
    for button in buttons:
        canvas.target(x + 2, 0, span_width(button.spans), 1, button.action)
        x = canvas.write(x + 2, 0, *button.spans)
