"""The tables as one connection knows them, kept in step with the referee."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from attrs import evolve

from dicebox.core.errors import IllegalMove, Message
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.move import Move
from dicebox.play.match import THROWN, Match, sequel_of
from dicebox.play.outcomes import Later, Outcome
from dicebox.play.typed import Replayed, mended
from dicebox.profile.standings import Standings
from dicebox.tables import protocol as says
from dicebox.tables.limits import Limits
from dicebox.tables.protocol import ChatLines
from dicebox.tables.views import KEPT_CHAT_LINES, MASTER, ChatLine, TableView
from dicebox.training.daily_game import today

EVERYONE = "*"


class ChatLog:
    def __init__(self) -> None:
        self._lines: defaultdict[str, deque[ChatLine]] = defaultdict(
            lambda: deque(maxlen=KEPT_CHAT_LINES)
        )
        self._me = ""
        self.muted: set[str] = set()  # speakers, or `EVERYONE`
        self.unread: Counter[str] = Counter()
        self.drafts: dict[str, str] = {}

    def hear(self, heard: ChatLines) -> None:
        self._me = heard.me
        if not heard.fresh:
            self.forget(heard.code)
        self._lines[heard.code].extend(heard.lines)
        self.unread[heard.code] += sum(map(self.is_news, heard.lines))

    def forget(self, code: str) -> None:
        self._lines.pop(code, None)
        del self.unread[code]

    def is_news(self, line: ChatLine) -> bool:
        return line.speaker != self._me and self.muted.isdisjoint((EVERYONE, line.speaker))

    def shown(self, code: str) -> list[ChatLine]:
        return [
            line for line in self._lines[code] if line.speaker == self._me or self.is_news(line)
        ]

    def others(self, code: str) -> list[ChatLine]:
        """The latest line of each other person who has spoken."""
        latest = {line.speaker: line for line in self._lines[code] if line.speaker != self._me}
        return list(latest.values())


Done = Callable[[Any], object]  # gets the referee's answer, such as a table's code


class TableClient:
    def __init__(
        self,
        send: Callable[[says.Request], object],
        refuse: Callable[[Message], object],
        limits: Limits,
    ) -> None:
        self._send, self._refuse, self.limits = send, refuse, limits
        # The face sets these four.
        self.go_to: Done = lambda code: None  # it has been let in at that table
        self.ready_made: Callable[[str], Mapping[str, Mapping[Any, str]]] = lambda kind: {}
        self.known_as: Callable[[], str] = lambda: _("Guest")
        self.may_create = True
        self._waiting: deque[Done | None] = deque()
        self._ranking = says.DailyRanking(date.min, ())
        self._last_move = float("-inf")
        self.views: dict[str, TableView] = {}
        self.matches: dict[str, TableMatch] = {}  # of the tables followed
        self.chat, self.lobby = ChatLog(), says.LobbyNews()
        self.ready = False
        self.move_sent = False  # and nothing heard since
        self.pressed = 0.0  # when the key in hand was read, in seconds

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    @property
    def awaits_reply(self) -> bool:
        """Whether anything is to be done when the next reply comes."""
        return self._waiting[0] is not None

    def ranking(self) -> Sequence[tuple[int, str, int, bool]]:
        return self._ranking.lines if self._ranking.day == today() else ()

    def ask(self, request: says.Request, done: Done | None = None) -> None:
        self._waiting.append(done)
        self.move_sent = isinstance(request, says.PlayMove)
        with suppress(OSError):  # the server has gone, and the app is about to hear it
            self._send(request)

    def later(self, request: says.Request, then: Done = lambda code: None) -> Later:
        def send(done: Callable[[Outcome], object]) -> None:
            self.ask(request, lambda code: (done(None), then(code)))

        return Later(send)

    def asking(self, request: says.Request, then: Callable[[Any], Outcome]) -> Later:
        """`then` makes an outcome of the answer."""
        return Later(lambda done: self.ask(request, lambda answer: done(then(answer))))

    def enter(self, request: says.Create | says.Join | says.NextGame) -> Later:
        def arrive(done: Callable[[Outcome], object], code: str) -> None:
            done(self.welcome(request, code))
            if code in self.views:
                self.go_to(code)

        return Later(lambda done: self.ask(request, partial(arrive, done)))

    def welcome(self, request: says.Request, code: str) -> str | None:
        """What to say to one who has not got all that they came for."""
        view = self.views.get(code)
        if view is None or view.asked:
            return _("You have asked at table {code}, and wait for an answer.", code=code)
        if isinstance(request, says.Join) and not (request.watch or view.me):
            return _("Every seat is taken, so you are watching.")
        return None

    def move(self, request: says.PlayMove) -> None:
        """Keys are timed as they come: a busy machine handles two close together that were not."""
        if self.pressed - self._last_move < self.limits.move_gap_ms / 1000:
            raise IllegalMove("that key came twice, and counted once")
        self._last_move = self.pressed
        self.ask(request)

    def hear(self, message: object) -> None:
        if isinstance(message, says.TableUpdate | says.Reply):
            self.move_sent = False
        match message:
            case says.TableUpdate(view, kept):
                self.views[view.code] = view
                if kept is not None:
                    match = self.matches.get(view.code)
                    if match is None or match.game.kind != view.opening.kind:
                        self.matches[view.code] = TableMatch(view, self)
                    self.matches[view.code].update(message)
            case says.TableGone(code):
                del self.views[code]
                self.matches.pop(code, None)
                self.chat.forget(code)
            case says.Reply(answer, refusal):
                done = self._waiting.popleft()
                if refusal:
                    self._refuse(refusal)
                elif done:
                    done(answer)
            case says.ChatLines():
                self.chat.hear(message)
            case says.LobbyNews():
                self.lobby = message
            case says.DailyRanking():
                self._ranking = message
            case says.Ready():
                self.ready = True


def same_terms(view: TableView, like: Game) -> says.Create:
    master = view.me.name if view.me and view.i_direct else ""
    return says.Create(like, view.aids, view.listed, view.turn_limit, master, view.fixed_pools)


class TableMatch(Match):
    """A game that only the referee changes. Until it ends, its seed here is a dummy."""

    runs_bots = is_on_a_desk = False
    hides_its_seed = True

    def __init__(self, view: TableView, tables: TableClient) -> None:
        super().__init__(view.opening)
        self.view, self._tables = view, tables
        self._way = THROWN

    def update(self, update: says.TableUpdate) -> None:
        view = self.view = update.view
        self.allows_undo = view.i_direct or (view.aids.undo and view.me is not None)
        self.allows_typed_dice = view.aids.typed_dice and self.reader is not None
        self.allows_hints = view.aids.hints
        self.directs, self.earlier = view.i_created, view.earlier
        self.fixed_pools, self.bot_thinks = view.fixed_pools, view.thinking
        game = opening = view.opening
        if update.history is not None:
            game = evolve(opening, history=update.history)
        elif update.kept:
            game = evolve(opening, history=self.game.history.first(update.kept))
        elif not self.game.history and (self.game.players, self.game.options) == (
            opening.players,
            opening.options,
        ):
            game = evolve(opening, history=self.game.history)  # so the tab keeps its hint
        for record in update.records:
            game = game.play(record.move, record.dice)
        self.publish(game)

    @property
    def standings(self) -> Standings | None:
        return self.view.standings

    def controls(self, name: str) -> bool:
        me, playing = self.view.me, self.view.plays and self.view.started and not self.view.overdue
        return playing and me is not None and me.name == name and not me.bot

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        faces = None if dice is None else tuple(dice)
        self._tables.move(says.PlayMove(self.view.code, self.view.version, str(move), faces))

    def play_forced(self) -> None:
        if (move := self.forced_move) and not self._tables.move_sent:  # no key, so no timing
            self._tables.ask(says.PlayMove(self.view.code, self.view.version, str(move), None))

    @property
    def reader(self) -> str | None:
        me = self.view.me
        return me.name if me and self.view.mine != MASTER else None

    @property
    def why_no_undo(self) -> Message | None:
        own = None if self.view.can_undo else Message("you can only take back a move of your own")
        return super().why_no_undo or own

    def undo(self) -> None:
        self._tables.ask(says.Undo(self.view.code, self.view.version))

    @property
    def may_have_bots(self) -> bool:
        return self.view.me is not None and bool(self.game.bots or self.view.turn_limit)

    @property
    def why_no_hurry(self) -> Message | None:
        is_due = self.view.overdue or self.game.turn in self.game.bots
        return None if is_due else Message("no bot is to move")

    def hurry(self) -> Outcome:
        return self._tables.later(says.Hurry(self.view.code))

    @property
    def is_against_bots(self) -> bool:
        return bool(self.game.bots) and sum(seat.owned for seat in self.view.people) == 1

    def finish(self) -> Outcome:
        hand_over = says.HandOver(self.view.code, self.view.mine or 0, "expert")
        return self._tables.later(hand_over, lambda code: self._tables.ask(says.Hurry(code)))

    @property
    def allows_corrections(self) -> bool:
        return self.view.i_direct or (self.allows_typed_dice and not self.game.anytime_verbs)

    def may_correct(self, name: str) -> bool:
        return self.allows_corrections and (self.view.i_created or name == self.reader)

    def may_replay(self, name: str) -> bool:
        """In a scene, the heroes themselves play again what is lost."""
        return self.may_correct(name) and not self.game.anytime_verbs

    def correct_throw(self, index: int, typed: str, replayed: Replayed = ()) -> Outcome:
        view, lost = self.view, mended(self.game, index, typed, replayed).lost
        return self._tables.later(
            says.Correct(view.code, view.version, index, typed, len(lost), replayed)
        )

    def next_scene(self, scene: Game | None = None) -> Outcome:
        like = scene or sequel_of(self.game)
        return self._tables.enter(
            says.NextGame(self.view.code, self.view.number, same_terms(self.view, like))
        )

    def note_aid(self, aid: str) -> None:
        self._tables.ask(says.NoteAid(self.view.code, aid))

    @property
    def way(self) -> str:
        return self._way

    def set_way(self, way: str) -> None:
        """Each player chooses for themselves."""
        self._way = way
