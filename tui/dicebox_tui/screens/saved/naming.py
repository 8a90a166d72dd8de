"""Asking for the person's name."""

from functools import partial

from dicebox import SetupError
from dicebox.core.language import LANGUAGES, _, speaking
from dicebox.core.names import MAX_NAME_LENGTH, clean_name, name_key
from dicebox.spec.registry import FIRST_BOT
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.ui.canvas import Action
from dicebox_tui.ui.dialogs import Confirm, Prompt
from dicebox_tui.ui.text_field import TextField


class NamePrompt(Prompt):
    """Asks for the name, then does `then`, or offers the records that were set without one."""

    def __init__(self, own: OwnGames, heading: str, verb: str, then: Action | None = None) -> None:
        name = "" if own.desk.player == _("Player") else own.desk.player
        field = TextField(name, _("for the score sheet and your records"), MAX_NAME_LENGTH)
        super().__init__(heading, verb, _("Your name"), field, self._accept)
        self._own, self._then = own, then

    def _accept(self, typed: str) -> Action | None:
        if not typed.strip():
            return self._then
        own, name = self._own, clean_name(typed)
        if name_key(name) == name_key(FIRST_BOT):
            raise SetupError("{name} is the bot's name", name=FIRST_BOT)
        earlier = dict.fromkeys([*_placeholders(), own.desk.player])
        self.base_app.change(name=name)
        own.desk.set_player(name)
        olds = [
            old for old in earlier if name_key(old) != name_key(name) and own.desk.has_bests(old)
        ]
        return self._then or partial(_offer_bests, own, olds, name)


def _placeholders() -> list[str]:
    """What a person with no name is called, in each language."""
    names = []
    for language in LANGUAGES:
        with speaking(language):
            names.append(_("Player"))
    return names


def _offer_bests(own: OwnGames, olds: list[str], name: str) -> None:
    def rename() -> None:
        own.desk.rename(olds[0], name)
        _offer_bests(own, olds[1:], name)

    if olds:
        question = _(
            "Do the records and games of “{old}” belong to {name}?", old=olds[0], name=name
        )
        own.base_app.open(Confirm(_("Personal records"), question, _("Take them over"), rename))
