"""A match played by clicking or tapping: what each tap does. It knows no browser."""

from collections.abc import Mapping
from contextlib import suppress

from attrs import evolve

from dicebox.analysis.blame import bots_fault
from dicebox.analysis.reviews import review
from dicebox.core.errors import DiceboxError
from dicebox.core.game import Game
from dicebox.core.language import sentence, translated
from dicebox.core.move import Move
from dicebox.pages.controls import Controls, Hand
from dicebox.pages.report import Page
from dicebox.play.match import Match, recap_of, sequel_of
from dicebox.play.typed import typed_faces
from dicebox.profile import Profile
from dicebox.saves.codes import share
from dicebox.spec.drawing import click_scheme_of
from dicebox.spec.registry import spec_of


class Taps:
    """A match, and what is open beside it until its next move."""

    def __init__(self, match: Match, revision: int = 0, profile: Profile | None = None) -> None:
        self.match = match
        self._profile = profile
        self.revision = revision  # it counts positions, so that a tap on an older one is known
        self._own_revision = revision  # that of the last change which was not a bot's move
        self._history = match.game.history
        self._close_all()
        match.watchers.append(self._moved)

    def _close_all(self) -> None:
        self.review: Page | None = None
        self._planned: Move | None = None  # a throw of other dice than usual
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
        match = self.match
        return Hand(
            match.picked,
            match.hint[0].move if match.hint else None,
            self._planned if match.allows_other_pools else None,
            to_move=match.my_turn,
            plays=bool(match.people),
            directs=match.directs,
            other_pools=match.allows_other_pools,
            typed_dice=match.allows_typed_dice,
            fixed_pools=match.fixed_pools,
        )

    @property
    def _has_a_say(self) -> bool:
        """Where there is a game master, she and the heroes have one out of turn too."""
        match = self.match
        return match.my_turn or bool(match.game.anytime_verbs and (match.directs or match.people))

    def controls(self, *, keypad: bool = False) -> Controls:
        """A page with a `keypad` for real dice wants no field for their faces."""
        game, hand = self.match.game, evolve(self.hand, typed_dice=False) if keypad else self.hand
        return click_scheme_of(game).controls(game, hand) if self._has_a_say else Controls()

    def tap(self, do: str, value: str, fields: Mapping[str, str], revision: int) -> None:
        """Obey a tap that was made at `revision`. One that makes no sense now changes nothing."""
        # Bots move under the pointer, and these two mean the same whichever move was on show.
        overtaken = do == "hurry" or (do == "undo" and revision >= self._own_revision)
        if revision != self.revision and not (overtaken or self._is_aside(do, value, fields)):
            return
        self.refusal = self.trace = ""
        try:
            self._obey(do, value, fields)
        except DiceboxError as error:
            if bots_fault(error):
                raise
            self.refusal = sentence(translated(error.reason))
            self.stalled |= self.match.bot_to_move and do in ("step", "hurry")

    def _is_aside(self, do: str, value: str, fields: Mapping[str, str]) -> bool:
        """A note counts, whoever has moved while it was on its way."""
        game = self.match.game
        with suppress(DiceboxError):
            if do == "play" and game.aside_verbs:
                meant = click_scheme_of(game).compose(game, value, self.hand, fields)
                return game.check(meant).verb in game.aside_verbs
        return False

    def _play(self, value: str, faces: str, fields: Mapping[str, str]) -> None:
        match, game = self.match, self.match.game
        move = game.check(click_scheme_of(game).compose(game, value, self.hand, fields))
        if match.my_turn or move.verb in game.anytime_verbs:
            sides = game.sides_due(move)
            match.play(move, typed_faces(faces, sides) if faces and sides else None)

    def _review_page(self) -> Page:
        game, profile = self.match.game, self._profile
        if spec_of(game.kind).has_recap:
            return (profile.recap(game) if profile else recap_of(self.match.earlier, game)).page()
        return (profile.review if profile else review)(game).page(game)

    def _obey(self, do: str, value: str, fields: Mapping[str, str]) -> None:
        match, game = self.match, self.match.game
        number = int(value) if value.isdecimal() and len(value) < 10 else None
        match do:
            case "play" if self._has_a_say:
                self._play(value, fields.get("faces", "").strip(), fields)
            case "plan" if match.my_turn:
                match.check_pool(planned := game.check(value))
                self._planned = planned
            case "correct" if match.allows_corrections and game.dice:
                last = max(at for at, (_, _, dice) in enumerate(game.history.steps()) if dice)
                match.correct_throw(last, fields.get("corrected", ""))
            case "pools" if match.directs:
                match.fix_pools(value == "fixed")
            case "sequel" if match.directs and game.over:
                match.next_scene(sequel_of(game, afresh=value == "afresh"))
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
            case "review" if game.over or spec_of(game.kind).has_recap:
                self.review = None if self.review else self._review_page()
            case "share":
                self.code = "" if self.code else share(game)
            case "replay" if game.over and number is not None:
                self.replayed = min(number, len(game.history))
