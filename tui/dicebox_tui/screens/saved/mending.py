"""Correcting a player's name, and taking back the files that were set aside."""

from functools import partial

from attrs import asdict, evolve

from dicebox.core.language import LANGUAGES, _, set_language
from dicebox.core.names import clean_name
from dicebox.pages.forms import Form, FormField, question
from dicebox.pages.words import joined
from dicebox.play.session_desk import SessionDesk
from dicebox.profile.settings import SETTINGS
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.ui.dialogs import Confirm
from dicebox_tui.ui.themes import THEMES


def whose_name_form(desk: SessionDesk, kind: str) -> Form:
    def ask(old: str) -> Form:
        name = FormField("name", _("Name"), value=old)
        return Form(title, _("Correct"), [name], lambda given: correct(old, given["name"]))

    def correct(old: str, typed: str) -> Form | None:
        desk.correct_name(kind, old, typed)
        league, name = desk.match(kind).game.league, clean_name(typed)
        if (
            not league
            or name == old
            or all(one.name != old for one in desk.profile.standings(league))
        ):
            return None
        text = _("Do the records and games of “{old}” belong to {name}?", old=old, name=name)
        return question(title, text, _("Take them over"), partial(desk.profile.rename, old, name))

    title, players = _("Correct a name"), desk.match(kind).game.players
    if len(players) == 1:
        return ask(players[0])
    whose = FormField("whose", _("Name"), "one", players[0], choices={p: p for p in players})
    return Form(title, _("Choose"), [whose], lambda given: ask(given["whose"]))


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
    own.base_app.present(own.desk.replace(games))
    own.base_app.notice(_("The files are back."))


def _apply_settings(own: OwnGames) -> None:
    app = own.base_app
    settings = own.profile.folder.get(SETTINGS, app.settings)
    app.change(**asdict(evolve(settings, name=settings.name or app.settings.name)))
    if settings.name:
        own.desk.set_player(settings.name)
    if settings.language in LANGUAGES:
        set_language(settings.language)
    if settings.theme in THEMES:
        app.set_theme(settings.theme)
