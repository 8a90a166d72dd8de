"""Tables and seats in words, for any face of the server."""

import time
from collections.abc import Iterator

from attrs import asdict, evolve

from dicebox.core.language import _, plural, translated
from dicebox.pages.words import bot_label, joined, tell_winners
from dicebox.spec.registry import title_of
from dicebox.tables.client import ChatLog
from dicebox.tables.referee.calls import INVITATION, Call
from dicebox.tables.views import (
    CORRECTED,
    DROPPED,
    MASTER,
    UNDONE,
    AllowedAids,
    ChatLine,
    ListedTable,
    SeatView,
    TableView,
)

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
OFFERED_LIMITS = (
    MINUTE,
    2 * MINUTE,
    5 * MINUTE,
    15 * MINUTE,
    HOUR,
    8 * HOUR,
    DAY,
    3 * DAY,
    7 * DAY,
)


def duration(seconds: float) -> str:
    """In one unit, rounded down.

    >>> [duration(seconds) for seconds in (59, 60, 90, 150, 3600, 86_399, 7 * 86_400)]
    ['59 s', '1 min', '90 s', '2 min', '1 h', '23 h', '7 days']
    """
    whole = max(0, int(seconds))
    if whole == DAY or whole >= 2 * DAY:
        return plural("{count} day", "{count} days", whole // DAY)
    if whole == HOUR or whole >= 2 * HOUR:
        return _("{count} h", count=whole // HOUR)
    if whole == MINUTE or whole >= 2 * MINUTE:
        return _("{count} min", count=whole // MINUTE)
    return _("{count} s", count=whole)


def time_left(deadline: float) -> str:
    return _("{time} left", time=duration(deadline - time.time()))


def call_line(call: Call) -> str:
    waited = duration(time.time() - call.since)
    if call.reason == INVITATION:
        state = _("invited {time} ago", time=waited)
    else:
        state = _("your turn for {time}", time=waited)
    left = "" if call.deadline is None else f", {time_left(call.deadline)}"
    return f"{call.code}  {title_of(call.kind)}  {state}{left}"


Toned = tuple[str, str]  # a text, and the name of its ink


def _open_seats(count: int) -> Toned:
    return plural("{count} open seat", "{count} open seats", count), "primary"


def listed_status(table: ListedTable) -> Toned:
    if table.invited_by:
        return _("{name} invites you", name=table.invited_by), "bold accent"
    return _open_seats(table.open_seats) if table.open_seats else (_("under way"), "muted")


def status(view: TableView) -> Toned:
    if not view.started:
        return _open_seats(sum(seat.open for seat in view.seats))
    if view.turn is None and len(view.seats) == 1 and not view.opening.anytime_verbs:
        return _("Finished with {total}.", total=view.seats[0].score), "gold"
    if view.turn is None:
        return tell_winners(view.winners), "gold"
    if view.my_turn:
        return _("Your turn!"), "bold accent"
    return _("{name} to play.", name=view.seats[view.turn].name), "muted"


def seat_state(view: TableView, seat: SeatView) -> Toned:
    if seat.invited:
        return _("seat kept") if seat.kept else _("invited"), "primary"
    if seat.open and not view.started:
        return _("open seat"), "primary"
    if seat.bot:
        return bot_label(seat.bot), "muted"
    if seat is view.me:
        return f"● {_('you')}", "good"
    return (f"● {_('here')}", "good") if seat.present else (f"○ {_('away')}", "warn")


def key_line(fingerprint: str) -> str:
    return _("Your SSH key: {fingerprint}", fingerprint=fingerprint)


def master_label(name: str) -> str:
    return _("{name} (game master)", name=name)


def speaker(line: ChatLine) -> str:
    """A watcher is marked, since they can take any name."""
    if line.seat is None:
        return _("{name} (watching)", name=line.name)
    return master_label(line.name) if line.seat == MASTER else line.name


def chat_line(line: ChatLine) -> str:
    return _("{name}: “{text}”", name=speaker(line), text=line.text)


def ticket_line(view: TableView) -> str:
    """It is empty for one who has a key."""
    typed = f"{view.code}-{view.ticket}"
    return _("To get your seat back, join with {ticket}.", ticket=typed) if view.ticket else ""


def silence(chat: ChatLog) -> str:
    return _("The chat is muted.") if chat.muted else _("Nobody has spoken yet.")


def aid_names() -> dict[str, str]:
    return {"hints": _("hints"), "undo": _("undo"), "typed_dice": _("real dice")}


def aids_line(aids: AllowedAids) -> str:
    allowed = [name for aid, name in aid_names().items() if asdict(aids)[aid]]
    if allowed:
        return _("Allowed: {aids}.", aids=joined(allowed))
    return _("No hints, undo or real dice.")


def pools_line(view: TableView) -> str:
    if view.fixed_pools:
        return _("Only the game master changes a pool.")
    return _("The players may change their pools.")


def pools_switch(view: TableView) -> str:
    return (
        _("Let the players change their pools")
        if view.fixed_pools
        else _("Keep the pools to myself")
    )


def limit_line(seconds: int) -> str:
    return _("A bot plays any turn that takes over {time}.", time=duration(seconds))


def limit_label(seconds: int) -> str:
    return _("{time}, then a bot plays it", time=duration(seconds)) if seconds else _("no limit")


def leaving_question(view: TableView) -> str:
    if view.me is None:
        return _("Stop watching table {code}?", code=view.code)
    if sum(seat.owned for seat in view.people) == 1:
        return _(
            "You are the last at table {code}: leaving closes it, and keeps your game.",
            code=view.code,
        )
    if view.started and not view.over:
        return _("Give up your seat at table {code} for good?", code=view.code)
    return _("Leave table {code}?", code=view.code)


def stalled_line(view: TableView) -> str:
    assert view.stalled is not None
    return _(
        "The bot at table {code} is held up, and keeps trying: {cause}.",
        code=view.code,
        cause=translated(view.stalled),
    )


def _same_cast(before: TableView, view: TableView) -> bool:
    """But for a hero who has joined in mid-scene."""
    old, new = ([seat.name for seat in one.seats] for one in (before, view))
    return new[: len(old)] == old and view.started


def _pairs(before: TableView, view: TableView) -> Iterator[tuple[SeatView, SeatView]]:
    if before.master:
        yield before.master, view.master or evolve(before.master, owned=False)
    yield from zip(before.seats, view.seats, strict=False)


def news(before: TableView, view: TableView) -> Iterator[str]:
    """What has changed in the seats, and among the watchers."""
    for name in view.watchers:
        if name not in before.watchers:
            yield _("{name} is watching.", name=name)
    if view.listed != before.listed:
        yield _("The table is listed for everyone.") if view.listed else _("The table is unlisted.")
    if view.overdue and not before.overdue and view.turn is not None:
        yield _("{name} is out of time: a bot plays this turn.", name=view.seats[view.turn].name)
    if view.fixed_pools != before.fixed_pools:
        yield pools_line(view)
    if view.version != before.version and view.ruling == UNDONE:
        yield _("The game master has taken back a move.")
    if view.version != before.version and view.ruling in (CORRECTED, DROPPED):
        yield (
            _("The game master has corrected a throw.")
            if view.opening.anytime_verbs
            else _("A throw was corrected.")
        )
    if view.version != before.version and view.ruling == DROPPED:
        yield _("Later moves were dropped, and are to be played again.")
    if view.i_direct and not before.i_created:
        yield _("You are now the game master.")
    if view.earlier != before.earlier:
        yield _("Scene {number} begins.", number=len(view.earlier) + 1)
    if view.version != before.version and not _same_cast(before, view):
        return  # the seats of two scenes cannot be compared
    for seat in view.seats[len(before.seats) :]:
        yield _("A bot plays {name} until someone joins under that name.", name=seat.name)
    for old, seat in _pairs(before, view):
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
