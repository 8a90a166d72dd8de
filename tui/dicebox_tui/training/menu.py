"""The training tab's first page: the day's card, and a menu."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from attrs import frozen
from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.containers import Vertical

from dicebox.core.language import _, plural
from dicebox.core.names import clean_name
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.text import event_name
from dicebox.training.daily_game import ONE_DAY, streak, today
from dicebox.training.puzzle import Puzzle, Supply
from dicebox.training.supply import CLEAR, NO_DILEMMA, puzzles
from dicebox_tui.screens.reviewing.puzzles import noting, open_puzzles
from dicebox_tui.screens.saved.history import open_history
from dicebox_tui.screens.saved.progress import open_progress
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.training.daily_board import DailyBoard
from dicebox_tui.training.daily_card import Calendar, paint_daily_card, paint_ranking
from dicebox_tui.ui.canvas import Action, Canvas, Span
from dicebox_tui.ui.dialogs import Prompt
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.line_list import LineList
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.text_field import TextField

if TYPE_CHECKING:
    from dicebox_tui.training.tab import TrainingTab

RANKING_WIDTH = 28
DATE_SECONDS = 5  # between looks at the date; one timer for midnight would be late after a sleep


@frozen
class _Entry:
    name: str
    about: str
    verb: str
    action: Action


class TrainingMenu(Tab):
    DEFAULT_CSS = """
    TrainingMenu { align: center middle; }
    TrainingMenu > Vertical { max-width: 110; max-height: 21; }
    TrainingMenu #entries { height: auto; padding: 0 1; border: round $foreground 34%; }
    """

    def __init__(self, tab: "TrainingTab") -> None:
        super().__init__()
        self.tab, self.own = tab, tab.own_games
        self.guest: str | None = None
        self.listing = LineList(self._line, self._choose)
        self._past_day = None if tab.first_day == today() else tab.first_day
        self._read()

    def compose(self) -> ComposeResult:
        self.listing.fit(len(self.entries))  # or the first frame would give it all the room
        yield Vertical(Panel(self._paint), Vertical(self.listing, id="entries"))

    def on_mount(self) -> None:
        self.set_interval(DATE_SECONDS, self._follow_the_date)

    def _follow_the_date(self) -> None:
        """A game under way stays, to be finished as yesterday's."""
        if self.day != today():
            if isinstance(page := self.tab.page, DailyBoard) and page.game.over:
                self.tab.turn_to(None)
            else:
                self.wake()

    @property
    def player(self) -> str:
        return self.guest or self.own.desk.player

    def _read(self) -> None:
        self.dailies = self.own.profile.dailies(self.player)
        self.tried = self.own.profile.puzzles(self.player)
        self.day, self.totals = today(), self.dailies.totals()
        self.on_time = self.dailies.on_time()
        self.chosen = min(self._past_day or self.day, self.day)
        self.game = self.dailies.game(self.chosen)
        self.entries = list(self._entries())

    def wake(self) -> None:
        self._read()
        self.own.report_problems()
        self._announce(self.day)
        self.listing.fit(len(self.entries))
        self.listing.show(range(len(self.entries)), self.listing.cursor)
        self.base_app.redraw()

    def _entries(self) -> Iterator[_Entry]:
        settings, eve = self.base_app.settings, self.day - ONE_DAY
        verb = _("Result") if self.game.over else _("Resume") if self.game.history else _("Play")
        about = _("The same ten events for everyone")
        yield _Entry(_("Daily Decathlon"), about, verb, lambda: self.open_daily(self._past_day))
        begun = bool(self.dailies.game(eve).history)
        if eve not in self.totals and (begun or eve - ONE_DAY in self.on_time):
            about, verb = _("Finish it, and keep your streak"), _("Resume") if begun else _("Play")
            yield _Entry(_("Yesterday's"), about, verb, partial(self.open_daily, eve))
        yield _Entry(
            _("Puzzles"), _("Find the best move, event by event"), _("Play"), self.ask_event
        )
        yield _Entry(
            _("My mistakes"), _("Try them again, from all your games"), _("Play"), self._retry
        )
        if settings.repeat_puzzles and (due := self.tried.count_due()):
            about = plural("{count} is due today", "{count} are due today", due)
            yield _Entry(
                _("Missed puzzles"), about, _("Play"), lambda: self._solve(self.tried.due())
            )
        progress = partial(open_progress, self.own, self.player)
        yield _Entry(_("Progress"), _("Your grade, by event, and your rivals"), _("Open"), progress)
        about = _("Every finished game, with its review")
        yield _Entry(_("History"), about, _("Open"), partial(open_history, self.own))
        yield self._switch(
            "tutor", settings.tutor, _("Tutor"), _("Offers a rethink after a costly choice")
        )
        about = _("Brings missed puzzles back on later days")
        yield self._switch("repeat_puzzles", settings.repeat_puzzles, _("Repetition"), about)

    def _switch(self, setting: str, on: bool, name: str, about: str) -> _Entry:
        def toggle() -> None:
            self.base_app.change(**{setting: not on})
            self.wake()

        verb = _("Turn off") if on else _("Turn on")
        return _Entry(f"[{'✓' if on else ' '}] {name}", about, verb, toggle)

    def _choose(self, index: int) -> None:
        self.entries[index].action()

    def commands(self) -> Sequence[Command]:
        entry, move = self.entries[self.listing.cursor], self.listing.move
        return [
            Command("enter space", entry.verb, entry.action),
            Command("down", _("Cursor"), partial(move, 1), "↑↓"),
            hidden("up", partial(move, -1)),
            Command(
                "left", _("Day"), partial(self._go_back, 1), "←→", about=_("Choose a past day")
            ),
            hidden("right", partial(self._go_back, -1)),
            hidden("pageup", partial(self._go_back, 7)),
            hidden("pagedown", partial(self._go_back, -7)),
            *([Command("n", _("Who plays"), self._ask_name)] * self.tab.allows_guests),
        ]

    def _ask_name(self) -> None:
        def accept(name: str) -> Action:
            self.guest = clean_name(name)
            return self.wake

        self.base_app.open(
            Prompt(_("Who plays"), _("Choose"), _("Name"), TextField(self.player), accept)
        )

    # The daily Decathlon.

    def _go_back(self, days: int) -> None:
        self._show(date.fromordinal(max(1, self.chosen.toordinal() - days)))

    def _show(self, day: date) -> None:
        self._past_day = day if day < self.day else None
        self.listing.move(-self.listing.cursor)
        self.wake()

    def open_daily(self, day: date | None) -> None:
        race = self.own.desk.daily(day or today(), self.player)
        race.watchers.append(lambda game: self._announce(race.day) if game.over else None)
        self.tab.turn_to(DailyBoard(race, self.tab.ranking if race.day == today() else tuple))

    def _announce(self, day: date) -> None:
        """Only today's game is ranked."""
        if day == today() and (total := self.dailies.ranked_total(day)) is not None:
            self.tab.on_daily(day, self.player, total)

    # Puzzles.

    def ask_event(self) -> None:
        def choose(at: int) -> None:
            self._solve(
                puzzles(events[at - 1 : at] if at else None, name=self.player, climbing=True)
            )

        events = [event for event in EVENTS if event != NO_DILEMMA]
        names = [_("All events"), *map(event_name, events)]
        self.base_app.open(
            ListScreen(_("Puzzles"), len(names), lambda at: [(names[at], "text")], choose)
        )

    def _retry(self) -> None:
        slips = self.own.profile.mistakes(self.player)
        own = (Puzzle(game.rewind(index)) for game, index, cost in slips if cost >= CLEAR)
        self._solve(self.tried.unsolved(own))

    def _solve(self, supply: Supply) -> None:
        if_none = _("No mistake is left to try. Finish a Decathlon, and come back.")
        open_puzzles(self.base_app, supply, if_none, noting(self.base_app, self.player))

    # Painting.

    def _line(self, index: int) -> list[Span]:
        entry, width = self.entries[index], max(cell_len(entry.name) for entry in self.entries)
        return [(set_cell_size(entry.name, width + 3), "bold text"), (entry.about, "muted")]

    def _paint(self, canvas: Canvas) -> None:
        ranking = self.tab.ranking()
        width = canvas.width - RANKING_WIDTH * bool(ranking)
        calendar = Calendar(self.day, self.chosen, self.totals, streak(self.on_time, self.day))
        paint_daily_card(canvas.part(0, 0, width, canvas.height), calendar, self.game, self._show)
        if ranking:
            paint_ranking(canvas.part(width, 0, RANKING_WIDTH, canvas.height), ranking)

    def paint_status(self, canvas: Canvas) -> None:
        canvas.write(0, 0, ("▶ ", "accent"), (self.player, "bold text"))
