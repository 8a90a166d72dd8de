"""What only the terminal says of tables: in colour, and to a width."""

from collections.abc import Sequence

from dicebox.core.language import _
from dicebox.server.processes.jobs import Visitor
from dicebox.tables.views import MASTER, ChatLine
from dicebox.tables.wording import guest_line, key_line, speaker
from dicebox_tui.ui.canvas import Span, span_width, wrap
from dicebox_tui.ui.themes import seat_ink


def speaker_span(line: ChatLine) -> Span:
    if line.seat is None:
        return speaker(line), "bold muted"
    return speaker(line), "bold gold" if line.seat == MASTER else f"bold {seat_ink(line.seat)}"


def chat_rows(line: ChatLine, width: int) -> list[list[Span]]:
    """Later rows are set in, so that no text can pass for another person's line."""
    name, ink = speaker_span(line)
    first, *rest = wrap(f"{name}  {line.text}", width - 2)
    spoken = [(first[: len(name)], ink), (first[len(name) :], "text")]
    return [spoken, *([(f"  {row}", "text")] for row in rest)]


def some_of(names: Sequence[str], width: int) -> str:
    """As many of the names as fit, and a count of the rest."""
    for count in range(min(len(names), width), 0, -1):
        text = ", ".join(names[:count])
        if count < len(names):
            text += " " + _("and {count} more", count=len(names) - count)
        if span_width([(text, "")]) <= width:
            return text
    return ", ".join(names)


def people_here(others: Sequence[str], width: int) -> list[Span]:
    if not others:
        return [(_("Nobody else is here."), "muted")]
    label = [("● ", "good"), (f"{_('Here now:')} ", "muted")]
    return [*label, (some_of(others, width - span_width(label)), "text")]


def key_span(visitor: Visitor) -> Span:
    if visitor.fingerprint:
        return key_line(visitor.fingerprint), "muted"
    return guest_line(visitor.guest_code), "warn"
