"""Measure the Decathlon's champion.

python scripts/decathlon_strength.py wins        its share of wins against experts
python scripts/decathlon_strength.py calibrate   the error of its estimates against playouts
"""

import click
import numpy as np

import dicebox
from dicebox.games.decathlon import coach
from dicebox.games.decathlon.rules.events import SCORINGS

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


if __name__ == "__main__":
    main()
