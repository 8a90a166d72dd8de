"""A game being played in the widget: what each click does. It knows nothing of Jupyter."""

from collections.abc import Mapping

from attrs import evolve, field, frozen

from dicebox.analysis.advice import advise
from dicebox.analysis.blame import bots_fault
from dicebox.analysis.bots import Bot, ask, autoplay, would_never_stop
from dicebox.analysis.results import Advice, Review
from dicebox.analysis.reviews import review
from dicebox.core.errors import DiceboxError, IllegalMove
from dicebox.core.game import Game
from dicebox.core.language import sentence, translated
from dicebox.notebook import plain
from dicebox.pages.controls import Hand
from dicebox.saves.aids import HINTS, aided, last_own_move, take_back
from dicebox.spec.contracts import ClickScheme
from dicebox.spec.registry import coach_of, spec_of


@frozen
class Play:
    game: Game
    bots: Mapping[str, str | Bot]
    hand: Hand = field(factory=Hand)
    coaching: Advice | Review | None = None
    refusal: str = ""
    trace: str = ""  # the traceback of an error in a bot
    replayed: int | None = None  # how many moves of a finished game the slider shows
    stalled: bool = False  # a bot has failed, and is not asked again by itself

    @property
    def click_scheme(self) -> ClickScheme[Game]:
        scheme = spec_of(self.game.kind).click_scheme
        return scheme() if scheme else plain

    @property
    def person_to_move(self) -> bool:
        return not self.game.over and self.game.turn not in self.bots

    @property
    def bot_to_move(self) -> bool:
        return self.game.turn in self.bots and not would_never_stop(self.game, self.bots)

    @property
    def last_own_move(self) -> int | None:
        return last_own_move(self.game, self.bots)

    def after(self, do: str, value: str, fields: Mapping[str, str]) -> "Play":
        """The state after a click. One that makes no sense just now changes nothing."""
        try:
            return self._after(do, value, fields)
        except DiceboxError as error:
            if bots_fault(error):
                raise
            reason = error.reason if isinstance(error, IllegalMove) else error
            return evolve(self, refusal=sentence(translated(reason)), stalled=self.bot_to_move)

    def _after(self, do: str, value: str, fields: Mapping[str, str]) -> "Play":
        game, calm = self.game, evolve(self, refusal="", trace="")
        number = int(value) if value.isdecimal() and len(value) < 10 else None
        match do:
            case "play" if self.person_to_move:
                return self._at(
                    game.play(self.click_scheme.compose(game, value, self.hand, fields))
                )
            case "pick" if self.person_to_move and number is not None and number < len(game.dice):
                return evolve(calm, hand=evolve(self.hand, picked=self.hand.picked ^ {number}))
            case "hint" if self.person_to_move:
                advice = advise(game, coach_of(game).natural_goal(game))
                hand = Hand(self.click_scheme.picks(game, advice[0].move), advice[0].move)
                return Play(aided(game, HINTS), self.bots, hand, advice)
            case "undo" if self.last_own_move is not None:
                return self._at(take_back(game, self.bots))
            case "step" if self.bot_to_move:
                return self._at(game.play(ask(self.bots[str(game.turn)], game)))
            case "hurry" if self.bot_to_move:
                return self._at(autoplay(game, self.bots))
            case "review" if game.over:
                return evolve(calm, coaching=None if self.coaching else review(game))
            case "replay" if game.over and number is not None:
                return evolve(calm, replayed=min(number, len(game.history)))
        return self

    def _at(self, game: Game) -> "Play":
        return Play(game, self.bots)
