"""Compte tes 6's parts."""

from pathlib import Path
from typing import Any

from dicebox.core.errors import Message
from dicebox.spec.game_spec import GameSpec, Parts, Rulebook

_parts = Parts("dicebox.games.sixes")

SPEC: GameSpec[Any] = GameSpec(
    kind="sixes",
    title=Message("Compte tes 6"),
    pitch=Message("A role-playing fight, in which each six is a feat."),
    rules=_parts.loader("rules.game:Sixes"),
    casual=_parts.function("casual:choose"),
    narrator=_parts.loader("text"),
    coach=_parts.loader("coach"),
    speaker=_parts.loader("spoken"),
    painter=_parts.loader("html"),
    click_scheme=_parts.loader("controls"),
    encoding=_parts.loader("encoding:ENCODING"),
    director=_parts.loader("forms"),
    chapter=_parts.function("text:chapter"),
    first_game=_parts.function("openings:first_scene"),
    sequel=_parts.function("openings:sequel"),
    rulebook=Rulebook(
        Path(__file__).parent, {"exact_sixes": _parts.function("rulebook:exact_sixes")}
    ),
    has_recap=True,
)
