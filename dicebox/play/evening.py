"""Several games in a row: who has won how many, and which bot to face next."""

from collections import Counter
from typing import TYPE_CHECKING

from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.names import name_key
from dicebox.core.setup import BOT_NAMES
from dicebox.spec.registry import spec_of

if TYPE_CHECKING:
    from dicebox.profile import Profile


def tally(profile: "Profile", game: Game) -> str:
    """Who has won how many of the evening's games with these players, from the second on.

    >>> import dicebox
    >>> from dicebox.profile import Folder, Profile
    >>> profile = Profile(Folder(dicebox.disk.files.home()))
    >>> for seed in (1, 2, 15):
    ...     game = dicebox.autoplay(dicebox.new("galilee", ["A", "B"], seed=seed), "casual")
    ...     _bests = profile.keeper.note_change(game.rewind(0), game)
    >>> tally(profile, game)
    'Games won: B 2, A 1'
    """
    earlier = profile.evening_before(game) if len(game.players) > 1 else []
    if not earlier:
        return ""
    won = Counter(name_key(name) for each in [*earlier, game] for name in each.winners)
    ranked = sorted(game.players, key=lambda name: -won[name_key(name)])
    return _(
        "Games won: {wins}", wins=", ".join(f"{name} {won[name_key(name)]}" for name in ranked)
    )


def stronger_bot(game: Game) -> str | None:
    """The bot above the strongest that people have just beaten, if choices had a part in it."""
    beaten = game.winners and game.bots and game.bots.keys().isdisjoint(game.winners)
    if not (beaten and spec_of(game.kind).coach):
        return None
    above = BOT_NAMES[max(map(BOT_NAMES.index, game.bots.values())) + 1 :]
    chose = any(len(game.rewind(made).moves) > 1 for made in range(len(game.history)))
    return above[0] if above and chose else None
