"""Tables and seats in words."""

from collections.abc import Iterator

from dicebox.language import _, plural
from dicebox.text import joined
from dicebox_tui.server.views import AllowedAids, SeatView, TableView
from dicebox_tui.tabs.setup import bot_label
from dicebox_tui.ui.canvas import Span


def status(view: TableView) -> Span:
    if not view.started:
        count = sum(seat.open for seat in view.seats)
        return plural("{count} open seat", "{count} open seats", count), "primary"
    if view.turn is None:
        names = joined(view.winners)
        return plural("{names} wins!", "{names} win!", len(view.winners), names=names), "gold"
    if view.my_turn:
        return _("Your turn!"), "bold accent"
    return _("{name} to play.", name=view.seats[view.turn].name), "muted"


def seat_state(view: TableView, seat: SeatView) -> Span:
    if seat.open and not view.started:
        return _("open seat"), "primary"
    if seat.bot:
        return bot_label(seat.bot), "muted"
    if seat is view.me:
        return f"● {_('you')}", "good"
    return (f"● {_('here')}", "good") if seat.present else (f"○ {_('away')}", "warn")


def aids_line(aids: AllowedAids) -> str:
    names = ((aids.hints, _("hints")), (aids.undo, _("undo")), (aids.typed_dice, _("real dice")))
    allowed = [name for wanted, name in names if wanted]
    if allowed:
        return _("Allowed: {aids}.", aids=joined(allowed))
    return _("No hints, undo or real dice.")


def ticket_line(view: TableView) -> str:
    return _("To get your seat back, join with {ticket}.", ticket=f"{view.code}-{view.ticket}")


def guest_warning() -> str:
    return _(
        "You are a guest: your own games, records and settings are lost when you disconnect. "
        "To keep them, make a key with ssh-keygen."
    )


def news(before: TableView, view: TableView) -> Iterator[str]:
    """What has changed in the seats."""
    for old, seat in zip(before.seats, view.seats, strict=True):
        other = seat is not view.me
        if old.owned and not seat.owned:
            yield _("{name} has left the table.", name=old.name)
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
