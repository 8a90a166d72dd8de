"""What each part of a game must offer. A `GameSpec` lists the parts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

from attrs import field, frozen

from dicebox.core.dice import Dice
from dicebox.core.game import G_contra
from dicebox.core.move import Move

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from dicebox.pages.controls import Controls, Hand
    from dicebox.pages.forms import Edited, Form
    from dicebox.pages.markup import Html

Value = str | int | None
BestScores = Mapping[tuple[str, str], int]  # a player and a category, with the score


@frozen
class SheetData:
    """A score sheet as data, with keys and numbers in place of display text."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Value, ...], ...]


@frozen
class Section:
    """A game's introduction (level 1) or one of its topics (2). `markdown` includes the heading."""

    key: str
    title: str
    level: int
    markdown: str
    event: str = field(default="", eq=False)  # one that house rules tell in their own way


class Narrator(Protocol[G_contra]):
    def sheet(self, game: G_contra) -> str:
        """What `print(game)` shows."""

    def table(self, game: G_contra) -> SheetData:
        """The score sheet as data."""

    def tell(self, before: G_contra, after: G_contra) -> str:
        """The move between two games, as a line of the log."""

    def whereabouts(self, game: G_contra) -> str:
        """Where the game stands, in a few words."""

    def label(self, game: G_contra, move: Move) -> str:
        """A legal move, as on a button."""


class Speaker(Protocol[G_contra]):
    """A game in sentences alone, for a screen reader: no columns and no signs."""

    def chapter(self, game: G_contra) -> list[str]:
        """The part of the game that is being played, and how. It is said when it changes."""

    def situation(self, game: G_contra) -> str:
        """What the player to move has to go on."""

    def label(self, game: G_contra, move: Move) -> str: ...

    def sheet(self, game: G_contra) -> list[str]: ...


class Commentator(Protocol[G_contra]):
    """For a game with rivals or risks. `dicebox.play.commentary` says what each part means."""

    def rule(self, game: G_contra) -> str: ...
    def offer(self, game: G_contra, move: Move) -> str: ...
    def stakes(self, game: G_contra) -> str: ...
    def is_decided(self, game: G_contra) -> bool: ...
    def ending(self, game: G_contra) -> str: ...


class Painter(Protocol[G_contra]):
    def draw(self, game: G_contra, controls: "Controls") -> "Html":
        """The game as a card, with the widget's controls if it has any."""


class ClickScheme(Protocol[G_contra]):
    def controls(self, game: G_contra, hand: "Hand") -> "Controls":
        """The controls of the person who is to move."""

    def compose(self, game: G_contra, value: str, hand: "Hand", fields: Mapping[str, str]) -> str:
        """The move that a "play" click means, given the picked dice and the typed fields."""


class Director(Protocol[G_contra]):
    """For a game with a game master: forms by their actions' ids. Each gives a move."""

    def asides(self, game: G_contra) -> dict[str, "Form"]:
        """Those that any player has, at any time."""

    def directions(self, game: G_contra) -> dict[str, "Form"]: ...


class Picker(Protocol[G_contra]):
    """For a game in which a player picks some of the dice thrown."""

    def to_pick(self, game: G_contra) -> Dice:
        """The dice to pick among just now, if any."""

    def keeping(self, game: G_contra, places: Iterable[int]) -> Move:
        """The move, legal or not, that keeps the dice at these places."""

    def places_of(self, game: G_contra, move: Move) -> frozenset[int]: ...


class Facing(NamedTuple):
    """What the player to move sees. `Decision` says what each field means."""

    dice: Dice = ()
    total: int | None = None
    event: str | None = None
    bar: int | None = None


class Programme(Protocol[G_contra]):
    """The events of a game that is made of several."""

    def names(self) -> Mapping[str, str]:
        """Every event by key, with its name in the current language."""

    def title(self, event: str, table: Mapping[str, Any] = ...) -> str:
        """The name of one of those, of a game's own, or of one that `house_events` gave."""

    def house_events(self, game: G_contra) -> Mapping[str, Mapping[str, Any]]:
        """This game's events that are not the standard ones, each as a file's table."""

    def marks(self, game: G_contra) -> BestScores:
        """Each player's result in each finished event."""

    def events(self, game: G_contra) -> tuple[str, ...]:
        """The keys of this game's events, in order."""

    def gains(self, game: G_contra) -> list[tuple[int, ...]]:
        """What each finished event added to each seat's score."""

    def play_out_gains(
        self,
        game: G_contra,
        bots: Sequence[str],
        rng: "np.random.Generator",
        gains: "NDArray[np.int16]",
    ) -> None:
        """Play the games of `Coach.playouts`, and fill in `gains` by event left, game and seat."""

    def facing(self, game: G_contra) -> Facing: ...

    def running_totals(self, game: G_contra) -> Sequence[int]:
        """Each seat's total on a sheet, which counts the event under way."""

    def possible_marks(self, game: G_contra) -> frozenset[int | None]:
        """What a score pad takes now; `None` is no mark. There are none while dice are in play."""

    def briefing(self, game: G_contra) -> list[str]:
        """An unfinished game's position in a few lines."""


Lines = tuple[str, ...]  # house rules, as a game's options hold them


@runtime_checkable
class KeptRules(Protocol):
    """The house rules that a person keeps."""

    def names(self) -> Mapping[Lines, str]: ...
    def keep(self, rules: Lines, instead_of: str = "") -> None: ...
    def drop(self, name: str) -> None: ...


class RuleMaker(Protocol):
    """What a game says of its house rules, and the forms that change them."""

    def name(self, rules: Lines) -> str: ...
    def differences(self, rules: Lines) -> list[str]: ...
    def summary(self, rules: Lines, played: Sequence[str]) -> list[str]: ...
    def chapter(self, rules: Lines, standard: Sequence[Section]) -> list[Section]: ...

    def programme(self, rules: Lines) -> Mapping[str, str]:
        """The events to choose among, with their names."""

    def keeping(self, rules: Lines, shelf: KeptRules) -> "Form":
        """It keeps the rules of a game that has come from elsewhere."""

    def edit(self, shelf: KeptRules | None, rules: Lines, done: "Edited", state: str) -> "Form":
        """As `Editor.open` is, after the shelf."""


class BestRules(Protocol[G_contra]):
    def categories(self) -> Mapping[str, str]:
        """What a personal record can be set in, by key, with names in the current language."""

    def scores(self, game: G_contra) -> BestScores:
        """The scores in a game, finished or not, that count towards personal records."""
