"""All that a person can do apart from any match. What these open loads on first use."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from dicebox.core.errors import DiceboxError, Message, SetupError
from dicebox.core.language import _, in_every_language, plural
from dicebox.core.names import clean_name, name_key
from dicebox.play.match import Exhibit
from dicebox.play.outcomes import Action, Outcome, Slow
from dicebox.play.session_desk import SessionDesk
from dicebox.spec.registry import FIRST_BOT

if TYPE_CHECKING:
    from dicebox.pages.forms import Form, Values


def personal_actions(desk: SessionDesk, note_name: Callable[[str], object]) -> dict[str, Action]:
    """By id. `note_name` puts a new name in the settings, which the face holds."""

    def daily() -> Outcome:
        from dicebox.training.daily_game import today

        return desk.daily(today())

    def progress() -> Outcome:
        return Slow(partial(desk.profile.progress, desk.player), lambda found: found.page())

    def puzzles() -> Outcome:
        from dicebox.play.puzzles import puzzles_form

        return puzzles_form(desk)

    found = (
        Action("name", _("Your name"), "person", partial(name_form, desk, note_name), opens=True),
        Action("daily", _("Daily Decathlon"), "person", daily),
        Action("history", _("History"), "person", partial(_history_form, desk), opens=True),
        Action("leagues", _("Leagues"), "person", partial(_leagues_form, desk), opens=True),
        Action("progress", _("Progress"), "person", progress, opens=True),
        Action("puzzles", _("Puzzles"), "person", puzzles, opens=True),
    )
    return {action.id: action for action in found}


def name_form(desk: SessionDesk, note_name: Callable[[str], object]) -> "Form":
    """It goes on to offer the records that were set under the old name, or with none."""
    from dicebox.pages.forms import Form, FormField

    def accept(given: "Values") -> Outcome:
        if not given["name"].strip():
            return None
        name = clean_name(given["name"])
        if name_key(name) == name_key(FIRST_BOT):
            raise SetupError("{name} is the bot's name", name=FIRST_BOT)
        earlier = dict.fromkeys([*in_every_language(Message("Player")), desk.player])
        note_name(name)
        desk.set_player(name)
        olds = [old for old in earlier if name_key(old) != name_key(name) and desk.has_bests(old)]
        return _offer_records(desk, olds, name)

    known = "" if desk.player == _("Player") else desk.player
    hint = _("for the score sheet and your records")
    field = FormField("name", _("Your name"), value=known, hint=hint)
    return Form(_("Your name"), _("Confirm"), [field], accept)


def _offer_records(desk: SessionDesk, olds: list[str], name: str) -> Outcome:
    from dicebox.pages.forms import question

    def take_over() -> Outcome:
        desk.rename(olds[0], name)
        return _offer_records(desk, olds[1:], name)

    if not olds:
        return _("You play as {name}.", name=name)
    text = _("Do the records and games of “{old}” belong to {name}?", old=olds[0], name=name)
    return question(_("Personal records"), text, _("Take them over"), take_over)


def _leagues_form(desk: SessionDesk) -> Outcome:
    from dicebox.pages.forms import Form, FormField

    def page(league: str) -> Outcome:
        return desk.profile.standings(league).page()

    if not (found := desk.profile.leagues()):
        raise DiceboxError("There is no league yet. Name one when you set up a game.")
    if len(found) == 1:
        return page(*found)
    names = {n: f"{n} · {plural('{count} game', '{count} games', found[n])}" for n in found}
    field = FormField("league", _("Leagues"), "one", next(iter(found)), choices=names)
    return Form(_("Leagues"), _("Open"), [field], lambda given: page(given["league"]))


def _history_form(desk: SessionDesk) -> "Form":
    """The game that is chosen is only looked at, so it replaces none."""
    from dicebox.pages.forms import Form, FormField

    desk.catch_up()
    if not (kept := desk.profile.finished_games()[::-1]):
        raise DiceboxError("No game is finished yet. Each one will be kept here.")
    games = {at: " · ".join(game.described()) for at, game in enumerate(kept)}
    field = FormField("game", _("History"), "one", 0, choices=games)
    return Form(_("History"), _("Open"), [field], lambda given: Exhibit(kept[given["game"]].load()))
