"""A scene of Compte tes 6."""

from functools import lru_cache
from typing import Any

from attrs import frozen

from dicebox.core.checks import one_of, paired
from dicebox.core.dice import Dice
from dicebox.core.errors import IllegalMove, Message
from dicebox.core.game import Game
from dicebox.core.move import ROLL, Move
from dicebox.core.names import unique_names
from dicebox.core.setup import MAX_PLAYERS, check_player
from dicebox.sixes.rules import notation
from dicebox.sixes.rules.pool import DEFAULT_POOL, RULES, Outcome, effects_of, outcome_of

PASS = Move("pass")

Counts = tuple[tuple[str, int], ...]  # names with their pools or hits, in order


@frozen
class Options:
    pools: Counts = ()
    foes: Counts = ()
    rule: str = "sixes"


@frozen
class Position:
    seat: int | None
    standing: tuple[int, ...]
    foes: Counts
    effects: int = 0


@lru_cache(maxsize=256)
def _actions(foes: Counts, heroes: tuple[str, ...], hero: str | None) -> tuple[Move, ...]:
    return (
        *(Move("hit", name=name) for name, hits in foes if hits),
        Move("tactic"),
        Move("reposition"),
        *(Move("help", name=name) for name in heroes if name != hero),
        Move("narrate"),
        PASS,
    )


class Sixes(Game):
    """A scene of Compte tes 6, for 1 to 12 heroes.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai"], pools={"Kai": 6}, foes={"Guard": 1, "Captain": 2})
    >>> game = game.play("roll", dice=[6, 6, 6, 4, 3, 2]).play("hit guard: a sweep of the leg")
    >>> game.outcome, game.effects, game.foes
    ('critical', 2, {'Guard': 0, 'Captain': 2})
    """

    __slots__ = ()
    kind = "sixes"
    seats = range(1, 13)
    options_type = Options

    options: Options
    position: Position

    @classmethod
    def configure(cls, players: tuple[str, ...], **options: Any) -> Options:
        given = Options(**options)
        pools = dict.fromkeys(players, DEFAULT_POOL)
        for name, pool in paired(Message("pools"), given.pools, MAX_PLAYERS):
            pools[check_player(name, players)] = notation.check_pool(pool)
        foes = paired(Message("foes"), given.foes, notation.MAX_FOES)
        names = unique_names(name for name, _ in foes)
        hits = [notation.check_hits(count, 1) for _, count in foes]
        notation.check_distinct(players)
        notation.check_distinct(names)
        rule = one_of(Message("rule"), given.rule, RULES)
        return Options(tuple(pools.items()), tuple(zip(names, hits, strict=True)), rule)

    @classmethod
    def opening(cls, players: tuple[str, ...], options: Options) -> Position:
        return Position(0, (0,) * len(players), options.foes)

    @property
    def effects(self) -> int:
        """The effects left to spend."""
        return self.position.effects

    @property
    def foes(self) -> dict[str, int]:
        """Each foe's hits left."""
        return dict(self.position.foes)

    @property
    def pools(self) -> dict[str, int]:
        """How many dice a plain `roll` throws for each hero."""
        return dict(self.options.pools)

    @property
    def outcome(self) -> Outcome | None:
        """The last throw's "failure", "success" or "critical"; `None` before the first."""
        return outcome_of(self.dice) if self.dice else None

    @property
    def seat(self) -> int | None:
        return self.position.seat

    @property
    def standing(self) -> tuple[int, ...]:
        return self.position.standing

    @property
    def winners(self) -> tuple[str, ...]:
        return self.players if self.over else ()

    @property
    def why_endless(self) -> Message | None:
        if not self.position.foes:
            return Message("the scene has no foes")
        if self.options.rule == "base" and any(hits for _, hits in self.position.foes):
            return Message("the base rule gives no effects to hit the foes with")
        return None

    @property
    def moves(self) -> tuple[Move, ...]:
        if self.effects:
            return _actions(self.position.foes, self.players, self.turn)
        return () if self.over else (ROLL, PASS)

    def dice_due(self, move: Move) -> int:
        if move.verb != "roll" or self.seat is None:
            return 0
        return move.number or self.options.pools[self.seat][1]

    def _read(self, verb: str, rest: str) -> Move:
        foes = self.foes
        move = notation.read_move(verb, rest, self.players, tuple(foes))
        if verb == "roll" and self.effects:
            raise IllegalMove("spend the effects left, or pass")
        if verb in notation.ACTIONS and self.options.rule == "base":
            raise IllegalMove("the base rule gives no effects to spend")
        if verb in notation.ACTIONS and not self.effects:
            raise IllegalMove("there is no effect to spend: roll first")
        if verb == "hit" and not foes[str(move.name)]:
            raise IllegalMove("{name} is already down", name=move.name)
        if verb == "help" and move.name == self.turn:
            raise IllegalMove("a hero helps another hero")
        return move

    def _advance(self, move: Move, dice: Dice) -> Position:
        seat, standing, foes = self.seat, self.standing, self.position.foes
        assert seat is not None
        if move.verb == "foe":
            assert move.name is not None and move.number is not None
            return Position(seat, standing, _with(foes, move.name, move.number), self.effects)
        if move.verb == "hit":
            assert move.name is not None
            foes = _with(foes, move.name, self.foes[move.name] - 1)
            standing = (*standing[:seat], standing[seat] + 1, *standing[seat + 1 :])
        spent = move.verb in notation.ACTIONS
        effects = self.effects - 1 if spent else effects_of(dice, self.options.rule)
        if effects:
            return Position(seat, standing, foes, effects)
        all_down = bool(foes) and not any(hits for _, hits in foes)
        return Position(None if all_down else (seat + 1) % len(standing), standing, foes)


def _with(foes: Counts, name: str, hits: int) -> Counts:
    return tuple((dict(foes) | {name: hits}).items())
