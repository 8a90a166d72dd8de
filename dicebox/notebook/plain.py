"""The view and the buttons of a game whose spec brings none: its text, and a button a move."""

from collections.abc import Mapping

from dicebox.core.game import Game
from dicebox.core.move import Move
from dicebox.pages.controls import Controls, Hand, move_button
from dicebox.pages.markup import Html, tag
from dicebox.pages.parts import card
from dicebox.spec.registry import narrator


def draw(game: Game, controls: Controls) -> Html:
    words = narrator(game.kind)
    bar = tag("div.bar", controls.bar)
    return card(words.title(), words.whereabouts(game), tag("pre", words.sheet(game)), bar)


def controls(game: Game, hand: Hand) -> Controls:
    label = narrator(game.kind).label
    return Controls([move_button(move, label(game, move), hand) for move in game.moves])


def compose(game: Game, value: str, hand: Hand, fields: Mapping[str, str]) -> str:
    return value


def picks(game: Game, move: Move) -> frozenset[int]:
    return frozenset()
