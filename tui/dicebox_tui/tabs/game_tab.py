"""The keys that every game's tab has: moves, real dice, hints and undo."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NoReturn

from dicebox import Game, IllegalMove, Move
from dicebox.core.dice import spell
from dicebox.core.errors import Message
from dicebox.core.game import G
from dicebox.core.language import _
from dicebox.play.actions import actions_of
from dicebox.play.match import FACES, MARKS, THROWN, Match
from dicebox.play.typed import could_be_numbers
from dicebox.saves.aids import key_before
from dicebox.spec.registry import narrator, tell_last
from dicebox_tui.tabs.game_view import GameView
from dicebox_tui.tabs.real_dice import FacesWanted, TypedFaces, at_most, awaited_dice, typing_prompt
from dicebox_tui.ui.actions import KeyPlace, commands_of
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.dice import Die
from dicebox_tui.ui.keys import Command, hidden, refused

BOARD_GROUPS = ("aid", "scene")  # the actions that a board has wherever it is shown


def _refuse_faces() -> NoReturn:
    raise IllegalMove("digits are the faces of real dice, and no throw is due")


class GameTab(GameView[G]):
    """Shows a match and sends it moves. It decides no rule."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.typed = TypedFaces(self.base_app)
        self.reset()

    # What each game's tab defines.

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

    def start_commands(self, start: Callable[[Game], object]) -> Iterable[Command]:
        """Ways to `start` another game, beside the new-game dialog."""
        return ()

    # Moves.

    @property
    def my_turn(self) -> bool:
        return self.match.my_turn

    def start_afresh(self) -> None:
        self.typed.clear()
        self.reset()

    def is_typing(self) -> bool:
        return bool(self.typed)

    def play(self, move: Move | str) -> None:
        legal = self.game.check(move)
        count = self.game.dice_due(legal)
        self.typed.check_seen()
        if not (count and self.match.real_dice):
            self.match.play(legal)
        elif len(self.typed) == count:
            from dicebox.play.real_dice import throw_form

            throw_form(self.match, legal).send({"faces": spell(self.typed)})
        else:
            self.base_app.refuse(typing_prompt(count))

    def set_way(self, way: str) -> None:
        self.match.set_way(way)
        self.start_afresh()
        said = {
            THROWN: _("dicebox throws the dice."),
            FACES: _("Real dice: throw them, and type the faces."),
            MARKS: _("Score pad: type only the mark of each attempt."),
        }
        self.base_app.notice(said[way])

    # Keys.

    def commands(self) -> Sequence[Command]:
        actions = {a.id: a for a in actions_of(self.match).values() if a.group in BOARD_GROUPS}
        return list(commands_of(self.base_app, actions, self.places()))

    def places(self) -> Iterator[KeyPlace | Command]:
        match = self.match
        if self.my_turn:
            yield from self.typing_commands() if match.real_dice else ()
            yield from self.move_commands()
        yield from self.bot_player.places()
        yield self.coaching.place(self.show_hint, self.play)
        yield KeyPlace("undo", "u ctrl+z")
        yield KeyPlace("redo", "ctrl+y ctrl+r")
        yield refused("h", match.why_no_hint)  # even where the game has no such action
        yield refused("f", match.why_no_hurry)
        yield refused("u ctrl+z", match.why_no_undo)

    def ask_to_choose(self, options: Iterable[tuple[str, str]]) -> Command:
        """Enter at a real choice, which only points at the options: each a key and its words."""
        listed = " · ".join(f"{key} {words}" for key, words in options)
        text = _("Your choice: {options}", options=listed)
        return hidden("enter", partial(self.base_app.notice, text, "bold accent"))

    def why_idle(self) -> Message | None:
        return self.match.why_no_move

    def faces_wanted(self) -> FacesWanted | None:
        if (roll := self.typing_for) is None:
            return None
        check = partial(at_most, self.most_typed(roll))
        confirm, sides = partial(self.play, roll), self.game.sides_due(roll)
        return FacesWanted(_("Type the dice"), check, _("Confirm"), confirm, sides)

    def typing_commands(self) -> Iterator[Command]:
        """With real dice the digits are faces, and never anything else."""
        if wanted := self.faces_wanted():
            yield from self.typed.commands(wanted)
        else:
            yield hidden(" ".join("0123456789"), _refuse_faces)

    def paste(self, text: str) -> bool:
        if not (self.my_turn and self.match.allows_typed_dice and could_be_numbers(text)):
            return False
        if not self.match.real_dice:
            raise IllegalMove("to paste faces, press d for real dice first")
        if (wanted := self.faces_wanted()) is None:
            _refuse_faces()
        self.typed.paste(wanted, text)
        return True

    def move_command(
        self, keys: str, move: Move, *, shown: bool = True, about: str = ""
    ) -> Command:
        """With real dice, a throw is made by typing its faces, so its key leaves the footer."""
        shown = shown and not (self.match.real_dice and self.game.dice_due(move))
        return Command(keys, self.label(move), partial(self.play, move), shown=shown, about=about)

    def label(self, move: Move) -> str:
        hint = self.match.hint
        star = "★ " if hint and hint[0].move == move else ""
        return star + narrator(self.key).label(self.game, move)

    @property
    def typing_for(self) -> Move | None:
        return self.planned_roll() if self.match.real_dice and self.my_turn else None

    def unthrown_dice(self, count: int) -> list[Die]:
        return awaited_dice(self.typed, count, typing=self.typing_for is not None)

    # Words.

    def turn_spans(self) -> list[Span]:
        """Whose turn it is, and what real dice they should throw."""
        seat, roll = self.game.seat, self.typing_for
        if seat is None:
            return []
        spans = [("▶ ", "accent"), self.name_span(seat)]
        if roll is not None:
            spans.append((f"  {typing_prompt(self.game.dice_due(roll))}", "accent"))
        return spans

    def news(self) -> str:
        """The last move in words, or before the first, how to begin."""
        if self.game.history or not (self.my_turn and self.match.runs_bots) or self.typing_for:
            return tell_last(self.game)
        if key_before(self.game.tags):  # `n` would leave the evening
            return _("Press Enter to roll, or v for the evening so far.")
        return _("Press Enter to roll, or n to choose who plays.")
