"""The desk opens, keeps, replaces and races a person's games: the one way into their history."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from dicebox.analysis.bots import Bot, Bots
from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.options import options_of
from dicebox.play.match import Match
from dicebox.play.outcomes import Outcome
from dicebox.profile import Profile
from dicebox.saves.aids import rival_key
from dicebox.spec.registry import spec_of

if TYPE_CHECKING:
    from dicebox.play.race import DailyRace
    from dicebox.profile.bests import Best

LEAGUE, HOUSE_RULES = "league", "house_rules"


class Desk:
    """This one keeps only finished games and records. A subclass keeps those under way too.

    >>> import dicebox
    >>> from dicebox.profile import Folder
    >>> desk = Desk(Profile(Folder(dicebox.disk.files.home())))
    >>> desk.open(dicebox.new("decathlon", ["Ada"], events=["hurdles"])).play("mark 20")
    >>> dicebox.archive()[-1].scores
    {'Ada': 20}
    """

    def __init__(self, profile: Profile, player: str = "", bots: Mapping[str, Bot] = {}) -> None:
        self.profile, self._player, self.bots = profile, player, bots
        # After anything is kept, with the personal bests that it set.
        self.on_kept: Callable[[Sequence[Best]], object] = lambda bests: None

    @property
    def player(self) -> str:
        return self._player or _("Player")

    def ready_made(self, kind: str) -> dict[str, Mapping[Any, str]]:
        """The person's own choices for a game's options, by name, and their leagues."""
        options = options_of(spec_of(kind).game.options_type)
        lined = [option.name for option in options if option.shape == "lines"]
        boards = (
            {board: name for name, board in self.profile.boards().all().items()} if lined else {}
        )
        rules = {HOUSE_RULES: self.profile.house_rules()} if spec_of(kind).house else {}
        leagues = {name: name for name in self.profile.leagues()}
        return {**dict.fromkeys(lined, boards), **rules, LEAGUE: leagues}

    # Opening and keeping.

    def open(self, game: Game, bots: Bots = None) -> Match:
        """The match of a game, or its race. Each change is kept before it is seen."""
        if rival_key(game.tags) and bots is None:
            from dicebox.play.race import resume_race

            match = resume_race(self.profile, game)
        else:
            match = Match(game, bots)
        match.seat_own(self.bots)
        match.keep, match.standings_around = self.keep, self.profile.standings_around
        return match

    def keep(self, before: Game, game: Game) -> None:
        """The history comes first: after a crash between the two, the last move is made again."""
        bests = self._note(before, game)
        self._store(game)
        self.on_kept(bests)

    def _note(self, before: Game, game: Game) -> list["Best"]:
        return self.profile.keeper.note_change(before, game)

    def _store(self, game: Game) -> None:
        """Keep a game under way."""

    def start(self, game: Game) -> Outcome:
        """Make it the game in play. It gives its match, or else first a question."""
        return self.open(game)

    def daily(self, day: datetime.date, name: str = "") -> "DailyRace":
        from dicebox.play.race import DailyRace

        log = self.profile.dailies(name or self.player)
        return DailyRace(log, day, lambda before, game: self.on_kept(self._note(before, game)))

    # A friend's run.

    def reply_to(self, run: Game, *other_names: str) -> Game | None:
        """If the person has finished another game on its dice, that game as a race against it."""
        from dicebox.play.race import answered_by

        names = dict.fromkeys([self.player, *other_names])
        return next(filter(None, map(partial(answered_by, self.profile, run), names)), None)

    def race(self, run: Game, name: str = "") -> Outcome:
        from dicebox.play.race import enter_race

        return self.start(enter_race(self.profile, run, name or self.player))

    # Games that were played elsewhere.

    def take_in(
        self, game: Game, people: Sequence[str], finished: datetime.datetime
    ) -> list["Best"]:
        """Put a finished game in the history, or raise the reason why not."""
        keeper = self.profile.keeper
        bests = keeper.keep_for(people, game, finished)
        if keeper.error:
            raise keeper.error
        return bests

    def forget(self, game: Game, people: Sequence[str] = ()) -> None:
        """Take a game out of the history and, for these people, out of the records."""
        self.profile.keeper.unscore(game, people)
        self.profile.forget(game)

    def report(self, problem: Message) -> None:
        """Leave word for the face, which shows the folder's problems."""
        self.profile.folder.problems.append(problem)
