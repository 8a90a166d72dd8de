"""The Decathlon's parts."""

from pathlib import Path
from typing import TYPE_CHECKING

from dicebox.decathlon import casual
from dicebox.decathlon.rules.game import Decathlon
from dicebox.spec import GameSpec, RecordRules, Rulebook

if TYPE_CHECKING:
    from dicebox.analysis.coach import Coach
    from dicebox.notebook.controls import ClickScheme, Painter
    from dicebox.text import Narrator


def _narrator() -> "Narrator[Decathlon]":
    from dicebox.decathlon import text

    return text


def _coach() -> "Coach[Decathlon]":
    from dicebox.decathlon import coach

    return coach


def _painter() -> "Painter[Decathlon]":
    from dicebox.decathlon import html

    return html


def _click_scheme() -> "ClickScheme[Decathlon]":
    from dicebox.decathlon import controls

    return controls


def _records() -> RecordRules[Decathlon]:
    from dicebox.decathlon import records

    return records


SPEC = GameSpec(
    game=Decathlon,
    casual=casual.choose,
    narrator=_narrator,
    coach=_coach,
    painter=_painter,
    click_scheme=_click_scheme,
    records=_records,
    rulebook=Rulebook(Path(__file__).parent),
)
