"""Each person's daily Decathlons: the games of the last two days, and every day's total."""

import datetime
from contextlib import suppress
from functools import lru_cache

from attrs import define, field

from dicebox.core.errors import SaveError, SetupError
from dicebox.core.game import check_kind
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.profile.folder import Folder, Stored
from dicebox.profile.renaming import ByPerson
from dicebox.saves.aids import DAILY, tagged
from dicebox.saves.codes import read_code, share
from dicebox.training.daily_game import ONE_DAY, check_date, daily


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
        for day in days.totals:
            check_date(day)
        for code in days.games.values():
            _decathlon(code)
    return file


DAILIES = Stored("daily.json", _DailyFile, _checked, _DailyFile.rename, _DailyFile.merge)


class DailyLog:
    """It reads its file afresh each time, so that a second window is no second try."""

    def __init__(self, folder: Folder, name: str) -> None:
        self.folder, self.name = folder, name

    def totals(self) -> dict[datetime.date, int]:
        """The total of each day that was finished."""
        totals = self.folder.get(DAILIES).of(self.name).totals
        return {check_date(day): total for day, total in totals.items()}

    def game(self, day: datetime.date) -> Decathlon:
        """That day's game, as far as it has been played."""
        code = self.folder.get(DAILIES).of(self.name).games.get(str(day))
        return _decathlon(code) if code else tagged(daily(self.name, day), DAILY)

    def save(self, day: datetime.date, game: Decathlon) -> None:
        """Write a game down. If it is the day's first finish, its total counts."""
        with self.folder.editing(DAILIES) as file:
            days = file.of(self.name)
            if str(day) in days.totals:
                return
            days.games = {d: code for d, code in days.games.items() if d >= str(day - ONE_DAY)}
            days.games[str(day)] = share(game)
            if game.over:
                days.totals[str(day)] = game.standing[0]


@lru_cache(64)
def _decathlon(code: str) -> Decathlon:
    with suppress(SetupError):
        game = check_kind(read_code(code), Decathlon)
        if game.options.duplicate and len(game.players) == 1:
            return game
    raise SaveError("this is no daily Decathlon")
