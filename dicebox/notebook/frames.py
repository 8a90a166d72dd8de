"""Values as pandas tables."""

from collections.abc import Iterable
from functools import singledispatch
from itertools import accumulate
from typing import Any

from dicebox.analysis.results import Advice, Chances, Distribution, Review, Simulation
from dicebox.core.game import Game
from dicebox.core.history import History
from dicebox.narration import narrator
from dicebox.notebook.extras import require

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
def _history(history: History) -> pd.DataFrame:
    rows = [(record.player, str(record.move), record.dice) for record in history]
    return pd.DataFrame(rows, columns=["player", "move", "dice"])


@to_frame.register(Distribution)
def _distribution(distribution: Distribution[Any]) -> pd.DataFrame:
    chances = [float(chance) for chance in distribution.values()]
    columns = {"probability": chances, "at_least": list(accumulate(reversed(chances)))[::-1]}
    return pd.DataFrame(columns, index=_index("outcome", distribution))


@to_frame.register
def _advice(advice: Advice) -> pd.DataFrame:
    rows = [(str(o.move), o.value, advice[0].value - o.value, advice.error) for o in advice]
    return pd.DataFrame(rows, columns=["move", "value", "cost", "error"])


@to_frame.register
def _chances(chances: Chances) -> pd.DataFrame:
    columns = {"chance": list(chances.values()), "error": chances.error}
    return pd.DataFrame(columns, index=_index("player", chances))


@to_frame.register
def _review(review: Review) -> pd.DataFrame:
    parts = ["start", "luck", "decisions", "rivals", "result", "percentile"]
    rows = [[getattr(account, part) for part in parts] for account in review.values()]
    frame = pd.DataFrame(rows, columns=parts, index=_index("player", review), dtype=float)
    return frame.assign(mistakes=[len(a.mistakes) for a in review.values()], error=review.error)


@to_frame.register
def _simulation(simulation: Simulation) -> pd.DataFrame:
    # The kernels' 16-bit scores would overflow in a user's arithmetic.
    frame = pd.DataFrame(simulation.scores, columns=list(simulation.players), dtype="int64")
    return frame.rename_axis("game")
