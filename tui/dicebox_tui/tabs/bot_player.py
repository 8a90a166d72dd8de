"""Bots that play at a pace one can follow."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.timer import Timer

from dicebox import Game
from dicebox.analysis.bots import ask, autoplay
from dicebox.core.language import _
from dicebox_tui.tabs.match import Match
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.keys import Command

PAUSE = 0.8  # seconds between a bot's moves
LONG_PAUSE = 1.6  # after a move that ended an attempt or a turn


def _one_move(game: Game) -> Game:
    return game.play(ask(game.bots[str(game.turn)], game))


class BotPlayer:
    def __init__(self, app: BaseApp, match: Match) -> None:
        self._app, self._match = app, match
        self._timer: Timer | None = None

    @property
    def bot_to_move(self) -> bool:
        return self._match.runs_bots and self._match.game.turn in self._match.game.bots

    def commands(self) -> Iterator[Command]:
        due = self.bot_to_move
        if due:
            yield Command("enter", _("Next move"), self.step)
        if self._match.runs_bots:
            about = _("Fast-forward the bots")
            yield Command("f", _("Fast-forward"), self.fast_forward, about=about, enabled=due)

    def schedule(self, *, long_pauses: int) -> None:
        self.halt()
        if self.bot_to_move:
            paced = partial(self._play, _one_move, awaited=False)
            self._timer = self._app.set_timer(LONG_PAUSE * long_pauses or PAUSE, paced)

    def halt(self) -> None:
        if self._timer is not None:
            self._timer.stop()
            self._timer = None

    def step(self) -> None:
        self._play(_one_move)

    def fast_forward(self) -> None:
        self._play(autoplay)

    def _play(self, moves: Callable[[Game], Game], *, awaited: bool = True) -> None:
        if self.bot_to_move:
            self.halt()
            game = self._match.game
            self._app.background.start(
                f"bots-{game.kind}",
                partial(moves, game),
                partial(self._played, game, moves),
                self._app.refuse,
                awaited=awaited,
            )

    def _played(self, before: Game, moves: Callable[[Game], Game], after: Game) -> None:
        if self._match.game is before:
            self._match.publish(after)
        elif moves is autoplay:
            self.fast_forward()  # a paced move landed first
