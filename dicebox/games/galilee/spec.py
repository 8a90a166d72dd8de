"""Galilée's parts."""

from pathlib import Path
from typing import TYPE_CHECKING

from dicebox.core.errors import Message
from dicebox.games.galilee import casual
from dicebox.games.galilee.rules.game import Galilee
from dicebox.spec.contracts import (
    BestRules,
    ClickScheme,
    Commentator,
    GameSpec,
    Narrator,
    Painter,
    Rulebook,
    Speaker,
)

if TYPE_CHECKING:
    from dicebox.spec.coach import Coach


def _narrator() -> Narrator[Galilee]:
    from dicebox.games.galilee import text

    return text


def _commentator() -> Commentator[Galilee]:
    from dicebox.games.galilee import commentary

    return commentary


def _coach() -> "Coach[Galilee]":
    from dicebox.games.galilee import coach

    return coach


def _speaker() -> Speaker[Galilee]:
    from dicebox.games.galilee import spoken

    return spoken


def _painter() -> Painter[Galilee]:
    from dicebox.games.galilee import html

    return html


def _click_scheme() -> ClickScheme[Galilee]:
    from dicebox.games.galilee import controls

    return controls


def _bests() -> BestRules[Galilee]:
    from dicebox.games.galilee import text

    return text


def _board() -> str:
    from dicebox.games.galilee.text import default_board

    return default_board()


SPEC = GameSpec(
    game=Galilee,
    title=Message("Galilée"),
    casual=casual.choose,
    narrator=_narrator,
    coach=_coach,
    commentator=_commentator,
    speaker=_speaker,
    painter=_painter,
    click_scheme=_click_scheme,
    bests=_bests,
    rulebook=Rulebook(Path(__file__).parent, {"board": _board}),
)
