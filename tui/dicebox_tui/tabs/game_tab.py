"""What the three games' tabs share: making moves, real dice, the tumble, bots and the coach."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar, Generic, TypeVar, cast

from dicebox import Game, Move
from dicebox.analysis.results import Advice
from dicebox.language import _
from dicebox.narration import log, narrator, tell_last
from dicebox_tui.tabs.bot_player import BotPlayer
from dicebox_tui.tabs.coaching import Coaching, option_spans, paint_chances
from dicebox_tui.tabs.match import Match
from dicebox_tui.tabs.real_dice import awaited_dice, typing_commands, typing_prompt
from dicebox_tui.tabs.setup import SetupFields
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.tabs.tumble import Tumble
from dicebox_tui.ui.canvas import Canvas, Span, wrap
from dicebox_tui.ui.dialogs import ListScreen
from dicebox_tui.ui.dice import Die
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.themes import seat_ink

G = TypeVar("G", bound=Game)

RIVAL = "Robo"  # the bot in a new user's first games


class GameTab(Tab, Generic[G]):
    """Shows a match and sends it moves. It decides no rule."""

    setup: ClassVar[type[SetupFields]]
    has_rivals: ClassVar[bool] = True

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.coaching = Coaching(self.base_app)
        self.typed: list[int] = []  # the faces of real dice, so far
        self.tumble = Tumble(self.base_app)
        self._awake = False
        self._follow(match)

    # What each game's tab defines.

    @classmethod
    def first_game(cls, player: str) -> Game:
        """The game that a new user finds on the tab."""
        raise NotImplementedError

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
        return self.game.turn is not None and self.match.controls(self.game.turn)

    def title(self) -> str:
        return narrator(self.key).title()

    def show(self, match: Match) -> None:
        """Put another match on the tab."""
        self.bot_player.halt()
        self.match.watchers.remove(self._moved)
        self._follow(match)
        self.coaching.chances = None
        self._moved(match.game, fresh=True)

    def _follow(self, match: Match) -> None:
        self.match, self._seen = match, match.game
        self.bot_player = BotPlayer(self.base_app, match)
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
        if self._shows_chances:
            self.coaching.follow(self.game)
        elif self.match.allows_hints and self.game.history:
            self.call_after_refresh(self.coaching.warm_up, self.game)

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
        elif self.bot_player.bot_to_move:
            commands += [
                Command("enter", _("Next move"), self.bot_player.step),
                Command("f", _("Fast-forward"), self.bot_player.fast_forward),
            ]
        if self.my_turn and self.match.allows_hints:
            label = _("All moves") if self.coaching.hint else _("Hint")
            commands.append(Command("h", label, self._hint, shown=len(self.game.moves) > 1))
        if self.game.history and self.match.allows_undo:
            commands.append(Command("u ctrl+z", _("Undo"), self.match.undo))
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

    def _hint(self) -> None:
        advice, game = self.coaching.hint, self.game
        if advice is None:
            self.match.note_hint()
            self.coaching.ask_hint(game, self.show_hint)
            return
        moves = [option.move for option in advice]
        lines = [option_spans(game, advice, move) for move in moves]
        menu = ListScreen(
            _("Coach"), len(moves), lines.__getitem__, lambda at: self.play(moves[at]), closers="h"
        )
        self.base_app.open(menu)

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
    def _shows_chances(self) -> bool:
        wanted = self.base_app.settings.win_bar and self.has_rivals
        return wanted and len(self.game.players) > 1 and not self.game.over

    def paint_status(self, canvas: Canvas) -> None:
        if self._shows_chances and self.coaching.chances is not None:
            paint_chances(canvas, self.coaching.chances)

    def paint_log(self, canvas: Canvas) -> None:
        inside = canvas.frame(_("Log"))
        for y, span in enumerate(self.log_lines(inside.width, inside.height)):
            inside.write(0, y, span)

    def log_lines(self, width: int, count: int) -> list[Span]:
        """The end of the log, wrapped, with the newest move brightest."""
        told = list(log(self.game, count))
        lines = [
            ("  " * (row > 0) + line, "text" if place == len(told) - 1 else "muted")
            for place, text in enumerate(told)
            for row, line in enumerate(wrap(text, width - 2))
        ]
        return lines[-count:]
