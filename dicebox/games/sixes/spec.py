"""Compte tes 6's parts."""

from pathlib import Path
from typing import TYPE_CHECKING

from attrs import asdict

from dicebox.core.errors import Message
from dicebox.core.game import start
from dicebox.core.language import _
from dicebox.games.sixes import casual
from dicebox.games.sixes.rules.game import Sixes
from dicebox.spec.contracts import ClickScheme, GameSpec, Narrator, Painter, Rulebook, Speaker

if TYPE_CHECKING:
    from dicebox.spec.coach import Coach


def _narrator() -> Narrator[Sixes]:
    from dicebox.games.sixes import text

    return text


def _coach() -> "Coach[Sixes]":
    from dicebox.games.sixes import coach

    return coach


def _speaker() -> Speaker[Sixes]:
    from dicebox.games.sixes import spoken

    return spoken


def _painter() -> Painter[Sixes]:
    from dicebox.games.sixes import html

    return html


def _click_scheme() -> ClickScheme[Sixes]:
    from dicebox.games.sixes import controls

    return controls


def _exact_sixes() -> str:
    from dicebox.games.sixes.rulebook import exact_sixes

    return exact_sixes()


def _first_scene(hero: str) -> Sixes:
    foes = {_("Guard {number}", number=1): 1, _("Guard {number}", number=2): 1, _("Captain"): 3}
    return start(Sixes, [hero], pools={hero: 6}, foes=foes)


def _sequel(scene: Sixes, afresh: bool) -> Sixes:
    following = scene.next_scene()
    options = asdict(following.options, recurse=False) | {"foes": None}
    return start(Sixes, scene.players, bots=scene.bots, **options) if afresh else following


SPEC = GameSpec(
    game=Sixes,
    title=Message("Compte tes 6"),
    casual=casual.choose,
    narrator=_narrator,
    coach=_coach,
    speaker=_speaker,
    painter=_painter,
    click_scheme=_click_scheme,
    first_game=_first_scene,
    rulebook=Rulebook(Path(__file__).parent, {"exact_sixes": _exact_sixes}),
    sequel=_sequel,
    has_recap=True,
)
