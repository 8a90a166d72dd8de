"""What the widget shows of a game being played."""

from typing import Any

from dicebox.analysis.results import Advice
from dicebox.core.language import _
from dicebox.notebook.html import draw_game
from dicebox.notebook.play import Play
from dicebox.pages.controls import Click, Controls
from dicebox.pages.html import draw_page, root
from dicebox.pages.markup import Content, flags, tag


def screen(play: Play) -> dict[str, Any]:
    """The picture as HTML, and the replay slider's settings if the game is over."""
    game, count = play.game, len(play.game.history)
    shown = count if play.replayed is None else play.replayed
    own = play.click_scheme.controls(game, play.hand) if play.person_to_move else Controls()
    refusal = tag("div.refusal", play.refusal, role="alert") if play.refusal else None
    trace = tag("pre.trace", play.trace) if play.trace else None
    controls = Controls([own.bar, _tools(play), refusal, trace, _hint(play)], own.targets)
    review = None if isinstance(play.coaching, Advice) else play.coaching
    replay = {
        "at": shown,
        "of": count,
        "label": _("Move {number} of {count}", number=shown, count=count),
        "names": [_("Previous move"), _("Replay"), _("Next move")],
    }
    named = {who: bot for who, bot in play.bots.items() if isinstance(bot, str)}
    thrown = flags(tumbling=not game.over and count and game.history[-1].dice)
    table = tag(f"div{thrown}", draw_game(game.rewind(shown).with_bots(named), controls))
    picture = root(table, draw_page(review.page(game)) if review else None)
    return {"html": str(picture), "replay": replay if game.over else None}


def _tools(play: Play) -> Content:
    tools = [
        ("hurry", _("Fast-forward"), play.bot_to_move),
        ("hint", _("Hint"), play.person_to_move),
        ("review", _("Review"), play.game.over),
    ]
    undo = Click("undo").button(".button.quiet", _("Undo"), disabled=play.last_own_move is None)
    offered = [Click(do).button(".button.quiet", label) for do, label, due in tools if due]
    return tag("span.tools", offered, undo)


def _hint(play: Play) -> Content:
    if not isinstance(play.coaching, Advice):
        return None
    return tag("div.hint", draw_page(play.coaching.page(play.game)))
