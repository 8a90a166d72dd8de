"""The app as a remote player gets it: with tables, and within the server's limits."""

import asyncio
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.geometry import Size
from textual.message import Message

import dicebox_tui
from dicebox import DiceboxError, Session
from dicebox.language import _
from dicebox_tui.app import DiceboxApp
from dicebox_tui.server import protocol as says
from dicebox_tui.server.environment import client_glyphs
from dicebox_tui.server.limits import TokenBucket
from dicebox_tui.server.player.lobby import Lobby
from dicebox_tui.server.player.table_client import TableClient, TableMatch
from dicebox_tui.server.player.table_tabs import TableTabs
from dicebox_tui.server.processes.priority import BACKGROUND_NICENESS, lower_priority
from dicebox_tui.server.tables.table import reseated
from dicebox_tui.storage.folder import Folder
from dicebox_tui.storage.settings import Settings
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.keys import Command

KEY_BURST = 250  # enough for the longest note, pasted as keys
HUNG_UP = 129
MOVER_FIRST_SECONDS = 0.015  # a table's screens share the processors, and the mover is waiting


class ServerMessage(Message):
    def __init__(self, content: object) -> None:
        super().__init__()
        self.content = content


class ServedApp(DiceboxApp):
    CSS_PATH = str(Path(dicebox_tui.__file__).with_name(DiceboxApp.CSS_PATH))

    def __init__(self, visitor: says.Visitor, folder: Folder, link: says.Link) -> None:
        self._paint_due = False
        super().__init__(
            folder,
            player=visitor.name or None,
            glyphs=client_glyphs(visitor.environment),
            defaults=Settings(animation=False, tab=Lobby.key),
        )
        self.own_games.is_new = False  # a visit in which no own game is played stores none
        self._limits, self._link = visitor.limits, link
        self._keys = TokenBucket(visitor.limits.keys_per_second, KEY_BURST)
        self._flood_warnings = TokenBucket(rate=0.2, burst=1)
        self._warned_of_size = self._stepped_aside = False
        self.tables = TableClient(link, lambda why: self.refuse(DiceboxError(why)))
        self.table_tabs = TableTabs(self, self.tables, visitor)
        self._held: list[object] = []  # heard before the first frame, and left for after it
        self._catch_up()
        if self.table_tabs.left_at_an_ended_table:  # the next code can be typed straight in
            self.change(tab=Lobby.key)

    def _catch_up(self) -> None:
        """Fetch the tables before the first frame, so that no key lands on another game."""
        self._read_until_settled()
        for code in self.table_tabs.remembered:
            self.tables.ask(says.Follow(code))
        self._read_until_settled()

    def _read_until_settled(self) -> None:
        while not self.tables.ready or self.tables.busy:
            message = self._link.receive()
            if message is None:
                raise SystemExit(HUNG_UP)
            self.tables.hear(message)
            if isinstance(message, says.StepAside | says.WindowTooLarge):
                self._held.append(message)

    def make_tabs(self) -> list[Tab]:
        return [*super().make_tabs(), self.table_tabs.lobby]

    def on_mount(self) -> None:
        self.table_tabs.resume()
        for message in self._held:
            self.post_message(ServerMessage(message))
        asyncio.get_running_loop().add_reader(self._link.socket, self._listen)

    def _listen(self) -> None:
        message = self._link.receive()
        if message is None:
            asyncio.get_running_loop().remove_reader(self._link.socket)
        self.post_message(ServerMessage(message))

    def on_server_message(self, heard: ServerMessage) -> None:
        match heard.content:
            case None:
                self.exit(return_code=HUNG_UP)
            case says.StepAside():
                self._step_aside()
            case says.WindowTooLarge():
                self._warn_of_size()
            case says.Reply(refusal=None) as answer if not self.tables.awaits_answer:
                self.tables.hear(answer)  # the update before it has shown everything
            case says.TableUpdate() as update if not (self.tables.move_sent or self._paint_due):
                self._paint_due = True
                asyncio.get_running_loop().call_later(
                    MOVER_FIRST_SECONDS, self.call_next, self._paint
                )
                self.table_tabs.hear(update)
            case message:
                self.table_tabs.hear(message)
                self.redraw()

    def _step_aside(self) -> None:
        if self._stepped_aside:
            return
        self._stepped_aside, autosave = True, self.own_games.autosave
        autosave.close()
        autosave.save_apart()
        text = _(
            "Your own games carry on in your newer connection. Here, they now save as “{name}”.",
            name=autosave.path.stem,
        )
        self.toast(text)

    def redraw(self) -> None:
        """Paint once for each key or message, however often it is asked for."""
        if self.is_running:
            self.own_games.autosave.flush()  # no move is seen before it is on disk
            if not self._paint_due:
                self._paint_due = True
                self.call_next(self._paint)

    def _paint(self) -> None:
        self._paint_due = False
        if not self.tables.move_sent:  # or the referee's reply is about to change it all
            super().redraw()

    def bring_in(self, incoming: Session) -> None:
        def then(kind: str) -> None:
            self.table_tabs.remember()
            self.main.bring_forward(kind)

        self.own_games.bring_in(incoming, then)

    # Limits.

    async def on_event(self, event: events.Event) -> None:
        pressed = isinstance(event, events.Key | events.MouseDown | events.Paste)
        if pressed and not event.is_forwarded and not self._keys.take():
            if self._flood_warnings.take():
                lower_priority(BACKGROUND_NICENESS)
                self.toast(_("Too many keys at once: some were ignored."))
            return
        if isinstance(event, events.Resize):  # a terminal can also give its size among its keys
            size = Size(*self._limits.window(*event.size))
            if size != event.size:
                event = events.Resize(size, size)
                self._warn_of_size()
        if isinstance(event, events.Paste) and self.screen is self.main:
            lobby = self.table_tabs.lobby
            if self.main.front is lobby:
                lobby.join("".join(filter(str.isalnum, event.text[:100])).upper())
                return
        await super().on_event(event)

    def _warn_of_size(self) -> None:
        if not self._warned_of_size:
            self._warned_of_size, limits = True, self._limits
            text = _(
                "This server draws {width}×{height} at most.",
                width=limits.columns,
                height=limits.rows,
            )
            self.toast(text)

    # At a table.

    def badges(self) -> list[Span]:
        front, badges = self.main.front, super().badges()
        match = front.match if isinstance(front, GameTab) else None
        if not isinstance(match, TableMatch):
            due = any(view.my_turn for view in self.tables.views.values())
            nudge = due and front is not self.table_tabs.lobby
            return badges or ([(f" {_('Your turn!')} ", "bold ground on accent")] if nudge else [])
        view = match.view
        if view.my_turn:
            return [(f" {view.code} {_('Your turn!')} ", "bold ground on accent")]
        return [(f" {view.code} ", "bold ground on secondary")]

    def game_commands(self, tab: GameTab[Any]) -> Iterator[Command]:
        if isinstance(tab.match, TableMatch):
            view, lobby = tab.match.view, self.table_tabs.lobby
            waiting = not view.my_turn
            if view.me and tab.game.turn in tab.game.bots:
                hurry = partial(self.tables.ask, says.Hurry(view.code))
                yield Command("f", _("Fast-forward"), hurry)
            yield Command("escape", _("Table"), partial(self._to_lobby, view.code))
            yield from lobby.seat_commands(view) if waiting else ()
            yield Command(
                "x", _("My own game"), partial(self.table_tabs.set_aside, tab), shown=waiting
            )
            yield Command(
                "n ctrl+n", _("New table"), partial(self._rematch, tab.match), shown=view.over
            )
        ended = isinstance(tab.match, TableMatch) and tab.game.over
        yield Command("j", _("Join"), self.table_tabs.lobby.join, shown=ended)
        yield from super().game_commands(tab)

    def _to_lobby(self, code: str) -> None:
        self.table_tabs.lobby.choose(code)
        self.main.bring_forward(Lobby.key)

    def _rematch(self, match: TableMatch) -> None:
        view = match.view
        seats = sorted(view.seats, key=lambda seat: seat is not view.me)
        bots = {seat.name: seat.bot for seat in seats if seat.bot and not seat.owned}
        like = reseated(match.game, [seat.name for seat in seats]).with_bots(bots)
        self.table_tabs.lobby.create(like, view.aids)

    def save_as(self, tab: GameTab[Any]) -> None:
        if isinstance(tab.match, TableMatch) and not tab.game.over:
            self.refuse(_("The server keeps this game. You can save a copy once it is over."))
        else:
            super().save_as(tab)
