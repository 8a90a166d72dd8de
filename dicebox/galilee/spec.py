"""Galilée's parts."""

from pathlib import Path
from typing import TYPE_CHECKING

from dicebox.galilee import casual
from dicebox.galilee.rules.game import Galilee
from dicebox.spec import GameSpec, RecordRules, Rulebook

if TYPE_CHECKING:
    from dicebox.analysis.coach import Coach
    from dicebox.notebook.controls import ClickScheme, Painter
    from dicebox.text import Narrator


def _narrator() -> "Narrator[Galilee]":
    from dicebox.galilee import text

    return text


def _coach() -> "Coach[Galilee]":
    from dicebox.galilee import coach

    return coach


def _painter() -> "Painter[Galilee]":
    from dicebox.galilee import html

    return html


def _click_scheme() -> "ClickScheme[Galilee]":
    from dicebox.galilee import controls

    return controls


def _records() -> RecordRules[Galilee]:
    from dicebox.galilee import records

    return records


def _board() -> str:
    from dicebox.galilee.rulebook import board

    return board()


SPEC = GameSpec(
    game=Galilee,
    casual=casual.choose,
    narrator=_narrator,
    coach=_coach,
    painter=_painter,
    click_scheme=_click_scheme,
    records=_records,
    rulebook=Rulebook(Path(__file__).parent, {"board": _board}),
)
