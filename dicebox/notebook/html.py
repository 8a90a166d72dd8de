"""What `_repr_html_` returns. Each game's `html` module is a `Painter`."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import evolve

from dicebox.core.dice import FACES, Dice, spell
from dicebox.core.game import Game
from dicebox.core.history import History
from dicebox.core.language import _, plural
from dicebox.pages.html import asset, draw_move, draw_page, root
from dicebox.pages.markup import Content, Html, tag
from dicebox.pages.parts import card, die, name, note, table
from dicebox.pages.report import Report
from dicebox.saves.session import Session
from dicebox.spec.drawing import draw_game
from dicebox.training.puzzle import Puzzle

MOST_MOVES = 500


def _draw_session(session: Session) -> Content:
    games = [draw_game(game) for game in session.values()]
    return games or card(_("Session"), "", note(_("No game yet.")))


def _draw_puzzle(puzzle: Puzzle) -> Content:
    page = puzzle.page()
    _sheet, *question = page.blocks  # the game's picture takes the place of its text
    return draw_game(puzzle.game), draw_page(evolve(page, blocks=question))


def _draw_throw(faces: Dice) -> Content:
    """A d8 or a d10 can show a face that has no pips."""
    return [die(face, ".small") for face in faces] if set(faces) <= {*FACES} else spell(faces)


def _draw_history(history: History) -> Content:
    """Of a long game, the last moves."""
    first = max(0, len(history) - MOST_MOVES)
    rows: list[list[Content]] = [
        [number, name(made.player), draw_move(made.move), _draw_throw(made.dice)]
        for number, made in enumerate(history[first:], first + 1)
    ]
    moves = table([["", _("Player"), _("Move"), _("Dice")], *rows], 4) if rows else None
    cut = note(_("Only the last {count} are shown.", count=MOST_MOVES)) if first else None
    return card(_("Moves"), plural("{count} move", "{count} moves", len(history)), moves, cut)


_VIEWS: Mapping[type, Callable[[Any], Content]] = {
    Game: draw_game,
    Session: _draw_session,
    Puzzle: _draw_puzzle,
    Report: lambda result: draw_page(result.page()),
    History: _draw_history,
}


def render(value: object) -> str:
    """A sanitised export prints a stylesheet and a drawing as text, and drops `style`.

    So there, and only there, a class of JupyterLab's hides the picture, and the text shows.
    """
    draw = next(view for kind, view in _VIEWS.items() if isinstance(value, kind))
    picture = root(tag("style", Html(asset("pages/views.css"))), draw(value))
    shown = tag("div", picture, style="display:block", **{"class": "jp-FileSize-hidden"})
    return str(shown + tag("pre", str(value), style="display:none"))
