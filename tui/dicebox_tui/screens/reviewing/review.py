"""The review of a game: how the chances went, luck against decisions, and the mistakes."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from dicebox import Game
from dicebox.analysis.results import Decision, Review
from dicebox.analysis.results.lesson import costliest_habit, lesson, pupil
from dicebox.analysis.results.review import accounts_note, accounts_table, curves
from dicebox.analysis.results.wording import accuracy
from dicebox.core.language import _
from dicebox.games.decathlon.rules.events import is_standard
from dicebox.pages.words import align
from dicebox.spec.coach import Goal
from dicebox.spec.registry import event_title, spec_of
from dicebox.training.puzzle import NEGLIGIBLE, Puzzle
from dicebox_tui.screens.reviewing.drill import drill_command, paint_offer
from dicebox_tui.screens.reviewing.mistake_lines import best_span, mistake_lines
from dicebox_tui.screens.reviewing.puzzles import open_puzzles
from dicebox_tui.screens.reviewing.recap import open_recap
from dicebox_tui.screens.reviewing.replay import Replay
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas, Span, shorten_names, wrap
from dicebox_tui.ui.chart import paint_chart
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.line_list import LineList
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.panel import Panel, status_line
from dicebox_tui.ui.screen import KeyScreen
from dicebox_tui.ui.themes import seat_ink

MOST_MISTAKES = 100
MOST_PLAYERS = 6  # beyond these, a review is of one player
CHART_HEIGHT = 5  # rows, the fewest that are worth drawing
LIST_CHROME = 5  # rows: the border, the headings, the status and the keys
LIST_MARGIN = 7  # columns: the border, the padding, the cursor and the scrollbar


def open_review(
    app: BaseApp, game: Game, earlier: Sequence[str] = (), reader: str | None = None
) -> None:
    """It speaks of the `reader`, if there is one. A scene has no mistakes, so it gets its recap."""

    def start(players: Sequence[str]) -> None:
        def show(review: Review) -> None:
            app.open(ReviewScreen(game, review, reader))

        work = partial(app.profile.review, game, players=players)
        app.background.start("review", work, show, app.refuse, awaited=True)

    if spec_of(game.kind).has_recap:
        open_recap(app, game, earlier)
    elif len(game.players) <= MOST_PLAYERS:
        start(game.players)
    elif reader:
        start([reader])
    else:
        _ask_whose(app, game, start)


def _ask_whose(app: BaseApp, game: Game, start: Callable[[Sequence[str]], object]) -> None:
    names = sorted(game.players, key=lambda name: (name in game.bots, -game.scores[name]))

    def line(at: int) -> list[Span]:
        return [(f"{game.scores[names[at]]:>4}  ", "bold text"), (names[at], "text")]

    app.open(ListScreen(_("Review whose game?"), len(names), line, lambda at: start([names[at]])))


class ReviewScreen(KeyScreen):
    DEFAULT_CSS = """
    ReviewScreen #mistakes {
        height: auto;
        padding: 0 1;
        border: round $foreground 34%;
        border-title-color: $primary;
        border-title-style: bold;
    }
    """

    def __init__(self, game: Game, review: Review, reader: str | None = None) -> None:
        super().__init__()
        self.game, self.review, self._reader = game, review, reader
        self._curves = curves(review)
        self._lines: list[list[Span]] = []
        self._lesson_height, self._shows_accounts = 0, False
        self.listing = LineList(lambda at: self._lines[at + 1], self._replay)
        if any(account.choices for account in review.values()):
            self.listing.empty = _("None: every choice was the best one.")
        else:
            self.listing.empty = _("None: there was no choice to make.")
        self._headings = Panel(self._paint_headings)
        self._headings.styles.height = 1

    @property
    def mistakes(self) -> list[Decision]:
        """People's, the reader's first, or the bots' if only they are reviewed."""
        names = set(self.review) - set(self.game.bots) or set(self.review)
        listed = [m for m in self.review.visible_mistakes if m.player in names]
        return sorted(listed, key=lambda slip: slip.player != self._reader)[:MOST_MISTAKES]

    @property
    def chosen(self) -> Decision | None:
        return None if self.listing.chosen is None else self.mistakes[self.listing.chosen]

    @property
    def pupil(self) -> str:
        """On a shared screen, the opening sentences follow the cursor from person to person."""
        return self._reader or (self.chosen.player if self.chosen else pupil(self.review))

    @property
    def weak_event(self) -> str | None:
        """Puzzles are set by the standard rules."""
        event = next((slip.event for slip in costliest_habit(self.review, self.pupil)), None)
        return event if event and is_standard(event) else None

    @property
    def _top_height(self) -> int:
        return self._lesson_height + 2

    def compose(self) -> ComposeResult:
        yield Panel(self._paint)
        with Vertical(self._headings, self.listing, id="mistakes") as box:
            box.border_title = Content(_("Costliest mistakes"))
        yield status_line(self._paint_status)
        yield Panel(self.paint_keys, "keys")

    def on_mount(self) -> None:
        self._list(0)

    def on_resize(self) -> None:
        self._list(self.listing.cursor)

    def _list(self, cursor: int) -> None:
        (width, height), mistakes = self.app.size, self.mistakes
        self._lines = mistake_lines(self.game, mistakes, self.review.goal, width - LIST_MARGIN)
        self._headings.display = bool(mistakes)
        erring = {slip.player for slip in mistakes} or {pupil(self.review)}
        pupils = {self._reader} if self._reader else erring
        longest = max(len(self._lesson(name, width - 4)) for name in pupils)
        accounts = len(self.review) + 1 + len(wrap(accounts_note(self.review), width - 4))
        self._lesson_height = accounts if self._shows_accounts else longest
        room = height - self._top_height - LIST_CHROME
        rows = max(3, room // 3) if room >= 3 + CHART_HEIGHT else room
        self.listing.fit(min(len(mistakes), rows))
        self.listing.show(range(len(mistakes)), cursor)
        self.redraw()

    def commands(self) -> Sequence[Command]:
        other: Goal = "points" if self.review.goal == "win" else "win"
        switch = _("In points") if other == "points" else _("In chances")
        move, page, count = self.listing.move, self.listing.page, len(self.mistakes)
        return [
            Command("enter", _("Replay"), partial(self._replay, self.listing.chosen)),
            hidden("down wheel-down", partial(move, 1)),
            hidden("up wheel-up", partial(move, -1)),
            hidden("pagedown", partial(move, page)),
            hidden("pageup", partial(move, -page)),
            drill_command(self.base_app, self.weak_event, self.pupil),
            Command("r", _("Try my mistakes again"), self._try_again, enabled=count > 0),
            Command("a", _("Story") if self._shows_accounts else _("Accounts"), self._turn_over),
            Command("p", switch, partial(self._switch, other), enabled=bool(self.review.chances)),
            Command("escape q v", _("Close"), self.close),
        ]

    def _turn_over(self) -> None:
        self._shows_accounts = not self._shows_accounts
        self._list(self.listing.cursor)

    def _switch(self, goal: Goal) -> None:
        def show(review: Review) -> None:
            self.review, self._curves = review, curves(review)
            self._list(0)

        app = self.base_app
        work = partial(app.profile.review, self.game, goal, list(self.review))
        app.background.start("review", work, show, app.refuse, awaited=True)

    def _replay(self, place: int | None) -> None:
        start = 0 if place is None else self.mistakes[place].index
        self.base_app.open(Replay(self.game, self.review, start))

    def _try_again(self) -> None:
        """The mistakes of the player under the cursor, in the order of the game."""
        goal, name = self.review.goal, self.mistakes[self.listing.cursor].player
        slips = [slip for slip in self.review[name].choices if slip.cost >= NEGLIGIBLE[goal]]
        again = (Puzzle(self.game.rewind(slip.index), goal) for slip in slips)
        open_puzzles(self.base_app, again, _("These mistakes are too small to try again."))

    def _paint(self, canvas: Canvas) -> None:
        top = self._top_height
        has_chart = canvas.height - top >= CHART_HEIGHT
        self._paint_lesson(canvas.part(0, 0, canvas.width, top if has_chart else canvas.height))
        if has_chart:
            self._paint_chart(canvas.below(top))

    def _lesson(self, name: str, width: int) -> list[Span]:
        first, *rest = lesson(self.review, name)
        paragraphs = (first, "bold text"), *((said, "text") for said in rest)
        return [(line, ink) for said, ink in paragraphs for line in wrap(said, width)]

    def _paint_lesson(self, canvas: Canvas) -> None:
        title = f"{_('Review')} · {_('The accounts')}" if self._shows_accounts else _("Review")
        inside = canvas.frame(title, accuracy(self.review.error, self.review.goal))
        if self._shows_accounts:
            self._paint_accounts(inside)
        else:
            for y, line in enumerate(self._lesson(self.pupil, inside.width)):
                inside.write(0, y, line)
        if event := self.weak_event:
            paint_offer(canvas, _("Improve: {event}", event=event_title(event)), self.press)

    def _ranked(self, width: int) -> list[tuple[str, Span]]:
        """Each player reviewed, best first, with their short name in their ink."""
        players, scores = self.game.players, self.game.scores
        short = shorten_names(players, width)
        seats = sorted(map(players.index, self.review), key=lambda seat: -scores[players[seat]])
        return [(players[seat], (short[seat], seat_ink(seat))) for seat in seats]

    def _paint_chart(self, canvas: Canvas) -> None:
        chart, slip = self._curves, self.chosen
        ranked = self._ranked(max(7, canvas.width // len(self.review) - 6))
        shown = [(name, span) for name, span in ranked if name in chart.series]
        inside = canvas.frame(chart.title)
        canvas.centre(canvas.height - 1, *((f" ━ {short} ", ink) for _name, (short, ink) in shown))
        series = [(chart.series[name], ink) for name, (_short, ink) in reversed(shown)]
        marker = None if slip is None else slip.index
        paint_chart(inside, series, (chart.levels[0], chart.levels[-1]), chart.spell, marker)

    def _paint_accounts(self, canvas: Canvas) -> None:
        head, *rows = accounts_table(self.review).rows
        figures, ranked = {row[0]: row[1:] for row in rows}, self._ranked((canvas.width + 4) // 6)
        table = [head, *([short, *figures[name]] for name, (short, _ink) in ranked)]
        for y, line in enumerate(align(table)):
            canvas.write(0, y, (line, "text" if y else "muted"))
        for y, (_name, (short, ink)) in enumerate(ranked, 1):
            canvas.write(0, y, (short, f"bold {ink}"))
        for y, line in enumerate(wrap(accounts_note(self.review), canvas.width), len(table)):
            canvas.write(0, y, (line, "muted"))

    def _paint_headings(self, canvas: Canvas) -> None:
        canvas.write(2, 0, *(self._lines[0] if self._lines else ()))

    def _paint_status(self, canvas: Canvas) -> None:
        if not self.paint_notice(canvas) and (slip := self.chosen):
            place = f"{self.listing.cursor + 1}/{len(self.mistakes)}  "
            canvas.write(0, 0, (place, "muted"), best_span(self.game, slip))
