"""The keys for what is done with a tab's game as a whole. Their screens load on first use."""

from collections.abc import Iterator
from functools import partial

from dicebox import DiceboxError
from dicebox.core.errors import Message
from dicebox.core.game import G
from dicebox.core.language import _
from dicebox.play.actions import actions_of
from dicebox.play.match import FACES, THROWN, Match
from dicebox.saves.aids import own_bot_seats
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.tabs.game_tab import BOARD_GROUPS, GameTab
from dicebox_tui.ui.actions import KeyPlace, commands_of
from dicebox_tui.ui.keys import Command, refused


def game_commands(own: OwnGames, tab: GameTab[G]) -> Iterator[Command]:
    elsewhere = "rules", *["standings"] * (not tab.match.is_on_a_desk)  # every tab's; a table's
    actions = {
        id: action
        for id, action in actions_of(tab.match, own.desk).items()
        if action.group not in BOARD_GROUPS and id not in elsewhere
    }
    return commands_of(own.base_app, actions, _places(own, tab))


def _places(own: OwnGames, tab: GameTab[G]) -> Iterator[KeyPlace | Command]:
    game, match, review = tab.game, tab.match, partial(_review, tab)
    if game.turn in own_bot_seats(game) or match.why_bot_waits:
        shown = bool(match.why_bot_waits) or own.base_app.background.busy
        yield KeyPlace("seats", ">" if match.bot_to_move else "enter >", shown, _("Hand over"))
    if game.over:
        yield KeyPlace("review", "enter", work=review)
        yield KeyPlace("rematch", "a")
        yield KeyPlace("stronger", ">")
        yield KeyPlace("standings", "s")
    shown, log = match.allows_changes and match.real_dice, partial(_show_log, tab)
    if match.allows_corrections:
        yield KeyPlace("log", "l", shown, _("Correct"), _("Log; correct a throw"), log)
    else:
        yield KeyPlace("log", "l", False, work=log)
    yield KeyPlace("next", ">", game.over)
    yield from tab.start_commands(lambda game: own.base_app.present(own.desk.start(game)))
    yield KeyPlace("new", "n ctrl+n")
    yield KeyPlace("house", "y", not game.history, about=_("House rules: see them, and keep them"))
    yield KeyPlace("review", "v", False, work=review)
    yield KeyPlace("dice", "d", False, _("Real dice on or off"), work=partial(_toggle_dice, tab))
    yield refused("d", Message("this game allows no typed dice"))
    yield KeyPlace("seats", label=_("Hand a seat to a bot, or take it back"))
    yield Command("w ctrl+s", _("Save as"), partial(_save_as, own, match), shown=False)
    yield KeyPlace(
        "share", "x", about=_("Share code: show it and copy it"), work=partial(_share, tab)
    )
    if own.holds(match):
        yield Command("", _("Correct a name"), partial(_correct_name, own, game.kind))


def _toggle_dice(tab: GameTab[G]) -> None:
    tab.set_way(THROWN if tab.match.real_dice else FACES)


def _review(tab: GameTab[G]) -> None:
    from dicebox_tui.screens.reviewing.review import open_review

    tab.match.begin_review()
    open_review(tab.base_app, tab.game, tab.match.earlier, tab.match.reader)


def _show_log(tab: GameTab[G]) -> None:
    from dicebox_tui.tabs.log_screen import log_screen

    tab.base_app.open(log_screen(tab))


def _share(tab: GameTab[G]) -> None:
    from dicebox_tui.screens.sharing import show_code

    show_code(tab.base_app, tab.game)


def _save_as(own: OwnGames, match: Match) -> None:
    from dicebox_tui.screens.saved.files import ask_to_save

    if not (own.holds(match) or match.game.over):
        raise DiceboxError("you can save a copy of this game once it is over")
    ask_to_save(own, match.game)


def _correct_name(own: OwnGames, kind: str) -> None:
    from dicebox_tui.screens.saved.mending import whose_name_form

    own.base_app.present(whose_name_form(own.desk, kind))
