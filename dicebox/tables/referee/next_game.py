"""A table's next game: offering it, answering, and who then sits where."""

import time
from collections.abc import Container
from typing import NamedTuple

from attrs import asdict, evolve

from dicebox.core.errors import IllegalMove, SetupError
from dicebox.core.game import Game
from dicebox.core.move import END
from dicebox.core.names import clean_name, find_name, free_name
from dicebox.profile.finished import PAUSE
from dicebox.saves.aids import coming_after
from dicebox.saves.codes import share
from dicebox.saves.format import dumps
from dicebox.tables.protocol import Create
from dicebox.tables.referee.table import (
    Benched,
    Offer,
    SharedTable,
    TableSeat,
    TableTerms,
    checked_limit,
)
from dicebox.tables.reseating import renamed, reseated

EVENING_LENGTH = 64_000  # of a table's earlier scenes as share codes, which go with each view
TALLIED_GAMES = 30


def play_again(table: SharedTable, player: str, name: str, most_seats: int) -> SharedTable:
    """Someone with no seat waits for one. Whoever belongs here offers a rematch, or accepts."""
    if table.game.anytime_verbs:
        raise IllegalMove("the game master sets up the next scene")
    is_new = player not in table.owners
    if player in table.seated and not table.game.over:
        raise IllegalMove("a rematch waits for the end of the game")
    if (own := table.benched(player)) and own.lent and own.name in table.game.players:
        raise IllegalMove("take your seat back first")
    if is_new and len(table.bench) >= most_seats:
        raise SetupError("a table has {most} seats at most", most=most_seats)
    if player not in table.seated:
        own = table.benched(player) or Benched(player, clean_name(name))
        table = table.with_bench(player, evolve(own, waits=True))
    if (offer := table.offer) and offer.accepted:
        others = tuple(one for one in offer.declined if one != player)
        accepted = tuple(dict.fromkeys([*offer.accepted, player]))
        return evolve(table, offer=evolve(offer, accepted=accepted, declined=others))
    if is_new or not table.game.over:
        return table
    seats = zip(table.game.players, table.game.setup.bots, table.seats, strict=True)
    bots = {name: bot for name, bot, seat in seats if bot and not (seat.owner or seat.left)}
    return _offering(table, player, table.game.rewind(0).with_bots(bots), "", table.terms)


def change_game(
    table: SharedTable, player: str, asked: Create, here: Container[str]
) -> SharedTable:
    """Where no game has just ended, nobody is asked: that is so for the next scene too."""
    game, like = table.game, asked.like
    if (game.anytime_verbs or like.anytime_verbs) and player != table.creator:
        raise IllegalMove("the game master sets up the next scene")
    table.check_decides(player, here)
    if game.history and not (game.over or game.anytime_verbs or game.endless):
        raise IllegalMove("a rematch waits for the end of the game")
    if own := table.benched(player):
        name = clean_name(asked.master or own.name)
        table = table.with_bench(player, evolve(own, name=name, waits=False))
    terms = TableTerms(asked.aids, asked.listed, checked_limit(asked.turn_limit), asked.fixed_pools)
    table = _offering(table, player, like, like.kind, terms)
    if game.over and not game.anytime_verbs:
        return table
    assert table.offer is not None
    return evolve(table, offer=evolve(table.offer, accepted=tuple(table.owners)))


def _offering(
    table: SharedTable, player: str, like: Game, kind: str, terms: TableTerms
) -> SharedTable:
    seated = tuple(name for name in like.players if name not in like.bots)
    offer = Offer(table.name_of(player), dumps(renamed(like, {})), kind, terms, seated, (player,))
    return evolve(table, offer=offer)


def decline(table: SharedTable, player: str) -> SharedTable:
    if own := table.benched(player):
        table = table.with_bench(player, evolve(own, waits=False))
    if not ((offer := table.offer) and offer.accepted):
        return table
    accepted = tuple(one for one in offer.accepted if one != player)
    declined = tuple(dict.fromkeys([*offer.declined, player]))
    return evolve(table, offer=evolve(offer, accepted=accepted, declined=declined))


def stop_waiting(table: SharedTable, player: str, here: Container[str], most: int) -> SharedTable:
    table.check_decides(player, here)
    if not ((offer := table.offer) and offer.accepted):
        raise IllegalMove("no next game is on offer")
    return _begun(table, offer, _lineup(table, offer, most))


def settled(table: SharedTable, most_seats: int) -> SharedTable:
    """Once everyone has answered, the next game begins, unless too few are left to play it."""
    if not ((offer := table.offer) and offer.accepted):
        return table
    if set(offer.accepted).isdisjoint(table.owners):
        return evolve(table, offer=None)
    if table.unanswered:
        return table
    lineup = _lineup(table, offer, most_seats)
    if set(offer.declined) & set(table.seated) and (
        any(place.is_vacated for place in lineup) or not any(p.seat.owner for p in lineup)
    ):
        return evolve(table, offer=evolve(offer, accepted=()))
    return _begun(table, offer, lineup)


class _Place(NamedTuple):
    name: str
    bot: str | None = None
    seat: TableSeat = TableSeat()
    is_vacated: bool = False  # by one who does not play this time


def _lineup(table: SharedTable, offer: Offer, most_seats: int) -> list[_Place]:
    """Each person keeps the seat of their name, and a new name is an open seat."""
    like = offer.opening
    old, lineup = dict(zip(table.game.players, table.seats, strict=True)), []
    benched = {one.name: one for one in table.bench if not one.lent}
    for name, bot in zip(like.players, like.setup.bots, strict=True):
        seat = old.get(find_name(name, old) or "", TableSeat())
        named = None if seat.owner or bot else benched.get(find_name(name, benched) or "")
        if named and (named.waits or named.player in offer.accepted):
            lineup.append(_Place(name, None, TableSeat(named.player)))
        elif seat.owner in offer.accepted and (like.anytime_verbs or not bot):
            lineup.append(_Place(name, bot, TableSeat(seat.owner)))
        else:
            is_vacated = not bot and bool(seat.owner or not offer.kind)
            lineup.append(
                _Place(name, bot, TableSeat(offered=seat.offered and bool(bot)), is_vacated)
            )
    most = min(like.seats[-1], most_seats)
    for one in table.bench:
        if one.waits and one.player not in (place.seat.owner for place in lineup):
            _make_room(lineup, one, most)
    fewest = max(like.seats[0], min(2, len(like.players)))
    for place in [place for place in lineup if place.is_vacated]:
        if len(lineup) > fewest:
            lineup.remove(place)
    return lineup


def _make_room(lineup: list[_Place], newcomer: Benched, most: int) -> None:
    """In a seat that nobody has, or else a new one, or else a bot's."""
    unowned = [at for at, place in enumerate(lineup) if not place.seat.owner]
    free = [at for at in unowned if not lineup[at].bot] or [len(lineup)] * (len(lineup) < most)
    for at in (free or unowned)[:1]:
        taken = [place.name for other, place in enumerate(lineup) if other != at]
        name = free_name(newcomer.name, taken)
        lineup[at : at + 1] = [_Place(name, None, TableSeat(newcomer.player))]


def _begun(table: SharedTable, offer: Offer, lineup: list[_Place]) -> SharedTable:
    last, bots = table.game, {place.name: place.bot for place in lineup if place.bot}
    game = reseated(offer.opening, [place.name for place in lineup]).with_bots(bots)
    seats, earlier, played = tuple(place.seat for place in lineup), table.earlier, table.played
    if not (last.anytime_verbs and game.kind == last.kind):
        earlier = ()
    else:
        game = coming_after(game, last)
        earlier += (share(closed(last)),) * bool(last.history)
    if sum(map(len, earlier)) > EVENING_LENGTH:
        raise SetupError("this table can hold no more scenes: open a new one")
    if last.over and time.time() - table.ended > PAUSE.total_seconds():
        played = ()
    elif last.over and not last.anytime_verbs:
        played = (*played, share(last))[-TALLIED_GAMES:]
    playing = {seat.owner for seat in seats}
    bench = (table.benched(one) or Benched(one, table.name_of(one)) for one in table.owners)
    return evolve(
        table,
        **asdict(offer.terms, recurse=False),
        game=game,
        seats=seats,
        bench=tuple(one for one in bench if one.player not in playing),
        version=table.version + 1,
        number=table.number + 1,
        earlier=earlier,
        played=played,
        offer=None,
        former=(),
        asks=tuple(evolve(ask, seat=None) for ask in table.asks),
        mending=None,
        ruling="",
    )


def closed(game: Game) -> Game:
    """A scene that its game master cuts short is finished."""
    return game if game.over or not game.anytime_verbs else game.play(END)
