"""Anyone's game in sentences, for a screen reader."""

from dicebox.core.game import Game
from dicebox.core.language import _, sentence
from dicebox.games.own.text import label, whereabouts
from dicebox.pages.sentences import without_signs
from dicebox.pages.words import named_figures

__all__ = ["chapter", "label", "sheet", "situation"]


def chapter(game: Game) -> list[str]:
    return []


def situation(game: Game) -> str:
    said = without_signs(whereabouts(game))
    return said and sentence(said)


def sheet(game: Game) -> list[str]:
    return [named_figures(_("Total"), game.scores)]
