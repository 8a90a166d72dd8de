"""Compte tes 6's parts."""

from pathlib import Path
from typing import TYPE_CHECKING

from dicebox.sixes import casual
from dicebox.sixes.rules.game import Sixes
from dicebox.spec import GameSpec, Rulebook

if TYPE_CHECKING:
    from dicebox.analysis.coach import Coach
    from dicebox.notebook.controls import ClickScheme, Painter
    from dicebox.text import Narrator


def _narrator() -> "Narrator[Sixes]":
    from dicebox.sixes import text

    return text


def _coach() -> "Coach[Sixes]":
    from dicebox.sixes import coach

    return coach


def _painter() -> "Painter[Sixes]":
    from dicebox.sixes import html

    return html


def _click_scheme() -> "ClickScheme[Sixes]":
    from dicebox.sixes import controls

    return controls


def _exact_sixes() -> str:
    from dicebox.sixes.rulebook import exact_sixes

    return exact_sixes()


SPEC = GameSpec(
    game=Sixes,
    casual=casual.choose,
    narrator=_narrator,
    coach=_coach,
    painter=_painter,
    click_scheme=_click_scheme,
    rulebook=Rulebook(Path(__file__).parent, {"exact_sixes": _exact_sixes}),
)
