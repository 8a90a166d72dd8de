"""What every game's tab does: it joins a match to the keys, the bots and the coach."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar, Generic, cast

from dicebox import Game, Move, new
from dicebox.analysis.results import Advice
from dicebox.core.game import G
from dicebox.language import _
from dicebox.narration import narrator, tell_last
from dicebox_tui.tabs.bot_player import BotPlayer
from dicebox_tui.tabs.chances import LiveChances, paint_chances
from dicebox_tui.tabs.coaching import Coaching
from dicebox_tui.tabs.log import log_lines, paint_log
from dicebox_tui.tabs.match import Match
from dicebox_tui.tabs.real_dice import awaited_dice, typing_commands, typing_prompt
from dicebox_tui.tabs.setup import SetupFields
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.tabs.tumble import Tumble
from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.dice import Die
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.themes import seat_ink

RIVAL = "Robo"  # the bot in a new user's first games


class GameTab(Tab, Generic[G]):
    """Shows a match and sends it moves. It decides no rule."""

    setup: ClassVar[type[SetupFields]] = SetupFields
    has_rivals: ClassVar[bool] = True

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.typed: list[int] = []  # the faces of real dice, so far
        self.tumble = Tumble(self.base_app)
        self._awake = False
        self._follow(match)

    # What each game's tab defines.

    @classmethod
    def first_game(cls, player: str) -> Game:
        """The game that a new user finds on the tab."""
        return new(cls.key, [player, RIVAL], bots={RIVAL: "casual"})

    def move_commands(self) -> Iterator[Command]:
        """The keys of the person to move."""
        raise NotImplementedError

    def reset(self) -> None:
        """Forget what was being chosen: the game has moved on."""

    def planned_roll(self) -> Move | None:
        """The roll that typed faces would be for, if one is legal."""
        return next((move for move in self.game.moves if move.verb == "roll"), None)

    def most_typed(self, roll: Move) -> int:
        return self.game.dice_due(roll)

    def deserves_a_look(self) -> bool:
        """Whether the last move should stay on screen for longer before a bot's."""
        return bool(self.game.history) and self.game.history[-1].player != self.game.turn

    # The match.

    @property
    def game(self) -> G:
        return cast(G, self.match.game)

    @property
    def my_turn(self) -> bool:
        return self.match.my_turn

    def title(self) -> str:
        return narrator(self.key).title()

    def show(self, match: Match) -> None:
        """Put another match on the tab."""
        self.bot_player.halt()
        self.match.watchers.remove(self._moved)
        self._follow(match)
        self._moved(match.game, fresh=True)

    def _follow(self, match: Match) -> None:
        self.match, self._seen = match, match.game
        self.bot_player = BotPlayer(self.base_app, match)
        self.coaching = Coaching(self.base_app, match)
        self.chances = LiveChances(self.base_app)
        match.watchers.append(self._moved)
        self.reset()

    def _moved(self, game: Game, *, fresh: bool = False) -> None:
        before, self._seen = self._seen, game
        if fresh or game.history is not before.history:
            self.coaching.hint, self.typed = None, []
            self.tumble.stop()
            self.reset()
            if self._awake and not fresh and len(game.history) == len(before.history) + 1:
                last = game.history[-1]
                if last.dice and (last.player in game.bots or not self.match.real_dice):
                    self.tumble.start()
        if self._awake:
            self.wake()
        self.base_app.redraw()

    def wake(self) -> None:
        self._awake = True
        self.bot_player.schedule(linger=self.deserves_a_look())
        if self.shows_chances:
            self.chances.follow(self.game)
        elif self.match.allows_hints and self.game.history:
            self.call_after_refresh(self.coaching.warm_up)

    def settle(self) -> None:
        self.tumble.stop()

    def rest(self) -> None:
        self._awake = False
        self.bot_player.halt()

    def play(self, move: Move | str) -> None:
        legal = self.game.check(move)
        count = self.game.dice_due(legal)
        if not (count and self.match.real_dice):
            self.match.play(legal)
        elif len(self.typed) == count:
            self.match.play(legal, self.typed)
        else:
            self.base_app.refuse(typing_prompt(count))

    # Keys.

    def commands(self) -> Sequence[Command]:
        commands: list[Command] = []
        if (roll := self.typing_for) is not None:
            commands += typing_commands(self.typed, self.most_typed(roll), partial(self.play, roll))
        if self.my_turn:
            commands += self.move_commands()
        commands += self.bot_player.commands()
        commands += self.coaching.commands(self.show_hint, self.play)
        if self.match.allows_undo:
            undoable = bool(self.game.history)
            commands.append(Command("u ctrl+z", _("Undo"), self.match.undo, enabled=undoable))
        return commands

    def move_command(self, keys: str, move: Move) -> Command:
        return Command(keys, self.label(move), partial(self.play, move))

    def label(self, move: Move) -> str:
        hint = self.coaching.hint
        star = "★ " if hint and hint[0].move == move else ""
        return star + narrator(self.key).label(self.game, move)

    def refusal(self, key: str) -> str | None:
        if key == "u":
            allowed = self.match.allows_undo
            return _("There is no move to undo.") if allowed else _("This table allows no undo.")
        if self.game.over:
            return _("The game is over.")
        if not self.my_turn:
            return _("It is {name}'s turn.", name=self.game.turn)
        if key == "h":
            return _("This table allows no hints.")
        return _("No bot is to move.") if key == "f" else None

    def show_hint(self, game: Game, advice: Advice) -> None:
        if game.history is self.game.history:
            self.coaching.hint = advice
            self.base_app.redraw()

    @property
    def typing_for(self) -> Move | None:
        return self.planned_roll() if self.match.real_dice and self.my_turn else None

    def unthrown_dice(self, count: int) -> list[Die]:
        return awaited_dice(self.typed, count, typing=self.typing_for is not None)

    # Painting.

    def name_span(self, seat: int) -> Span:
        return self.game.players[seat], f"bold {seat_ink(seat)}"

    def turn_spans(self) -> list[Span]:
        """Whose turn it is, and what real dice they should throw."""
        seat, roll = self.game.seat, self.typing_for
        if seat is None:
            return []
        spans = [("▶ ", "accent"), self.name_span(seat)]
        if roll is not None and all(move.verb != "keep" for move in self.game.moves):
            spans.append((f"  {typing_prompt(self.game.dice_due(roll))}", "accent"))
        return spans

    def news(self) -> str:
        """The last move in words, or before the first, how to begin."""
        if self.game.history or not (self.my_turn and self.match.runs_bots) or self.typing_for:
            return tell_last(self.game)
        return _("Press Enter to roll, or n to choose who plays.")

    @property
    def shows_chances(self) -> bool:
        wanted = self.base_app.settings.win_bar and self.has_rivals and self.match.allows_chances
        contested = len(self.game.players) > 1 and not self.game.over
        return wanted and contested and self.coaching.available

    def paint_status(self, canvas: Canvas) -> None:
        if self.shows_chances and self.chances.now is not None:
            paint_chances(canvas, self.chances.now)

    def paint_log(self, canvas: Canvas) -> None:
        paint_log(canvas, self.game)

    def log_lines(self, width: int, count: int) -> list[Span]:
        return log_lines(self.game, width, count)
