"""Tables and seats in words."""

from collections.abc import Iterator, Sequence

from attrs import asdict

from dicebox.core.language import _, plural, translated
from dicebox.pages.words import joined
from dicebox_tui.server.player.chat_log import ChatLog
from dicebox_tui.server.views import AllowedAids, ChatLine, ListedTable, SeatView, TableView
from dicebox_tui.server.waiting import duration
from dicebox_tui.tabs.setup import bot_label
from dicebox_tui.ui.canvas import Span, span_width, wrap
from dicebox_tui.ui.themes import seat_ink


def _open_seats(count: int) -> Span:
    return plural("{count} open seat", "{count} open seats", count), "primary"


def listed_status(table: ListedTable) -> Span:
    if table.invited_by:
        return _("{name} invites you", name=table.invited_by), "bold accent"
    return _open_seats(table.open_seats) if table.open_seats else (_("under way"), "muted")


def status(view: TableView) -> Span:
    if not view.started:
        return _open_seats(sum(seat.open for seat in view.seats))
    if view.turn is None:
        names = joined(view.winners)
        return plural("{names} wins!", "{names} win!", len(view.winners), names=names), "gold"
    if view.my_turn:
        return _("Your turn!"), "bold accent"
    return _("{name} to play.", name=view.seats[view.turn].name), "muted"


def seat_state(view: TableView, seat: SeatView) -> Span:
    if seat.invited:
        return _("seat kept") if seat.kept else _("invited"), "primary"
    if seat.open and not view.started:
        return _("open seat"), "primary"
    if seat.bot:
        return bot_label(seat.bot), "muted"
    if seat is view.me:
        return f"● {_('you')}", "good"
    return (f"● {_('here')}", "good") if seat.present else (f"○ {_('away')}", "warn")


def speaker_span(line: ChatLine) -> Span:
    """A watcher is marked, since they can take any name."""
    if line.seat is None:
        return _("{name} (watching)", name=line.name), "bold muted"
    return line.name, f"bold {seat_ink(line.seat)}"


def chat_rows(line: ChatLine, width: int) -> list[list[Span]]:
    """Later rows are set in, so that no text can pass for another person's line."""
    name, ink = speaker_span(line)
    first, *rest = wrap(f"{name}  {line.text}", width - 2)
    spoken = [(first[: len(name)], ink), (first[len(name) :], "text")]
    return [spoken, *([(f"  {row}", "text")] for row in rest)]


def silence(chat: ChatLog) -> str:
    return _("The chat is muted.") if chat.muted else _("Nobody has spoken yet.")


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


def aid_names() -> dict[str, str]:
    return {"hints": _("hints"), "undo": _("undo"), "typed_dice": _("real dice")}


def aids_line(aids: AllowedAids) -> str:
    allowed = [name for aid, name in aid_names().items() if asdict(aids)[aid]]
    if allowed:
        return _("Allowed: {aids}.", aids=joined(allowed))
    return _("No hints, undo or real dice.")


def limit_line(seconds: int) -> str:
    return _("A bot plays any turn that takes over {time}.", time=duration(seconds))


def ticket_line(view: TableView) -> str:
    return _("To get your seat back, join with {ticket}.", ticket=f"{view.code}-{view.ticket}")


def key_line(fingerprint: str) -> str:
    return _("Your SSH key: {fingerprint}", fingerprint=fingerprint)


def key_span(fingerprint: str) -> Span:
    if fingerprint:
        return key_line(fingerprint), "muted"
    return _("You are a guest, with no SSH key: your own games are lost when you leave."), "warn"


def stalled_line(view: TableView) -> str:
    assert view.stalled is not None
    return _(
        "The bot at table {code} is held up, and keeps trying: {cause}.",
        code=view.code,
        cause=translated(view.stalled),
    )


def news(before: TableView, view: TableView) -> Iterator[str]:
    """What has changed in the seats, and among the watchers."""
    for name in view.watchers:
        if name not in before.watchers:
            yield _("{name} is watching.", name=name)
    if view.listed != before.listed:
        yield _("The table is listed for everyone.") if view.listed else _("The table is unlisted.")
    if view.overdue and not before.overdue and view.turn is not None:
        yield _("{name} is out of time: a bot plays this turn.", name=view.seats[view.turn].name)
    for seat in view.seats[len(before.seats) :]:
        yield _("A bot plays {name} until someone joins under that name.", name=seat.name)
    for old, seat in zip(before.seats, view.seats, strict=False):
        other = seat is not view.me
        if old.owned and not seat.owned:
            yield _("{name} has left the table.", name=old.name)
        elif old.invited and seat.open and not seat.invited:
            yield _("The seat of {name} is open to anyone.", name=old.name)
        elif seat.owned and not old.owned and other:
            yield _("{name} has joined.", name=seat.name)
        elif seat.owned and seat.bot and not old.bot:
            yield _("A bot now plays for {name}.", name=seat.name)
        elif seat.owned and old.bot and not seat.bot:
            yield _("{name} has the seat back.", name=seat.name)
        elif seat.present and not old.present and other:
            yield _("{name} is back.", name=seat.name)
        elif old.present and not seat.present and not view.over:
            yield _("{name} is away; the seat waits.", name=seat.name)
