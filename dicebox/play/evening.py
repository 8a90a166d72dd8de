"""Several games in a row: who has won how many, and which bot to face next."""

from collections import Counter

from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.setup import BOT_NAMES
from dicebox.spec.registry import spec_of


class Evening:
    """The results of the games seen since it began, for each company of players.

    >>> import dicebox
    >>> evening = Evening()
    >>> for seed in (1, 2, 15):
    ...     game = dicebox.autoplay(dicebox.new("galilee", ["A", "B"], seed=seed), "casual")
    ...     evening.note(game)
    >>> evening.played(game), sum(evening.wins(game).values())
    (3, 3)
    """

    def __init__(self) -> None:
        self._winners: dict[tuple[str, frozenset[str]], dict[str, tuple[str, ...]]] = {}

    def _by_seed(self, game: Game) -> dict[str, tuple[str, ...]]:
        return self._winners.setdefault((game.kind, frozenset(game.players)), {})

    def note(self, game: Game) -> None:
        """A game counts once, and not at all if its end is undone."""
        if game.over and len(game.players) > 1:
            self._by_seed(game)[game.seed] = game.winners
        elif game.history:
            self._by_seed(game).pop(game.seed, None)

    def played(self, game: Game) -> int:
        return len(self._by_seed(game))

    def wins(self, game: Game) -> dict[str, int]:
        """The players of this game, the most wins first."""
        won = Counter(name for winners in self._by_seed(game).values() for name in winners)
        return {name: won[name] for name in sorted(game.players, key=lambda name: -won[name])}

    def tally(self, game: Game) -> str:
        """The wins in words, from the start of the second game on."""
        if self.played(game) <= game.over:
            return ""
        wins = ", ".join(f"{name} {count}" for name, count in self.wins(game).items())
        return _("Games won: {wins}", wins=wins)


def stronger_bot(game: Game) -> str | None:
    """The bot above the strongest that people have just beaten, if choices had a part in it."""
    beaten = game.winners and game.bots and game.bots.keys().isdisjoint(game.winners)
    if not (beaten and spec_of(game.kind).coach):
        return None
    above = BOT_NAMES[max(map(BOT_NAMES.index, game.bots.values())) + 1 :]
    chose = any(len(game.rewind(made).moves) > 1 for made in range(len(game.history)))
    return above[0] if above and chose else None
