"""Each person's daily Decathlons: the games under way, and every day's total."""

import datetime
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from attrs import define, evolve, field

from dicebox.core.errors import Message, SaveError, SetupError
from dicebox.core.game import Game, check_kind
from dicebox.core.language import in_every_language
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.profile.finished import run_on
from dicebox.profile.folder import Folder, Stored
from dicebox.profile.renaming import ByPerson, with_player_renamed
from dicebox.saves.aids import CHOSEN_SEED, DAILY, aids_of, own_bot_seats, tagged
from dicebox.saves.codes import read_code, share
from dicebox.training.daily_game import ONE_DAY, check_date, daily, today

MOST_GAMES = 30


@define
class _Days:
    totals: dict[str, int] = field(factory=dict)  # by date
    games: dict[str, str] = field(factory=dict)  # share codes, by date


@define
class _DailyFile(ByPerson[_Days]):
    format: int = 1
    players: dict[str, _Days] = field(factory=dict)

    def of(self, name: str) -> _Days:
        return self.entry(name, _Days())

    def give(self, name: str, given: _Days) -> None:
        """The person keeps the days that they have already."""
        own = self.of(name)
        own.totals, own.games = given.totals | own.totals, given.games | own.games


def _checked(file: _DailyFile) -> _DailyFile:
    for days in file.players.values():
        for day in (*days.totals, *days.games):
            check_date(day)
        for code in days.games.values():
            _decathlon(code)
    return file


DAILIES = Stored("daily.json", _DailyFile, _checked, _DailyFile.rename, _DailyFile.merge)
# Days played later than their morrow. They stay apart, since any total in `DAILIES` makes a streak.
PAST_DAYS = evolve(DAILIES, file="past-days.json")


@define
class _ImportedFile:
    format: int = 1
    days: list[str] = field(factory=list)


IMPORTED_DAYS = Stored("imported-days.json", _ImportedFile)


def note_imported(folder: Folder, files: Iterable[_DailyFile], seeds: Iterable[str]) -> None:
    """Keep out of any ranking the days that these files and these games' seeds would change."""

    def entries(files: Iterable[_DailyFile]) -> set[tuple[str, object]]:
        people = [days for file in files for days in file.players.values()]
        return {entry for days in people for entry in (*days.totals.items(), *days.games.items())}

    days = {day for day, _entry in entries(files) - entries(map(folder.get, (DAILIES, PAST_DAYS)))}
    days |= {seed.removeprefix(f"{DAILY}:") for seed in seeds if seed.startswith(f"{DAILY}:")}
    with folder.editing(IMPORTED_DAYS) as file:
        file.days = sorted(day for day in {*file.days, *days} if day >= str(today()))


class DailyLog:
    """It reads its file afresh each time, so that a second window is no second try."""

    def __init__(self, folder: Folder, name: str) -> None:
        self.folder, self.name = folder, name

    def _days(self, stored: Stored[_DailyFile]) -> _Days:
        return self._own(self.folder.get(stored))

    def _own(self, file: _DailyFile) -> _Days:
        own = file.of(self.name)
        for other in [name for name, days in file.players.items() if days is not own]:
            # One person may have a new name in another window, or a stock name in two languages.
            if self.folder.has_one_person or _are_stock_names(other, self.name):
                file.give(self.name, file.players.pop(other))
        return file.of(self.name)

    def totals(self) -> dict[datetime.date, int]:
        """The total of each day that was finished."""
        totals = self._days(PAST_DAYS).totals | self._days(DAILIES).totals
        return {check_date(day): total for day, total in totals.items()}

    def on_time(self) -> set[datetime.date]:
        """The days that were finished by their morrow, which are those that make a streak."""
        return set(map(check_date, self._days(DAILIES).totals))

    def game(self, day: datetime.date) -> Decathlon:
        """That day's game, as far as it has been played."""
        fresh, both = tagged(daily(self.name, day), DAILY), [*map(self._days, (DAILIES, PAST_DAYS))]
        games = [_decathlon(days.games[str(day)]) for days in both if str(day) in days.games]
        game = tagged(max(games, key=lambda game: len(game.history), default=fresh), DAILY)
        if not game.over and (not games or any(str(day) in days.totals for days in both)):
            return tagged(run_on(self.folder, fresh, self.name) or fresh, DAILY)
        if game.over or game.players[0] == self.name:
            return game
        return check_kind(with_player_renamed(game, game.players[0], self.name), Decathlon)

    def ranked_total(self, day: datetime.date) -> int | None:
        """A day's total, if it was a first go at the dice, made here, and had no aid."""
        game, imported = self.game(day), str(day) in self.folder.get(IMPORTED_DAYS).days
        return game.standing[0] if game.over and not (imported or aids_of(game)) else None

    def follow(self, before: Game, game: Game) -> None:
        """Take note of a move on a day's dice: the first go at them is the try, wherever it is.

        Any other go, before the try is finished, makes it one on dice that were seen.
        """
        try:
            day = check_date(game.seed.partition(":")[2])
        except SetupError:
            return
        own = self.game(day)
        if own.over or own.seed != game.seed or not getattr(game.options, "duplicate", False):
            return
        is_alone = len(game.players) == 1 and not (game.bots or own_bot_seats(game))
        is_alike = is_alone and game.options == own.options
        if is_alike and day <= today() and _moves(own) == _moves(before):
            tags = own.tags & {CHOSEN_SEED} | game.tags
            self.save(day, tagged(evolve(check_kind(game, Decathlon), tags=tags), DAILY))
        else:
            self.save(day, tagged(own, CHOSEN_SEED))

    def save(self, day: datetime.date, game: Decathlon) -> None:
        """Write a game down. If it is the day's first finish, its total counts."""
        with self.folder.editing(DAILIES if day >= today() - ONE_DAY else PAST_DAYS) as file:
            days = self._own(file)
            if str(day) in days.totals:
                return
            days.games.pop(str(day), None)
            kept = [  # the history has the older finished games
                (other, code)
                for other, code in days.games.items()
                if other not in days.totals or abs(check_date(other) - day) <= ONE_DAY
            ]
            days.games = dict([*kept, (str(day), share(game))][-MOST_GAMES:])
            if game.over:
                days.totals[str(day)] = game.standing[0]


def _are_stock_names(*names: str) -> bool:
    return set(names) <= set(in_every_language(Message("Player")))


def _moves(game: Game) -> list[object]:
    return [(move, dice) for _player, move, dice in game.history.steps()]


@lru_cache(64)
def _decathlon(code: str) -> Decathlon:
    with suppress(SetupError):
        game = check_kind(read_code(code), Decathlon)
        if game.options.duplicate and len(game.players) == 1:
            return game
    raise SaveError("this is no daily Decathlon")
