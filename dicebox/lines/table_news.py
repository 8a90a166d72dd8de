"""Shared tables in sentences: what there is, and what has just happened."""

from collections.abc import Iterator

from dicebox.core.language import _, sentence
from dicebox.pages.words import joined, named_figures
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.client import TableClient
from dicebox.tables.views import TableView


def _heading(code: str, title: str, names: list[str], status: wording.Toned) -> str:
    said = _(
        "Table {code}, {game}, with {names}.",
        code=code,
        game=title.replace(" · ", ", "),
        names=joined(names),
    )
    return f"{said} {sentence(status[0])}"


def _own_heading(view: TableView) -> str:
    names = [seat.name for seat in view.people if not seat.open]
    return _heading(view.code, wording.table_title(view), names, wording.status(view))


def lobby(tables: TableClient) -> Iterator[str]:
    """One's own tables, the invitations and the listed tables, and who is here."""
    listed = [table for table in tables.lobby.listed if table.code not in tables.views]
    yield from map(_own_heading, tables.views.values())
    for table in listed:
        yield _heading(
            table.code, wording.table_title(table), [*table.names], wording.listed_status(table)
        )
    others = tables.lobby.others
    yield f"{_('Here now:')} {joined(others)}." if others else _("Nobody else is here.")
    yield _("To go to a table, type its code. To open one, type create.")


def about(view: TableView) -> Iterator[str]:
    role = _("game master") if view.opening.anytime_verbs else _("creator")
    states = {
        seat.name: wording.seat_state(view, seat)[0].lstrip("●○ ") + f", {role}" * seat.creator
        for seat in view.people
    }
    for one in wording.shown_bench(view):
        state = wording.bench_state(one)[0] + f", {role}" * one.creator
        states[_("the other {name}", name=one.name) if one.name in states else one.name] = state
    states |= {name: _("watching") for name in view.watchers if name not in states}
    yield named_figures(_("Table {code}", code=view.code), {n: f"({s})" for n, s in states.items()})
    yield f"{wording.rules_line(view)} {wording.aids_line(view.aids)}".strip()
    yield wording.limit_line(view.turn_limit) if view.turn_limit else ""
    yield sentence(wording.time_left(view.deadline)) if view.deadline else ""
    yield _("In a browser: {link}", link=view.link) if view.link else ""
    yield wording.offer_line(view) * (not view.is_invited)
    yield from calls(None, view, view.code)
    if not view.started:
        yield _("The game begins when every seat is taken.")
        yield _("To start with bots instead, type fill.") if view.decides else ""


def ranking(tables: TableClient) -> Iterator[str]:
    for place, name, total, is_mine in tables.ranking():
        yield f"{place}. {_('You') if is_mine else name}, {total}."
    yield "" if tables.ranking() else _("Nobody is ranked yet today.")


def news(tables: TableClient, message: object, here: str | None) -> Iterator[str]:
    """What a message means to one who is at the table `here`, before `tables` has heard it."""
    match message:
        case says.TableUpdate(view) if before := tables.views.get(view.code):
            yield from _changes(tables, before, view, here)
        case says.TableGone(code, removed=True):
            yield _("You were removed from table {code}.", code=code)
        case says.TableGone(code) if code == here:
            yield _("You are no longer at table {code}.", code=code)
        case says.ChatLines(code, me, [line], fresh=True):
            if line.speaker == me or tables.chat.is_news(line):
                where = "" if code == here else f"{_('Table {code}', code=code)}, "
                yield where + wording.chat_line(line)
        case says.LobbyNews(listed=listed):
            known = {table.code for table in tables.lobby.listed if table.invited_by}
            for table in (t for t in listed if t.invited_by and t.code not in known):
                yield _(
                    "{name} invites you: to go there, type {code}.",
                    name=table.invited_by,
                    code=table.code,
                )
        case says.Answered(code, granted):
            yield wording.answered_line(code, granted)
        case says.Linked():
            yield _("The other device is now you.")
        case says.HostSays(text):
            yield _("The host says: “{text}”", text=text)


def _changes(
    tables: TableClient, before: TableView, view: TableView, here: str | None
) -> Iterator[str]:
    if view.code == here:
        yield from wording.news(before, view)
    elif view.my_turn and not before.my_turn:
        yield _("It is your turn at table {code}.", code=view.code)
    elif view.started and not before.started:
        yield _("The game at table {code} has begun.", code=view.code)
    if view.code == here and view.thinking and not before.thinking:
        yield wording.status(view)[0]
    if view.stalled and not before.stalled:
        yield wording.stalled_line(view)
    yield from calls(before, view, here)


def calls(before: TableView | None, view: TableView, here: str | None) -> Iterator[str]:
    """What has begun to wait for this person's word, and which word that is."""
    asked = [
        (wording.ask_line(view, ask), _("Type answer.")) for ask in wording.new_asks(before, view)
    ]
    is_told = before is not None and view.code == here  # with the table's other news
    if view.is_invited and not (before and before.is_invited):
        is_long = wording.are_long(wording.coming_terms(view))
        how = _("Type terms, rematch, or decline.") if is_long else _("Type rematch, or decline.")
        asked.append((wording.offer_line(view) * (not is_told), how))
    if view.lent and not (before and before.lent):
        asked.append((wording.lent_line() * (not is_told), _("Type take-back.")))
    for what, how in asked:
        there = _("To go there, type {code}.", code=view.code)
        yield f"{what} {how if view.code == here else there}".strip()
