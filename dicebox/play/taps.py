"""A match played by clicking or tapping: what each tap does. It knows no browser."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from dicebox.core.errors import DiceboxError, IllegalMove
from dicebox.core.game import Game
from dicebox.core.move import ROLL, Move
from dicebox.pages.controls import Controls, Hand
from dicebox.pages.form_html import OpenForm, read_count
from dicebox.pages.forms import Form, preview_of
from dicebox.pages.report import Page
from dicebox.play.match import Match, leaves_the_turn
from dicebox.play.outcomes import OVERTAKEN, Action, Outcome
from dicebox.play.real_dice import due_form, throw_form
from dicebox.spec.drawing import click_scheme_of

Fields = Mapping[str, str]

FILLING = ("send", "more", "fewer", "edit", "back", "peek")
MOVING = ("play", "plan", "pick", "typed", "step", "replay")


class Panels:
    """What an action has opened: a form, or a page to read. A tap may raise a `DiceboxError`."""

    def __init__(self) -> None:
        self.notice = ""
        self.close()

    def close(self) -> None:
        self.form: OpenForm | None = None
        self.page: Page | None = None
        self._chosen: Fields = {}  # in the menu that led to this form
        self._beneath: Fields = {}  # what was typed in the form whose editor led to this one
        self._left: Fields = {}  # by a lost line, for a form that has yet to come

    def take(self, outcome: Outcome) -> Outcome:
        """Show an outcome. What must wait, and another match, are given back for the face."""
        match outcome:
            case Form():
                self.form, self.page = OpenForm(outcome), None
                self._resume_form()
            case Page():
                self.form, self.page = None, outcome
            case str() | None:
                self.form, self.notice, self._chosen = None, outcome or "", {}
            case _:
                return outcome
        return None

    def tap_form(self, do: str, value: str, fields: Fields) -> Outcome:
        if (form := self.form) is None:
            return None
        form.typed = fields or form.typed
        if form.menu and value:
            form.typed = {form.menu.key: value}
        if do == "back":
            return self.take(form.form.back and form.form.back())
        if do not in ("send", "edit"):
            form.add_rows(value, (do == "more") - (do == "fewer"))
            return None
        if do == "edit":
            opened = form.form.edit(value, form.given)
            typed = {
                k: v for k, v in form.typed.items() if not k.startswith(("#", "^"))
            } | form.unsent
            self._beneath = {"#edits": value, **{f"^{k}": v for k, v in typed.items()}}
            return self.take(opened)
        outcome = form.send()
        if isinstance(outcome, Form) and form.menu and not (self._chosen or outcome.state):
            self._chosen = {"#menu": form.identity, "#choice": value}
        return self.take(outcome)

    def peek(self) -> Callable[[], Page | str] | None:
        """The work that gives the form's preview, as it is filled in now."""
        if self.form is None or self.form.form.preview is None:
            return None
        return partial(preview_of, self.form.form.peek(self.form.given))

    @property
    def unsent(self) -> Fields:
        if self.form is None:
            return self._left
        step = {**self._beneath, "#state": state} if (state := self.form.form.state) else {}
        return {**self._chosen, **step, **self.form.unsent}

    def resume(self, unsent: Fields) -> None:
        self._left = unsent if "#send" in unsent else {}
        if self.form:
            self._resume_form()

    def _resume_form(self) -> None:
        left, self._left = self._left, {}
        if self.form and not self.form.resume(left) and left.get("#menu") == self.form.identity:
            self._left = {**left, "#menu": ""}
            with suppress(DiceboxError):
                self.tap_form("send", left.get("#choice", ""), {})
        elif self.form and not self.form.form.state and "#state" in left:
            with suppress(DiceboxError):
                self._resume_editor(self.form, left)

    def _resume_editor(self, form: OpenForm, left: Fields) -> None:
        """The state holds the edited value, which the form beneath may not have on offer."""
        key = left.get("#edits", "")
        typed = {k[1:]: v for k, v in left.items() if k.startswith("^") and k[1:] != key}
        form.resume({**typed, "#send": form.identity})
        self.form = OpenForm(form.form.edit(key, form.given, left["#state"]))
        self.form.resume(left)
        self._beneath = {k: v for k, v in left.items() if k.startswith(("^", "#edits"))}


class Taps(Panels):
    """`actions` gives those on offer just now. A tap does one by its id."""

    def __init__(
        self, match: Match, actions: Callable[[], Mapping[str, Action]], revision: int = 0
    ) -> None:
        super().__init__()
        self.match, self.actions = match, actions
        self.revision = revision  # it counts positions, so that a tap on an older one is known
        self._own_revision = revision  # that of the last move which was not a bot's
        self._game, self._way, self._read = match.game, match.way, ""
        self._forget_the_position()
        match.watchers.append(self._moved)

    def _forget_the_position(self) -> None:
        self._planned: Move | None = None  # a throw of other dice than usual
        self.chosen: Move | None = None  # a throw whose faces are asked for
        self._typing: OpenForm | None = None
        self.replayed: int | None = None  # how many moves of a finished game the slider shows

    def _moved(self, game: Game) -> None:
        before, self._game = self._game, game
        if game.history is before.history or leaves_the_turn(before, game):
            return
        self.revision += 1
        growth = len(game.history) - len(before.history)
        if growth == 0 or (growth > 0 and game.history[-1].player not in self.match.bots):
            self._own_revision = self.revision
        planned, chosen, typing = self._planned, self.chosen, self._typing
        self._forget_the_position()
        if (planned or typing) and _is_the_same_throw(before, game):
            self._planned, self.chosen = planned, chosen
            if typing and self.typing:
                self.typing.resume(typing.unsent)

    def rereading(self) -> Action | None:
        """The action that gives the page on show, if that page follows the game."""
        action = self.actions().get(self._read) if self.page else None
        return action if action and action.follows and not action.refusal else None

    # A turn that is half made.

    @property
    def _turn(self) -> str:
        game = self.match.game
        latest = zip(range(len(game.history), 0, -1), reversed(game.history), strict=True)
        moves = next((at for at, made in latest if made.move.verb not in game.anytime_verbs), 0)
        return f"{moves} {game.dice} {game.turn}"

    @property
    def unsent(self) -> Fields:
        picked, typing = self.match.picked, self._typing
        if not (picked or typing or self._planned):
            return super().unsent
        hand = {"#picked": " ".join(map(str, picked)), "#planned": str(self._planned or "")}
        keyed = {"#chosen": str(self.chosen or ""), **typing.unsent} if typing else {}
        return {"#turn": self._turn, **hand, **keyed, **super().unsent}

    def resume(self, unsent: Fields) -> None:
        super().resume(unsent)
        if unsent.get("#turn") != self._turn or not self.match.my_turn:
            return
        with suppress(DiceboxError):
            for place in set(unsent.get("#picked", "").split()):
                self._move("pick", place, {})
            if planned := unsent.get("#planned"):
                self._move("plan", planned, {})
            if self.match.real_dice and (chosen := unsent.get("#chosen")):
                self._way, self.chosen = self.match.way, self.match.game.check(chosen)
        if typing := self.typing:
            typing.resume(unsent)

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
        """Obey a tap that was made at `revision`, or say why not."""
        self.notice = ""
        if do in FILLING:
            return self.tap_form(do, value, fields)
        if do == "close":
            self.close()
            return None
        # Bots move under the pointer, and one undo need not wait for the screen of the last.
        is_apt = revision == self.revision or (do == "undo" and revision >= self._own_revision)
        if action := self.actions().get(do):
            if is_apt or action.opens or do in ("hurry", "redo") or action.group == "table":
                return self.act(action, fields)
        elif is_apt and do in MOVING:
            return self._move(do, value, fields)
        if do in ("step", "replay"):
            return None
        raise IllegalMove(OVERTAKEN)

    def act(self, action: Action, fields: Fields) -> Outcome:
        """A scene's forms are always on show, so a tap on one comes with its values."""
        outcome = action.do()
        if action.group == "scene" and isinstance(outcome, Form):
            outcome = _sent(OpenForm(outcome, action.id), fields)
        elif action.opens:
            self._read = action.id
        return self.take(outcome)

    def _move(self, do: str, value: str, fields: Fields) -> Outcome:
        match, game = self.match, self.match.game
        number = read_count(value, -1)
        match do:
            case "play" | "plan" | "pick" | "typed" if why := match.why_no_move:
                raise IllegalMove(why)
            case "play":
                move = game.check(click_scheme_of(game).compose(game, value, self.hand, fields))
                if match.real_dice and game.dice_due(move):
                    self._way, self.chosen, self._typing = match.way, move, None
                else:
                    match.play(move)
            case "typed" if typing := self.typing:
                _sent(typing, {**typing.typed, **fields})
            case "plan":
                match.check_pool(planned := game.check(value))
                self._planned = planned
            case "pick" if number >= 0:
                match.pick(number)
            case "step" if match.bot_to_move:
                return match.step()
            case "step":
                match.play_forced()
            case "replay" if number >= 0:
                self.replayed = min(number, len(game.history))
        return None


def _is_the_same_throw(before: Game, game: Game) -> bool:
    """Whether the past was put right, and the player to move has still the same to do."""

    def due(one: Game) -> object:
        return one.turn, one.slot, one.moves, one.handful(ROLL)

    def turns(one: Game) -> list[str]:
        return [made.player for made in one.history if made.move.verb not in one.anytime_verbs]

    has_grown = game.history.first(len(before.history)) is before.history
    return (
        not (has_grown or game.over) and due(before) == due(game) and turns(before) == turns(game)
    )


def _sent(form: OpenForm, fields: Fields) -> Outcome:
    form.typed = fields
    outcome: Outcome = form.send()
    return outcome
