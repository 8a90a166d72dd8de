"""Bots, and moves that leave no choice, played at a pace one can follow."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.timer import Timer

from dicebox import DiceboxError, Game
from dicebox.core.errors import Message
from dicebox.core.language import _, explained
from dicebox.play.match import Match
from dicebox.saves.aids import own_bot_seats
from dicebox_tui.ui.actions import KeyPlace
from dicebox_tui.ui.background import Stopped
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.keys import Command

PAUSE = 0.8  # seconds between a bot's moves
LONG_PAUSE = 1.6  # after a move that ended an attempt or a turn
BEAT = 0.9  # before a person's only legal move plays itself


class BotPlayer:
    def __init__(self, app: BaseApp, match: Match, is_typing: Callable[[], bool]) -> None:
        self._app, self._match, self._is_typing = app, match, is_typing
        self._timer: Timer | None = None
        self._asked: Game | None = None  # the position that an own bot was last given

    def places(self) -> Iterator[KeyPlace | Command]:
        match = self._match
        if match.bot_to_move:
            yield Command(
                "enter", _("Try again") if match.bot_failure else _("Next move"), self.step
            )
        hurry = self.fast_forward if match.runs_bots else None  # it minds an own bot that fails
        yield KeyPlace("hurry", "f", about=_("Fast-forward the bots"), work=hurry)
        if match.why_no_finish is None:  # the help has room for one line about f
            yield KeyPlace("finish", "f")

    def schedule(self, *, long_pauses: int) -> None:
        self.halt()
        if self._asked is not self._match.game:  # an own bot might never answer
            self._app.background.stop(self._own_topic)
        if self._match.bot_to_move:
            paced = partial(self.step, awaited=False)
            self._timer = self._app.set_timer(LONG_PAUSE * long_pauses or PAUSE, paced)
        elif self._match.forced_move:
            self._timer = self._app.set_timer(BEAT, self._play_forced)

    def _play_forced(self) -> None:
        if not self._is_typing():
            self._app.perform(self._match.play_forced)

    def halt(self) -> None:
        if self._timer is not None:
            self._timer.stop()
            self._timer = None

    def fast_forward(self) -> None:
        self.step(hurry=True)

    def step(self, *, hurry: bool = False, awaited: bool = True) -> None:
        if self._match.bot_to_move:
            self.halt()
            game, background = self._match.game, self._app.background
            work, done = self._match.bot_work(hurry=hurry), partial(self._played, game, hurry)
            self._match.bot_failure = None
            if own := own_bot_seats(game):
                self._asked = game
                name = game.turn if game.turn in own else own[0]
                failed, saying = partial(self._failed, game), _("{name} is thinking…", name=name)
                background.start(self._own_topic, work, done, failed, saying=saying)
            else:
                held_up = partial(self._held_up, game)
                background.start(f"bots-{game.kind}", work, done, held_up, awaited=awaited)

    def _held_up(self, game: Game, why: DiceboxError | Stopped) -> None:
        if isinstance(why, Stopped) and self._match.game is game:
            said = Message("{name} needs the odds to move; a casual bot does not", name=game.turn)
            self._match.bot_failure, self._app.message = said, None
            self._app.redraw()
        else:
            self._app.refuse(why)

    @property
    def _own_topic(self) -> str:
        return f"own-bots-{self._match.game.kind}"

    def _failed(self, game: Game, why: DiceboxError | Stopped) -> None:
        if self._match.game is not game:
            return
        if isinstance(why, Stopped):
            self._match.bot_failure = Message("{name}'s bot was stopped", name=game.turn)
        elif game.turn not in own_bot_seats(game):  # in a hurry: go up to the bot that failed
            self.step()
        else:
            self._match.bot_failure = why.message
            if len(text := explained(why)) >= self._app.size.width - 2:
                self._app.toast(text, "error")  # the status line would cut it short
        self._app.redraw()

    def _played(self, before: Game, hurry: bool, after: Game) -> None:
        if self._match.game is before:
            self._match.publish(after)
        elif hurry:
            self.fast_forward()  # a paced move landed first
