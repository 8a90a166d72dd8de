"""A race against a finished run on the same dice: a friend's, or the perfect player's."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, cast

from attrs import asdict

from dicebox.analysis.bots import autoplay
from dicebox.core.errors import DiceboxError, Message, SaveError, SetupError
from dicebox.core.game import Game, check_game, check_kind, dice_were_typed, start
from dicebox.core.language import _, plural
from dicebox.core.move import Move
from dicebox.core.names import clean_name
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.text import whereabouts
from dicebox.play.lane import Lane, lane_beside
from dicebox.play.match import Match
from dicebox.saves.aids import ANSWERED, CHOSEN_SEED, tagged
from dicebox.spec.registry import house_summary
from dicebox.training.daily_game import daily, streak, today

if TYPE_CHECKING:
    from dicebox.play.race_result import DailyResult, RaceResult
    from dicebox.profile import Profile
    from dicebox.profile.daily_log import DailyLog
    from dicebox.training.measure import Losses


def challenge(game: Game, name: str) -> Decathlon:
    """A fresh solo game for `name`, on the dice of a finished solo duplicate Decathlon.

    >>> import dicebox
    >>> run = dicebox.autoplay(dicebox.new("decathlon", ["Bo"], duplicate=True), "casual")
    >>> mine = challenge(run, "Ada")
    >>> mine.players, mine.play("roll").dice == run.history[0].dice
    (('Ada',), True)
    """
    run, name = _check_run(game), clean_name(name)
    options = asdict(run.options, recurse=False)
    options["scores"] = [(name, points) for _rival, points in run.options.scores]
    fresh = start(Decathlon, [name], seed=run.seed, **options)
    return tagged(fresh, CHOSEN_SEED) if CHOSEN_SEED in run.tags else fresh


def race(mine: Game, theirs: Game) -> "RaceResult":
    """Two finished runs on the same dice, side by side, with the points that each gave away.

    >>> import dicebox
    >>> start = dicebox.new("decathlon", ["Bo"], seed=7, duplicate=True, events=["discus"])
    >>> run = dicebox.autoplay(start, "expert")
    >>> race(dicebox.autoplay(challenge(run, "Ada"), "expert"), run).verdict()
    'You tie with Bo.'
    """
    check_race(_check_run(mine), theirs)
    return Race(mine, _check_run(theirs)).result()


def is_on_the_dice_of(game: Game, run: Game) -> bool:
    fresh = challenge(run, game.players[0])
    return (fresh.players, fresh.seed, fresh.options) == (game.players, game.seed, game.options)


def check_race(game: Game, run: Game) -> None:
    if not is_on_the_dice_of(check_game(game), run):
        raise SetupError("these are not the same dice and events: start from challenge(run, name)")


def _check_run(game: Game) -> Decathlon:
    run = check_kind(game, Decathlon)
    if len(run.players) > 1:
        raise SetupError("only a solo game can be raced")
    if not run.options.duplicate:
        raise SetupError("only a game on duplicate dice can be raced")
    if not run.over:
        raise SetupError("only a finished game can be raced")
    if dice_were_typed(run):
        raise SetupError("a game with typed dice or marks cannot be raced")
    return run


def can_be_raced(game: Game) -> bool:
    with suppress(SetupError):
        return _check_run(game).over
    return False


def invitation(run: Game) -> list[str]:
    """What to say of a friend's run before it is raced. It tells nothing of how the run went."""
    said = [
        _("{name} has finished a Decathlon. Race it, on the same dice?", name=run.players[0]),
        _("You see their mark in an event once you have finished that event."),
    ]
    said += [" ".join(house)] if (house := house_summary(run)) else []
    if run.seed == daily(run.players[0]).seed:
        said.append(
            _("These are the dice of today's daily Decathlon, and your first go is your try.")
        )
        said.append(_("With a hint or an undo, it is not ranked."))
    return said


@lru_cache(8)  # a screen asks at each frame
def _losses(run: Game) -> "Losses":
    from dicebox.training.measure import losses

    return losses(run, run.players[0])


class Race(Match):
    """A solo game, with a rival's `run` in the `lane` beside it."""

    runs_bots = allows_typed_dice = False

    def __init__(self, game: Game, run: Decathlon | None = None) -> None:
        """With no `run`, the rival is the perfect player."""
        super().__init__(game)
        self.friends_run = run
        if ANSWERED in game.tags:
            self.allows_undo = False

    @property
    def own_run(self) -> Decathlon:
        return cast(Decathlon, self.game)

    @property
    def rival(self) -> str:
        return _("Perfect") if self.friends_run is None else self.friends_run.players[0]

    @cached_property
    def run(self) -> Decathlon:
        return self.friends_run or autoplay(self.own_run.rewind(0), "expert")

    @property
    def lane(self) -> Lane:
        game = self.own_run
        return lane_beside(game, self.run if game.position.done else game, self.rival)

    def result(self) -> "RaceResult":
        """The two runs side by side. It asks the coach, so it can take a moment."""
        from dicebox.play.race_result import RaceResult

        game, run = self.own_run, self.run
        if not game.over:
            raise SetupError("this race is not finished")
        return RaceResult(game, run, self.lane, _losses(game), _losses(run))


class DailyRace(Race):
    """A day's one try. `keep` is told of each move, as `Keeper.note_change` is."""

    allows_undo = allows_hints = is_on_a_desk = False
    hides_its_seed = True

    def __init__(
        self, log: "DailyLog", day: datetime.date, keep: Callable[[Game, Game], object]
    ) -> None:
        super().__init__(log.game(day))
        self.log, self.day, self._keep = log, day, keep
        if not self.game.over and (total := log.totals().get(day)) is not None:
            raise DiceboxError("you scored {total} that day, but the game is not kept", total=total)

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        """A move is on disk before it is seen, so that quitting takes none back."""
        saved = self.log.game(self.day)
        if len(saved.history) < len(self.game.history):
            raise DiceboxError("this game is now kept under another name: open it again")
        if saved.dice != self.game.dice or len(saved.history) != len(self.game.history):
            self.publish(saved)
            raise DiceboxError("this game went on in another window, and here is where it stands")
        self._check_typing(move, dice)
        game = saved.play(move)
        self._keep(saved, game)  # first: after a crash between the two, the move is played again
        self.log.save(self.day, game)
        self.publish(game)

    def result(self) -> "DailyResult":
        return self.dated(super().result())

    def dated(self, race: "RaceResult") -> "DailyResult":
        """A result that was worked out elsewhere, with its day and its streak."""
        from dicebox.play.race_result import DailyResult

        days = self.log.on_time()
        count = streak(days, today()) if self.day in days else 0
        return DailyResult(**asdict(race, recurse=False), day=self.day, streak=count)

    def message(self, shapes: str) -> list[str]:
        """Lines to paste in a chat, at any time. They show no dice."""
        game = self.own_run
        if game.over:
            return self.result().message(shapes)
        total = plural("{count} point", "{count} points", game.standing[0])
        return [f"dicebox {self.day}", total, _("Under way: {event}.", event=whereabouts(game))]


# A friend's run, in a person's profile.


def enter_race(profile: "Profile", run: Game, name: str) -> Game:
    """Keep a friend's run, and return the game in which `name` races it."""
    game = challenge(run, name)
    if profile.run_on(game, game.players[0]) is not None:
        game = tagged(game, CHOSEN_SEED)  # they know these dice
    return profile.rivals().pair(game, run)


def is_own_run(profile: "Profile", run: Game) -> bool:
    own = profile.run_on(run, run.players[0])
    return own is not None and own.history == run.history


def answered_by(profile: "Profile", run: Game, name: str) -> Game | None:
    """If `name` has finished another game on a run's dice, that game, as a race against the run."""
    own = profile.run_on(challenge(run, name), name)
    if own is None or own == run or not can_be_raced(own):
        return None
    return profile.rivals().pair(tagged(own, ANSWERED), run)


def resume_race(profile: "Profile", game: Game) -> Match:
    """The race that a game belongs to; a plain match if its rival's run is not kept here."""
    try:
        run = profile.rivals().run_for(game)
    except SaveError as error:
        profile.folder.problems.append(
            Message("the rival's run is lost: {cause}", cause=error.message)
        )
        return Match(game)
    if run is None or game.bots or not can_be_raced(run):
        return Match(game)
    return Race(game, cast(Decathlon, run)) if is_on_the_dice_of(game, run) else Match(game)
