"""A game's rules, asked about bare positions: ten times as quick as `play`."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, NoReturn, TypeVar

from dicebox.core.dice import Dice, Handful
from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.games.own.checked import GameFault, as_listed, fault, in_order, shown, written_of

T = TypeVar("T")
Throws = Iterable[tuple[Dice, int]]  # each with the number of ways in which it can come
Successors = dict[Hashable, int]  # likewise
Choice = tuple[Any, Handful]  # a move as the game listed it, and what it throws

NO_DICE: Handful = ()
MOST_LISTINGS = 50_000


class ReadsThePast(GameFault):
    """Such a game can be played, but a position does not tell how it goes on."""


class Rules:
    """The designer's class answers. Whatever is new or amiss is put to the checked class."""

    def __init__(self, game_type: type[Game], options: Any, players: tuple[str, ...]) -> None:
        self.game_type, self.options, self.players = game_type, options, players
        self.written = written_of(game_type)
        self._raw, self._checked = map(self._probe_type, (self.written, game_type))
        self._seats = range(len(players))
        self._has_sorts = self.written.handful is not Game.handful
        self._listings: dict[Hashable, list[Any]] = {}
        self._handfuls: dict[Hashable, Handful] = {0: NO_DICE}

    def opening(self) -> Hashable:
        position: Hashable = self.game_type.opening(self.players, self.options)
        return position

    def probe(self, position: Hashable) -> Any:
        """A fresh one each time, since a game may cache its properties."""
        probe: Any = object.__new__(self._raw)
        probe.__dict__["position"] = position
        return probe

    def turn(self, probe: Any) -> tuple[int | None, list[Choice]]:
        """Who is to move, and the moves in the order of `game.moves`."""
        return self._asked(self._turn, probe)

    def successors(self, probe: Any, move: Any, throws: Throws) -> Successors:
        return self._asked(_successors, probe, move, throws)

    def standing(self, probe: Any) -> tuple[int | None, list[int]]:
        """Who is to move, and the scores."""
        return self._asked(self._standing, probe)

    def ending(self, position: Hashable) -> tuple[tuple[int, ...], list[float]]:
        """The final scores, and each seat's share of the win."""
        standing, winners = self.checked(position, lambda game: (game.standing, game.winners))
        return standing, [(name in winners) / (len(winners) or 1) for name in self.players]

    def checked(self, position: Hashable, question: Callable[..., T], *details: Any) -> T:
        probe: Any = object.__new__(self._checked)
        probe.__dict__["position"] = position
        try:
            return question(probe, *details)
        except GameFault as error:
            if isinstance(error, ReadsThePast) or shown(position) in str(error):
                raise
            where = Message(
                "{cause}, in the position {position}", cause=error.message, position=shown(position)
            )
            raise GameFault(where) from error.__cause__

    def _asked(self, question: Callable[..., T], probe: Any, *details: Any) -> T:
        try:
            return question(probe, *details)
        except MemoryError:
            raise
        except (Exception, SystemExit):
            return self.checked(probe.position, question, *details)

    def _seat(self, probe: Any) -> int | None:
        seat: int | None = probe.seat
        if seat is not None and (type(seat) is not int or seat not in self._seats):
            raise ValueError(seat)
        return seat

    def _standing(self, probe: Any) -> tuple[int | None, list[int]]:
        scores = zip(probe.standing, self._seats, strict=True)
        return self._seat(probe), [int(score) for score, _seat in scores]

    def _turn(self, probe: Any) -> tuple[int | None, list[Choice]]:
        if (seat := self._seat(probe)) is None:
            return None, []
        listed = tuple(in_order(probe.moves))
        if (moves := self._listings.get(listed)) is None:
            moves = self.checked(probe.position, lambda game: [*map(as_listed, game.moves)])
            if len(self._listings) < MOST_LISTINGS:
                self._listings[listed] = moves
        return seat, [(move, self._handful(probe, move)) for move in moves]

    def _handful(self, probe: Any, move: Any) -> Handful:
        said = probe.dice_due(move)
        if said and self._has_sorts:
            said = said, *map(tuple, probe.handful(move))
        if (handful := self._handfuls.get(said)) is None:
            handful = self.checked(probe.position, self._checked.handful, move)
            self._handfuls[said] = handful
        return handful

    def _probe_type(self, base: type[Game]) -> type[Game]:
        def refusal(member: str) -> Callable[..., NoReturn]:
            def refuse(*_details: object) -> NoReturn:
                cause = Message(
                    "its rules read `self.{member}`, and the coach sees only the position:"
                    " keep in the position all that matters",
                    member=member,
                )
                raise ReadsThePast(fault(base, cause).message)

            return refuse

        def only(member: str, **known: object) -> object:
            uses = ("__getattr__", "__len__", "__getitem__")
            return type(member, (), dict.fromkeys(uses, refusal(member)) | known)()

        setup = only("setup", players=self.players)
        members: dict[str, object] = {
            "position": None,
            "options": self.options,
            "players": self.players,
            "setup": property(lambda _probe: setup),
            "history": property(lambda probe: only("history", position=probe.position)),
            **{name: property(refusal(name)) for name in ("dice", "seed", "tags")},
        }
        return type(base.__name__, (base,), members)


def _successors(probe: Any, move: Any, throws: Throws) -> Successors:
    advance = probe.advance
    merged: Successors = {}
    for dice, ways in throws:
        after = advance(move, dice)
        merged[after] = merged.get(after, 0) + ways
    if None in merged:
        raise ValueError(move)
    return merged


rules_for = lru_cache(32)(Rules)


def rules_of(game: Game) -> Rules:
    return rules_for(type(game), game.options, game.players)
