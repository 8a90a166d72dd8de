"""Standings from a person's folder: of a league, of an evening, or of any games."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import astuple, fields_dict

from dicebox.core.checks import listed
from dicebox.core.errors import Message, SaveError, SetupError, quote, unknown
from dicebox.core.game import Game, check_game
from dicebox.core.names import find_name, likeness
from dicebox.disk.files import home
from dicebox.profile.archive import Archive
from dicebox.profile.finished import evening_before
from dicebox.profile.folder import Folder
from dicebox.profile.results import (
    Result,
    leagues,
    of_league,
    read_results,
    remembered,
    result_of,
    results_in,
    spellings,
)
from dicebox.profile.rivals import RIVALS
from dicebox.profile.standings import EventRecord, Standing, Standings, standings_of
from dicebox.saves.codes import read_code, seed_in, share
from dicebox.saves.strict import MAX_ITEMS
from dicebox.spec.registry import KINDS

Kept = tuple[str, Result]  # a game's code, which only a solo run needs, and its result


def standings(games: Iterable[Game]) -> Standings:
    """The people of some finished games, best first. A shared win is split evenly.

    A solo run that the app or the widget has raced counts as a game against that rival.

    >>> import dicebox
    >>> start = dicebox.new("galilee", ["Ada", "Bo"], league="Sundays")
    >>> games = [dicebox.autoplay(start.reseed(seed), "casual") for seed in (1, 2, 15)]
    >>> standings(games).to_frame()[["name", "played", "wins"]]
      name  played  wins
    0   Bo       3   2.0
    1  Ada       3   1.0
    """
    if isinstance(games, Archive):
        folder, league = games.folder, games.league
        return _counted(folder, results_in(folder, games.codes), league)
    given = [*map(check_game, listed(Message("games"), games, MAX_ITEMS))]
    if unfinished := next((game for game in given if not game.over), None):
        raise SetupError("standings are of finished games, not {game}", game=quote(unfinished))
    names = {likeness(game.league or ""): game.league for game in given}
    league = next(iter(names.values())) if len(names) == 1 else None
    return _counted(Folder(home()), map(_kept, given), league)


def league_standings(folder: Folder, league: str) -> Standings:
    """They are empty for a league that has no finished game."""

    def count() -> tuple[Any, ...]:
        rows = of_league(folder, league, "code, figures")
        return astuple(_counted(folder, read_results(folder, rows), None), recurse=False)

    if not (games := spellings(folder, league)):
        return standings_of([], league)
    source = games, [*folder.get(RIVALS).runs], [*KINDS], [*fields_dict(Standings)]
    _name, played, *lines, records, kind, is_last = remembered(
        folder, likeness(league), source, count
    )
    people, bots = (tuple(map(Standing._make, rows)) for rows in lines)
    held = tuple(EventRecord(key, mark, tuple(names), *rest) for key, mark, names, *rest in records)
    return Standings(league, played, people, bots, held, kind, is_last)


def known_league(folder: Folder, typed: str) -> str:
    if (name := find_name(typed, known := leagues(folder))) is None:
        raise SetupError(
            unknown(Message("league"), typed, known)
            if known
            else Message("no finished game counts for a league yet")
        )
    return name


def standings_around(folder: Folder, game: Game) -> Standings | None:
    """Those of a game's league, or else of its players' evening, from their second game on."""
    if game.league:
        found = league_standings(folder, game.league)
        return found if found.games else None
    if game.anytime_verbs:  # a scene's heroes are allies
        return None
    own = [*_raced(folder, [_kept(game)])][-1]
    if len(company := _company(own)) < 2:
        return None
    before = _raced(folder, results_in(folder, evening_before(folder, game)))
    earlier = [result for result in before if _company(result) == company]
    return standings_of([*earlier, own] if game.over else earlier) if earlier else None


def _company(result: Result) -> set[str]:
    return {likeness(seat[0]) for seat in result.seats}


def _kept(game: Game) -> Kept:
    result = result_of(game)
    return share(game) if result.seed else "", result


def _counted(folder: Folder, kept: Iterable[Kept], league: str | None) -> Standings:
    return standings_of(_raced(folder, list(kept)), league)


def _raced(folder: Folder, kept: Sequence[Kept]) -> Iterator[Result]:
    """A solo run counts once against each rival whose run on those dice is known."""
    rivals: dict[str, list[str]] = {}
    if any(result.seed for _code, result in kept):
        for code in folder.get(RIVALS).runs.values():
            rivals.setdefault(_seed_of(code), []).append(code)
    met = set[object]()  # two people who share a history may each have raced the other
    for code, result in kept:
        runs = rivals.get(result.seed, ()) if result.seed else ()
        if not (races := [*filter(None, (_race(code, run) for run in runs))] if runs else ()):
            yield result
        for race in races:
            if (pair := (result.seed, frozenset(race.seats))) not in met:
                met.add(pair)
                yield race


@lru_cache(2048)
def _seed_of(code: str) -> str:
    with suppress(SaveError):
        return seed_in(code)
    return ""


@lru_cache(2048)
def _race(mine: str, theirs: str) -> Result | None:
    with suppress(SaveError):
        game, run = read_code(mine), read_code(theirs)
        race, alone = result_of(game, run), result_of(run)
        if len(_company(race)) == 2 and alone.terms == race.terms:
            return race
    return None
