"""The odds of a pool and of the fight's length: in brief on the tab, and in full in a dialog."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from textual.widget import Widget

from dicebox import Sixes
from dicebox.analysis.results import Distribution
from dicebox.core.language import _, decimal, percent, plural, sentence, translated
from dicebox.games.sixes import odds, text
from dicebox.games.sixes.rounds import rounds
from dicebox.games.sixes.rules.pool import Pool
from dicebox.pages.blocks import bins, span_name
from dicebox_tui.tabs.sixes.pool import OUTCOME_INKS
from dicebox_tui.ui.canvas import Canvas, Span, span_width
from dicebox_tui.ui.dialogs import Dialog
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.panel import Panel

TABLE_POOLS = range(1, 11)
FEWEST_BARS = 5  # with room for fewer, the odds are given in words
LIKELY = 0.8  # the share of fights that the brief forecast covers
NEARLY_ALL, SLIGHT = 0.97, 0.0005
LABEL, COLUMN = 12, 6


@lru_cache(maxsize=16)
def _sixes(pool: int) -> Distribution[float]:
    return Distribution({k: float(odds.exactly(pool, k)) for k in range(pool + 1)})


def _outcomes(pool: Pool) -> list[Span]:
    success, critical = (percent(float(ask(pool)), 0) for ask in (odds.success, odds.critical))
    return [
        (_("success or better {chance}", chance=success), "text"),
        (" · ", "faint"),
        (_("critical {chance}", chance=critical), "text"),
    ]


def _likely_end(length: Distribution[float]) -> str:
    first, last = length.quantile((1 - LIKELY) / 2), length.quantile((1 + LIKELY) / 2)
    chance = percent(length.at_most(last) - length.at_most(first - 1), 0)
    if first == last:
        return _(
            "If every effect hits, the fight ends in round {first}: {chance}.",
            first=first,
            chance=chance,
        )
    return _(
        "If every effect hits, the fight ends in rounds {first} to {last}: {chance}.",
        first=first,
        last=last,
        chance=chance,
    )


def paint_odds(canvas: Canvas, game: Sixes, pool: Pool, length: Distribution[float] | None) -> None:
    """As much as there is room for, from one line to two charts."""
    more = f"% {_('Table')}"
    if canvas.height >= FEWEST_BARS + 4:
        half = canvas.width // 2 if length else canvas.width
        left = canvas.part(0, 0, half, canvas.height)
        if pool.is_mixed:
            _paint_outcome_bars(left.frame(str(pool), more), pool)
        else:
            title = plural("Sixes on {count} die", "Sixes on {count} dice", pool.ordinary)
            left = left.frame(title, more)
            left.write(0, 0, *_outcomes(pool))
            _paint_bars(left.below(2), _sixes(pool.ordinary), "accent")
        if length:
            right = canvas.part(half, 0, canvas.width, canvas.height).frame(length.title)
            right.write(0, 0, (_mean_length(length), "text"))
            _paint_bars(right.below(2), length, "primary")
        return
    if pool.is_mixed:
        framed = canvas.height > 4
        inside = canvas.frame(_("Odds"), more) if framed else canvas.part(2, 0, canvas.width - 4, 4)
        below = _paint_all_outcomes(inside, pool)
        if length:
            inside.write(0, below, (_likely_end(length), "muted"))
        return
    inside = (
        canvas.frame(_("Odds"), more)
        if canvas.height > 3
        else canvas.part(2, 0, canvas.width - 4, 2)
    )
    line = [(f"{pool}  ", "bold accent"), *_outcomes(pool)]
    extras = [_("a six or more {chance}", chance=percent(_sixes(pool.ordinary).at_least(1), 0))]
    if length and not game.effects and (down := float(odds.down(game, pool))) >= 0.005:
        extras.insert(0, _("all down {chance}", chance=percent(down, 0)))
    for extra in extras:
        if span_width(longer := [*line, (" · ", "faint"), (extra, "text")]) <= inside.width:
            line = longer
    inside.write(0, 0, *line)
    if length:
        inside.write(0, 1, (_likely_end(length), "muted"))


def _paint_all_outcomes(canvas: Canvas, pool: Pool) -> int:
    """On as many lines as they take. Returns the row after them."""
    x, y = canvas.write(0, 0, (f"{pool.brief}  ", "bold accent")), 0
    for place, (outcome, chance) in enumerate(odds.outcomes(pool).items()):
        said = f"{text.outcome_tag(outcome)} {percent(float(chance), 0)}"
        if x + 3 + len(said) > canvas.width:
            x, y = 0, y + 1
        x = canvas.write(x, y, (" · " * bool(x and place), "faint"), (said, "text"))
    return y + 1


def _paint_outcome_bars(canvas: Canvas, pool: Pool) -> None:
    found = odds.outcomes(pool)
    rows = [
        (text.outcome_tag(o), float(found[o]), ink) for o, ink in OUTCOME_INKS.items() if o in found
    ]
    if found.spark:
        rows.append((_("a spark"), float(found.spark), "faint"))
    _paint_rows(canvas, rows)


def _mean_length(length: Distribution[float]) -> str:
    return _("{mean} on average, if every effect hits", mean=decimal(length.mean))


def _spans(chances: Distribution[float], most: int) -> list[tuple[range, float]]:
    """Single outcomes, if so few of them leave little out; else groups."""
    likeliest = sorted(chances, key=lambda outcome: -chances[outcome])[:most]
    if sum(chances[outcome] for outcome in likeliest) < NEARLY_ALL:
        return bins(chances, most)
    return [(range(k, k + 1), chances[k]) for k in sorted(likeliest) if chances[k] >= SLIGHT]


def _paint_bars(canvas: Canvas, chances: Distribution[float], ink: str) -> None:
    _paint_rows(canvas, [(span_name(s), p, ink) for s, p in _spans(chances, canvas.height)])


def _paint_rows(canvas: Canvas, rows: Sequence[tuple[str, float, str]]) -> None:
    start = max(len(row[0]) for row in rows)
    tallest, room = max(row[1] for row in rows), canvas.width - start - 10
    for y, (name, chance, ink) in enumerate(rows):
        canvas.right(y, (name, "muted"), end=start)
        canvas.right(y, (percent(chance), "text"), end=start + 9)
        canvas.put(start + 10, y, "■" * round(room * chance / tallest), ink)


def _share(chance: float) -> str:
    return "·" if chance < SLIGHT else decimal(100 * chance)


class OddsDialog(Dialog):
    """The fight's length, and the published table of sixes or a mixed pool's outcomes."""

    def __init__(self, game: Sixes, pool: Pool) -> None:
        super().__init__(_("Odds, %"))
        self.game, self.pool = game, pool

    def body(self) -> Iterable[Widget]:
        yield Panel(self._paint, "table")

    def commands(self) -> Sequence[Command]:
        return [Command("escape enter q k", _("Close"), self.close)]

    def _paint(self, canvas: Canvas) -> None:
        self._paint_length(canvas.part(0, 0, canvas.width, 4))
        if self.pool.is_mixed:
            canvas.write(0, 5, (str(self.pool), "bold primary"))
            _paint_outcome_bars(canvas.below(7), self.pool)
        else:
            self._paint_table(canvas.below(5))

    def _paint_length(self, canvas: Canvas) -> None:
        if endless := self.game.why_endless:
            why = _("this scene has no end: {why}", why=translated(endless))
            canvas.paragraph(0, sentence(why), "muted")
            return
        length = rounds(self.game)
        canvas.write(0, 0, (length.title, "bold primary"), (f"  {_mean_length(length)}", "muted"))
        for y, label in enumerate((_("Round"), _("Ends then"), _("Over by then")), 1):
            canvas.write(0, y, (label, "muted"))
        width = max(COLUMN, 2 * len(str(length.quantile(1 - SLIGHT))) + 2)
        for place, (span, chance) in enumerate(_spans(length, (canvas.width - LABEL) // width), 1):
            name = "-".join(map(str, sorted({span[0], span[-1]})))
            cells = (
                (name, "muted"),
                (_share(chance), "text"),
                (_share(length.at_most(span[-1])), "text"),
            )
            for y, cell in enumerate(cells, 1):
                canvas.right(y, cell, end=LABEL + place * width)

    def _paint_table(self, canvas: Canvas) -> None:
        canvas.write(0, 0, (_("Exactly so many sixes"), "bold primary"))
        width = min(COLUMN, (canvas.width - 2) // len(TABLE_POOLS))
        start = min(LABEL, canvas.width - width * len(TABLE_POOLS))
        for sixes in range(len(TABLE_POOLS) + 1):
            canvas.put(0, 2 + sixes, str(sixes), "muted")
        for pool in TABLE_POOLS:
            end, marked = start + pool * width, pool == self.pool.ordinary
            ink = "bold accent" if marked else "text"
            canvas.right(1, (f"▼{pool}d", ink) if marked else (f"{pool}d", "muted"), end=end)
            for sixes, chance in _sixes(pool).items():
                canvas.right(2 + sixes, (_share(chance), ink), end=end)
