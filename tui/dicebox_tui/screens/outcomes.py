"""Showing what an action gives. Each screen loads on first use."""

from functools import partial

from dicebox.pages.forms import Form
from dicebox.play.match import Match
from dicebox.play.outcomes import Later, Outcome, Slow
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.ui.canvas import Action


def present(own: OwnGames, outcome: Outcome, done: Action) -> None:
    app, go_on = own.base_app, partial(present, own, done=done)
    match outcome:
        case Slow(work, then):

            def finish(result: object) -> None:
                app.perform(lambda: go_on(then(result)))

            app.background.start("action", work, finish, app.refuse, awaited=True)
        case Later(send):
            send(go_on)
        case Form():
            from dicebox_tui.screens.form_dialog import dialog_for

            app.open(dialog_for(app, outcome, done))
        case None:
            done()
        case str():
            done()
            app.notice(outcome, "good")
        case Match():
            done()
            _bring_forward(own, outcome)
        case _:
            from dicebox_tui.screens.reviewing.page_lines import page_lines
            from dicebox_tui.ui.list_screen import pager

            done()
            lines = page_lines(outcome, app.size.width, "text", "muted")
            app.open(pager(outcome.title, [[line] for line in lines]))


def _bring_forward(own: OwnGames, match: Match) -> None:
    if own.holds(match):
        own.show(match)
        return
    from dicebox.play.corrections import CorrectionDraft
    from dicebox_tui.screens.correcting import CorrectionScreen

    assert isinstance(match, CorrectionDraft)
    own.base_app.open(CorrectionScreen(match))
