"""A table after one of its people has taken another name, or has become another person."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from dicebox.core.game import in_league
from dicebox.core.names import find_name
from dicebox.profile.folder import Renaming
from dicebox.profile.renaming import renamed_in, with_player_renamed
from dicebox.saves.codes import read_code, share
from dicebox.saves.format import dumps
from dicebox.tables.referee.dues import RENAMED, Due
from dicebox.tables.referee.table import SharedTable


def succeeded(table: SharedTable, old: str, new: str) -> SharedTable:
    """Where both had a place, the better one stays."""

    def heir(player: str) -> str:
        return new if player == old else player

    def heirs(players: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(heir, players)))

    creator = heir(table.creator)
    if {old, new} <= set(table.seated):
        table = table.vacated(old)
    for one, other in ((old, new), (new, old)):
        if (own := table.benched(one)) and other in table.owners:
            table, creator = table.with_bench(one, None), new if own.directed else creator
    is_in = not {old, new}.isdisjoint(table.owners)
    removed = tuple(one for one in heirs(table.removed) if not (is_in and one == new))
    seats = (
        evolve(
            s,
            owner=heir(s.owner),
            invited="" if is_in and heir(s.invited) == new else heir(s.invited),
        )
        for s in table.seats
    )
    offer = table.offer
    table = evolve(
        table,
        creator=creator,
        seats=tuple(seats),
        bench=tuple(evolve(one, player=heir(one.player)) for one in table.bench),
        former=heirs(table.former),
        removed=removed,
        let_in=heirs(table.let_in),
        asks=tuple(
            ask for ask in table.asks if ask.player != old and not (is_in and ask.player == new)
        ),
        offer=offer
        and evolve(offer, accepted=heirs(offer.accepted), declined=heirs(offer.declined)),
    )
    return table.without(new) if new in removed else table


def renamed_at(table: SharedTable, player: str, old: str, new: str) -> SharedTable:
    """A hero keeps their name, and so does one who sits under another than their own."""
    is_theirs = player in table.owners and find_name(old, [table.name_of(player)])
    names = [table.name_of(one) for one in table.owners if one != player]
    if not is_theirs or table.game.anytime_verbs or find_name(new, [*names, *table.game.bots]):
        return table
    if own := table.benched(player):
        table = table.with_bench(player, evolve(own, name=own.name if own.lent else new))
    else:
        table = evolve(table, game=with_player_renamed(table.game, old, new))
        table = evolve(table, offer=None, mending=None)
    if table.name_of(player) != new:
        return table
    games = ((code, renamed_in(code, Renaming(old, new))) for code in table.played)
    return evolve(table, played=tuple(share(game) if game else code for code, game in games))


def renaming_dues(table: SharedTable, old: str, new: str) -> Iterator[Due]:
    """Everyone at a league's table has its games, so the name changes in them all."""
    for player in table.owners if table.game.league else ():
        yield Due(player, RENAMED, str(table.game.league), (old, new), table.touched)


def named(table: SharedTable, player: str, league: str | None) -> SharedTable:
    """The evening's games count for the league too, unless they were another's."""
    table.check_creator(player)
    games = [read_code(code) for code in table.played]
    played = (in_league(g, league) if g.league == table.game.league else g for g in games)
    game = in_league(table.game, league)
    offer = table.offer and evolve(table.offer, game=dumps(in_league(table.offer.opening, league)))
    return evolve(table, game=game, played=tuple(map(share, played)), offer=offer)
