"""The app: its tabs, and the commands that work on all of them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from textual.message import Message
from textual.screen import Screen

from dicebox import Game, SaveError, Session
from dicebox.language import LANGUAGES, _, current_language, say, sentence, set_language
from dicebox.records import record_categories
from dicebox_tui.glyphs import Glyphs
from dicebox_tui.screens.main import MainScreen
from dicebox_tui.screens.saved.files import ask_to_open, ask_to_save
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.screens.saved.records import records_dialog
from dicebox_tui.storage.folder import Folder
from dicebox_tui.storage.records import read_records
from dicebox_tui.storage.settings import SETTINGS_FILE, Settings
from dicebox_tui.tabs.game_commands import game_commands
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.rules import RulesTab
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.dialogs import Confirm
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.themes import THEMES


class SavingChanged(Message):
    """The autosave has begun to fail, or works again."""


class DiceboxApp(BaseApp):
    TITLE = "dicebox"
    CSS_PATH = "app.tcss"

    def __init__(
        self,
        folder: Folder,
        *,
        incoming: Session | None = None,
        player: str | None = None,
        language: str | None = None,
        glyphs: Glyphs = Glyphs.UNICODE,
        defaults: Settings | None = None,
        tab: str | None = None,
    ) -> None:
        """`incoming` holds games to open, `player` is a new user's name, and `tab` is in front."""
        settings = folder.read_value(SETTINGS_FILE, Settings) or defaults or Settings()
        super().__init__(settings, glyphs)
        if language or settings.language in LANGUAGES:
            set_language(language or settings.language)
        self.own_games = OwnGames(self, folder, player)
        self._incoming, self._first_tab = incoming, tab
        self._saved_settings = settings
        self._before_rules = next(iter(self.own_games.matches))

    def make_tabs(self) -> list[Tab]:
        self.rules = RulesTab()
        return [*self.own_games.make_tabs().values(), self.rules]

    def get_default_screen(self) -> Screen[None]:
        first = self._first_tab or self.settings.tab
        self.main = MainScreen(self.make_tabs(), first, self.commands, self.badges, lambda _: False)
        return self.main

    def on_mount(self) -> None:
        self.own_games.autosave.on_change = lambda: self.post_message(SavingChanged())
        self.own_games.report_problems()
        if self._incoming:
            self.call_later(self.bring_in, self._incoming)
        elif self.own_games.is_new:
            self.call_after_refresh(self.own_games.save)

    def on_unmount(self) -> None:
        self.release()

    def release(self) -> None:
        self.background.stop()
        self.own_games.autosave.close()

    def on_saving_changed(self) -> None:
        if error := self.own_games.autosave.error:
            self.toast(_("Not saved: {cause}", cause=sentence(say(error))), "error")
        self.redraw()

    def change(self, **settings: Any) -> None:
        super().change(**settings)
        if self.settings != self._saved_settings:
            with suppress(SaveError):  # the autosave reports a folder that cannot be written
                self.own_games.folder.write_value(SETTINGS_FILE, self.settings)
                self._saved_settings = self.settings

    def bring_in(self, incoming: Session) -> None:
        self.own_games.bring_in(incoming, self.main.bring_forward)

    def badges(self) -> list[Span]:
        """What the top bar must not let the player forget."""
        front = self.main.front
        if self.own_games.autosave.error:
            return [(f" {_('NOT SAVED')} ", "bold ground on bad")]
        if isinstance(front, GameTab) and front.match.real_dice:
            return [(f" {_('real dice')} ", "bold good on bar")]
        return []

    # Commands.

    def commands(self) -> Sequence[Command]:
        front = self.main.front
        away = front is self.rules
        return [
            *(self.game_commands(front) if isinstance(front, GameTab) else ()),
            Command("i", _("Back to the game") if away else _("Rules"), self._toggle_rules),
            *([hidden("escape", self._toggle_rules)] if away else []),
            Command(
                "o ctrl+o",
                _("Open"),
                partial(ask_to_open, self, self.own_games.saves, self.bring_in),
                shown=False,
            ),
            Command("e", _("Personal records"), self._show_records, shown=False),
            Command("g", _("Français / English"), self._next_language, shown=False),
            Command("t", _("Next theme"), self._next_theme, shown=False),
            Command("m", _("Tumbling dice on or off"), self._toggle_animation, shown=False),
            Command("b", _("Chance-to-win bar on or off"), self._toggle_win_bar, shown=False),
            Command("q ctrl+q", _("Quit"), self.leave, shown=False),
        ]

    def game_commands(self, tab: GameTab[Any]) -> Iterator[Command]:
        yield from game_commands(tab, self.bring_in, self._review)
        yield Command("w ctrl+s", _("Save as"), partial(self.save_as, tab), shown=False)

    def save_as(self, tab: GameTab[Any]) -> None:
        ask_to_save(self, self.own_games.saves, tab.game)

    def leave(self) -> None:
        autosave = self.own_games.autosave
        if autosave.error:
            self.own_games.save()
        autosave.flush()
        if autosave.error is None:
            self.exit()
            return
        question = _(
            "The latest moves are not saved: {cause}. Quit anyway?", cause=say(autosave.error)
        )
        self.open(Confirm(_("Quit"), question, _("Quit"), self.exit))

    def _review(self, game: Game) -> None:
        from dicebox_tui.screens.reviewing.review import open_review

        open_review(self, game)

    def _show_records(self) -> None:
        names = {
            (kind, category): name
            for kind in self.own_games.tabs
            for category, name in record_categories(kind).items()
        }
        self.open(records_dialog(read_records(self.own_games.folder), names))
        self.own_games.report_problems()

    def _toggle_rules(self) -> None:
        front = self.main.front
        if front is self.rules:
            self.main.bring_forward(self._before_rules)
            return
        self._before_rules = front.key
        if topic := front.topic():
            self.rules.open_at(topic)
        self.main.bring_forward(self.rules.key)

    def _next_language(self) -> None:
        language = LANGUAGES[(LANGUAGES.index(current_language()) + 1) % len(LANGUAGES)]
        set_language(language)
        self.change(language=language)
        for tab in self.own_games.tabs.values():
            tab.coaching.hint = None  # its sentence is in the other language
        self.main.front.wake()

    def _next_theme(self) -> None:
        theme = THEMES[(THEMES.index(self.theme) + 1) % len(THEMES)]
        self.set_theme(theme)
        self.change(theme=theme)
        self.say(_("Theme: {name}", name=theme))

    def _toggle_animation(self) -> None:
        self.change(animation=not self.settings.animation)
        self.say(_("The dice tumble.") if self.settings.animation else _("The dice land at once."))

    def _toggle_win_bar(self) -> None:
        self.change(win_bar=not self.settings.win_bar)
        self.main.front.wake()
