"""A match played by clicking or tapping: what each tap does. It knows no browser."""

from collections.abc import Mapping

from dicebox.analysis.blame import bots_fault
from dicebox.analysis.results import Review
from dicebox.analysis.reviews import review
from dicebox.core.errors import DiceboxError, IllegalMove
from dicebox.core.game import Game
from dicebox.core.language import sentence, translated
from dicebox.pages.controls import Hand
from dicebox.play.match import Match
from dicebox.profile import Profile
from dicebox.saves.codes import share
from dicebox.spec.drawing import click_scheme_of


class Taps:
    """A match, and what is open beside it until its next move."""

    def __init__(self, match: Match, revision: int = 0, profile: Profile | None = None) -> None:
        self.match = match
        self._review_of = profile.review if profile else review
        self.revision = revision  # it counts positions, so that a tap on an older one is known
        self._own_revision = revision  # that of the last change which was not a bot's move
        self._history = match.game.history
        self._close_all()
        match.watchers.append(self._moved)

    def _close_all(self) -> None:
        self.review: Review | None = None
        self.code = ""  # the share code
        self.replayed: int | None = None  # how many moves of a finished game the slider shows
        self.refusal = ""
        self.cheers: list[str] = []  # for what the last move set, such as a personal best
        self.trace = ""  # the traceback of an error in a user's code
        self.stalled = False  # a bot has failed, and is not asked again by itself

    def _moved(self, game: Game) -> None:
        if game.history is not self._history:
            onward = len(game.history) > len(self._history)
            self._history, self.revision = game.history, self.revision + 1
            if not (onward and game.history[-1].player in self.match.bots):
                self._own_revision = self.revision
            self._close_all()

    @property
    def steps_by_itself(self) -> bool:
        """Whether the page should send "step" after a beat: for a bot, or for a forced move."""
        return not self.stalled and (self.match.bot_to_move or self.match.forced_move is not None)

    @property
    def hand(self) -> Hand:
        hint = self.match.hint
        return Hand(self.match.picked, hint[0].move if hint else None)

    def tap(self, do: str, value: str, fields: Mapping[str, str], revision: int) -> None:
        """Obey a tap that was made at `revision`. One that makes no sense now changes nothing."""
        # Bots move under the pointer, and these two mean the same whichever move was on show.
        overtaken = do == "hurry" or (do == "undo" and revision >= self._own_revision)
        if revision != self.revision and not overtaken:
            return
        self.refusal = self.trace = ""
        try:
            self._obey(do, value, fields)
        except DiceboxError as error:
            if bots_fault(error):
                raise
            reason = error.reason if isinstance(error, IllegalMove) else error
            self.refusal, self.stalled = sentence(translated(reason)), self.match.bot_to_move

    def _obey(self, do: str, value: str, fields: Mapping[str, str]) -> None:
        match, game = self.match, self.match.game
        number = int(value) if value.isdecimal() and len(value) < 10 else None
        match do:
            case "play" if match.my_turn:
                match.play(click_scheme_of(game).compose(game, value, self.hand, fields))
            case "pick" if match.my_turn and number is not None:
                match.pick(number)
            case "hint" if match.my_turn:
                advice = match.hint_work()()
                match.show_hint(game, advice)
                match.pick_for(advice[0].move)
            case "undo":
                match.undo()
            case "redo":
                match.redo()
            case "step" | "hurry" if match.bot_to_move:
                match.publish(match.bot_work(hurry=do == "hurry")())
            case "step":
                match.play_forced()
            case "finish" if match.can_finish_quickly():
                match.publish(match.finish_work()())
            case "review" if game.over:
                self.review = None if self.review else self._review_of(game)
            case "share":
                self.code = "" if self.code else share(game)
            case "replay" if game.over and number is not None:
                self.replayed = min(number, len(game.history))
