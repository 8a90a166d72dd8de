"""What counts as a personal record in Galilée: a winning score."""

from dicebox.galilee.rules.game import Galilee
from dicebox.galilee.text import title
from dicebox.spec import RecordScores


def categories() -> dict[str, str]:
    return {"score": title()}


def scores(game: Galilee) -> RecordScores:
    if game.options.scores:  # a head start sets no record
        return {}
    return {(name, "score"): game.scores[name] for name in game.winners}
