"""Tables and seats in words, for any face of the server."""

import time
from collections.abc import Iterator

from attrs import asdict

from dicebox.core.language import _, plural, translated
from dicebox.pages.words import bot_label, joined, tell_winners, thinking_line
from dicebox.spec.registry import title_of
from dicebox.tables.client import ChatLog
from dicebox.tables.referee.calls import INVITATION, Call
from dicebox.tables.views import (
    CORRECTED,
    DROPPED,
    MASTER,
    UNDONE,
    AllowedAids,
    Askable,
    AskView,
    ChatLine,
    ListedTable,
    OfferView,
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


LONGEST_TERMS = 44  # characters that go in an offer's own line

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
    if view.live_offer:
        return _offered(view.live_offer), "bold accent" if view.is_invited else "primary"
    if view.turn is None and len(view.seats) == 1 and not view.opening.anytime_verbs:
        return _("Finished with {total}.", total=view.seats[0].score), "gold"
    if view.turn is None:
        return tell_winners(view.winners, is_a_scene=bool(view.opening.anytime_verbs)), "gold"
    if view.my_turn:
        return _("Your turn!"), "bold accent"
    if view.thinking:
        return thinking_line(view.seats[view.turn].name), "muted"
    return _("{name} to play.", name=view.seats[view.turn].name), "muted"


def _offered(offer: OfferView) -> str:
    if offer.kind:
        return _("{name} offers a game of {game}.", name=offer.by, game=title_of(offer.kind))
    return _("{name} offers a rematch.", name=offer.by)


def offer_line(view: TableView) -> str:
    """Whose offer it is, and how it stands."""
    if (offer := view.offer) is None:
        return ""
    count, names = len(offer.declined), joined(offer.declined)
    declined = plural("{names} declines.", "{names} decline.", count, names=names) * bool(count)
    if not offer.accepted:
        return f"{declined} {_('There is no next game for now.')}".strip()
    awaited = "" if view.is_invited else _("Waiting for {names}.", names=joined(offer.awaited))
    if are_long(terms := coming_terms(view)):
        terms = [_("It is set up in its own way.")]
    return " ".join(filter(None, [_offered(offer), *terms, declined, awaited]))


def coming_terms(view: TableView) -> list[str]:
    """What is unusual in a game that is on offer or waits for its players, and what changes."""
    if (offer := view.live_offer) is None:
        return [] if view.started else rule_lines(view)
    said = rule_lines(offer) + [aids_line(offer.aids)] * (offer.aids != view.aids)
    if offer.turn_limit != view.turn_limit:
        said.append(limit_line(offer.turn_limit) if offer.turn_limit else _("No limit on a turn."))
    return said


def seat_request(seat: Askable) -> str:
    if seat.place == MASTER:
        return _("Ask to be game master in place of {name}", name=seat.name)
    return _("Ask for the seat of {name}", name=seat.name)


def seat_gift(seat: Askable) -> str:
    if seat.place == MASTER:
        return _("Make them game master in place of {name}", name=seat.name)
    return _("Give them the seat of {name}", name=seat.name)


def ask_line(view: TableView, ask: AskView) -> str:
    if ask.seat is None:
        return _("{name} asks to come in.", name=ask.name)
    if ask.seat == MASTER:
        return _("{name} asks to be game master.", name=ask.name)
    return _("{name} asks for the seat of {owner}.", name=ask.name, owner=view.seats[ask.seat].name)


def lent_line() -> str:
    return _("Your seat was given to someone who asked for it. You can take it back.")


def answered_line(code: str, granted: bool) -> str:
    said = _("Table {code} says yes.", code=code), _("Table {code} says no.", code=code)
    return said[not granted]


def table_title(table: TableView | ListedTable) -> str:
    game = table.opening if isinstance(table, TableView) else table
    return f"{game.league} · {title_of(game.kind)}" if game.league else title_of(game.kind)


def rules_line(table: TableView | ListedTable) -> str:
    """Whatever is unusual in what will be played."""
    return " ".join(rule_lines(table))


def rule_lines(table: TableView | ListedTable | OfferView) -> list[str]:
    from dicebox.play.setup import unusual_options

    return [f"{said}." for said in unusual_options(table.opening)] if table.opening else []


def is_another_offer(before: TableView, view: TableView) -> bool:
    one, other = before.live_offer, view.live_offer
    if not (one and other) or one == other:
        return False
    return (one.kind, coming_terms(before)) != (other.kind, coming_terms(view))


def are_long(terms: list[str]) -> bool:
    return len(" ".join(terms)) > LONGEST_TERMS


def person_label(view: TableView, seat: SeatView) -> str:
    if not seat.creator:
        return seat.name
    if view.opening.anytime_verbs:
        return master_label(seat.name)
    return _("{name} (creator)", name=seat.name)


def shown_bench(view: TableView) -> list[SeatView]:
    """Not one who is away, and may never come back for a seat that they lent."""
    return [seat for seat in view.bench if seat.present or seat.waits]


def bench_state(seat: SeatView) -> Toned:
    return _("plays next") if seat.waits else _("sitting out"), "primary"


def seat_state(view: TableView, seat: SeatView) -> Toned:
    if seat.invited:
        return _("invited"), "primary"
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


def guest_line(code: str) -> str:
    return _("You are a guest. To come back as yourself, type {code}.", code=code)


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
    if not view.belongs:
        return _("Stop watching table {code}?", code=view.code)
    if sum(seat.owned for seat in (*view.people, *view.bench)) == 1:
        return _(
            "You are the last at table {code}: leaving closes it, and keeps your game.",
            code=view.code,
        )
    if view.plays and view.started and not view.over:
        return _("Give up your seat at table {code} for good?", code=view.code)
    return _("Leave table {code}?", code=view.code)


def stalled_line(view: TableView) -> str:
    assert view.stalled is not None
    return _(
        "The bot at table {code} is held up, and keeps trying: {cause}.",
        code=view.code,
        cause=translated(view.stalled),
    )


def _comings_and_goings(before: TableView, view: TableView) -> Iterator[str]:
    """By handle, since a person may change their seat or their name."""
    old, new = ({s.handle: s for s in (*v.people, *v.bench) if s.owned} for v in (before, view))
    own = view.me or view.benched
    for handle, seat in old.items():
        if handle not in new:
            yield _("{name} has left the table.", name=seat.name)
        elif own and handle == own.handle:
            continue
        elif new[handle].present and not seat.present:
            yield _("{name} is back.", name=seat.name)
        elif seat.present and not new[handle].present and seat in before.seats and not view.over:
            yield _("{name} is away; the seat waits.", name=seat.name)
    for handle, seat in new.items():
        if seat.waits and not (handle in old and old[handle].waits):
            yield _("{name} would like to play in the next game.", name=seat.name)
        if seat.creator and handle in old and not old[handle].creator:
            yield _("{name} now looks after the table.", name=seat.name)


def news(before: TableView, view: TableView) -> Iterator[str]:
    """What has changed in the seats, and among the watchers."""
    for name in view.watchers:
        if name not in before.watchers:
            yield _("{name} is watching.", name=name)
    if view.listed != before.listed:
        yield _("The table is listed for everyone.") if view.listed else _("The table is unlisted.")
    if view.overdue and not before.overdue and view.turn is not None:
        yield _("{name} is out of time: a bot plays this turn.", name=view.seats[view.turn].name)
    if view.fixed_pools != before.fixed_pools and view.number == before.number:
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
    if view.opening.league != before.opening.league and view.opening.league:
        yield _("This table is now the league “{name}”.", name=view.opening.league)
    if view.link != before.link:
        yield _("The table has a new link.")
    if view.lent and not before.lent:
        yield lent_line()
    if is_another_offer(before, view):
        yield _("The offer has changed.")
    if view.offer != before.offer and view.offer:
        yield offer_line(view)
    yield from _comings_and_goings(before, view)
    if view.number != before.number:  # the seats of two games cannot be compared
        if view.earlier:
            yield _("Scene {number} begins.", number=len(view.earlier) + 1)
        else:
            yield _("Next game: {game}.", game=title_of(view.opening.kind))
        return
    for seat in view.seats[len(before.seats) :]:
        yield _("A bot plays {name} until someone asks for that seat.", name=seat.name)
    for old, seat in zip(before.seats, view.seats, strict=False):
        if old.invited and seat.open and not seat.invited:
            yield _("The seat of {name} is open to anyone.", name=old.name)
        elif seat.owned and not old.owned and seat is not view.me:
            yield _("{name} has joined.", name=seat.name)
        elif seat.owned and old.owned and seat.handle != old.handle:
            yield _("The seat of {name} has changed hands.", name=seat.name)
        elif seat.owned and seat.bot and not old.bot:
            yield _("A bot now plays for {name}.", name=seat.name)
        elif seat.owned and old.bot and not seat.bot:
            yield _("{name} has the seat back.", name=seat.name)


def new_asks(before: TableView | None, view: TableView) -> list[AskView]:
    return [ask for ask in view.asks if not (before and ask in before.asks)]
