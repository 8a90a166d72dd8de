"""The commands that change a person's settings."""

from collections.abc import Iterator
from functools import partial

from dicebox.core.language import LANGUAGES, _, current_language, set_language
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.themes import THEMES


def preference_commands(own: OwnGames, front: Tab) -> Iterator[Command]:
    app = own.base_app
    yield Command("g", _("Français / English"), partial(_next_language, own, front), shown=False)
    yield Command("t", _("Next theme"), partial(_next_theme, app), shown=False)
    yield Command("m", _("Tumbling dice on or off"), partial(_toggle_animation, app), shown=False)
    yield Command("b", _("Chance-to-win bar on or off"), partial(_toggle_bar, front), shown=False)


def _next_language(own: OwnGames, front: Tab) -> None:
    language = LANGUAGES[(LANGUAGES.index(current_language()) + 1) % len(LANGUAGES)]
    set_language(language)
    own.base_app.change(language=language)
    for tab in own.tabs.values():
        tab.match.hint = None  # its sentence is in the other language
    front.wake()


def _next_theme(app: BaseApp) -> None:
    theme = THEMES[(THEMES.index(app.theme) + 1) % len(THEMES)]
    app.set_theme(theme)
    app.change(theme=theme)
    app.notice(_("Theme: {name}", name=theme))


def _toggle_animation(app: BaseApp) -> None:
    app.change(animation=not app.settings.animation)
    app.notice(_("The dice tumble.") if app.settings.animation else _("The dice land at once."))


def _toggle_bar(front: Tab) -> None:
    front.base_app.change(win_bar=not front.base_app.settings.win_bar)
    front.wake()
