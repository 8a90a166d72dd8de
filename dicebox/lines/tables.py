"""The line mode on a server: the person's own games, and shared tables."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from attrs import evolve

from dicebox.core.errors import IllegalMove, SaveError
from dicebox.core.language import _
from dicebox.lines import table_news
from dicebox.lines.match import MatchInLines
from dicebox.lines.session import PlainPlay
from dicebox.lines.words import means
from dicebox.pages.forms import Form, FormField, Values
from dicebox.play.outcomes import Action, Outcome
from dicebox.play.race import DailyRace
from dicebox.profile import Profile
from dicebox.profile.settings import Settings
from dicebox.tables import protocol as says
from dicebox.tables.actions import table_actions
from dicebox.tables.client import EVERYONE, TableClient, TableMatch
from dicebox.tables.codes import bare, is_a_persons, pasted_code
from dicebox.tables.devices import device_actions, use_code
from dicebox.tables.forms import join_form, which_game_form
from dicebox.tables.limits import Limits
from dicebox.tables.notes import TABLE_NOTES, TableNotes
from dicebox.tables.views import TableView
from dicebox.tables.wording import chat_line, guest_line, silence
from dicebox.training.daily_game import today


class ServedPlay(PlainPlay):
    """Give `hear` each message of the server, and `obey` no line until it `is_settled`."""

    first_settings = Settings(animation=False, tab="tables")  # as the app over SSH begins

    def __init__(
        self,
        profile: Profile,
        say: Callable[[str], object],
        player: str,
        send: Callable[[says.Request], object],
        limits: Limits,
        guest_code: str = "",
    ) -> None:
        super().__init__(profile, say, player)
        # A line is no key that bounces, so two may come at once.
        self.tables = TableClient(send, self.refuse, evolve(limits, move_gap_ms=0))
        self.tables.go_to, self.tables.ready_made = self._go_to, self.desk.ready_made
        self.tables.known_as = lambda: self.desk.player
        self._remembered = profile.folder.get(TABLE_NOTES).codes
        self._reported: object = None  # the day whose total the server has
        self._guest_code = guest_code
        self._has_arrived = self._is_greeted = self._stepped_aside = self.is_another = False
        self.desk.on_renamed = lambda *names: self.tables.ask(says.Introduce(*names))

    @property
    def is_settled(self) -> bool:
        return self.tables.ready and not self.tables.busy

    @property
    def view(self) -> TableView | None:
        """The table whose game is in front."""
        match = self.front.match
        return match.view if isinstance(match, TableMatch) else None

    def parting(self) -> Iterator[str]:
        if self.is_another:
            return
        for view in self.tables.views.values():
            if view.plays and not view.over:
                yield _("Your seat at table {code} waits for you.", code=view.code)
        yield self._guest_code and guest_line(self._guest_code)

    # The server's messages.

    def hear(self, message: object) -> None:
        view, played = self.view, self.front.match.game.history
        told = [*table_news.news(self.tables, message, view.code if view else None)]
        self.tables.hear(message)
        match message:
            case says.TableUpdate(now) if view and now.code == view.code:
                went_back = len(self.front.match.game.history) < len(played)
                if now.number != view.number:
                    self.front = MatchInLines(self.tables.matches[now.code], self.say)
                    told += [] if now.started else table_news.about(now)
                elif went_back and not now.ruling:
                    told.append(_("Undone."))
                elif now.mine != view.mine:
                    self.front.prompt_again()
            case says.Answered(code, True) if not (view and view.code == code):
                self.say(*told)
                told = []
                self._go_to(code)
            case says.Became():
                self.is_another = True
                self.say(_("The devices are joined, and this connection starts again."))
                return
            case says.TableGone(code) if view and code == view.code:
                self.take(self.desk.match(view.opening.kind))
            case says.Delivered(bests, problems):
                told += [best.in_words() for best in bests]
                for problem in problems:
                    self.desk.report(problem)
            case says.StepAside() if not self._stepped_aside:
                told.append(self._step_aside())
        if self._is_greeted or not isinstance(message, says.TableUpdate | says.LobbyNews):
            self.say(*told)
        self.carry_on()

    def _arrive(self) -> None:
        self._has_arrived = True
        self.tables.ask(says.Introduce(self.desk.player), self._greet)  # who is here comes with it

    def _greet(self, _answer: object) -> None:
        self._is_greeted, tables, views = True, self.tables, self.tables.views
        self._report_daily()
        if views or tables.lobby.listed:
            self.say(*table_news.lobby(tables))
            self.say(
                *(said for view in views.values() for said in table_news.calls(None, view, None))
            )
        else:
            self.say(_("To play with others, type tables."))
        self.say(self._guest_code and guest_line(self._guest_code))
        left = filter(None, map(views.get, self._remembered))
        if codes := [
            view.code for view in left if view.offer or view.opening.league or not view.over
        ]:
            self._go_to(codes[-1])

    def _step_aside(self) -> str:
        self._stepped_aside, autosave = True, self.desk.profile.autosave
        autosave.close()
        autosave.save_apart()
        return _(
            "Your own games carry on in your newer connection. Here, they now save as “{name}”.",
            name=autosave.path.stem,
        )

    def carry_on(self) -> None:
        if self.is_settled and not (self._has_arrived or self._asker):
            self._arrive()
        if not (self.is_settled and self._has_arrived):
            return
        view, match = self.view, self.front.match
        if view is None or view.started:
            super().carry_on()
        if isinstance(match, DailyRace) and match.game.over:
            self._report_daily()
        if (codes := (view.code,) if view else ()) != self._remembered:
            self._remembered = codes
            with suppress(SaveError):  # `tables` lists it all the same
                self.desk.profile.folder.put(TABLE_NOTES, TableNotes(codes=codes))

    def _report_daily(self) -> None:
        day, name = today(), self.desk.player
        if self._reported != day:
            total = self.desk.profile.dailies(name).ranked_total(day)
            if total is not None:
                self._reported = day
                self.tables.ask(says.ReportDaily(day, name, total))

    def _note_name(self, name: str) -> None:
        super()._note_name(name)
        self.tables.ask(says.Introduce(name))

    # Commands.

    def _go_to(self, code: str) -> None:
        if match := self.tables.matches.get(code):
            self.say(*table_news.about(match.view))
            self.take(match)
        else:
            self.tables.ask(says.Follow(code), self._go_to)

    def _command_or_move(self, line: str) -> None:
        """A code leads to its table, even in a scene, where `join` brings in a hero."""
        *before, last = line.split() or [""]
        typed = pasted_code(last) if all(means(word, "join") for word in before) else None
        if typed and is_a_persons(typed) and bare(last).endswith(typed):
            self.take(use_code(self.tables, typed))
        elif typed and (typed == bare(last) or "/t/" in last):
            known = self.tables.views.get(typed)
            name = known.me.name if known and known.me else self.desk.player
            self.take(self.tables.enter(says.Join(typed, name)))
        else:
            super()._command_or_move(line)

    def _play(self, line: str) -> Outcome:
        if self.view and not self.view.started:
            raise IllegalMove("The game begins when every seat is taken.")
        return super()._play(line)

    def offered(self) -> dict[str, Action]:
        found, view = super().offered(), self.view
        found |= {action.id: action for action in self._lobby_actions()} | device_actions(
            self.tables
        )
        if view:
            del found["new"]  # here the creator changes the game
            found |= table_actions(self.tables, view)
            found |= {action.id: action for action in self._listening(view)}
        return found

    def _saying(self, key: str, label: str, lines: Callable[[], Iterator[str]]) -> Action:
        return Action(key, label, "table", lambda: self.say(*lines()))

    def _lobby_actions(self) -> Iterator[Action]:
        tables, join = self.tables, partial(join_form, self.tables, self.desk.player)
        yield self._saying("tables", _("Tables"), partial(table_news.lobby, tables))
        yield self._saying("ranking", _("Daily Decathlon"), partial(table_news.ranking, tables))
        yield Action(
            "create", _("New table"), "table", partial(which_game_form, tables), opens=True
        )
        yield Action("join", _("Join a table"), "table", join, opens=True)
        yield Action("watch", _("Watch a table"), "table", partial(join, watch=True), opens=True)
        hosts = {table.code: table.invited_by for table in tables.lobby.listed if table.invited_by}
        if hosts:
            label = _("Decline an invitation")
            form = partial(_choice, label, hosts, lambda code: tables.later(says.Decline(code)))
            yield Action("decline", label, "table", form, opens=True)

    def _listening(self, view: TableView) -> Iterator[Action]:
        chat = self.tables.chat

        def messages() -> Iterator[str]:
            yield from [*map(chat_line, chat.shown(view.code))] or [silence(chat)]

        def mute() -> Form:
            people = {line.speaker: line.name for line in chat.others(view.code)}
            people[EVERYONE] = _("everyone")
            muted = [speaker for speaker in people if speaker in chat.muted]
            field = FormField("muted", _("Mute"), "some", muted, choices=people)

            def switch(given: Values) -> str:
                chat.muted = chat.muted - {*people} | {*given["muted"]}
                return f"{_('Done')}."

            return Form(_("Mute"), _("Confirm"), [field], switch)

        yield self._saying(
            "table", _("The table's seats and watchers"), partial(table_news.about, view)
        )
        yield self._saying("messages", _("Chat"), messages)
        yield Action("mute", _("Mute"), "table", mute, opens=True)


def _choice(label: str, choices: dict[str, str], work: Callable[[str], Outcome]) -> Form:
    field = FormField("choice", label, "one", next(iter(choices)), choices=choices)
    return Form(label, _("Choose"), [field], lambda given: work(given["choice"]))
