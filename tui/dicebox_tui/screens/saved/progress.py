"""One person's progress on a screen: totals, rivals, the grade by event, and the levels."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from statistics import fmean

from rich.cells import cell_len
from textual.app import ComposeResult

from dicebox import DiceboxError
from dicebox.core.language import _, decimal
from dicebox.core.names import find_name
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.text import event_name
from dicebox.pages.words import align
from dicebox.profile.grades import GRADED_GAMES
from dicebox.profile.personal_progress import PersonalProgress
from dicebox.training.levels import level, levels
from dicebox_tui.screens.reviewing.drill import drill_command, paint_offer
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.ui.canvas import Canvas, shorten_names
from dicebox_tui.ui.chart import paint_chart
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel, status_line
from dicebox_tui.ui.screen import KeyScreen

GRADE_HEIGHT = len(EVENTS) + 3
SMOOTHED_OVER = 10  # games


def open_progress(own: OwnGames, name: str | None = None) -> None:
    own.desk.catch_up()
    with own.reporting():
        names = own.profile.people()
        if not names:
            raise DiceboxError("finish a game, and your progress will show here")
        first = find_name(name or own.desk.player, names) or names[0]
        own.base_app.open(ProgressScreen(own, names, first))


class ProgressScreen(KeyScreen):
    def __init__(self, own: OwnGames, names: Sequence[str], name: str) -> None:
        super().__init__()
        self.own, self.names = own, names
        self.progress = own.profile.progress(name, solve=False)
        self.first_rival = 0

    def compose(self) -> ComposeResult:
        yield Panel(self._paint)
        yield status_line(self.paint_notice)
        yield Panel(self.paint_keys, "keys")

    def on_mount(self) -> None:
        self._grade()

    def _grade(self) -> None:
        def show(progress: PersonalProgress) -> None:
            if progress.name == self.progress.name:
                self.progress = progress
                self.redraw()

        if self.progress.pending:
            work = partial(self.own.profile.progress, self.progress.name)
            self.base_app.background.start("grade", work, show, self.base_app.refuse)

    def commands(self) -> Sequence[Command]:
        several = len(self.names) > 1
        return [
            Command("right tab", _("Person"), partial(self._turn, 1), "←→", several),
            hidden("left shift+tab", partial(self._turn, -1)),
            Command(
                "down", _("Rivals"), partial(self._scroll, 1), "↑↓", len(self.progress.rivals) > 6
            ),
            hidden("up", partial(self._scroll, -1)),
            drill_command(self.base_app, self.progress.weakest, self.progress.name),
            Command("enter", _("History"), self._to_history),
            Command("escape q", _("Close"), self.close),
        ]

    def _to_history(self) -> None:
        from dicebox_tui.screens.saved.history import open_history

        self.close()
        open_history(self.own)

    def _turn(self, by: int) -> None:
        name = self.names[(self.names.index(self.progress.name) + by) % len(self.names)]
        self.progress, self.first_rival = self.own.profile.progress(name, solve=False), 0
        self._grade()

    def _scroll(self, by: int) -> None:
        self.first_rival = max(0, min(len(self.progress.rivals) - 1, self.first_rival + by))

    def _paint(self, canvas: Canvas) -> None:
        top = max(0, canvas.height - GRADE_HEIGHT)
        left = canvas.width - max(33, min(44, canvas.width // 3))
        self._paint_totals(canvas.part(0, 0, left, top))
        self._paint_rivals(canvas.part(left, 0, canvas.width, top))
        self._paint_events(canvas.part(0, top, left, GRADE_HEIGHT))
        self._paint_levels(canvas.part(left, top, canvas.width, GRADE_HEIGHT))

    def _paint_totals(self, canvas: Canvas) -> None:
        progress, totals = self.progress, self.progress.totals
        inside = canvas.frame(progress.heading())
        plot = inside.below(inside.paragraph(0, progress.games_line()))
        if len(totals) < 2:
            text = _("The trend of your totals shows after two Decathlons of all ten events.")
            plot.paragraph(1, text, "muted")
            return
        means = [fmean(totals[max(0, n - SMOOTHED_OVER) : n]) for n in range(1, len(totals) + 1)]
        lines = [(_joined(totals, plot.width), "faint"), (_joined(means, plot.width), "accent")]
        paint_chart(plot, lines, (min(totals), max(totals)), partial(decimal, places=0), None)
        latest = _("latest {total}", total=totals[-1])
        count = min(SMOOTHED_OVER, len(totals))
        mean = _("mean of {count}: {mean}", count=count, mean=decimal(means[-1], 0))
        legend = (f" ━ {latest} ", "muted"), (f" ━ {mean} ", "accent")
        canvas.centre(canvas.height - 1, *legend)

    def _paint_rivals(self, canvas: Canvas) -> None:
        inside = canvas.frame(_("Rivals"))
        head, *rows = self.progress.rival_rows()
        if not rows:
            inside.paragraph(0, _("No game against anyone yet."), "muted")
            return
        rows = rows[self.first_rival :][: inside.height]
        figures = align([row[1:] for row in (head, *rows)], left=0)
        names = shorten_names([row[0] for row in rows], inside.width - cell_len(figures[0]) - 2)
        for y, (name, line) in enumerate(zip(["", *names], figures, strict=True)):
            inside.write(0, y, (name, "bold text"))
            inside.right(y, (line, "text" if y else "muted"))

    def _paint_events(self, canvas: Canvas) -> None:
        progress = self.progress
        inside = canvas.frame(_("Grading…") if progress.pending else progress.grade_line())
        start = 2 + max(cell_len(event_name(event)) for event in EVENTS)
        most = max([1.0, *progress.by_event.values()])
        for y, event in enumerate(EVENTS):
            lost = progress.by_event.get(event)
            ink = "warn" if event == progress.weakest else "primary"
            inside.write(0, y, (event_name(event), "muted" if lost is None else "text"))
            inside.gauge(start, y, inside.width - start - 5, (lost or 0) / most, ink)
            inside.right(y, ("·", "muted") if lost is None else (decimal(lost), f"bold {ink}"))
        inside.write(0, len(EVENTS), (progress.weakest_line(), "bold warn"))
        if progress.weakest:
            paint_offer(canvas, _("Improve"), self.press)

    def _paint_levels(self, canvas: Canvas) -> None:
        inside, grade = canvas.frame(_("Levels")), self.progress.grade
        for y, (most, name) in enumerate(levels()):
            mine = grade is not None and name == level(grade)
            ink = "bold accent" if mine else "text"
            inside.write(0, y, ("▶ " if mine else "  ", ink), (name, ink))
            if y < len(levels()) - 1:
                inside.right(y, (f"≤ {decimal(most):>4}", ink if mine else "muted"))
        text = _(
            "The points that your choices give away in a Decathlon, over your last {count}.",
            count=GRADED_GAMES,
        )
        inside.paragraph(len(levels()) + 1, text, "muted")


def _joined(values: Sequence[float], width: int) -> list[float]:
    """The values with points in between, so that a few games make a line and not steps."""
    parts = 1 + 2 * width // len(values)
    steps = (a + (b - a) * part / parts for a, b in pairwise(values) for part in range(parts))
    return [*steps, values[-1]]
