"""Correcting a player's name, and taking back the files that were set aside."""

from functools import partial

from attrs import asdict, evolve

from dicebox import SetupError
from dicebox.core.language import LANGUAGES, _, set_language
from dicebox.core.names import MAX_NAME_LENGTH, clean_name, find_name
from dicebox.pages.words import joined
from dicebox.profile.renaming import with_player_renamed
from dicebox.profile.settings import SETTINGS
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.ui.canvas import Action
from dicebox_tui.ui.dialogs import Confirm, Prompt
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.text_field import TextField
from dicebox_tui.ui.themes import THEMES


def ask_whose_name(own: OwnGames, kind: str) -> None:
    players = own.session[kind].players

    def choose(seat: int) -> None:
        field = TextField(players[seat], "", MAX_NAME_LENGTH)
        accept = partial(_correct, own, kind, players[seat])
        own.base_app.open(Prompt(_("Correct a name"), _("Correct"), _("Name"), field, accept))

    if len(players) == 1:
        choose(0)
    else:
        title = _("Correct a name")
        own.base_app.open(
            ListScreen(title, len(players), lambda seat: [(players[seat], "text")], choose)
        )


def _correct(own: OwnGames, kind: str, old: str, typed: str) -> Action | None:
    game, name = own.session[kind], clean_name(typed)  # a bot may have moved since it was asked
    if find_name(name, game.players) not in (None, old):
        raise SetupError("{name} plays in this game already", name=name)
    if name == old:
        return None
    renamed = with_player_renamed(game, old, name)
    own.catch_up()
    own.profile.rename(old, name, only_in=game)
    own.put(renamed)
    own.save()
    return own.report_problems


def offer_back(own: OwnGames) -> None:
    contents = {
        "settings.json": _("your name and settings"),
        "session.json": _("the games on the tabs"),
        "records.json": _("your records"),
    }
    named = [text for file, text in contents.items() if file in own.set_aside]
    question = _(
        "Some files were set aside, perhaps by an older dicebox, and this one can read them: "
        "{contents}. Take them back? What you have played since is kept.",
        contents=joined([*named, *sorted(own.set_aside - contents.keys())]),
    )
    take = partial(_take_back, own)
    own.base_app.open(Confirm(_("Files set aside"), question, _("Take them back"), take))


def _take_back(own: OwnGames) -> None:
    try:
        games = own.profile.take_back()
    finally:  # or else the next change of tab would write over them
        _apply_settings(own)
    own.set_aside = set()
    own.replace(games)
    own.base_app.notice(_("The files are back."))


def _apply_settings(own: OwnGames) -> None:
    app = own.base_app
    settings = own.profile.folder.get(SETTINGS, app.settings)
    app.change(**asdict(evolve(settings, name=settings.name or app.settings.name)))
    if settings.name:
        own.set_player(settings.name)
    if settings.language in LANGUAGES:
        set_language(settings.language)
    if settings.theme in THEMES:
        app.set_theme(settings.theme)
