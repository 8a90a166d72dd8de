"""An action as data, and what its work can give. A face has one piece of code for each outcome."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from dicebox.core.errors import IllegalMove, Message

if TYPE_CHECKING:
    from dicebox.pages.forms import Form
    from dicebox.pages.report import Page
    from dicebox.play.match import Match

# Nothing more to show; a notice; a page to read; a form to fill in; another match, which comes to
# the front; or one of the two below.
Outcome: TypeAlias = "str | Page | Form | Match | Slow | Later | None"
Group = Literal["aid", "game", "ending", "scene", "table", "person"]

OVERTAKEN = Message("the game had already moved on, so that did not count")


class Slow(NamedTuple):
    """Work for any thread, which changes no match. It pickles, but for a person's own bot."""

    work: Callable[[], Any]
    then: Callable[[Any], Outcome] = lambda result: result


class Later(NamedTuple):
    """A request to the referee. `send` takes what gets the outcome, if the request is granted."""

    send: Callable[[Callable[[Outcome], object]], object]


class Action(NamedTuple):
    """Something that a person can do. A face gives it a key, a button or a word."""

    id: str
    label: str
    group: Group
    work: Callable[[], Outcome]
    refusal: Message | None = None  # why it cannot be done just now
    opens: bool = False  # whether its work only gives a page or a form, and so can be done again
    follows: bool = False  # whether that page is made again after each move

    def do(self) -> Outcome:
        if self.refusal is not None:
            raise IllegalMove(self.refusal)
        return self.work()


def settled(outcome: Outcome) -> Outcome:
    """What it comes to, for a face that can wait."""
    while isinstance(outcome, Slow):
        outcome = outcome.then(outcome.work())
    return outcome
