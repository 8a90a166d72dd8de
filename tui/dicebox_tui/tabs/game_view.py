"""A match on show: it follows the moves, lets the bots play, and keeps the coach at hand."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Generic, cast

from dicebox import Game
from dicebox.core.errors import Message
from dicebox.core.game import G
from dicebox.core.language import _, explained
from dicebox.pages.words import bot_name, thinking_line
from dicebox.play.evening import stronger_bot
from dicebox.play.match import Match
from dicebox.spec.registry import chapter_of
from dicebox_tui.tabs.bot_player import BotPlayer
from dicebox_tui.tabs.chances import LiveChances, paint_chances
from dicebox_tui.tabs.coaching import Coaching
from dicebox_tui.tabs.log import LogPanel
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.tabs.tumble import Tumble
from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.themes import seat_ink

if TYPE_CHECKING:
    from dicebox.analysis.results import Advice


def is_a_run(game: Game) -> bool:
    """Whether a friend could race it."""
    if not game.over:
        return False
    from dicebox.play.race import can_be_raced

    return can_be_raced(game)


class GameView(Tab, Generic[G]):
    has_rivals: ClassVar[bool] = True

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.key = match.game.kind
        self.tumble = Tumble(self.base_app)
        self._log = LogPanel(self.heading_of)
        self._awake = False
        self._follow(match)

    # What each game's tab may define.

    def start_afresh(self) -> None:
        """Forget what was being chosen or typed."""

    def is_typing(self) -> bool:
        return False

    def skipped_from(self, before: G) -> None:
        """Several moves have come at once since `before`, and only the last is on show."""

    def deserves_a_look(self) -> bool:
        """Whether the last move should stay on screen for longer before a bot's."""
        return bool(self.game.history) and self.game.history[-1].player != self.game.turn

    def long_pauses(self) -> int:
        """For how many long pauses it should."""
        return int(self.deserves_a_look())

    # The match.

    @property
    def game(self) -> G:
        return cast(G, self.match.game)

    def show(self, match: Match) -> None:
        """Put another match on the tab."""
        self.bot_player.halt()
        self.match.watchers.remove(self._moved)
        self._follow(match)
        self._moved(match.game, fresh=True)

    def _follow(self, match: Match) -> None:
        self.match = match
        self._seen = self.game
        self.bot_player = BotPlayer(self.base_app, match, self.is_typing)
        self.coaching = Coaching(self.base_app, match)
        self.chances = LiveChances(self.base_app, match)
        match.watchers.append(self._moved)

    def _moved(self, game: Game, *, fresh: bool = False) -> None:
        before, self._seen = self._seen, self.game
        if fresh or game.history is not before.history:
            self.tumble.stop()
            self.start_afresh()
        if game.turn != before.turn:
            self.base_app.withdraw(Message("it is {name}'s turn", name=before.turn))
        if fresh and not game.history and self.tally:
            self.base_app.notice(self.tally, "bold gold")
        if not (fresh or before.over) and self.match.allows_changes and is_a_run(game):
            said = _("Press x and send the code: a friend can race this run.")
            self.base_app.notice(said, "accent")
        new_moves = len(game.history) - len(before.history)
        if self._awake and new_moves == 1:
            last = game.history[-1]
            if last.dice and (last.player in self.match.bots or not self.match.real_dice):
                self.tumble.start()
        elif self._awake and new_moves > 1:
            self.skipped_from(before)
        if self._awake:
            self.wake()
        self.base_app.redraw()

    def wake(self) -> None:
        self._awake = True
        self.bot_player.schedule(long_pauses=self.long_pauses())
        if self.shows_chances:
            self.chances.follow(self.game)
        elif self.match.allows_hints and self.game.history:
            self.call_after_refresh(self.coaching.warm_up)

    def settle(self) -> None:
        self.tumble.stop()

    def rest(self) -> None:
        self._awake = False
        self.bot_player.halt()

    def show_hint(self, game: Game, advice: Advice) -> None:
        if self.match.show_hint(game, advice):
            self.base_app.redraw()

    # Painting.

    def name_span(self, seat: int) -> Span:
        return self.game.players[seat], f"bold {seat_ink(seat)}"

    @property
    def shows_chances(self) -> bool:
        return self.has_chances and not self.game.over

    @property
    def has_chances(self) -> bool:
        wanted = self.base_app.settings.win_bar and self.has_rivals and self.match.allows_chances
        return wanted and len(self.game.players) > 1

    @property
    def tally(self) -> str:
        standings = self.match.standings
        return "" if standings is None else standings.line()

    @property
    def next_bot(self) -> str | None:
        return stronger_bot(self.game) if self.match.allows_changes else None

    def paint_status(self, canvas: Canvas) -> None:
        if why := self.match.why_bot_waits:
            canvas.write(0, 0, (explained(why), "bold accent"))
        elif self.match.bot_thinks:
            canvas.write(0, 0, (thinking_line(str(self.game.turn)), "text"))
        elif self.game.over:
            bot, won = self.next_bot, self.tally
            dare = _("Press > to face the {bot} bot.", bot=bot_name(bot)) if bot else ""
            canvas.write(0, 0, (won and f"{won}  ", "bold gold"), (dare, "accent"))
        elif self.match.why_no_finish is None:
            canvas.write(0, 0, (_("The game is decided. Press f to finish it quickly."), "accent"))
        elif self.shows_chances and self.chances.now is not None:
            paint_chances(canvas, self.chances.now)

    def heading_of(self, index: int) -> str:
        return chapter_of(self.game.rewind(index))

    def paint_log(self, canvas: Canvas) -> None:
        self._log.paint(canvas, self.game)
