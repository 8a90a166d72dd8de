"""Any game as HTML, with its buttons. A spec that brings none gets text, and a button a move."""

from collections.abc import Mapping

from dicebox.core.game import Game
from dicebox.pages.controls import NO_CONTROLS, Controls, Hand, move_button
from dicebox.pages.markup import Html, tag
from dicebox.pages.parts import card
from dicebox.spec.contracts import ClickScheme
from dicebox.spec.registry import narrator, spec_of, title_of


def draw_game(game: Game, controls: Controls = NO_CONTROLS) -> Html:
    if painter := spec_of(game.kind).painter:
        return painter().draw(game, controls)
    words, bar = narrator(game.kind), tag("div.bar", controls.fields)
    return card(title_of(game.kind), words.whereabouts(game), tag("pre", words.sheet(game)), bar)


def click_scheme_of(game: Game) -> ClickScheme[Game]:
    scheme = spec_of(game.kind).click_scheme
    return scheme() if scheme else _ButtonForEachMove()


class _ButtonForEachMove:
    def controls(self, game: Game, hand: Hand) -> Controls:
        label = narrator(game.kind).label
        return Controls([move_button(move, label(game, move), hand) for move in game.moves])

    def compose(self, game: Game, value: str, hand: Hand, fields: Mapping[str, str]) -> str:
        return value
