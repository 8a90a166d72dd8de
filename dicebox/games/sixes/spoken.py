"""Compte tes 6 in sentences, for a screen reader."""

from dicebox.core.language import _, plural
from dicebox.core.move import ROLL, Move
from dicebox.games.sixes import text
from dicebox.games.sixes.rules.game import Sixes
from dicebox.pages.words import named_figures


def chapter(game: Sixes) -> list[str]:
    return [f"{text.round_name(game.round)}."]


def situation(game: Sixes) -> str:
    left = plural("{count} effect to spend", "{count} effects to spend", game.effects)
    return " ".join([f"{left}."] * bool(game.effects) + _foes(game, standing_only=True))


def label(game: Sixes, move: Move) -> str:
    if move == ROLL and (pool := game.pool_due(ROLL)):
        return text.pool_words(pool)
    return text.label(game, move)


def sheet(game: Sixes) -> list[str]:
    heroes = [
        named_figures(
            name,
            {_("pool"): game.pools[name], _("damage"): game.scores[name]}
            | dict.fromkeys(text.hero_state(game, name), ""),
        )
        for name in text.heroes(game)
    ]
    return [*heroes, *_foes(game, standing_only=False)]


def _foes(game: Sixes, *, standing_only: bool) -> list[str]:
    foes = {
        name: f"({text.hits_left(hits)})"
        for name, hits in game.foes.items()
        if hits or not standing_only
    }
    return [named_figures(_("Foes"), foes)] if foes else []
