"""What the widget shows."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from dicebox.core.language import _, explained
from dicebox.pages.controls import Click
from dicebox.pages.html import draw_page, root
from dicebox.pages.markup import Content, flags, tag
from dicebox.play.commentary import new_leader
from dicebox.play.outcomes import Action
from dicebox.play.race import Race
from dicebox.play.screen import action_button, replay_bar, scene_panel
from dicebox.play.taps import Taps
from dicebox.spec.drawing import draw_game

QUIET = ".button.quiet"


def screen(taps: Taps, news: Sequence[str], trouble: Content) -> dict[str, Any]:
    """The picture as HTML, and the replay slider's settings if the game is over."""
    match, own, actions = taps.match, taps.controls(), taps.actions()
    game, count = match.game, len(match.game.history)
    shown = count if taps.replayed is None else taps.replayed
    hint = tag("div.hint", draw_page(match.hint.page(game))) if match.hint else None
    typing = taps.typing.inline() if taps.typing else None
    scene = scene_panel(taps, actions.values(), own.folded)
    bar = [
        own.moves,
        own.fields,
        typing,
        scene,
        _tools(taps, actions),
        _news(taps, news),
        trouble,
        hint,
    ]
    thrown = flags(tumbling=not game.over and count and game.history[-1].dice)
    table = tag(f"div.board{thrown}", draw_game(game.rewind(shown), evolve(own, fields=bar)))
    body = _race(match, table, bar, replaying=shown < count) if isinstance(match, Race) else table
    return {
        "html": str(root(body, _panel(taps))),
        "replay": replay_bar(taps) if game.over else None,
    }


def _race(race: Race, table: Content, bar: Content, *, replaying: bool) -> Content:
    """At the end, the two runs take the place of the podium."""
    if race.game.over and not replaying:
        return draw_page(race.result().page()), tag("div.bar", bar)
    return race.lane.track_html(), table, race.lane.sheet_html()


def _tools(taps: Taps, actions: Mapping[str, Action]) -> Content:
    """The aids, and at the end what comes next. The rest are folded away."""
    groups = ("aid", "ending") if taps.match.game.over else ("aid",)
    usable = [
        a for a in actions.values() if not a.refusal and a.group != "scene" and a.id != "undo"
    ]
    first = [action_button(action, QUIET) for action in usable if action.group in groups]
    others = [action_button(action, QUIET) for action in usable if action.group not in groups]
    undo = action_button(actions["undo"], QUIET) if "undo" in actions else None
    more = tag("details.more", tag("summary", _("More")), tag("div.fields", others), id="dx-others")
    return tag("span.tools", first, undo), more


def _news(taps: Taps, news: Sequence[str]) -> Content:
    game, why = taps.match.game, taps.match.why_bot_waits
    lead = new_leader(game.undo(), game) if game.history else ""
    standings = taps.match.standings if game.over else None
    lines = [
        lead,
        *news,
        standings and standings.line(),
        taps.notice,
        explained(why) if why else "",
    ]
    return [tag("div.news", line, role="status") for line in lines if line]


def _panel(taps: Taps) -> Content:
    if taps.form:
        do, label = ("back", _("Back")) if taps.form.form.back else ("close", _("Cancel"))
        buttons = tag("div.fields", taps.form.button(), Click(do).button(QUIET, label))
        return tag(
            "div.card.form",
            tag("b", taps.form.form.title),
            taps.form.notes(),
            taps.form.body(),
            buttons,
            **taps.form.as_draft,
        )
    if taps.page:
        return tag("div.reading", draw_page(taps.page), Click("close").button(QUIET, _("Close")))
    return None
