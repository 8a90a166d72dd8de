"""Telling the player what happens at their tables."""

from time import monotonic

from dicebox import IllegalMove
from dicebox.core.language import _
from dicebox.play.outcomes import OVERTAKEN
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.client import TableClient
from dicebox.tables.limits import TokenBucket
from dicebox.tables.views import TableView
from dicebox_tui.app import DiceboxApp
from dicebox_tui.ssh.chat_screen import ChatScreen
from dicebox_tui.ssh.table_commands import LinkScreen
from dicebox_tui.ssh.table_tabs import TableTabs
from dicebox_tui.ui.canvas import Span

LONG_TOAST_SECONDS = 15
CHAT_SECONDS = 6  # for which a chat line outlasts the moves that follow it
REFUSAL_SECONDS = 1  # a refusal that is younger may not have been seen


class Announcer:
    def __init__(self, app: DiceboxApp, tables: TableClient, tabs: TableTabs) -> None:
        self._app, self._tables, self._tabs = app, tables, tabs
        self._chat: tuple[object, float] = None, 0  # the chat line on show, and since when
        self._chat_toasts = TokenBucket(rate=0.2, burst=2)
        self._refused_at = float("-inf")
        self._invitations: set[str] = set()  # those announced

    def greet(self) -> None:
        """Say what waited for the player while they were away."""
        views = self._tables.views.values()
        if waiting := [view for view in views if view.my_turn]:
            self._ring(waiting[0])
        for view in views:
            self._pass_on_calls(None, view)
        self._pass_on_invitations()

    def note_refusal(self) -> None:
        self._refused_at = monotonic()

    def hear(self, message: object) -> None:
        """Take in a message from the referee, and show what it changes."""
        if isinstance(message, says.TableUpdate):
            view = message.view
            before = self._tables.views.get(view.code)
            if before and before.version != view.version and self._tabs.in_front(view.code):
                self._clear_message()
            if not view.started or (before and before.opening.kind != view.opening.kind):
                self._tabs.clear_away(view.code)
            self._tables.hear(message)
            self._announce(before, view)
            return
        if isinstance(message, says.TableGone):
            self._tabs.clear_away(message.code)
            if message.removed:
                self._tell_at_length(_("You were removed from table {code}.", code=message.code))
        self._tables.hear(message)
        if isinstance(message, says.HostSays):
            self._app.bell()
            self._tell_at_length(_("The host says: “{text}”", text=message.text))
        if isinstance(message, says.Answered):
            self._app.bell()
            self._tell_at_length(wording.answered_line(message.code, message.granted))
            if message.granted and self._app.screen is self._app.main:
                self._tabs.go_to(message.code)
        if isinstance(message, says.Linked):
            if isinstance(self._app.screen, LinkScreen):
                self._app.screen.close()
            self._app.toast(_("The other device is now you."))
        if isinstance(message, says.Delivered):
            self._app.profile.folder.problems += message.problems
            self._app.own_games.announce(message.bests)
        if isinstance(message, says.LobbyNews):
            self._pass_on_invitations()
        if isinstance(message, says.ChatLines) and message.fresh:
            self._pass_on(message)

    def _tell_at_length(self, text: str) -> None:
        self._app.notify(text, timeout=LONG_TOAST_SECONDS, markup=False)

    def _pass_on_invitations(self) -> None:
        hosts = {t.code: t.invited_by for t in self._tables.lobby.listed if t.invited_by}
        for code in hosts.keys() - self._invitations:
            if self._chat_toasts.take():
                self._app.bell()
                self._app.toast(
                    _(
                        "{name} invites you to table {code}: see the Tables tab.",
                        name=hosts[code],
                        code=code,
                    )
                )
        self._invitations = set(hosts)

    def _clear_message(self) -> None:
        """It spoke of the position before. But a key that made no move must be seen not to."""
        app, (chat, since) = self._app, self._chat
        if app.message and monotonic() - self._refused_at < REFUSAL_SECONDS:
            app.refuse(IllegalMove(OVERTAKEN))
            self._refused_at = float("-inf")
        elif app.message != chat or monotonic() - since > CHAT_SECONDS:
            app.message = None

    def _pass_on(self, heard: says.ChatLines) -> None:
        app, [line] = self._app, heard.lines
        reading = isinstance(app.screen, ChatScreen) and app.screen.code == heard.code
        if reading or not self._tables.chat.is_news(line):
            return
        text = wording.chat_line(line)
        if self._tabs.in_front(heard.code) and self._tabs.common.chat_pane():
            return
        if self._tabs.in_front(heard.code):
            app.notice(text, "primary")
            self._chat = app.message, monotonic()
        elif self._chat_toasts.take():
            app.toast(f"{heard.code} · {text}")

    def _announce(self, before: TableView | None, view: TableView) -> None:
        app, in_front = self._app, self._tabs.in_front(view.code)
        news = wording.news(before, view) if before and in_front else ()
        if told := " ".join(said for said in news if said != wording.offer_line(view)):  # on show
            app.notice(told, "primary")
        if before and app.screen is not app.main and wording.is_another_offer(before, view):
            app.toast(_("The offer has changed."))  # the old one's terms may be on show
        if view.stalled and not (before and before.stalled):
            app.toast(wording.stalled_line(view), "error")
        begins = (
            before is not None
            and view.started
            and (not before.started or view.number != before.number)
        )
        if begins and in_front:
            self._tabs.go_to(view.code)
        elif begins:
            app.toast(_("The game at table {code} has begun.", code=view.code))
        if view.my_turn and not (before and before.my_turn):
            self._ring(view, quietly=begins or before is None)
        self._pass_on_calls(before, view)

    def _ring(self, view: TableView, *, quietly: bool = False) -> None:
        self._app.bell()
        if not (quietly or self._tabs.in_front(view.code)):
            self._app.toast(_("It is your turn at table {code}.", code=view.code))

    def _pass_on_calls(self, before: TableView | None, view: TableView) -> None:
        """What has begun to wait for this person's word."""
        calls = [wording.ask_line(view, ask) for ask in wording.new_asks(before, view)]
        calls += [wording.offer_line(view)] * (
            view.is_invited and not (before and before.is_invited)
        )
        calls += [wording.lent_line()] * (view.lent and not (before and before.lent))
        app = self._app
        for call in calls[:1]:
            app.bell()
            if app.screen is app.main and self._tabs.in_front(view.code):
                is_on_show = call == wording.offer_line(view) and not app.main.cramped
                app.notice(f"{call} " * (not is_on_show) + _("Press a."), "bold accent")
            else:
                self._tell_at_length(f"{view.code} · {call} {_('See the Tables tab.')}")

    def badge(self) -> Span | None:
        """The table in front, or else whatever waits at another."""
        shown = self._tabs.shown()
        views = self._tables.views.values()
        code = f" {shown.code}" if shown else ""
        if shown and shown.stalled:
            return f"{code} {_('NOT SAVED')} ", "bold ground on bad"
        if shown and shown.calls_me:
            call = (
                _("Your turn!")
                if shown.my_turn
                else _("Someone asks")
                if shown.asks
                else _("Another game?")
            )
            return f"{code} {call} ", "bold ground on accent"
        if shown:
            return f"{code} ", "bold ground on secondary"
        waiting = [view.code for view in views if view.calls_me]
        waiting += [table.code for table in self._tables.lobby.listed if table.invited_by]
        if waiting:
            return f" {_('Table {code} waits', code=waiting[0])} ", "bold ground on accent"
        return None
