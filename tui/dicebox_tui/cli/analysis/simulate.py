"""`dicebox simulate`."""

import math
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Any

import click
from attrs import asdict
from rich.console import RenderableType
from rich.text import Text

import dicebox
from dicebox.analysis.results import Estimate, Simulation
from dicebox.analysis.results.simulation import caption, simulation_rows
from dicebox.core.checks import whole_number
from dicebox.core.errors import Message
from dicebox.kinds import KINDS
from dicebox.language import _, percent
from dicebox.narration import narrator
from dicebox_tui.cli.analysis import charts, output
from dicebox_tui.cli.options import game_from, game_options, given_options

MAX_JOBS = 61  # the most that a process pool takes on Windows


@click.command(
    "simulate",
    short_help=_("Let bots play many games, and compare them."),
    help=_(
        "Let bots play many games, from the start or on from a save, and compare them. A seat with"
        " no bot gets an expert. For a duel: --bots A=champion,B=casual"
    ),
)
@click.argument("kind_or_file")
@click.option(
    "-n", "--games", default=10_000, show_default=True, metavar="N", help=_("How many to play.")
)
@click.option("--jobs", default=1, metavar="N", help=_("How many processes share the work."))
@game_options
@output.game_option
@output.json_option
def command(kind_or_file: str, games: int, jobs: int, as_json: bool, **flags: Any) -> None:
    # These two apply to the playouts, so they go with a save too.
    seed, bots = flags.pop("seed"), given_options({"bots": flags.pop("bots")}).get("bots")
    if isinstance(bots, dict) and len(bots) > 1 and kind_or_file in KINDS:
        flags["players"] = flags["players"] or tuple(bots)
    game = game_from(kind_or_file, **flags)
    with _workers(jobs) as executor, output.progress_line():
        result = dicebox.simulate(game, games, bots, seed, executor)
    if as_json:
        output.show_json(_data(game.kind, result))
    else:
        output.show(output.title(narrator(game.kind).title()), "", *_parts(result))


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    if whole_number(Message("the number of jobs"), jobs, 1, MAX_JOBS) == 1:
        yield None
        return
    # Ctrl+c reaches the workers too. They leave it to this process, which cancels their work.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, deaf) as pool:
        yield pool


def _estimate(estimate: Estimate | None) -> dict[str, float | None] | None:
    if estimate is None:
        return None
    return {key: value if math.isfinite(value) else None for key, value in asdict(estimate).items()}


def _data(kind: str, result: Simulation) -> dict[str, Any]:
    players = {
        name: {
            "bot": result.bots[name],
            "mean": _estimate(result.means[name]),
            "wins": _estimate(result.wins.get(name)),
            "scores": dict(result.distribution(name)),
        }
        for name in result.players
    }
    about = {"games": result.n, "seed": result.seed, "stalled": result.stalled, "exact": False}
    return {"kind": kind, **about, "players": players}


def _parts(result: Simulation) -> list[RenderableType]:
    parts: list[RenderableType] = [output.table(simulation_rows(result), left=(0, 1)), ""]
    if result.wins:
        rows: list[list[str | Text]] = [
            [name, percent(rate.value), charts.bar(rate.value, seat)]
            for seat, (name, rate) in enumerate(result.wins.items())
        ]
        parts += [output.table([["", "", ""], *rows], left=(0, 2)), ""]
    elif len(result.players) == 1:
        parts += [charts.histogram(result.distribution(result.players[0]), _("Score")), ""]
    return [*parts, output.note(caption(result))]
