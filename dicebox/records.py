"""The scores of any game that count towards personal records."""

from collections.abc import Mapping

from dicebox.core.game import Game
from dicebox.kinds import spec_of
from dicebox.spec import RecordScores


def record_scores(game: Game) -> RecordScores:
    rules = spec_of(game.kind).records
    return rules().scores(game) if rules else {}


def record_categories(kind: str) -> Mapping[str, str]:
    rules = spec_of(kind).records
    return rules().categories() if rules else {}
