"""The tables as one connection knows them, kept in step with the referee."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from attrs import evolve

from dicebox import Move
from dicebox.core.errors import Message
from dicebox_tui.server import protocol as says
from dicebox_tui.server.views import TableView
from dicebox_tui.tabs.match import Match

Done = Callable[[str], object]  # gets the table's code


class TableClient:
    def __init__(self, link: says.Link, refuse: Callable[[Message], object]) -> None:
        self._link, self._refuse = link, refuse
        self._waiting: deque[Done | None] = deque()
        self.views: dict[str, TableView] = {}
        self.matches: dict[str, TableMatch] = {}  # of the tables followed
        self.ready = False
        self.move_sent = False  # and nothing heard since

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    @property
    def awaits_answer(self) -> bool:
        """Whether anything is to be done when the next answer comes."""
        return self._waiting[0] is not None

    def ask(self, request: says.Request, done: Done | None = None) -> None:
        self._waiting.append(done)
        self.move_sent = isinstance(request, says.PlayMove)
        with suppress(OSError):  # the server has gone, and the app is about to hear it
            self._link.send(request)

    def hear(self, message: object) -> None:
        self.move_sent = False
        match message:
            case says.TableUpdate(view, kept, _):
                self.views[view.code] = view
                if kept is not None:
                    if view.code not in self.matches:
                        self.matches[view.code] = TableMatch(view, self)
                    self.matches[view.code].update(message)
            case says.TableGone(code):
                del self.views[code]
                self.matches.pop(code, None)
            case says.Reply(code, refusal):
                done = self._waiting.popleft()
                if refusal:
                    self._refuse(refusal)
                elif done:
                    done(code)
            case says.Ready():
                self.ready = True


class TableMatch(Match):
    """A game that only the referee changes. Until it ends, its seed here is a dummy."""

    runs_bots = False

    def __init__(self, view: TableView, tables: TableClient) -> None:
        super().__init__(view.opening)
        self.view, self._tables = view, tables
        self.allows_hints, self.allows_typed_dice = view.aids.hints, view.aids.typed_dice
        self._real_dice = False

    def update(self, update: says.TableUpdate) -> None:
        view = self.view = update.view
        self.allows_undo = view.aids.undo and view.me is not None and not view.over
        game = opening = view.opening
        if update.kept:
            game = evolve(self.game.rewind(update.kept), setup=opening.setup, tags=opening.tags)
        elif not self.game.history:
            game = evolve(opening, history=self.game.history)  # so the tab keeps its hint
        for record in update.records:
            game = game.play(record.move, record.dice)
        self.publish(game)

    def controls(self, name: str) -> bool:
        me = self.view.me
        return self.view.started and me is not None and me.name == name and not me.bot

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        faces = None if dice is None else tuple(dice)
        self._tables.ask(says.PlayMove(self.view.code, self.view.version, str(move), faces))

    def undo(self) -> None:
        self._tables.ask(says.Undo(self.view.code, self.view.version))

    def note_hint(self) -> None:
        self._tables.ask(says.NoteHint(self.view.code))

    @property
    def real_dice(self) -> bool:
        return self._real_dice

    def toggle_real_dice(self) -> None:
        """Each player chooses for themselves."""
        self._real_dice = not self._real_dice
