"""Several games in a row: which bot to face next."""

from dicebox.core.game import Game
from dicebox.core.setup import BOT_NAMES


def stronger_bot(game: Game) -> str | None:
    """The bot above the strongest that people have just beaten, if choices had a part in it."""
    beaten = game.winners and game.bots and game.bots.keys().isdisjoint(game.winners)
    if not beaten:
        return None
    above = BOT_NAMES[max(map(BOT_NAMES.index, game.bots.values())) + 1 :]
    chose = any(len(game.rewind(made).moves) > 1 for made in range(len(game.history)))
    return above[0] if above and chose else None
