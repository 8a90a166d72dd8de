"""The analysis results as HTML."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from typing import Any

from dicebox.analysis.results import Advice, Chances, Distribution, Review, Simulation
from dicebox.analysis.results.distribution import bins, span_name, summary
from dicebox.analysis.results.review import SHOWN_MISTAKES
from dicebox.analysis.results.simulation import caption, simulation_rows
from dicebox.analysis.results.wording import accuracy, figure, goal_name
from dicebox.core.history import History
from dicebox.core.language import _, decimal, percent, plural
from dicebox.core.move import Move, is_mark
from dicebox.pages import charts
from dicebox.pages.markup import Content, Html, tag
from dicebox.pages.parts import COLOURS, card, die, meter, name, note, table
from dicebox.pages.report import Report, TextTable

MOST_COLUMNS = 64
MOST_HISTOGRAMS = 4
MOST_MOVES = 500
TIE = 1e-9


def report(value: Report) -> Html:
    page = value.page()
    return card(name(page.title), "", map(_block, page.blocks), note(page.note))


def _block(block: str | TextTable) -> Content:
    if isinstance(block, str):
        return tag("div.paragraph", block)
    cells = [list(map(name, row)) if any(row) else [] for row in block.rows]
    return block.title and tag("div.subhead", block.title), table(cells, block.left)


def history(value: History) -> Html:
    """Of a long game, the last moves."""
    first = max(0, len(value) - MOST_MOVES)
    rows: list[list[Content]] = [
        [number, name(record.player), _move(record.move), [die(f, ".small") for f in record.dice]]
        for number, record in enumerate(value[first:], first + 1)
    ]
    moves = table([["", _("Player"), _("Move"), _("Dice")], *rows], 4) if rows else None
    cut = note(_("Only the last {count} are shown.", count=MOST_MOVES)) if first else None
    return card(_("Moves"), plural("{count} move", "{count} moves", len(value)), moves, cut)


def distribution(value: Distribution[Any]) -> Html:
    bars = [_column(span, chance) for span, chance in bins(value, MOST_COLUMNS)]
    low, high = value.quantile(0.05), value.quantile(0.95)
    usual = _("From {low} to {high}, at least 9 times in 10", low=low, high=high)
    title = name(value.title or _("Distribution"))
    return card(title, usual, charts.columns(bars), note(summary(value)))


def _column(span: range, chance: float, colour: str = COLOURS[0]) -> charts.Column:
    return charts.Column(str(span[0]), span_name(span), chance, colour)


def advice(value: Advice, labels: Sequence[str] | None = None) -> Html:
    """`labels` name the options in words; without them, they are shown in notation."""
    if not value:
        return card(_("Finished"), "", note(_("There is no move left to choose.")))
    best, worst = value[0].value, value[-1].value
    # The bars span the options, with room left of the worst: they show gaps, and not sizes.
    reach = 1.25 * (best - worst) if best - worst > TIE else 1
    rows: list[list[Content]] = [[_("Move"), "", goal_name(value.goal), _("Cost")]]
    for place, option in enumerate(value):
        cost = best - option.value
        worse = cost > TIE
        shown = figure(option.value, value.goal)
        rows.append(
            [
                name(labels[place]) if labels else _move(option.move),
                meter(1 - cost / reach, COLOURS[-1] if worse else COLOURS[2]),
                shown if worse else tag("b", shown),
                figure(cost, value.goal) if worse else tag("b.good", _("best")),
            ]
        )
    title = _("Advice for {name}", name=value.player)
    return card(title, accuracy(value.error, value.goal), tag("div", value.why), table(rows, 2))


def _move(move: Move) -> Content:
    if not move.faces or is_mark(move):  # an order of play lists seats, and not dice
        return name(str(move))
    return move.verb, " ", [die(face, ".small") for face in move.faces]


def chances(value: Chances) -> Html:
    rows: list[list[Content]] = [
        [name(who), meter(chance, colour), percent(chance)]
        for (who, chance), colour in zip(value.items(), cycle(COLOURS))
    ]
    body = table([[_("Player"), "", goal_name("win")], *rows], 2)
    return card(_("Who will win?"), accuracy(value.error, "win"), body)


def review(value: Review) -> Html:
    page = value.page()
    return card(page.title, page.note, _course(value), map(_block, page.blocks))


def _course(value: Review) -> Content:
    series = value.chances or {who: account.values for who, account in value.items()}
    leaders = sorted(series, key=lambda who: -series[who][-1])[: len(COLOURS)]
    shown = {who: values for who, values in series.items() if who in leaders}
    if len(shown[leaders[0]]) < 2:
        return None
    slips = value.mistakes[:SHOWN_MISTAKES]
    dots = [(slip.player, slip.index + 1) for slip in slips if slip.player in shown]
    if value.chances:
        title = _("Chance to win, move by move")
        chart = charts.lines(shown, (0, 0.5, 1), lambda level: percent(level, 0), dots)
    else:
        title = _("Expected score, move by move")
        levels = charts.round_levels(min(map(min, shown.values())), max(map(max, shown.values())))
        chart = charts.lines(shown, levels, lambda level: decimal(level, 0), dots)
    remarks = [
        _("Dots mark the costliest mistakes.") if dots else "",
        _("Only the {count} leaders are drawn.", count=len(shown)) if shown != series else "",
        accuracy(value.chances_error, "win") if value.chances_error else "",
    ]
    return tag("div.subhead", title), chart, note(" ".join(remarks))


def simulation(value: Simulation) -> Html:
    head, *figures = simulation_rows(value)
    rows: list[list[Content]] = [[*head, *[""] * bool(value.wins)]]
    for who, row, colour in zip(value.players, figures, cycle(COLOURS)):
        wins = [meter(value.wins[who].value, colour)] if value.wins else []
        rows.append([*map(name, row), *wins])
    return card(_("Simulation"), caption(value), table(rows, 2), _histograms(value))


def _histograms(value: Simulation) -> Content:
    """The first players' scores, on common scales."""
    scores = {who: value.distribution(who) for who in value.players[:MOST_HISTOGRAMS]}
    pooled: Counter[int] = Counter()
    for shares in scores.values():
        pooled.update({score: share / len(scores) for score, share in shares.items()})
    spans = [span for span, _chance in bins(Distribution[float](pooled), MOST_COLUMNS)]
    bars = {
        who: [_column(span, sum(shares.get(k, 0) for k in span), colour) for span in spans]
        for (who, shares), colour in zip(scores.items(), COLOURS, strict=False)
    }
    tallest = max(bar.chance for row in bars.values() for bar in row)
    return [
        [
            tag("div.subhead", charts.swatch(row[0].colour), _("Scores of {name}", name=who)),
            charts.columns(row, 60 if len(bars) > 1 else 130, tallest),
        ]
        for who, row in bars.items()
    ]
