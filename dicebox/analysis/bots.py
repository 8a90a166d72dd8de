"""The built-in bots, and letting bots play."""

from collections.abc import Callable, Mapping
from typing import Any

from dicebox.core.checks import one_of
from dicebox.core.dice import draw
from dicebox.core.errors import IllegalMove, Message, SetupError
from dicebox.core.game import G, Game, check_game
from dicebox.core.move import Move, is_mark
from dicebox.core.setup import BOT_NAMES, check_player
from dicebox.core.work import announce
from dicebox.spec.registry import coach_of, spec_of

BotFor = Callable[[G], Move | str]
BotsFor = str | BotFor[G] | Mapping[str, str | BotFor[G]] | None
Bot = BotFor[Any]
Bots = BotsFor[Any]

MAX_AUTOPLAY_MOVES = 500_000


def random(game: Game) -> Move:
    """Any legal move. It draws from a stream of its own, so games repeat but dice stay unseen."""
    moves = game.moves
    return moves[draw(game.seed, "bot", len(game.history), 1)[0] % len(moves)]


def casual(game: Game) -> Move:
    """Rules of thumb."""
    return _only_move(game) or spec_of(game.kind).casual(game)


def expert(game: Game) -> Move:
    """The most points."""
    return _only_move(game) or coach_of(game).best_move(game, "points")


def champion(game: Game) -> Move:
    """The most wins."""
    return _only_move(game) or coach_of(game).best_move(game, "win")


def _only_move(game: Game) -> Move | None:
    moves = game.moves
    return moves[0] if len(moves) == 1 else None


BUILT_IN: Mapping[str, Callable[[Game], Move]] = dict(
    zip(BOT_NAMES, (random, casual, expert, champion), strict=True)
)


def seat_bots(game: Game, bots: Bots) -> dict[str, str | Bot]:
    """The bot for each seat that has one: those given, and the game's own in the other seats."""
    seated: dict[str, str | Bot] = dict(game.bots)
    if bots is not None:
        given = bots if isinstance(bots, Mapping) else dict.fromkeys(game.players, bots)
        for name, bot in given.items():
            checked = bot if callable(bot) else one_of(Message("bot"), bot, BOT_NAMES)
            seated[check_player(name, game.players)] = checked
    return seated


def would_never_stop(game: Game, seated: Mapping[str, str | Bot]) -> bool:
    endless = game.endless and not game.over
    return endless and all(isinstance(seated.get(name), str) for name in game.present)


def refuse_endless(game: Game, seated: Mapping[str, str | Bot]) -> None:
    if would_never_stop(game, seated):
        raise SetupError("bots alone would never end this game: {why}", why=game.why_endless)


def bot_label(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else str(getattr(bot, "__name__", type(bot).__name__))


def decoy(game: G) -> G:
    """The game under another seed, for a function that could otherwise peek at the dice to come."""
    return game.reseed(draw(game.seed, "decoy", len(game.history), 1)[0])


def ask(bot: str | BotFor[G], game: G) -> Move:
    """A bot's legal move."""
    if isinstance(bot, str):
        return BUILT_IN[bot](game)
    try:
        move = game.check(bot(decoy(game)))
        if is_mark(move):
            raise IllegalMove("a bot throws its dice, and cannot state a mark")
    except Exception as error:
        name, number = bot_label(bot), len(game.history) + 1
        error.add_note(f"The bot {name} was choosing move {number} of {game!r}:\n{game}")
        raise
    return move


def autoplay(game: G, bots: BotsFor[G] = None) -> G:
    """Play the bots' turns, until a person is to move or the game ends.

    `bots` is one bot for all seats, or a mapping by name; other seats keep the game's own bots.
    A bot is "random", "casual", "expert", "champion", or any `f(game) -> move`. A function
    gets the game under another seed, so looking ahead shows it dice that will not really come.
    Built-in bots left alone refuse a game that cannot end, and stop if it becomes one.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada", "Bo"], seed=7)
    >>> autoplay(game, {"Ada": "casual", "Bo": lambda game: game.moves[0]}).winners
    ('Ada',)
    """
    seated = seat_bots(check_game(game), bots)
    refuse_endless(game, seated)
    for _ in range(MAX_AUTOPLAY_MOVES):
        bot = seated.get(game.turn or "")
        if bot is None or would_never_stop(game, seated):
            return game
        announce()
        game = game.play(ask(bot, game))
    raise SetupError("the bots made {count} moves without ending", count=MAX_AUTOPLAY_MOVES)
