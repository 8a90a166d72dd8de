"""The app: its tabs, and the commands that work on all of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from dicebox import SaveError, Session
from dicebox.core.language import LANGUAGES, _, explained, set_language, translated
from dicebox.pages.glyphs import Glyphs
from dicebox.play.outcomes import Outcome
from dicebox.profile import Profile
from dicebox.profile.settings import SETTINGS, Settings
from dicebox.spec.registry import KINDS, title_of
from dicebox_tui.screens.main import MainScreen
from dicebox_tui.screens.preferences import preference_commands
from dicebox_tui.screens.saved.commands import (
    offer_back,
    open_incoming,
    open_pasted,
    personal_places,
    saved_commands,
)
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.tabs.tab import LateTab
from dicebox_tui.ui.actions import KeyPlace, commands_of
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Action, Span
from dicebox_tui.ui.keys import Command, hidden

if TYPE_CHECKING:
    from dicebox import Game
    from dicebox.analysis.bots import Bot
    from dicebox_tui.tabs.game_tab import GameTab
    from dicebox_tui.tabs.rules import RulesTab
    from dicebox_tui.training.tab import TrainingTab

RULES = "rules"


class DiceboxApp(BaseApp):
    TITLE = "dicebox"
    CSS_PATH = "app.tcss"

    def __init__(
        self,
        profile: Profile,
        *,
        incoming: Session | None = None,
        bots: Mapping[str, Bot] | None = None,
        player: str | None = None,
        language: str | None = None,
        glyphs: Glyphs = Glyphs.UNICODE,
        defaults: Settings | None = None,
        tab: str | None = None,
        day: date | None = None,
        welcome: bool = False,
    ) -> None:
        """`incoming` holds games to open, `player` is a new user's name, and `tab` is in front.

        `bots` play the seats that wait for them. The training tab's calendar opens on `day`.
        With `welcome`, someone who has no data is greeted first.
        """
        settings = profile.folder.get(SETTINGS, defaults)
        super().__init__(profile, settings, glyphs)
        if language or settings.language in LANGUAGES:
            set_language(language or settings.language)
        self.own_games = OwnGames(self, player, bots or {})
        self._incoming, self._welcomes, self._day = incoming, welcome, day
        only_game = next(iter(incoming)) if incoming and len(incoming) == 1 else None
        self._first_tab = tab or only_game or settings.tab
        self._saved_settings = settings
        self._before_rules = next(iter(KINDS))

    @cached_property
    def training(self) -> TrainingTab:
        from dicebox_tui.training.tab import TrainingTab

        return TrainingTab(self.own_games, self._day)

    @cached_property
    def rules(self) -> RulesTab:
        from dicebox_tui.tabs.rules import RulesTab

        return RulesTab(self._game_behind)

    def _game_behind(self) -> Game | None:
        """That of the tab from which the rules were last opened."""
        return self.own_games.tab(key).game if (key := self._before_rules) in KINDS else None

    def make_tabs(self) -> list[LateTab]:
        own = self.own_games
        return [
            *(LateTab(k, partial(title_of, k), partial(own.tab, k)) for k in KINDS),
            LateTab("training", lambda: _("Training"), lambda: self.training),
            LateTab(RULES, lambda: _("Rules"), lambda: self.rules),
        ]

    def get_default_screen(self) -> Screen[None]:
        opener = partial(open_pasted, self.own_games)
        self.main = MainScreen(
            self.make_tabs(),
            self._first_tab,
            self.front_commands,
            self.commands,
            self.badges,
            opener,
            covered=self._welcomes and not self.own_games.has_data,
        )
        self.own_games.on_arrival = self.main.bring_forward
        return self.main

    def on_mount(self) -> None:
        self.profile.autosave.on_change = self._saving_changed
        self.own_games.on_set_aside = partial(offer_back, self.own_games)
        self.own_games.report_problems()
        if self._incoming:
            open_incoming(self.own_games, self._incoming)  # now, before any key typed ahead
        if self._welcomes:
            self.welcome()
        self.call_after_refresh(self.own_games.start)

    def welcome(self) -> None:
        """Greet someone who has no data yet. It happens once at most."""
        if not self.own_games.has_data:
            from dicebox_tui.screens.welcome import Welcome

            self.own_games.has_data = True
            self.open(Welcome(self.own_games, self.main.front_key, self.main.bring_forward))

    def on_unmount(self) -> None:
        self.release()

    def release(self) -> None:
        self.background.stop()
        self.profile.autosave.close()

    def _saving_changed(self) -> None:
        if error := self.profile.autosave.error:
            self.toast(_("Not saved: {cause}", cause=explained(error)), "error")
        self.redraw()

    def change(self, **settings: Any) -> None:
        super().change(**settings)
        if self.settings != self._saved_settings:
            with suppress(SaveError):  # the autosave reports a folder that cannot be written
                self.profile.folder.put(SETTINGS, self.settings)
                self._saved_settings = self.settings

    def badges(self) -> list[Span]:
        """What the top bar must not let the player forget."""
        front = self.own_games.tabs.get(self.main.front_key)
        if self.own_games.desk.error:
            return [(f" {_('NOT SAVED')} ", "bold ground on bad")]
        if front is not None and front.match.real_dice:
            return [(f" {_('real dice')} ", "bold good on bar")]
        return []

    # Commands.

    def front_commands(self) -> Sequence[Command]:
        """Those of the tab in front, and of its game as a whole."""
        if self.main.front_key not in KINDS:
            return self.main.front.commands()
        front = self.own_games.tab(self.main.front_key)
        return [*front.commands(), *self.game_commands(front)]

    def commands(self) -> Sequence[Command]:
        """Those that work on every tab."""
        front = self.main.front
        away = front.key == RULES
        label = _("Back to the game") if away else _("Rules")
        return [
            Command("i", label, self._toggle_rules, shown=away, id="rules"),
            *([hidden("escape", self._toggle_rules)] if away else []),
            *saved_commands(self.own_games),
            *self._personal_commands(),
            *preference_commands(self.own_games, front),
            Command("q ctrl+q", _("Quit"), self.leave, shown=False),
        ]

    def _personal_commands(self) -> Iterator[Command]:
        from dicebox.play.personal import personal_actions  # the welcome has no use for them

        own = self.own_games
        places = (
            *personal_places(own),
            KeyPlace("daily", work=self._open_daily),
            KeyPlace("puzzles", work=lambda: self.training.menu.ask_event()),
        )
        return commands_of(self, personal_actions(own.desk, own.note_name), places)

    def game_commands(self, tab: GameTab[Any]) -> Iterator[Command]:
        from dicebox_tui.screens.game_commands import game_commands

        return game_commands(self.own_games, tab)

    def present(self, outcome: Outcome, done: Action = lambda: None) -> None:
        from dicebox_tui.screens.outcomes import present

        present(self.own_games, outcome, done)

    def leave(self) -> None:
        if cause := self.own_games.unsaved():
            from dicebox_tui.ui.dialogs import Confirm

            question = _(
                "The latest moves are not saved: {cause}. Quit anyway?", cause=translated(cause)
            )
            self.open(Confirm(_("Quit"), question, _("Quit"), self.exit))
        else:
            self.exit()

    def _open_daily(self) -> None:
        self.main.bring_forward(self.training.key)
        self.training.menu.open_daily(None)

    def _toggle_rules(self) -> None:
        front = self.main.front
        if front.key == RULES:
            self.main.bring_forward(self._before_rules)
            return
        self._before_rules = front.key
        if topic := front.topic():
            self.rules.open_at(topic)
        self.main.bring_forward(RULES)
