"""The interface that all the games share."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from attrs import evolve, fields_dict, frozen

from dicebox.core.checks import as_integer, one_of
from dicebox.core.corrections import Slot, correct_throw
from dicebox.core.dice import (
    Dice,
    Handful,
    Sides,
    all_throws,
    sides_of,
    throw_sided,
    typed_dice,
)
from dicebox.core.display import Drawable, Tabular, display
from dicebox.core.errors import IllegalMove, Message, SetupError, quote
from dicebox.core.history import History
from dicebox.core.move import Move, is_mark, not_a_move, split_verb
from dicebox.core.options import options_of
from dicebox.core.setup import Setup, check_bots, check_league, check_players, check_seed

if TYPE_CHECKING:
    from os import PathLike

LISTED_MOVES = 12


@frozen(eq=False, repr=False)
class Game(Drawable, Tabular, ABC):
    """A game at one moment. It never changes: `play` returns the next one.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    >>> game = game.play("roll", dice=[6, 5, 5, 4, 2])
    >>> game.turn, game.dice, game.moves
    ('Ada', (6, 5, 5, 4, 2), (<Move keep>, <Move roll>))
    >>> game = game.play("keep")
    >>> game.over, game.scores, game.winners
    (True, {'Ada': 22}, ('Ada',))

    `tags` are words that a front end pins on a game, such as "hints". They are saved with it, and
    take no part in the rules or in comparisons.
    """

    kind: ClassVar[str]
    noun: ClassVar[Message] = Message("a game")  # as an error speaks of it
    seats: ClassVar[range]
    lowest_wins: ClassVar[bool] = False
    options_type: ClassVar[type[Any]]  # an attrs class, whose fields `core.options` declares
    anytime_verbs: ClassVar[frozenset[str]] = frozenset()  # the game master's, which use no turn
    aside_verbs: ClassVar[frozenset[str]] = frozenset()  # those of them that are anyone's
    player_verbs: ClassVar[frozenset[str]] = frozenset()  # those whose `name` is a player's
    # What only dicebox asks of a game. `dir`, and so tab completion, leaves it out.
    _hooks: ClassVar[frozenset[str]] = frozenset(
        {"advance", "lowest_wins"}
        | {"noun", "options_type", "configure", "setup", "format_for", "endless", "why_endless"}
        | {"anytime_verbs", "aside_verbs", "player_verbs", "closing_move", "present"}
        | {"handful", "sides_due", "seeded_throw", "tells_dice_apart", "slot", "order_as_played"}
    )

    setup: Setup
    options: Any
    history: History
    tags: frozenset[str] = frozenset()

    # What each game defines.

    @classmethod
    @abstractmethod
    def opening(cls, players: tuple[str, ...], options: Any) -> Any:
        """The position before the first move."""

    @property
    @abstractmethod
    def seat(self) -> int | None:
        """The index of the player to move; `None` when over."""

    @property
    @abstractmethod
    def moves(self) -> tuple[Move, ...]:
        """The legal moves."""

    @property
    @abstractmethod
    def standing(self) -> tuple[int, ...]:
        """The scores, in seat order."""

    @abstractmethod
    def dice_due(self, move: Move) -> int:
        """How many dice a legal move throws."""

    @abstractmethod
    def advance(self, move: Move, dice: Dice) -> Any:
        """The position after a legal move."""

    def _read(self, verb: str, rest: str) -> Move:
        """The legal move that these words spell, or an `IllegalMove` that says why not."""
        raise not_a_move(verb, rest)

    @property
    def why_endless(self) -> Message | None:
        """Why no sequence of the listed moves can end the game, if that is so."""
        return None

    @property
    def key(self) -> Hashable:
        """Equal for two games of one set-up from which the rest of the game is the same.

        >>> import dicebox
        >>> game = dicebox.new("decathlon", ["Ada"], events=["shot-put"])
        >>> one, other = game.play("roll", [2]), game.play("roll", [3])
        >>> one.play("roll", [3]).key == other.play("roll", [2]).key
        True
        """
        position: Hashable = self.position
        return position

    def tells_dice_apart(self, move: Move) -> bool:
        """Whether it matters which die of this move's throw shows which face."""
        return False

    def handful(self, move: Move) -> Handful:
        """The sorts of dice that a legal move throws, in the order of their faces."""
        return ((self.dice_due(move), 6),)

    def seeded_throw(self, move: Move) -> Dice:
        """What the seed gives for a legal move just now."""
        return throw_sided(self.setup.seed, self.history.throws, self.sides_due(move))

    def format_for(self, move: Move) -> int:
        """The oldest format of save that knows a move."""
        return 1

    @property
    def present(self) -> tuple[str, ...]:
        """The players who take turns just now."""
        return self.players

    @property
    def closing_move(self) -> Move | None:
        """The move that finishes a game which has no end of its own, when its players leave it."""
        return None

    @property
    def slot(self) -> Slot:
        """The part of the game that the next move belongs to, and stays in after a correction."""
        return Slot()

    @property
    def order_as_played(self) -> Move | None:
        """The move that would give this chapter the order of play that it has."""
        return None

    # What they share.

    @classmethod
    def configure(cls, players: tuple[str, ...], **given: Any) -> Any:
        """Check the options given to `dicebox.new`, and return them as an `options_type`."""
        declared = options_of(cls.options_type)
        return cls.options_type(*(o.check(given.get(o.name, o.default), players) for o in declared))

    @property
    def position(self) -> Any:
        """Where the game stands, in its rules' own terms."""
        return self.history.position

    def sides_due(self, move: Move) -> Sides:
        """The sides of each die that a legal move throws.

        >>> import dicebox
        >>> game = dicebox.new("sixes", ["Kai"])
        >>> game.sides_due(game.check("roll 2d6 + 1d10"))
        (6, 6, 10)
        """
        return sides_of(self.handful(move))

    @property
    def endless(self) -> bool:
        """Whether no sequence of the listed moves can end the game."""
        return self.why_endless is not None

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in seat order."""
        return self.setup.players

    @property
    def seed(self) -> str:
        """The text that decides the dice."""
        return self.setup.seed

    @property
    def league(self) -> str | None:
        """The name of the league that it counts for, if any.

        >>> import dicebox
        >>> dicebox.new("galilee", ["Ada", "Bo"], league="Sundays").league
        'Sundays'
        """
        return self.setup.league

    @property
    def bots(self) -> dict[str, str]:
        """The bot in each seat that has one."""
        return {name: bot for name, bot in zip(self.players, self.setup.bots, strict=True) if bot}

    @property
    def turn(self) -> str | None:
        """The name of the player to move; `None` when over."""
        seat = self.seat
        return None if seat is None else self.setup.players[seat]

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.seat is None

    @property
    def dice(self) -> Dice:
        """The faces of the last throw, as thrown."""
        return self.history.dice

    @property
    def scores(self) -> dict[str, int]:
        """Each player's points, honours or damage."""
        return dict(zip(self.players, self.standing, strict=True))

    @property
    def winners(self) -> tuple[str, ...]:
        """Who won, in seat order; empty until the game is over."""
        if not self.over:
            return ()
        best = (min if self.lowest_wins else max)(self.standing)
        return tuple(name for name, score in self.scores.items() if score == best)

    def check(self, move: Move | str, *, listed: bool = False) -> Move:
        """The legal move that `move` spells, or an `IllegalMove` that says why it is none.

        With `listed`, it also refuses what `moves` leaves out, such as a mark or a game master's
        move. A note is allowed.

        >>> import dicebox
        >>> dicebox.new("sixes", ["Kai"]).check("  ROLL   6 ")
        <Move roll 6>
        """
        moves, text = self.moves, move.text if isinstance(move, Move) else move
        if not isinstance(text, str):
            raise not_a_move(move)
        for legal in moves:
            if legal.text == text:
                return legal
        if not moves:
            raise IllegalMove("the game is over")
        try:
            read = self._read(*split_verb(text))
            if listed and read.verb != "note" and evolve(read, note=None) not in moves:
                raise IllegalMove("{value} is not among the listed moves", value=quote(text))
            return read
        except IllegalMove as error:
            listing = ", ".join(map(str, moves[:LISTED_MOVES]))
            raise IllegalMove(
                "{reason}; legal moves: {moves}",
                reason=error.message,
                moves=listing if len(moves) <= LISTED_MOVES else f"{listing}, ...",
            ) from None

    def play(self, move: Move | str, dice: Iterable[int] | None = None) -> Self:
        """The game after a move. Give `dice` to use real dice in place of the seeded ones.

        >>> import dicebox
        >>> dicebox.new("sixes", ["Kai"]).play("roll", dice=[6, 6, 2, 1]).effects
        2
        """
        move = self.check(move)
        setup, seat, count = self.setup, self.seat, self.dice_due(move)
        assert seat is not None
        if dice is not None:
            faces = typed_dice(dice, self.sides_due(move))
        else:
            faces = self.seeded_throw(move) if count else ()
        history = self.history.then(setup.players[seat], move, faces, self.advance(move, faces))
        return type(self)(setup, self.options, history, self.tags)

    def outcomes(self, move: Move | str) -> Iterator[tuple[Dice, Fraction]]:
        """Each `dice` for `play(move, dice=dice)`, with its chance.

        Throws that differ only in an order that does not matter come once.

        >>> import dicebox
        >>> list(dicebox.new("sixes", ["Kai"]).outcomes("roll 2"))[:2]
        [((1, 1), Fraction(1, 36)), ((1, 2), Fraction(1, 18))]
        """
        move = self.check(move)
        return all_throws(self.handful(move), ordered=self.tells_dice_apart(move))

    def reseed(self, seed: int | str | None = None) -> Self:
        """The same position and history, with other dice to come: fresh ones by default.

        >>> import dicebox
        >>> dicebox.new("sixes", ["Kai"]).reseed(7).play("roll").dice
        (2, 3, 1, 2)
        """
        return evolve(self, setup=evolve(self.setup, seed=check_seed(seed)))

    def correct(self, index: int, dice: Iterable[int] | Move | str) -> Self:
        """The game with the throw at `history[index]` put right; for a mark, give the right move.

        Every other throw stays with its player, event and attempt. If a later move can no longer
        stand, an `IllegalMove` says which.

        >>> import dicebox
        >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles", "discus"])
        >>> game = game.play("roll", dice=[6, 6, 6, 6, 6]).play("keep").play("mark 12")
        >>> game.correct(0, [3, 3, 3, 3, 3]).correct(2, "mark 22").results["hurdles"]
        {'Ada': 15}
        """
        return correct_throw(self, index, dice).whole()

    def undo(self) -> Self:
        """The game before the last move. Rolling again gives the same dice.

        >>> import dicebox
        >>> game = dicebox.new("galilee", ["Ada", "Bo"])
        >>> game.play("roll").undo() == game
        True
        """
        if not self.history:
            raise IllegalMove("there is no move to undo")
        return self.rewind(len(self.history) - 1)

    def rewind(self, moves: int) -> Self:
        """The game as it stood after its first `moves` moves.

        >>> import dicebox
        >>> game = dicebox.autoplay(dicebox.new("decathlon", ["Ada"]), "casual")
        >>> game.rewind(0).scores
        {'Ada': 0}
        """
        if as_integer(moves) is None or not 0 <= moves <= len(self.history):
            raise IllegalMove("this game has moves 0 to {count}", count=len(self.history))
        history = self.history.first(moves)
        return type(self)(self.setup, self.options, history, self.tags)

    def with_bots(self, bots: Mapping[str, str]) -> Self:
        """The same game, with these bots in place of its own.

        >>> import dicebox
        >>> dicebox.new("galilee", ["Ada", "Bo"]).with_bots({"Bo": "casual"}).bots
        {'Bo': 'casual'}
        """
        return evolve(self, setup=evolve(self.setup, bots=check_bots(bots, self.players)))

    def to_csv(self, path: "str | PathLike[str] | None" = None) -> str:
        """The score sheet as CSV, also written to `path` if one is given.

        >>> import dicebox
        >>> "'=1+1" in dicebox.new("decathlon", ["=1+1"]).to_csv()
        True
        """
        return display().as_csv(self, path)

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if name not in self._hooks]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self.setup, self.options, self.history) == (
            other.setup,
            other.options,
            other.history,
        )

    def __hash__(self) -> int:
        return hash((self.setup, self.options, self.position, len(self.history)))

    def __repr__(self) -> str:
        scores = [f"{name} {score}" for name, score in self.scores.items()]
        if len(scores) > 3:
            scores[2:] = [f"{len(scores) - 2} more"]
        state = "over" if self.over else f"{self.turn} to move"
        return f"<{type(self).__name__}: {', '.join(scores)}; {state}>"

    def __str__(self) -> str:
        return display().as_text(self)


G = TypeVar("G", bound=Game)
G_contra = TypeVar("G_contra", bound=Game, contravariant=True)


def start(
    game_type: type[G],
    players: object,
    *,
    seed: object = None,
    bots: object = None,
    league: object = None,
    **options: Any,
) -> G:
    """A game before its first move. An option set to `None` is left out."""
    names = check_players(players, game_type.seats)
    for option in options:
        known = ["seed", "bots", "league", *fields_dict(game_type.options_type)]
        one_of(Message("option"), option, known)
    setup = Setup(names, check_bots(bots, names), check_seed(seed), check_league(league))
    given = {option: value for option, value in options.items() if value is not None}
    checked = game_type.configure(names, **given)
    return game_type(setup, checked, History(game_type.opening(names, checked)))


def in_league(game: G, name: str | None) -> G:
    return evolve(game, setup=evolve(game.setup, league=check_league(name)))


def check_game(game: object) -> Game:
    return check_kind(game, Game)  # type: ignore[type-abstract]


def check_kind(game: object, wanted: type[G]) -> G:
    """For what works on one kind of game alone, and so refuses the others."""
    if not isinstance(game, wanted):
        raise SetupError("expected {what}, not {value}", what=wanted.noun, value=quote(game))
    return game


def typed_moves(game: Game) -> Iterator[int]:
    """The index of each mark, and of each throw that differs from the one that the seed gives."""
    for index, (_player, move, dice) in enumerate(game.history.steps()):
        if is_mark(move) or (dice and dice != game.rewind(index).seeded_throw(move)):
            yield index


def dice_were_typed(game: Game) -> bool:
    return next(typed_moves(game), None) is not None
