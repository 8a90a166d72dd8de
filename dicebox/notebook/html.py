"""What `_repr_html_` returns. Each game's `html` module is a `Painter`."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from dicebox.analysis.results import Advice, Chances, Distribution, Review, Simulation
from dicebox.core.game import Game
from dicebox.core.history import History
from dicebox.core.language import _, current_language
from dicebox.notebook import plain, results
from dicebox.pages.controls import NO_CONTROLS, Controls
from dicebox.pages.markup import Content, Html, tag
from dicebox.pages.parts import card, note
from dicebox.pages.report import Report
from dicebox.saves.session import Session
from dicebox.spec.registry import spec_of
from dicebox.training.puzzle import Puzzle


def draw_game(game: Game, controls: Controls = NO_CONTROLS) -> Html:
    painter = spec_of(game.kind).painter
    return (painter() if painter else plain).draw(game, controls)


def _draw_session(session: Session) -> Content:
    games = [draw_game(game) for game in session.values()]
    return games or card(_("Session"), "", note(_("No game yet.")))


def _draw_puzzle(puzzle: Puzzle) -> Content:
    moves = ", ".join(map(str, puzzle.game.moves))
    return draw_game(puzzle.game), card(_("Puzzle"), "", tag("div", puzzle.question), note(moves))


_VIEWS: Mapping[type, Callable[[Any], Content]] = {
    Game: draw_game,
    Session: _draw_session,
    Distribution: results.distribution,
    Advice: results.advice,
    Chances: results.chances,
    Review: results.review,
    Simulation: results.simulation,
    Puzzle: _draw_puzzle,
    Report: results.report,
    History: results.history,
}


def render(value: object) -> str:
    draw = next(view for kind, view in _VIEWS.items() if isinstance(value, kind))
    return str(root(tag("style", Html(asset("views.css"))), draw(value)))


def root(*content: Content) -> Html:
    # MathJax would typeset a name such as "$5 or $6".
    classes = {"class": "dicebox tex2jax_ignore mathjax_ignore"}
    return tag("div", content, lang=current_language(), **classes)


@cache
def asset(name: str) -> str:
    return (files("dicebox.notebook") / name).read_text(encoding="utf-8")
