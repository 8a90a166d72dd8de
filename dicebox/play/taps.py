"""A match played by clicking or tapping: what each tap does. It knows no browser."""

from collections.abc import Callable, Mapping

from dicebox.core.game import Game
from dicebox.core.move import Move
from dicebox.pages.controls import Controls, Hand
from dicebox.pages.form_html import OpenForm
from dicebox.pages.forms import Form
from dicebox.pages.report import Page
from dicebox.play.match import Match
from dicebox.play.outcomes import Action, Outcome
from dicebox.play.real_dice import due_form, throw_form
from dicebox.spec.drawing import click_scheme_of

Fields = Mapping[str, str]


class Panels:
    """What an action has opened: a form, or a page to read. A tap may raise a `DiceboxError`."""

    def __init__(self) -> None:
        self.form: OpenForm | None = None
        self.page: Page | None = None
        self.notice = ""

    def close(self) -> None:
        self.form = self.page = None

    def take(self, outcome: Outcome) -> Outcome:
        """Show an outcome. What must wait, and another match, are given back for the face."""
        match outcome:
            case Form():
                self.form, self.page = OpenForm(outcome), None
            case Page():
                self.form, self.page = None, outcome
            case str() | None:
                self.form, self.notice = None, outcome or ""
            case _:
                return outcome
        return None

    def tap_form(self, do: str, value: str, fields: Fields) -> Outcome:
        if self.form is None:
            return None
        self.form.typed = fields or self.form.typed
        if self.form.menu and value:
            self.form.typed = {self.form.menu.key: value}
        if do == "send":
            return self.take(self.form.send())
        self.form.add_rows(value, (do == "more") - (do == "fewer"))
        return None


class Taps(Panels):
    """`actions` gives those on offer just now. A tap does one by its id."""

    def __init__(
        self, match: Match, actions: Callable[[], Mapping[str, Action]], revision: int = 0
    ) -> None:
        super().__init__()
        self.match, self.actions = match, actions
        self.revision = revision  # it counts positions, so that a tap on an older one is known
        self._own_revision = revision  # that of the last change which was not a bot's move
        self._history, self._way = match.game.history, match.way
        self._forget_the_position()
        match.watchers.append(self._moved)

    def _forget_the_position(self) -> None:
        self._planned: Move | None = None  # a throw of other dice than usual
        self.chosen: Move | None = None  # a throw whose faces are asked for
        self._typing: OpenForm | None = None
        self.replayed: int | None = None  # how many moves of a finished game the slider shows

    def _moved(self, game: Game) -> None:
        history = self._history
        if game.history is not history:
            self._history, self.revision = game.history, self.revision + 1
            if not (
                len(game.history) > len(history) and game.history[-1].player in self.match.bots
            ):
                self._own_revision = self.revision
            self._forget_the_position()

    @property
    def steps_by_itself(self) -> bool:
        """Whether the page should send "step" after a beat: for a bot, or for a forced move."""
        return self.form is None and (self.match.bot_to_move or self.match.forced_move is not None)

    @property
    def typing(self) -> OpenForm | None:
        """The form for real dice, if faces or a mark are due."""
        match = self.match
        if match.way != self._way or not match.my_turn:
            self._way, self.chosen, self._typing = match.way, None, None
        if self._typing is None:
            form = throw_form(match, self.chosen) if self.chosen else due_form(match)
            self._typing = form and OpenForm(form, "typed")
        return self._typing

    def unchoose(self) -> None:
        self.chosen = self._typing = None

    @property
    def hand(self) -> Hand:
        match = self.match
        best = match.hint[0].move if match.hint else None
        planned = self._planned if match.allows_other_pools else None
        return Hand(match.picked, best, planned, match.allows_other_pools)

    def controls(self) -> Controls:
        game = self.match.game
        return click_scheme_of(game).controls(game, self.hand) if self.match.my_turn else Controls()

    def tap(self, do: str, value: str, fields: Fields, revision: int) -> Outcome:
        """Obey a tap that was made at `revision`. One that makes no sense now changes nothing."""
        self.notice = ""
        if do in ("send", "more", "fewer"):
            return self.tap_form(do, value, fields)
        if do == "close":
            self.close()
        elif action := self.actions().get(do):
            # Bots move under the pointer, and these mean the same whichever move was on show.
            overtaken = do == "hurry" or (do == "undo" and revision >= self._own_revision)
            if revision == self.revision or overtaken or action.opens:
                return self.act(action, fields)
        elif revision == self.revision:
            return self._move(do, value, fields)
        return None

    def act(self, action: Action, fields: Fields) -> Outcome:
        """A scene's forms are always on show, so a tap on one comes with its values."""
        outcome = action.do()
        if isinstance(outcome, Form) and action.group == "scene":
            outcome = _sent(OpenForm(outcome, action.id), fields)
        return self.take(outcome)

    def _move(self, do: str, value: str, fields: Fields) -> Outcome:
        match, game = self.match, self.match.game
        number = int(value) if value.isdecimal() and len(value) < 10 else None
        match do:
            case "play" if match.my_turn:
                move = game.check(click_scheme_of(game).compose(game, value, self.hand, fields))
                if match.real_dice and game.dice_due(move):
                    self._way, self.chosen, self._typing = match.way, move, None
                else:
                    match.play(move)
            case "typed" if typing := self.typing:
                _sent(typing, {**typing.typed, **fields})
            case "plan" if match.my_turn:
                match.check_pool(planned := game.check(value))
                self._planned = planned
            case "pick" if match.my_turn and number is not None:
                match.pick(number)
            case "step" if match.bot_to_move:
                return match.step()
            case "step":
                match.play_forced()
            case "replay" if number is not None:
                self.replayed = min(number, len(game.history))
        return None


def _sent(form: OpenForm, fields: Fields) -> Outcome:
    form.typed = fields
    outcome: Outcome = form.send()
    return outcome
