"""The commands that act on a tab's game as a whole. Their dialogs load on first use."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from dicebox import Game, Session
from dicebox.core.game import G
from dicebox.core.language import _
from dicebox.pages.words import bot_name
from dicebox.play.match import rematch
from dicebox.saves.aids import own_bot_seats
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.ui.keys import Command


def game_commands(
    tab: GameTab[G],
    bring_in: Callable[[Session], object],
    open_review: Callable[[Game, Sequence[str]], object],
) -> Iterator[Command]:
    def start(game: Game) -> None:
        bring_in(Session([game]))

    def review() -> None:
        tab.match.begin_review()
        open_review(tab.game, tab.match.earlier)

    game, match, changes = tab.game, tab.match, tab.match.allows_changes
    if changes and game.turn in own_bot_seats(game):
        keys = ">" if match.bot_to_move else "enter >"
        shown = bool(match.why_bot_waits) or tab.base_app.background.busy
        yield Command(keys, _("Hand over"), partial(_ask_seats, tab), shown=shown)
    if game.over and tab.coaching.available:
        yield Command("enter", tab.review_label(), review)
    if game.over and changes and tab.has_rivals:
        yield Command("a", _("Rematch"), lambda: start(rematch(game)))
        if bot := tab.next_bot:
            label, bots = _("Face the {bot} bot", bot=bot_name(bot)), dict.fromkeys(game.bots, bot)
            yield Command(">", label, lambda: start(rematch(game).with_bots(bots)))
    yield Command(
        "l",
        _("Correct") if match.allows_corrections else _("Log"),
        partial(_show_log, tab),
        shown=changes and match.real_dice and bool(game.history),
        about=_("Log; correct a throw") if match.allows_corrections else "",
    )
    yield from tab.start_commands(start)
    yield Command("n ctrl+n", _("New game"), partial(_ask_new_game, tab, start))
    yield Command("v", tab.review_label(), review, shown=False, enabled=tab.coaching.available)
    yield Command("d", _("Real dice on or off"), partial(_toggle_real_dice, tab), shown=False)
    if changes and not game.over:
        yield Command("", _("Hand a seat to a bot, or take it back"), partial(_ask_seats, tab))


def _ask_new_game(tab: GameTab[G], start: Callable[[Game], object]) -> None:
    from dicebox_tui.tabs.new_game import NewGame

    tab.base_app.open(NewGame(tab.setup(tab.game), tab.match.real_dice, start))


def _ask_seats(tab: GameTab[G]) -> None:
    from dicebox_tui.tabs.seats import SeatsForm

    tab.base_app.open(SeatsForm(tab.match))


def _show_log(tab: GameTab[G]) -> None:
    from dicebox_tui.tabs.log_screen import log_screen

    if tab.game.history:
        tab.base_app.open(log_screen(tab))
    else:
        tab.base_app.refuse(_("No move has been made yet."))


def _toggle_real_dice(tab: GameTab[G]) -> None:
    if not tab.match.allows_typed_dice:
        tab.base_app.refuse(_("This game allows no typed dice."))
        return
    tab.match.toggle_real_dice()
    tab.start_afresh()
    tab.base_app.notice(
        _("Real dice: throw them, and type the faces.")
        if tab.match.real_dice
        else _("dicebox throws the dice.")
    )
