"""The game master's moves. They can be made at any time, and use nobody's turn."""

from collections.abc import Sequence

from attrs import evolve

from dicebox.core.errors import IllegalMove
from dicebox.core.move import Move
from dicebox.games.sixes.rules.foes import numbered
from dicebox.games.sixes.rules.pool import DEFAULT_POOL, Pool, pool_named_by
from dicebox.games.sixes.rules.position import Position, without

VERBS = frozenset({"foe", "foes", "call", "pool", "join", "leave", "note", "end"})
MAX_HEROES = 12


def check_present(name: str | None, heroes: Sequence[str], at: Position) -> None:
    if heroes.index(name) not in at.party.present:
        raise IllegalMove("{name} is not in the scene", name=name)


def checked(move: Move, heroes: Sequence[str], at: Position) -> Move:
    """The move as it is recorded, if it is legal."""
    if move.verb == "join":
        return _checked_join(move, heroes, at)
    if move.verb in ("call", "leave"):
        check_present(move.name, heroes, at)
    if move.verb == "call" and heroes.index(move.name) == at.seat:
        raise IllegalMove("it is already {name}'s turn", name=move.name)
    if move.verb == "call" and at.effects:
        raise IllegalMove("spend the effects left, or pass")
    if move.verb == "leave" and len(at.party.present) == 1:
        raise IllegalMove("a scene needs at least one hero")
    return move


def _checked_join(move: Move, heroes: Sequence[str], at: Position) -> Move:
    pool = Pool(DEFAULT_POOL)
    if move.name in heroes:
        seat = heroes.index(move.name)
        pool = at.party.pools[seat]
        if seat in at.party.present:
            raise IllegalMove("{name} is in the scene already", name=move.name)
    elif len(heroes) == MAX_HEROES:
        raise IllegalMove("a scene holds {most} heroes at most", most=MAX_HEROES)
    return (pool_named_by(move) or pool).move("join", move.name)


def after(move: Move, heroes: Sequence[str], at: Position) -> Position:
    name, number, party = str(move.name), move.number or 0, at.party
    if move.verb == "note":
        return at
    if move.verb == "end":
        return evolve(at, seat=None, effects=0)
    if move.verb in ("foe", "foes"):
        names = numbered(name, at.foes.names) if move.verb == "foes" else (name,)
        return evolve(at, foes=at.foes.setting(dict.fromkeys(names, number).items()))
    seat = heroes.index(name)
    if move.verb == "call":
        return evolve(at, seat=seat)
    if pool := pool_named_by(move):
        party = party.with_pool(seat, pool)
        return evolve(at, party=party.joined_by(seat) if move.verb == "join" else party)
    at = evolve(at, party=evolve(party, present=without(party.present, seat)))
    return at.after_action(at.standing, at.foes, 0, at.boons, at.thrown) if seat == at.seat else at
