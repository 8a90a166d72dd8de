"""Any game as HTML, with its buttons."""

from dicebox.core.game import Game
from dicebox.pages.controls import NO_CONTROLS, Controls
from dicebox.pages.markup import Html
from dicebox.spec.contracts import ClickScheme
from dicebox.spec.registry import spec_of


def draw_game(game: Game, controls: Controls = NO_CONTROLS) -> Html:
    return spec_of(game.kind).painter().draw(game, controls)


def click_scheme_of(game: Game) -> ClickScheme[Game]:
    return spec_of(game.kind).click_scheme()
