"""The Decathlon's parts."""

from pathlib import Path
from typing import Any

from dicebox.core.errors import Message
from dicebox.spec.game_spec import GameSpec, Parts, Rulebook

_parts = Parts("dicebox.games.decathlon")

SPEC: GameSpec[Any] = GameSpec(
    kind="decathlon",
    title=Message("Decathlon"),
    pitch=Message("Ten events with dice: push your luck, or stop in time."),
    rules=_parts.loader("rules.game:Decathlon"),
    casual=_parts.function("casual:choose"),
    narrator=_parts.loader("text"),
    coach=_parts.loader("coach"),
    speaker=_parts.loader("spoken"),
    painter=_parts.loader("html"),
    click_scheme=_parts.loader("controls"),
    encoding=_parts.loader("encoding:ENCODING"),
    commentator=_parts.loader("commentary"),
    chapter=_parts.function("text:chapter"),
    picker=_parts.loader("tray"),
    bests=_parts.loader("programme"),
    programme=_parts.loader("programme"),
    house=_parts.loader("house"),
    rulebook=Rulebook(Path(__file__).parent),
    graded=True,
)
