"""Every attempt of every player, as an athletics card writes them."""

from rich.cells import cell_len, set_cell_size

from dicebox import Decathlon
from dicebox.core.language import _
from dicebox.games.decathlon.rules.events import HONOURS, awards
from dicebox.games.decathlon.rules.heights import Heights
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.text import NO_MARK, card, event_name, medal_name
from dicebox_tui.ui.canvas import Span, shorten_names
from dicebox_tui.ui.themes import seat_ink

MEDAL_INKS = dict(zip(HONOURS, ("gold", "silver", "bronze"), strict=True))
MEDAL_SIGNS = dict(zip(HONOURS, "★◆●", strict=True))


def has_attempts(contest: Contest) -> bool:
    return isinstance(contest, Heights) or contest.shape.attempts > 1


def attempt_spans(contest: Contest, seat: int) -> list[Span]:
    def ink(attempt: str) -> str:
        return "bad" if attempt.endswith("x") else "muted" if attempt.endswith("-") else "good"

    return [(f" {attempt}", ink(attempt)) for attempt in card(contest, seat)]


def full_card(game: Decathlon) -> list[list[Span]]:
    """Every attempt of every player, as lines."""
    contests, current = list(game.position.done), game.position.current
    contests += [current] if isinstance(current, Contest) else []
    width = min(20, max(map(cell_len, game.players)))
    names = shorten_names(game.players, width)
    medals = game.options.scoring == "medals"
    lines: list[list[Span]] = []
    for event, contest in zip(game.options.events, contests, strict=False):
        lines.append([(event_name(event), "bold primary")])
        honours = awards(contest.results, "medals")
        for seat in contest.order:
            name, result = names[seat], contest.results[seat]
            medal = honours[seat] if contest.over else 0
            lines.append(
                [
                    (f"  {set_cell_size(name, width)}", seat_ink(seat)),
                    (f"{NO_MARK if result is None else result:>5} ", "bold text"),
                    (f" {medal_name(medal):<7}" if medals else "", MEDAL_INKS.get(medal, "text")),
                    *(attempt_spans(contest, seat) if has_attempts(contest) else []),
                ]
            )
    return lines or [[(_("No attempt yet."), "muted")]]
