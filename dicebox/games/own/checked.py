"""A designer's class, held to docs/your-own-game.md, so that a mistake in it names itself."""

from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import Any, ClassVar, Self, TypeVar

from dicebox.core.blame import in_one_line
from dicebox.core.checks import as_integer, is_list_like
from dicebox.core.corrections import Slot
from dicebox.core.dice import Dice, Handful
from dicebox.core.errors import IllegalMove, Message, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.history import turns_in
from dicebox.core.move import Move
from dicebox.core.names import folded, printable

T = TypeVar("T")

MOST_MOVES, LONGEST_MOVE = 2000, 200
MOST_DICE, SIDES = 100, range(2, 101)
LARGEST_SCORE = 10**9
DOUBTED_MOVES = 200  # a game's first ones are made twice, since no save could replay its own luck
LONGEST_POSITION = 200  # in a message


class GameFault(SetupError):
    """A mistake in a game's own code."""


def fault(game_type: type, cause: Message) -> GameFault:
    return GameFault(
        Message("a mistake in the game {game}: {cause}", game=game_type.__name__, cause=cause)
    )


def shown(position: object) -> str:
    with suppress(Exception):
        text = printable(repr(position))
        return text if len(text) <= LONGEST_POSITION else f"{text[:LONGEST_POSITION]}..."
    return type(position).__name__


def raised(game_type: type, member: str, error: BaseException) -> SetupError:
    if isinstance(error, GameFault):
        return error
    cause = Message("`{member}` raised {error}", member=member, error=in_one_line(error))
    return fault(game_type, cause)


class OwnMove(Move):
    """A move of such a game. The game gets back what it `listed`: its own text, or its `Move`."""

    listed: Any

    def __reduce__(self) -> tuple[Any, ...]:
        return own_move, (self.listed,)


@lru_cache(8192, typed=True)
def own_move(listed: str | Move) -> OwnMove:
    text = printable(str(listed))
    verb, space, rest = text.partition(" ")
    if isinstance(listed, Move) and Move(listed.verb, listed.faces) == text:
        move = OwnMove(listed.verb, listed.faces)
    else:
        move = OwnMove(verb, name=rest if space else None)
    object.__setattr__(move, "listed", listed)
    return move


def as_listed(move: Any) -> Any:
    return move.listed if isinstance(move, OwnMove) else move


def in_order(moves: Iterable[Any]) -> Iterable[Any]:
    """A set's order changes with each run, and a share code counts on it."""
    return sorted(moves, key=str) if isinstance(moves, Set) else moves


class OwnGame(Game):
    """It stands before the `written` class, checks what that answers, and remembers it."""

    written: ClassVar[type[Game]]
    _moves_made: ClassVar[Iterator[int]]

    @classmethod
    def _asking(cls, member: str, ask: Callable[[], T]) -> T:
        try:
            return ask()
        except (Exception, SystemExit) as error:
            raise raised(cls, member, error) from error

    def _wrong(self, member: str, wanted: Message, value: object) -> GameFault:
        if callable(value):
            wanted = Message("a property, with @property over it")
        cause = Message(
            "`{member}` must be {wanted}, not {value}, in the position {position}",
            member=member,
            wanted=wanted,
            value=quote(value),
            position=shown(self.position),
        )
        return fault(type(self), cause)

    @classmethod
    def opening(cls, players: tuple[str, ...], options: Any) -> Any:
        return cls._hashed(
            "opening", cls._asking("opening", lambda: cls.written.opening(players, options))
        )

    def advance(self, move: Move, dice: Dice) -> Any:
        advance = getattr(super(), "advance")  # noqa: B009  (to mypy, that one is abstract)
        member = f"advance({quote(str(move))}, {dice})"
        ask = partial(self._asking, member, lambda: advance(as_listed(move), dice))
        position = self._hashed("advance", ask())
        if next(self._moves_made) < DOUBTED_MOVES and ask() != position:
            cause = Message(
                "`{member}` gave two positions that are not equal:"
                " let it depend only on the position, the move and `dice`",
                member=member,
            )
            raise fault(type(self), cause)
        return position

    @classmethod
    def _hashed(cls, member: str, position: T) -> T:
        try:
            hash(position)
        except TypeError as error:
            cause = Message(
                "`{member}` gave the position {position}, which cannot be hashed ({error}):"
                " use tuples in place of lists, and `frozen=True` for a dataclass",
                member=member,
                position=shown(position),
                error=printable(str(error)),
            )
            raise fault(cls, cause) from error
        if position is None:
            raise fault(cls, Message("`{member}` gave no position: return one", member=member))
        return position

    def _written(self, member: str) -> Any:
        return self._asking(member, lambda: getattr(super(OwnGame, self), member))

    @cached_property
    def seat(self) -> int | None:
        given = self._written("seat")
        if given is not None and as_integer(given) not in range(len(self.players)):
            raise self._wrong("seat", Message("a player's index, or None at the end"), given)
        return None if given is None else int(given)

    @cached_property
    def standing(self) -> tuple[int, ...]:
        given = self._written("standing")
        scores = (
            self._asking("standing", lambda: [*map(as_integer, given)])
            if is_list_like(given)
            else []
        )
        whole = tuple(n for n in scores if n is not None and abs(n) <= LARGEST_SCORE)
        if not len(whole) == len(scores) == len(self.players):
            raise self._wrong("standing", Message("a whole number for each player"), given)
        return whole

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        if self.seat is None:
            return ()
        given = self._written("moves")
        listed = (
            self._asking("moves", lambda: [*in_order(given)]) if is_list_like(given) else [given]
        )
        is_fit = all(
            isinstance(m, str | Move) and 0 < len(str(m).strip()) <= LONGEST_MOVE for m in listed
        )
        if not (is_fit and is_list_like(given)) or len(listed) > MOST_MOVES:
            wanted = Message("a list of short texts, {most} at most", most=MOST_MOVES)
            raise self._wrong("moves", wanted, given)
        if not listed:
            cause = Message(
                "there is no move in the position {position}, and yet `seat` is not None",
                position=shown(self.position),
            )
            raise fault(type(self), cause)
        return tuple(dict.fromkeys(map(own_move, listed)))

    def dice_due(self, move: Move) -> int:
        given = self._asking("dice_due", lambda: self._written("dice_due")(as_listed(move)))
        if (count := as_integer(int(given) if isinstance(given, bool) else given)) not in range(
            MOST_DICE + 1
        ):
            raise self._wrong("dice_due", Message("0 to {most}", most=MOST_DICE), given)
        return count or 0

    def handful(self, move: Move) -> Handful:
        def sorts() -> Handful:
            given = super(OwnGame, self).handful(as_listed(move))
            return tuple((int(count), int(sides)) for count, sides in given)

        if not (due := self.dice_due(move)):
            return ((0, 6),)
        found = self._asking("handful", sorts)
        if sum(n for n, _sides in found) != due or any(n < 0 or s not in SIDES for n, s in found):
            wanted = Message("pairs of a count and 2 to 100 sides, with as many dice as are due")
            raise self._wrong("handful", wanted, found)
        return found

    def tells_dice_apart(self, move: Move) -> bool:
        """Unless the game says otherwise, it may."""
        is_said = self.written.tells_dice_apart is not Game.tells_dice_apart
        return not is_said or super().tells_dice_apart(as_listed(move))

    @cached_property
    def winners(self) -> tuple[str, ...]:
        if not self.over:
            return ()
        given = self._written("winners")
        names = self._asking("winners", lambda: [*given]) if is_list_like(given) else [None]
        if not all(name in self.players for name in names):
            raise self._wrong("winners", Message("some of the players' names"), given)
        return tuple(name for name in self.players if name in names)

    @property
    def slot(self) -> Slot:
        """So that after a correction, each later turn keeps its own moves."""
        goes_on = bool(self.history) and self.history[-1].player == self.turn
        return Slot(0, turns_in(self.history) - goes_on, self.seat)

    def checked(self) -> Self:
        """Ask all that a screen will, so that a fault refuses the move that leads to it."""
        self.standing, self.winners, [*map(self.handful, self.moves)]
        return self

    def play(self, move: Move | str, dice: Iterable[int] | None = None) -> Self:
        return super().play(move, dice).checked()

    def check(self, move: Move | str, *, listed: bool = False) -> Move:
        """A move's case, accents and spaces do not matter, where only one move fits."""
        try:
            return super().check(move, listed=listed)
        except IllegalMove:
            wanted = _plain(str(move)[: 4 * LONGEST_MOVE]) if isinstance(move, str | Move) else None
            if len(found := [legal for legal in self.moves if _plain(legal.text) == wanted]) != 1:
                raise
            return found[0]


def written_of(game_type: type[Game]) -> type[Game]:
    """The class as its designer wrote it."""
    return game_type.written if issubclass(game_type, OwnGame) else game_type


def _plain(text: str) -> str:
    return " ".join(folded(printable(text.strip())).split())
