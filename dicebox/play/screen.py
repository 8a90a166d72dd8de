"""What a page shows of a match played by tapping."""

from typing import Any

from dicebox.core.language import _, sentence, translated
from dicebox.pages.controls import Click, Controls
from dicebox.pages.html import draw_page, root
from dicebox.pages.markup import Content, flags, tag
from dicebox.play.commentary import new_leader
from dicebox.play.race import Race
from dicebox.play.taps import Taps
from dicebox.spec.drawing import draw_game
from dicebox.spec.registry import spec_of


def screen(taps: Taps) -> dict[str, Any]:
    """The picture as HTML, and the replay slider's settings if the game is over."""
    match = taps.match
    game, count = match.game, len(match.game.history)
    shown = count if taps.replayed is None else taps.replayed
    own = taps.controls()
    refusal = tag("div.refusal", taps.refusal, role="alert") if taps.refusal else None
    trace = tag("pre.trace", taps.trace) if taps.trace else None
    controls = Controls(
        [own.bar, _tools(taps), _news(taps), refusal, trace, _code(taps), _hint(taps)],
        own.targets,
        own.planned,
    )
    thrown = flags(tumbling=not game.over and count and game.history[-1].dice)
    table = tag(f"div{thrown}", draw_game(game.rewind(shown), controls))
    race = match if isinstance(match, Race) else None
    body = table if race is None else _race(race, table, controls, replaying=shown < count)
    picture = root(body, draw_page(taps.review) if taps.review else None)
    return {"html": str(picture), "replay": replay_bar(taps) if game.over else None}


def replay_bar(taps: Taps) -> dict[str, Any]:
    """The slider's settings."""
    count = len(taps.match.game.history)
    shown = count if taps.replayed is None else taps.replayed
    return {
        "at": shown,
        "of": count,
        "label": _("Move {number} of {count}", number=shown, count=count),
        "names": [_("Previous move"), _("Replay"), _("Next move")],
    }


def _race(race: Race, table: Content, controls: Controls, *, replaying: bool) -> Content:
    """At the end, the two runs take the place of the podium, on which a solo player always wins."""
    if race.game.over and not replaying:
        return draw_page(race.result().page()), tag("div.bar", controls.bar)
    return race.lane.track_html(), table, race.lane.sheet_html()


def _tools(taps: Taps) -> Content:
    match, look = taps.match, ".button.quiet"
    has_recap = spec_of(match.game.kind).has_recap
    tools = [
        ("hurry", _("Fast-forward"), match.bot_to_move),
        ("finish", _("Finish quickly"), match.can_finish_quickly()),
        ("hint", _("Hint"), not match.why_no_hint),
        ("review", _("Review"), match.game.over and not has_recap),
        ("review", _("Recap"), has_recap and bool(match.game.history)),
        ("redo", _("Redo"), not match.why_no_redo),
        ("share", _("Share"), True),
    ]
    undo = Click("undo").button(look, _("Undo"), disabled=bool(match.why_no_undo))
    offered = [Click(do).button(look, label) for do, label, due in tools if due]
    return tag("span.tools", offered, undo)


def _news(taps: Taps) -> Content:
    game, why = taps.match.game, taps.match.why_bot_waits
    waiting = sentence(translated(why)) if why else ""
    news = [new_leader(game.undo(), game) if game.history else "", *taps.cheers, waiting]
    return [tag("div.news", line, role="status") for line in news if line]


def _code(taps: Taps) -> Content:
    if not taps.code:
        return None
    note = tag("div.note", _("Whoever pastes it into dicebox gets this game."))
    return tag("div.sharing", tag("code.code", taps.code), note)


def _hint(taps: Taps) -> Content:
    hint = taps.match.hint
    return None if hint is None else tag("div.hint", draw_page(hint.page(taps.match.game)))
