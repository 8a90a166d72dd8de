"""The commands that act on a tab's game as a whole."""

from collections.abc import Callable, Iterator
from functools import partial

from dicebox import Game, Session
from dicebox.core.game import G
from dicebox.language import _
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.log import log_screen
from dicebox_tui.tabs.new_game import NewGame
from dicebox_tui.ui.keys import Command


def game_commands(
    tab: GameTab[G], bring_in: Callable[[Session], object], open_review: Callable[[Game], object]
) -> Iterator[Command]:
    def start(game: Game) -> None:
        bring_in(Session([game]))

    review = partial(_review, tab, open_review)
    if tab.game.over and tab.coaching.available:
        yield Command("enter", _("Review"), review)
    yield Command("n ctrl+n", _("New game"), partial(_ask_new_game, tab, start))
    yield Command("v", _("Review"), review, shown=False, enabled=tab.coaching.available)
    yield Command("l", _("Log"), partial(_show_log, tab), shown=False)
    yield Command("d", _("Real dice on or off"), partial(_toggle_real_dice, tab), shown=False)


def _ask_new_game(tab: GameTab[G], start: Callable[[Game], object]) -> None:
    tab.base_app.open(NewGame(tab.setup(tab.game), tab.match.real_dice, start))


def _review(tab: GameTab[G], open_review: Callable[[Game], object]) -> None:
    if not tab.game.history:
        tab.base_app.refuse(_("There is nothing to review yet."))
    elif tab.game.over:
        open_review(tab.game)
    elif tab.match.allows_hints:
        tab.match.note_hint()  # a review in mid-game teaches as a hint does
        open_review(tab.game)
    else:
        tab.base_app.refuse(_("This table allows no hints."))


def _show_log(tab: GameTab[G]) -> None:
    if tab.game.history:
        tab.base_app.open(log_screen(tab.game))
    else:
        tab.base_app.refuse(_("No move has been made yet."))


def _toggle_real_dice(tab: GameTab[G]) -> None:
    if not tab.match.allows_typed_dice:
        tab.base_app.refuse(_("This table allows no typed dice."))
        return
    tab.match.toggle_real_dice()
    tab.typed.clear()
    tab.base_app.say(
        _("Real dice: throw them, and type the faces.")
        if tab.match.real_dice
        else _("dicebox throws the dice.")
    )
