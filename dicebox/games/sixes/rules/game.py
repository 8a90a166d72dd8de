"""A scene of Compte tes 6."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import nullcontext, suppress
from functools import lru_cache
from typing import Any, Self

from attrs import evolve

from dicebox.core.checks import paired
from dicebox.core.dice import Dice, Handful
from dicebox.core.errors import IllegalMove, Message
from dicebox.core.game import Game
from dicebox.core.history import History
from dicebox.core.lineup import Seats
from dicebox.core.move import END, ROLL, Move, split_verb
from dicebox.core.names import names_as_saved, respelt, unique_names
from dicebox.core.setup import Setup, check_seed
from dicebox.games.sixes.rules import directing, notation
from dicebox.games.sixes.rules.foes import MAX_FOES, Foes
from dicebox.games.sixes.rules.options import Options
from dicebox.games.sixes.rules.pool import DEFAULT_POOL, Pool, pool_named_by, read_pool
from dicebox.games.sixes.rules.position import Boon, Party, Position
from dicebox.games.sixes.rules.throw import Outcome, ThrownPool

PASS = Move("pass")
BOONS = ("help", "reposition", "tactic")


@lru_cache(maxsize=256)
def _besides_hits(heroes: tuple[str, ...], present: Seats, seat: int | None) -> tuple[Move, ...]:
    helps = (Move("help", name=heroes[other]) for other in present if other != seat)
    return Move("tactic"), Move("reposition"), *helps, Move("narrate"), PASS


class Sixes(Game):
    """A scene of Compte tes 6, for 1 to 12 heroes.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai"], pools={"Kai": "6d6"}, foes={"Guard": 1, "Captain": 2})
    >>> game = game.play("roll", dice=[6, 6, 6, 4, 3, 2]).play("hit guard: a sweep of the leg")
    >>> game.outcome, game.effects, game.foes
    ('critical', 2, {'Guard': 0, 'Captain': 2})

    A throw may hold critical, twist and wound dice, and say what it is for.

    >>> check = dicebox.new("sixes", ["Kai"]).play("roll 2d6 + 1d8: picks the lock", [5, 2, 8])
    >>> check.outcome
    'complication'

    The game master's moves are `foe`, `foes`, `call`, `pool`, `join`, `leave`, `note` and `end`.

    >>> game = game.play("foes Rat x2 1").play("join Mo 3d6").play("pass").play("pass")
    >>> game.round, game.pools, list(game.foes)
    (2, {'Kai': 6, 'Mo': 3}, ['Guard', 'Captain', 'Rat 1', 'Rat 2'])
    """

    __slots__ = ()
    kind = "sixes"
    noun = Message("a scene of Compte tes 6")
    seats = range(1, directing.MAX_HEROES + 1)
    options_type = Options
    anytime_verbs = directing.VERBS
    aside_verbs = frozenset({"note"})
    player_verbs = frozenset({"help", "call", "pool", "join", "leave"})
    _hooks = Game._hooks - {"present"} | {"last_throw", "pool_due", "rolling"}

    options: Options

    @classmethod
    def configure(cls, players: tuple[str, ...], **given: Any) -> Any:
        notation.check_distinct(players)
        return super().configure(players, **given)

    @classmethod
    def opening(cls, players: tuple[str, ...], options: Options) -> Position:
        seats, late = tuple(range(len(players))), tuple(map(players.index, options.late))
        present = tuple(seat for seat in seats if seat not in late)
        party = Party(tuple(read_pool(pool) for _, pool in options.pools), present, late)
        return Position(present[0], (0,) * len(seats), Foes().setting(options.foes), party, seats)

    @property
    def position(self) -> Position:
        """One from before a hero was added has a seat kept for them too."""
        at: Position = self.history.position
        if (seats := len(at.standing)) == len(self.setup.players):
            return at
        return at.with_seats_for([read_pool(pool) for _hero, pool in self.options.pools[seats:]])

    @property
    def effects(self) -> int:
        """The effects left to spend."""
        return self.position.effects

    @property
    def foes(self) -> dict[str, int]:
        """Each foe's hits left."""
        return dict(self.position.foes)

    @property
    def pools(self) -> dict[str, int | str]:
        """What a plain `roll` throws for each hero: a number of dice, or text like "4d6 + 2d8"."""
        return {n: p.plain for n, p in zip(self.players, self.position.party.pools, strict=True)}

    @property
    def present(self) -> tuple[str, ...]:
        """The heroes who are in the scene, and not sitting out."""
        return tuple(self.players[seat] for seat in self.position.party.present)

    @property
    def round(self) -> int:
        """The round, from 1. It ends when every hero in the scene has had a turn."""
        return self.position.round

    @property
    def boons(self) -> tuple[Boon, ...]:
        """The help, cover and tactics that stay with a hero until they next roll or pass."""
        return self.position.boons

    @property
    def last_throw(self) -> ThrownPool | None:
        """`dice`, with the pool that they came from."""
        pool = self.position.thrown
        return pool and ThrownPool(pool, self.dice)

    @property
    def outcome(self) -> Outcome | None:
        """The last throw's "failure", "success" or "critical"; `None` before the first.

        Twist dice can also make it a "complication", an "opportunity" or a "disaster".
        """
        throw = self.last_throw
        return throw.outcome if throw else None

    @property
    def spark(self) -> bool:
        """Whether the last throw shows two twists or more, which earn a spark."""
        throw = self.last_throw
        return bool(throw and throw.spark)

    @property
    def seat(self) -> int | None:
        return self.position.seat

    @property
    def standing(self) -> tuple[int, ...]:
        return self.position.standing

    @property
    def winners(self) -> tuple[str, ...]:
        at = self.position
        won = self.over and at.foes and not at.foes.total
        return tuple(name for s, name in enumerate(self.players) if won and s not in at.party.late)

    @property
    def key(self) -> Hashable:
        at = self.position
        if at.seat is None:
            return at.standing
        return at.seat, at.standing, at.foes, at.party, at.waiting, at.effects

    @property
    def why_endless(self) -> Message | None:
        if not self.position.foes:
            return Message("the scene has no foes")
        if self.options.rule == "base" and self.position.foes.total:
            return Message("the base rule gives no effects to hit the foes with")
        return None

    @property
    def moves(self) -> tuple[Move, ...]:
        at = self.position
        if at.effects:
            return *at.foes.hit_moves, *_besides_hits(self.players, at.party.present, at.seat)
        return () if at.seat is None else (ROLL, PASS)

    @property
    def closing_move(self) -> Move | None:
        return END if self.history and not (self.over or self.position.foes) else None

    def pool_due(self, move: Move) -> Pool | None:
        """The pool that a legal move throws, if it throws."""
        at = self.position
        if move.verb != "roll" or at.seat is None:
            return None
        return pool_named_by(move) or at.party.pools[at.seat]

    def rolling(self, pool: Pool, note: str = "") -> Move:
        """The legal move that throws a pool: a plain `roll`, if it is the hero's own."""
        return self.check(f"roll {'' if pool == self.pool_due(ROLL) else pool}: {note}")

    def dice_due(self, move: Move) -> int:
        return sum(self.pool_due(move) or ())

    def handful(self, move: Move) -> Handful:
        pool = self.pool_due(move)
        return pool.handful if pool else ()

    def format_for(self, move: Move) -> int:
        if move.pool or move.verb in ("note", "end") or (move.note and move.verb == "roll"):
            return 3
        return 2 if move.verb in directing.VERBS and move.verb != "foe" else 1

    def check(self, move: Move | str, *, listed: bool = False) -> Move:
        # Reading the words is quicker than looking for them among a hit for every foe.
        if self.position.effects and isinstance(move, Move | str) and not listed:
            with suppress(IllegalMove):
                return self._read(*split_verb(str(move)))
        return super().check(move, listed=listed)

    def play(self, move: Move | str, dice: Iterable[int] | None = None) -> Self:
        # A move that names someone throws no dice, so one that comes with its dice is a record.
        with nullcontext() if dice is None else names_as_saved():
            if isinstance(move, Move | str) and str(move).lstrip()[:4].lower() == "join":
                move = self.check(move)
                if move.name not in self.players:
                    return self._seating(move).play(move, dice)
            return super().play(move, dice)

    def next_scene(self, foes: Mapping[str, int] | None = None, seed: object = None) -> Self:
        """A new scene for the same party, against the foes still standing and these.

        >>> import dicebox
        >>> game = dicebox.new("sixes", ["Kai"], foes={"Rat": 1, "Ogre": 3}).play("pool Kai 5")
        >>> game = game.play("foe Rat 0").next_scene({"Wolf": 2})
        >>> game.pools, game.foes, len(game.history)
        ({'Kai': 5}, {'Ogre': 3, 'Wolf': 2}, 0)
        """
        standing = {name: hits for name, hits in self.position.foes if hits}
        added = paired(Message("foes"), foes or {}, MAX_FOES)
        unique_names(name for name, _hits in added)
        every = [*standing.items(), *((respelt(name, standing), hits) for name, hits in added)]
        away = set(self.players) - set(self.present)
        with names_as_saved():  # those who go on keep their names, however alike
            options = self.configure(
                self.players, pools=self.pools, foes=every, rule=self.options.rule, late=away
            )
        return self._started(evolve(self.setup, seed=check_seed(seed)), options)

    @classmethod
    def _started(cls, setup: Setup, options: Options) -> Self:
        return cls(setup, options, History(cls.opening(setup.players, options)))

    def _seating(self, join: Move) -> Self:
        """The same scene, had a seat been kept for the newcomer: a game's players never change."""
        name, old = str(join.name), self.options
        setup = evolve(self.setup, players=(*self.players, name), bots=(*self.setup.bots, None))
        pools = (*old.pools, (name, join.pool or join.number or DEFAULT_POOL))
        return evolve(self, setup=setup, options=evolve(old, pools=pools, late=(*old.late, name)))

    def _read(self, verb: str, rest: str) -> Move:
        at = self.position
        move = notation.read_move(verb, rest, self.players, at.foes)
        if verb in directing.VERBS:
            return directing.checked(move, self.players, at)
        if verb == "roll" and at.effects:
            raise IllegalMove("spend the effects left, or pass")
        if verb in notation.ACTIONS and self.options.rule == "base":
            raise IllegalMove("the base rule gives no effects to spend")
        if verb in notation.ACTIONS and not at.effects:
            raise IllegalMove("there is no effect to spend: roll first")
        if verb == "hit" and not at.foes.hits_of(str(move.name)):
            raise IllegalMove("{name} is already down", name=move.name)
        if verb == "help":
            directing.check_present(move.name, self.players, at)
            if move.name == self.turn:
                raise IllegalMove("a hero helps another hero")
        return move

    def advance(self, move: Move, dice: Dice) -> Position:
        at, verb = self.position, move.verb
        if verb in directing.VERBS:
            return directing.after(move, self.players, at)
        seat, standing, foes, boons = at.seat, at.standing, at.foes, at.boons
        assert seat is not None
        hero = self.players[seat]
        if verb == "hit":
            foes = foes.hitting(str(move.name))
            standing = (*standing[:seat], standing[seat] + 1, *standing[seat + 1 :])
        elif verb in BOONS:
            boon = Boon(move.name or hero, verb, hero, move.note)
            boons = (*(other for other in boons if other != boon), boon)
        elif boons and not at.effects:  # the turn begins
            boons = tuple(boon for boon in boons if boon.hero != hero)
        if pool := self.pool_due(move):
            effects = ThrownPool(pool, dice).effects(self.options.rule)
        else:
            effects = at.effects - 1 if verb in notation.ACTIONS else 0
        return at.after_action(standing, foes, effects, boons, pool or at.thrown)
