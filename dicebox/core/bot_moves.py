"""The moves that a bot made for a person, which a game notes in tags such as `by-bot:12-15,40-41`.

A stretch holds the moves of one player: the one who made its first.
"""

import re
from collections.abc import Iterable

from dicebox.core.game import Game

BY_BOT = "by-bot"


def stretches(tags: Iterable[str]) -> list[range]:
    """As indexes of the history, in order."""
    listed = " ".join(tag for tag in tags if tag.startswith(f"{BY_BOT}:"))
    found = sorted((int(a), int(b)) for a, b in re.findall("([0-9]+)-([0-9]+)", listed))
    return [range(first - 1, last) for first, last in found if 0 < first <= last]


def was_by_bot(game: Game, index: int) -> bool:
    history = game.history
    return any(
        index in stretch
        and history[stretch.start].player == history[index].player
        and history[index].move.verb not in game.anytime_verbs
        for stretch in stretches(game.tags)
    )
