"""Galilée's parts."""

from pathlib import Path
from typing import Any

from dicebox.core.errors import Message
from dicebox.spec.game_spec import GameSpec, Parts, Rulebook

_parts = Parts("dicebox.games.galilee")

SPEC: GameSpec[Any] = GameSpec(
    kind="galilee",
    title=Message("Galilée"),
    pitch=Message("A race for two round two rings, fair to the youngest."),
    rules=_parts.loader("rules.game:Galilee"),
    casual=_parts.function("casual:choose"),
    narrator=_parts.loader("text"),
    coach=_parts.loader("coach"),
    speaker=_parts.loader("spoken"),
    painter=_parts.loader("html"),
    click_scheme=_parts.loader("controls"),
    encoding=_parts.loader("encoding:ENCODING"),
    commentator=_parts.loader("commentary"),
    bests=_parts.loader("text"),
    rulebook=Rulebook(Path(__file__).parent, {"board": _parts.function("text:default_board")}),
)
