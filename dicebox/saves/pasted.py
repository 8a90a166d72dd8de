"""The game in a message from someone, which may quote the codes of earlier moves."""

from contextvars import ContextVar
from itertools import pairwise

from dicebox.core.errors import IllegalMove, SaveError
from dicebox.core.game import Game
from dicebox.saves.codes import Opened, codes_in
from dicebox.saves.packing import damaged
from dicebox.saves.strict import MAX_ITEMS

# A short code can stand for a huge game, so a server sets this much lower.
most_moves = ContextVar("most_moves", default=MAX_ITEMS)


def read_pasted(text: str) -> Game:
    """The game of the code that continues all the others in a text."""
    codes = list(dict.fromkeys(codes_in(text)))
    whole = [code.body for code in codes if code.body is not None]
    # A quotation is often cut short, but a damaged code that may be the latest is not passed over.
    longest = max(map(len, whole), default=0)
    if any(code.body is None and code.length >= longest for code in codes):
        raise damaged()
    opened, most = [Opened(body) for body in whole], most_moves.get()
    if (count := sum(each.moves for each in opened)) > most:
        raise SaveError(
            "too many moves to open from a code: {count}, and the limit is {most}",
            count=count,
            most=most,
        )
    games = sorted((each.replay() for each in opened), key=lambda g: (len(g.history), len(g.tags)))
    if not all(_continues(later, earlier) for earlier, later in pairwise(games)):
        raise SaveError("this text holds the codes of different games: give only one of them")
    return games[-1]


def _continues(later: Game, earlier: Game) -> bool:
    """The moves are played again, since a hero who joins changes the players and the options."""
    try:
        for _player, move, dice in later.history.steps()[len(earlier.history) :]:
            earlier = earlier.play(move, dice)
    except IllegalMove:
        return False
    return earlier.players == later.players and earlier.with_bots(later.bots) == later
