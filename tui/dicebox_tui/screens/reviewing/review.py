"""The review of a game: how the chances went, luck against decisions, and the mistakes."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult

from dicebox import Game
from dicebox.analysis.coach import Goal
from dicebox.analysis.results import Review
from dicebox.analysis.results.review import Decision, account_rows
from dicebox.analysis.results.wording import accuracy, figure, goal_name
from dicebox.language import _, decimal, percent
from dicebox.narration import narrator
from dicebox.text import align
from dicebox_tui.screens.reviewing.replay import Replay
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas, Span, shorten
from dicebox_tui.ui.chart import paint_chart
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel, status_line
from dicebox_tui.ui.screen import KeyScreen
from dicebox_tui.ui.themes import seat_ink

MOST_MISTAKES = 50
MOST_LINES = 6


def _review(game: Game, goal: Goal | None) -> Review:
    from dicebox import review

    return review(game, goal)


def open_review(app: BaseApp, game: Game) -> None:
    def show(review: Review) -> None:
        app.open(ReviewScreen(game, review))

    app.background.start("review", partial(_review, game, None), show, app.refuse)


class ReviewScreen(KeyScreen):
    def __init__(self, game: Game, review: Review) -> None:
        super().__init__()
        self.game = game
        self._take(review)

    def _take(self, review: Review) -> None:
        self.review, self.cursor, bots = review, 0, self.game.bots
        people = [slip for slip in review.mistakes if slip.player not in bots]
        everyone = len(bots) == len(self.game.players)
        self.mistakes = (review.mistakes if everyone else people)[:MOST_MISTAKES]

    def compose(self) -> ComposeResult:
        yield Panel(self._paint)
        yield status_line(self.paint_notice)
        yield Panel(self.paint_keys, "keys")

    def commands(self) -> Sequence[Command]:
        other: Goal = "points" if self.review.goal == "win" else "win"
        switch = _("In points") if other == "points" else _("In chances")
        return [
            Command("enter", _("Replay"), self._replay),
            Command(
                "down wheel-down",
                _("Mistake"),
                partial(self._move, 1),
                "↑↓",
                len(self.mistakes) > 1,
            ),
            hidden("up wheel-up", partial(self._move, -1)),
            *([Command("p", switch, partial(self._switch, other))] if self.review.chances else []),
            Command("escape q v", _("Close"), self.close),
        ]

    def _move(self, by: int) -> None:
        self.cursor = max(0, min(len(self.mistakes) - 1, self.cursor + by))

    def _switch(self, goal: Goal) -> None:
        def show(review: Review) -> None:
            self._take(review)
            self.redraw()

        self.base_app.background.start(
            "review", partial(_review, self.game, goal), show, self.base_app.refuse
        )

    def _replay(self, place: int | None = None) -> None:
        self.cursor = self.cursor if place is None else place
        start = self.mistakes[self.cursor].index if self.mistakes else 0
        self.base_app.open(Replay(self.game, self.review, start))

    def _paint(self, canvas: Canvas) -> None:
        accounts = 3 + min(len(self.review), max(MOST_LINES, canvas.height // 4))
        mistakes = 2 + max(1, min(len(self.mistakes), (canvas.height - accounts) // 3 - 1))
        chart = canvas.height - accounts - mistakes
        self._paint_chart(canvas.part(0, 0, canvas.width, chart))
        self._paint_accounts(canvas.part(0, chart, canvas.width, accounts))
        self._paint_mistakes(canvas.below(chart + accounts))

    def _ranked(self) -> list[int]:
        return sorted(range(len(self.game.players)), key=lambda seat: -self.game.standing[seat])

    def _paint_chart(self, canvas: Canvas) -> None:
        review, players = self.review, self.game.players
        marker = self.mistakes[self.cursor].index if self.mistakes else None
        goal: Goal = "win" if review.chances else "points"
        # With two players, one line says it all.
        seats = [0] if review.chances and len(players) == 2 else self._ranked()[:MOST_LINES]
        inside = canvas.frame(f"{_('Review')} · {goal_name(goal)}")
        legend = [(f" ━ {shorten(players[seat], 10)} ", seat_ink(seat)) for seat in seats]
        canvas.centre(canvas.height - 1, *legend)
        lines = review.chances or {name: account.values for name, account in review.items()}
        series = [(lines[players[seat]], seat_ink(seat)) for seat in reversed(seats)]
        if review.chances:
            paint_chart(inside, series, (0, 1), partial(percent, places=0), marker)
        else:
            span = min(min(v) for v, _ink in series), max(max(v) for v, _ink in series)
            paint_chart(inside, series, span, partial(decimal, places=0), marker)

    def _paint_accounts(self, canvas: Canvas) -> None:
        inside = canvas.frame(
            _("Luck and decisions"), accuracy(self.review.error, self.review.goal)
        )
        head, *rows = account_rows(self.review)
        seats = self._ranked()[: inside.height - 1]
        table = [["", *head[1:]], *([shorten(rows[s][0], 12), *rows[s][1:]] for s in seats)]
        for y, line in enumerate(align(table)):
            inside.write(0, y, (line, "text" if y else "muted"))
            if y:
                inside.write(0, y, (table[y][0], f"bold {seat_ink(seats[y - 1])}"))

    def _paint_mistakes(self, canvas: Canvas) -> None:
        count = f"{self.cursor + 1}/{len(self.mistakes)}" if self.mistakes else ""
        inside = canvas.frame(_("Costliest mistakes"), count)
        if not self.mistakes:
            inside.write(0, 0, (_("None: every choice was the best one."), "good"))
        first = max(0, self.cursor - inside.height + 1)
        rows = [self._mistake_spans(slip) for slip in self.mistakes[first : first + inside.height]]
        widths = [
            max(cell_len(text) for text, _ink in column) for column in zip(*rows, strict=True)
        ]
        for y, spans in enumerate(rows):
            padded = [
                (set_cell_size(text, width + 2), ink)
                for (text, ink), width in zip(spans, widths, strict=True)
            ]
            inside.write(0, y, ("▶" if first + y == self.cursor else " ", "accent"), *padded)
            inside.target(0, y, inside.width, 1, partial(self._replay, first + y))

    def _mistake_spans(self, slip: Decision) -> list[Span]:
        before, words = self.game.rewind(slip.index), narrator(self.game.kind)
        return [
            (f"{figure(-slip.cost, self.review.goal, signed=True):>7}", "bold bad"),
            (shorten(slip.player, 10), seat_ink(self.game.players.index(slip.player))),
            (words.label(before, slip.move), "text"),
            (f"★ {words.label(before, slip.best)}", "accent"),
            (words.progress(before), "muted"),
        ]
