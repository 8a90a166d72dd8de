"""Values as pandas tables."""

from collections.abc import Iterable
from functools import singledispatch
from typing import Any

from dicebox.analysis.results import Review, Simulation
from dicebox.core.game import Game
from dicebox.core.history import History
from dicebox.pages.extras import require
from dicebox.pages.report import Report
from dicebox.saves.session import Session
from dicebox.spec.registry import narrator

require("pandas")

import pandas as pd  # noqa: E402


@singledispatch
def to_frame(value: object) -> pd.DataFrame:
    raise TypeError(f"no table for {type(value).__name__}")


def _index(name: str, labels: Iterable[Any]) -> Any:
    return pd.Index(list(labels), name=name)


@to_frame.register
def _game(game: Game) -> pd.DataFrame:
    table = narrator(game.kind).table(game)
    labels, *figures = zip(*table.rows, strict=True)
    columns = {
        title: cells if any(isinstance(cell, str) for cell in cells) else pd.array(cells, "Int64")
        for title, cells in zip(table.columns[1:], figures, strict=True)
    }
    return pd.DataFrame(columns, index=_index(table.columns[0], labels))


@to_frame.register
def _session(session: Session) -> pd.DataFrame:
    rows = [(kind, *score) for kind, game in session.items() for score in game.scores.items()]
    return pd.DataFrame(rows, columns=["kind", "player", "score"])


@to_frame.register
def _history(history: History) -> pd.DataFrame:
    rows = [(record.player, str(record.move), record.dice) for record in history]
    return pd.DataFrame(rows, columns=["player", "move", "dice"])


@to_frame.register
def _report(report: Report) -> pd.DataFrame:
    frame = pd.DataFrame(report.columns())
    return frame.set_index(frame.columns[0]) if report.indexed else frame


@to_frame.register
def _review(review: Review) -> pd.DataFrame:
    return _report(review).astype({"percentile": float})  # even if nobody has one


@to_frame.register
def _simulation(simulation: Simulation) -> pd.DataFrame:
    frame = pd.DataFrame(simulation.scores, columns=list(simulation.players), copy=True)
    return frame.rename_axis("game")
