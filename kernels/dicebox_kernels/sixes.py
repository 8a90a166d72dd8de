"""Many scenes of Compte tes 6 at once."""

from collections.abc import Mapping, Sequence

import numpy as np
from attrs import frozen
from numpy.typing import NDArray


@frozen
class Scene:
    pools: tuple[int, ...]
    six: float  # the chance that a die gives an effect
    hits: tuple[int, ...]  # left to each foe
    other_actions: int  # ways to spend an effect without hitting
    damage: tuple[int, ...]
    seat: int
    effects: int
    this_round: tuple[int, ...]  # the seats that follow, before the next round
    each_round: tuple[int, ...]
    # For a seat whose six may be lost, the chance of each number of effects, from 0.
    uneven: Mapping[int, tuple[float, ...]]


def play_out(
    scene: Scene, aimless: Sequence[bool], count: int, rng: np.random.Generator
) -> NDArray[np.int32]:
    """Each hero's final damage. An `aimless` one picks any move; the others roll and hit."""
    damage = np.tile(np.array(scene.damage, np.int32), (count, 1))
    if any(aimless):
        _move_by_move(scene, np.array(aimless), damage, rng)
    else:
        _round_by_round(scene, damage, rng)
    return damage


def _effects(
    scene: Scene, seat: int, throws: NDArray[np.int64], rng: np.random.Generator
) -> NDArray[np.int64]:
    if (chances := scene.uneven.get(seat)) is None:
        return rng.binomial(throws * scene.pools[seat], scene.six)
    return rng.multinomial(throws, chances) @ np.arange(len(chances))


def _round_by_round(scene: Scene, damage: NDArray[np.int32], rng: np.random.Generator) -> None:
    dealt = min(scene.effects, sum(scene.hits))
    damage[:, scene.seat] += dealt
    order = scene.this_round if scene.effects else (scene.seat, *scene.this_round)
    rounds = np.ones(len(damage), int)
    live = np.arange(len(damage))
    left = np.full(len(damage), sum(scene.hits) - dealt)
    while len(live):
        for seat in order:
            hit = np.minimum(left, _effects(scene, seat, rounds, rng))
            damage[live, seat] += hit
            left -= hit
        live, left = live[left > 0], left[left > 0]
        # Rounds that cannot end the scene are thrown together.
        order = scene.each_round
        rounds = np.maximum(1, left // sum(scene.pools[seat] for seat in order))


def _move_by_move(
    scene: Scene, aimless: NDArray[np.bool_], damage: NDArray[np.int32], rng: np.random.Generator
) -> None:
    live, pools = np.arange(len(damage)), np.array(scene.pools)
    hits = np.tile(np.array(scene.hits, np.int16), (len(live), 1))
    turns = np.array([scene.seat, *scene.this_round, *scene.each_round])
    following = np.append(np.arange(1, len(turns)), len(turns) - len(scene.each_round))
    turn, effects = np.zeros(len(live), int), np.full(len(live), scene.effects)
    while (going := hits.any(axis=1)).any():
        if not going.all():
            live, hits, turn, effects = live[going], hits[going], turn[going], effects[going]
        seat = turns[turn]
        spending, rolling = np.flatnonzero(effects), np.flatnonzero(effects == 0)
        rolling = rolling[~aimless[seat[rolling]] | (rng.random(len(rolling)) < 0.5)]
        effects[rolling] = rng.binomial(pools[seat[rolling]], scene.six)
        for other in scene.uneven:
            theirs = rolling[seat[rolling] == other]
            effects[theirs] = _effects(scene, other, np.ones(len(theirs), int), rng)

        # The moves are the foes standing, here weakest first, then the other actions, then a pass.
        foes = hits[spending]
        standing = np.count_nonzero(foes, axis=1)
        move = rng.integers(standing + scene.other_actions + 1) * aimless[seat[spending]]
        effects[spending] = np.where(
            move < standing + scene.other_actions, effects[spending] - 1, 0
        )
        aimed = move < standing
        rank = (move + len(scene.hits) - standing)[aimed]
        target = np.argsort(foes[aimed], axis=1)[np.arange(len(rank)), rank]
        hitting = spending[aimed]
        hits[hitting, target] -= 1
        damage[live[hitting], seat[hitting]] += 1
        turn = np.where(effects == 0, following[turn], turn)
