"""The commands that act on a tab's game as a whole."""

from collections.abc import Callable, Iterator
from functools import partial

from dicebox import Game, Session
from dicebox.core.game import G
from dicebox.language import _
from dicebox_tui.tabs.correcting import CorrectionForm
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.log import log_screen
from dicebox_tui.tabs.new_game import NewGame, rematch
from dicebox_tui.tabs.seats import SeatsForm
from dicebox_tui.ui.keys import Command


def game_commands(
    tab: GameTab[G], bring_in: Callable[[Session], object], open_review: Callable[[Game], object]
) -> Iterator[Command]:
    def start(game: Game) -> None:
        bring_in(Session([game]))

    game, app, match = tab.game, tab.base_app, tab.match
    review, show_log = partial(tab.review, open_review), partial(_show_log, tab)
    if game.over and tab.coaching.available:
        yield Command("enter", tab.review_label(), review)
    if match.allows_changes and tab.has_rivals:
        yield Command("a", _("Rematch"), lambda: start(rematch(game)), enabled=game.over)
    yield Command(
        "n ctrl+n",
        _("New game"),
        lambda: app.open(NewGame(tab.setup(game), match.real_dice, start)),
    )
    yield Command("v", tab.review_label(), review, shown=False, enabled=tab.coaching.available)
    corrects = match.allows_changes
    yield Command(
        "l",
        _("Correct") if corrects else _("Log"),
        show_log,
        shown=corrects and match.real_dice and bool(game.history),
        about=_("Log; correct a throw") if corrects else "",
    )
    yield Command("d", _("Real dice on or off"), partial(_toggle_real_dice, tab), shown=False)
    if match.allows_changes and not game.over:
        yield Command(
            "", _("Hand a seat to a bot, or take it back"), lambda: app.open(SeatsForm(match))
        )


def _show_log(tab: GameTab[G]) -> None:
    def correct(index: int) -> None:
        tab.base_app.open(CorrectionForm(tab, index))

    if tab.game.history:
        corrects = tab.match.allows_changes
        tab.base_app.open(log_screen(tab.game, tab.heading_of, correct if corrects else None))
    else:
        tab.base_app.refuse(_("No move has been made yet."))


def _toggle_real_dice(tab: GameTab[G]) -> None:
    if not tab.match.allows_typed_dice:
        tab.base_app.refuse(_("This game allows no typed dice."))
        return
    tab.match.toggle_real_dice()
    tab.start_afresh()
    tab.base_app.say(
        _("Real dice: throw them, and type the faces.")
        if tab.match.real_dice
        else _("dicebox throws the dice.")
    )
