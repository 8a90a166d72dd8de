"""Measure the Decathlon's champion.

python scripts/decathlon_strength.py wins        its share of wins against experts
python scripts/decathlon_strength.py calibrate   the error of its estimates against playouts
python scripts/decathlon_strength.py duels       the same for two, against the exact chances
"""

import math

import click
import numpy as np

import dicebox
from dicebox.games.decathlon import coach
from dicebox.games.decathlon.coach import curves, winning
from dicebox.games.decathlon.rules.events import EVENTS, SCORINGS

SEED = 2025


def new_game(players, scoring, events=None, seed=SEED):
    names = [f"Player {seat + 1}" for seat in range(players)]
    return dicebox.new("decathlon", names, scoring=scoring, events=events, seed=seed)


def shares(game, bots, count, rng):
    """Each seat's share of the win, a row a playout."""
    scores = coach.playouts(game, bots, count, rng)
    won = scores == scores.max(axis=1, keepdims=True)
    return won / won.sum(axis=1, keepdims=True)


def sample_position(players, scoring, events, last, rng):
    """A position from a game among champions, in its last event or before it."""
    game = new_game(players, scoring, events, int(rng.integers(2**32)))
    game = dicebox.autoplay(game, "champion")
    while True:
        position = game.rewind(int(rng.integers(len(game.history))))
        if len(game.options.events) == 1 or (position.event == game.options.events[-1]) == last:
            return position


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.option("--players", multiple=True, default=[2, 4])
@click.option("--scoring", "scorings", multiple=True, default=list(SCORINGS))
@click.option("--games", default=20_000)
def wins(players, scorings, games):
    for count in players:
        for scoring in scorings:
            bots = ["champion"] + ["expert"] * (count - 1)
            won = shares(new_game(count, scoring), bots, games, np.random.default_rng(SEED))[:, 0]
            margin = 1.96 * won.std(ddof=1) / games**0.5
            print(f"{count} players, {scoring}: {won.mean():.2%} ± {margin:.2%} (95%)", flush=True)


@main.command()
@click.option("--players", multiple=True, default=[4])
@click.option("--scoring", "scorings", multiple=True, default=list(SCORINGS))
@click.option("--positions", default=30)
@click.option("--games", default=700)
@click.option("--last/--earlier", default=False, help="Positions in the last event, or before it.")
@click.option("--events", type=lambda text: text.split(","), help="A subset, with commas.")
def calibrate(players, scorings, positions, games, last, events):
    for count in players:
        for scoring in scorings:
            rng, squares = np.random.default_rng(SEED), []
            if not coach.seat_values(new_game(count, scoring), "win").error:
                continue
            for _ in range(positions):
                game = sample_position(count, scoring, events, last, rng)
                won = shares(game, ["champion"] * count, games, rng)
                gaps = won.mean(axis=0) - coach.seat_values(game, "win").values
                # The playouts' own variance is no fault of the estimate.
                squares.append(np.mean(gaps**2 - won.var(axis=0, ddof=1) / games))
            mean, margin = np.mean(squares), 1.96 * np.std(squares, ddof=1) / positions**0.5
            error, low, high = np.sqrt(np.maximum([mean, mean - margin, mean + margin], 0))
            print(f"{count} players, {scoring}: {error:.1%} ({low:.1%} to {high:.1%})", flush=True)


@main.command()
@click.option("--long-jump-dice", default=5)
@click.option("--scoring", type=click.Choice(list(SCORINGS)), default="points")
@click.option("--events", type=lambda text: text.split(","), default=",".join(EVENTS))
@click.option("--games", default=60)
def duels(long_jump_dice, scoring, events, games):
    """In every position of games between champions, who are given estimates whatever the cost."""
    rules = {"events": {"long-jump": {"dice": long_jump_dice}}, "programme": events}
    curves.MOST_FOR_ONE, positions = -1, []
    for seed in range(SEED, SEED + games):
        game = dicebox.new("decathlon", ["A", "B"], scoring=scoring, house_rules=rules, seed=seed)
        while (figures := coach.seat_values(game, "win")).error:
            positions.append((game, figures.values[0], figures.error))
            game = game.play(coach.best_move(game, "win"))
    curves.MOST_FOR_ONE = curves.MOST_IN_ALL = math.inf
    winning.node_chances.cache_clear()
    winning._before_event.cache_clear()
    squares = {}
    for game, estimate, stated in positions:
        gap = estimate - coach.seat_values(game, "win").values[0]
        squares.setdefault((game.event, stated), []).append(gap**2)
    for (event, stated), found in squares.items():
        print(f"{event}: {np.mean(found) ** 0.5:.1%} in {len(found)} positions; {stated=:.1%}")


if __name__ == "__main__":
    main()
