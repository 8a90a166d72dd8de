"""The app as a remote player gets it: with tables, and within the server's limits."""

import asyncio
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from textual import events
from textual.geometry import Size
from textual.screen import Screen

import dicebox_tui
from dicebox import DiceboxError
from dicebox.core.language import _
from dicebox.profile import Profile
from dicebox.profile.settings import Settings
from dicebox.server.processes.jobs import Visitor
from dicebox.server.processes.link import Link
from dicebox.server.processes.priority import BACKGROUND_NICENESS, lower_priority
from dicebox.server.ssh.environment import client_glyphs
from dicebox.spec.registry import KINDS
from dicebox.tables import protocol as says
from dicebox.tables.client import TableClient, TableMatch
from dicebox.tables.devices import device_actions
from dicebox.tables.limits import TokenBucket
from dicebox_tui.app import DiceboxApp
from dicebox_tui.ssh.announcer import Announcer
from dicebox_tui.ssh.chat_screen import ChatScreen
from dicebox_tui.ssh.company import Company
from dicebox_tui.ssh.inbox import Inbox
from dicebox_tui.ssh.lobby import Lobby
from dicebox_tui.ssh.table_tabs import TableTabs
from dicebox_tui.ssh.turn_taking import TurnTakingWork
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.tab import LateTab
from dicebox_tui.ui.actions import KeyPlace, commands_of
from dicebox_tui.ui.background import Stopped
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.keys import Command

KEY_BURST = 250  # enough for the longest note, pasted as keys
HUNG_UP = 129
MOVER_FIRST_SECONDS = 0.015  # a table's screens share the processors, and the mover is waiting


def _invitations(lobby: says.LobbyNews) -> list[str]:
    return [table.code for table in lobby.listed if table.invited_by]


class ServedApp(DiceboxApp):
    CSS_PATH = str(Path(dicebox_tui.__file__).with_name(DiceboxApp.CSS_PATH))

    def __init__(self, visitor: Visitor, profile: Profile, link: Link) -> None:
        self._paint_due = False
        self._company: Company | None = None
        super().__init__(
            profile,
            player=visitor.name or None,
            glyphs=client_glyphs(visitor.environment),
            defaults=Settings(animation=False, tab=Lobby.key),
        )
        self.own_games.desk.is_new = False  # a visit that plays no own game stores none
        self.background = TurnTakingWork(self, visitor.data.turns)
        self._limits, self._inbox = visitor.limits, Inbox(link)
        self._keys = TokenBucket(visitor.limits.keys_per_second, KEY_BURST)
        self._flood_warnings = TokenBucket(rate=0.2, burst=1)
        self._warned_of_size = self._stepped_aside = self.is_another = False
        self.tables = TableClient(
            link.send, lambda why: self.refuse(DiceboxError(why)), visitor.limits
        )
        self.table_tabs = TableTabs(self, self.tables, visitor, self._play_alone)
        self._announcer = Announcer(self, self.tables, self.table_tabs)
        self.own_games.desk.on_renamed = lambda *names: self.tables.ask(says.Introduce(*names))
        self._catch_up(link)
        if self.table_tabs.left_at_an_ended_table:  # the next code can be typed straight in
            self._first_tab = Lobby.key

    def _catch_up(self, link: Link) -> None:
        """Fetch the tables before the first frame, so that no key lands on another game."""
        self._read_until_settled(link)
        for code in self.table_tabs.remembered:
            self.tables.ask(says.Follow(code))
        self.tables.ask(says.Introduce(self.tables.known_as()))
        self._read_until_settled(link)

    def _read_until_settled(self, link: Link) -> None:
        while not self.tables.ready or self.tables.busy:
            message = link.receive()
            if message is None:
                raise SystemExit(HUNG_UP)
            self.tables.hear(message)
            if isinstance(message, says.StepAside | says.WindowTooLarge | says.Became):
                self._inbox.waiting.append(message)  # for after the first frame

    def make_tabs(self) -> list[LateTab]:
        tabs = super().make_tabs()
        self.training.on_daily = lambda *result: self.tables.ask(says.ReportDaily(*result))
        self.training.ranking = self.tables.ranking
        self.training.allows_guests = False  # another name would be a second try
        lobby = self.table_tabs.lobby
        return [*tabs, LateTab(lobby.key, lobby.title, lambda: lobby)]

    def get_default_screen(self) -> Screen[None]:
        screen = super().get_default_screen()
        self.own_games.on_arrival = self._show_own_game
        return screen

    def on_mount(self) -> None:
        tabs = self.table_tabs
        self._company = company = Company(self.main, self.tables.chat, tabs.shown, tabs.common.chat)
        tabs.common.chat_pane = company.pane
        tabs.resume()
        self.call_after_refresh(self.redraw)  # the company waits for the screen's own widgets
        self._announcer.greet()
        self._inbox.listen(lambda: self.call_later(self._read_inbox))
        self.call_later(self._read_inbox)

    def _show_own_game(self, kind: str) -> None:
        self.table_tabs.remember()
        self.main.bring_forward(kind)

    def _play_alone(self) -> None:
        self.main.bring_forward(next(iter(KINDS)))
        self.welcome()

    def change(self, **settings: Any) -> None:
        super().change(**settings)
        if name := settings.get("name"):
            self.tables.ask(says.Introduce(name))

    # The server's messages.

    def _read_inbox(self) -> None:
        while self._inbox.waiting:
            self._hear(self._inbox.waiting.popleft())

    def _hear(self, message: object) -> None:
        match message:
            case None:
                self.exit(return_code=HUNG_UP)
            case says.Became():
                self.is_another = True
                self.exit()
            case says.StepAside():
                self._step_aside()
            case says.WindowTooLarge():
                self._warn_of_size()
            case says.Reply(refusal=None) if not self.tables.awaits_reply:
                if self.tables.move_sent:
                    self.redraw()
                self.tables.hear(message)  # the update before it has shown everything
            case says.LobbyNews() if _invitations(message) != _invitations(self.tables.lobby):
                self._announcer.hear(message)
                self.redraw()
            case says.LobbyNews() | says.DailyRanking() if isinstance(self.main.front, GameTab):
                self.tables.hear(message)  # nothing on show has changed
            case says.TableUpdate() if not (self.tables.move_sent or self._paint_due):
                self._paint_due = True
                loop = asyncio.get_running_loop()
                loop.call_later(MOVER_FIRST_SECONDS, self.call_next, self._paint)
                self._announcer.hear(message)
            case _:
                self._announcer.hear(message)
                self.redraw()

    def _step_aside(self) -> None:
        if self._stepped_aside:
            return
        self._stepped_aside, autosave = True, self.profile.autosave
        autosave.close()
        autosave.save_apart()
        text = _(
            "Your own games carry on in your newer connection. Here, they now save as “{name}”.",
            name=autosave.path.stem,
        )
        self.toast(text)

    # The screen.

    def redraw(self) -> None:
        """Paint once for each key or message, however often it is asked for."""
        if self.is_running and not self._paint_due:
            self._paint_due = True
            self.call_next(self._paint)

    def _paint(self) -> None:
        self._paint_due = False
        if not self.tables.move_sent:  # or the referee's reply is about to change it all
            if self.screen_stack and self._company:
                self._company.arrange()
            if self.screen_stack and self.main.front is self.table_tabs.lobby:
                self.table_tabs.lobby.update_list()
            if self.screen_stack and isinstance(self.screen, ChatScreen):
                self.main.redraw()  # the game goes on behind the talk
            super().redraw()

    def refuse(self, why: str | DiceboxError | Stopped) -> None:
        super().refuse(why)
        self._announcer.note_refusal()

    def badges(self) -> list[Span]:
        own, badge = super().badges(), self._announcer.badge()
        return [badge] if badge and (self.table_tabs.shown() or not own) else own

    def commands(self) -> Sequence[Command]:
        link = KeyPlace("link", work=self.table_tabs.common.link_device)
        return [*super().commands(), *commands_of(self, device_actions(self.tables), [link])]

    def game_commands(self, tab: GameTab[Any]) -> Iterator[Command]:
        if isinstance(tab.match, TableMatch):
            yield from self.table_tabs.commands(tab, tab.match.view)
        join = self.table_tabs.common.ask_to_join
        yield Command("j", _("Join"), join, shown=False, about=_("Join a table"))
        yield from super().game_commands(tab)

    # Keys, and their limits.

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown | events.Paste) and (
            not event.is_forwarded
        ):
            if not self._keys.take(event.time):
                self._warn_of_flood()
                return
            # A key typed ahead is for the position that the key before it leads to.
            while self.tables.busy and self.return_code is None:
                self._hear(await self._inbox.next())
            self.tables.pressed = event.time
        if isinstance(event, events.Resize):  # a terminal can also give its size among its keys
            size = Size(*self._limits.window(*event.size))
            if size != event.size:
                event = events.Resize(size, size)
                self._warn_of_size()
        await super().on_event(event)
        if isinstance(event, events.Resize):
            self.call_after_refresh(self.redraw)  # the chat's pane may come or go

    def _warn_of_flood(self) -> None:
        if self._flood_warnings.take():
            self.toast(_("Too many keys at once: some were ignored."))
            # Not at once, or on a busy server the warning would never be painted.
            asyncio.get_running_loop().call_later(1, lower_priority, BACKGROUND_NICENESS)

    def _warn_of_size(self) -> None:
        if not self._warned_of_size:
            self._warned_of_size, limits = True, self._limits
            text = _(
                "This server draws {width}×{height} at most.",
                width=limits.columns,
                height=limits.rows,
            )
            self.toast(text)
