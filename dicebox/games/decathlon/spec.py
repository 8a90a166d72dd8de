"""The Decathlon's parts."""

from pathlib import Path
from typing import TYPE_CHECKING

from dicebox.core.errors import Message
from dicebox.games.decathlon import casual
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.spec.contracts import (
    BestRules,
    ClickScheme,
    Commentator,
    GameSpec,
    Narrator,
    Painter,
    Picker,
    Programme,
    Rulebook,
    Speaker,
)

if TYPE_CHECKING:
    from dicebox.spec.coach import Coach


def _narrator() -> Narrator[Decathlon]:
    from dicebox.games.decathlon import text

    return text


def _commentator() -> Commentator[Decathlon]:
    from dicebox.games.decathlon import commentary

    return commentary


def _coach() -> "Coach[Decathlon]":
    from dicebox.games.decathlon import coach

    return coach


def _speaker() -> Speaker[Decathlon]:
    from dicebox.games.decathlon import spoken

    return spoken


def _painter() -> Painter[Decathlon]:
    from dicebox.games.decathlon import html

    return html


def _click_scheme() -> ClickScheme[Decathlon]:
    from dicebox.games.decathlon import controls

    return controls


def _picker() -> Picker[Decathlon]:
    from dicebox.games.decathlon import tray

    return tray


def _bests() -> BestRules[Decathlon]:
    from dicebox.games.decathlon import programme

    return programme


def _programme() -> Programme[Decathlon]:
    from dicebox.games.decathlon import programme

    return programme


SPEC = GameSpec(
    game=Decathlon,
    title=Message("Decathlon"),
    casual=casual.choose,
    narrator=_narrator,
    coach=_coach,
    commentator=_commentator,
    speaker=_speaker,
    painter=_painter,
    click_scheme=_click_scheme,
    picker=_picker,
    bests=_bests,
    rulebook=Rulebook(Path(__file__).parent),
    programme=_programme,
    graded=True,
)
