"""The Decathlon's keys."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from string import digits
from typing import TYPE_CHECKING

from dicebox import Decathlon, Game, IllegalMove, Move
from dicebox.core.dice import FACES, Dice
from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.core.lineup import Lineup
from dicebox.core.move import ROLL
from dicebox.games.decathlon.rules.heights import SKIP
from dicebox.games.decathlon.rules.notation import order_move
from dicebox.games.decathlon.rules.shapes import KEEP, STOP
from dicebox.play.commentary import offer
from dicebox.play.match import FACES as FACE_BY_FACE
from dicebox.play.match import MARKS
from dicebox.play.typed import could_be_numbers
from dicebox_tui.tabs.decathlon.pad import ScorePad
from dicebox_tui.tabs.decathlon.picking import Picking, keep_of
from dicebox_tui.tabs.decathlon.turn import Button
from dicebox_tui.tabs.decathlon.tutor import Tutor
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.tabs.real_dice import FacesWanted
from dicebox_tui.ui.keys import Command, hidden, key_cap, refused

if TYPE_CHECKING:
    from dicebox.analysis.results import Advice

MOVE_KEYS = {"roll": "r", "keep": "k", "stop": "s", "skip": "s"}
TIE = Message("the order of play comes before any mark: press r to roll off for it")


class DecathlonKeys(GameTab[Decathlon]):
    """The half of the tab that takes input."""

    _rolling_off = False  # on the score pad, whether the players have asked to type a roll-off

    def reset(self) -> None:
        self._rolling_off &= isinstance(self.game.position.current, Lineup)
        self.picking = Picking.start(self.match, self.game, self.typed)
        self.pad = ScorePad(self.base_app, self.match, self.game)
        self.tutor = Tutor(self.base_app, self.match)

    @property
    def marked(self) -> Move | None:
        """What Enter does: the player's own choice, the hint, or the only move."""
        hint, moves = self.match.hint, self.game.moves
        only = moves[0] if len(moves) == 1 else None
        return self.picking.move or (hint[0].move if hint else only)

    @property
    def buttons(self) -> list[Button]:
        """The options under the dice. None stands out until the player or a hint marks it."""
        picking, marked, buttons = self.picking, self.marked, []
        plain = [move for move in self.game.moves if not (move.faces or move.number)]
        if marked is not None and marked not in plain:
            buttons.append(self._button(marked))
        elif picking.chooses_dice:
            cap = "1-6" if self.match.real_dice else f"1-{len(picking.loose)}"
            words = _("Type the faces to keep") if self.match.real_dice else _("Pick dice to keep")
            buttons.append(Button(cap, words, _("Pick"), partial(self._next_option, 1)))
            plain = [picking.most]
        elif picking.counts:
            cap = "←→" if self.match.real_dice else f"1-{picking.counts[-1]}"
            words = _("Jump with that many dice")
            buttons.append(Button(cap, words, _("Dice"), partial(self._next_option, 1)))
        return buttons + [self._button(move) for move in plain]

    def _button(self, move: Move) -> Button:
        marked, hint = move == self.marked, self.match.hint
        key = key_cap("enter") if marked else MOVE_KEYS[move.verb]
        star = "★ " if hint and hint[0].move == move else ""
        words, play = star + offer(self.game, move), partial(self.play, move)
        return Button(key, words, self.label(move), play, marked)

    def play(self, move: Move | str) -> None:
        legal = self.game.check(move)
        if self.typed and self.game.dice_due(legal):
            super().play(legal)  # the dice are thrown: it is too late for the tutor
        else:
            self.tutor.vet(legal, partial(super().play, legal))

    def show_hint(self, game: Game, advice: Advice) -> None:
        if game.history is self.game.history:
            self.picking.count = self.picking.option = None
        super().show_hint(game, advice)

    # Real dice.

    def planned_roll(self) -> Move | None:
        if not self.picking.counts:
            return super().planned_roll()
        hinted = self.marked.number if self.marked else None
        count = self.picking.count or len(self.typed) or hinted
        return Move("roll", number=count or self.picking.counts[-1])

    def most_typed(self, roll: Move) -> int:
        return self.picking.count or max(self.picking.counts, default=super().most_typed(roll))

    def faces_wanted(self) -> FacesWanted | None:
        if self.picking.chooses_dice:
            keep = keep_of(self.typed)
            confirm = partial(self.play, keep)
            return FacesWanted(_("Faces to keep"), self._check_keep, self.label(keep), confirm)
        wanted = super().faces_wanted()
        if wanted and KEEP in self.game.moves:  # say so, since it uses up a rethrow
            return FacesWanted(_("Rethrow"), wanted.check, _("Rethrow"), wanted.confirm)
        return wanted

    def _check_keep(self, faces: Dice) -> None:
        self.game.check(keep_of(faces))

    def typing_commands(self) -> Iterator[Command]:
        if self.pad_is_held:
            return self._tie_commands()
        return self.pad.commands() if self.pad.is_open else super().typing_commands()

    @property
    def pad_is_held(self) -> bool:
        """A roll-off is due, and whoever has the pad may well type a mark without looking."""
        tied = isinstance(self.game.position.current, Lineup)
        return tied and self.match.score_pad and self.my_turn and not self._rolling_off

    def _tie_commands(self) -> Iterator[Command]:
        yield Command("r", _("Roll off"), partial(setattr, self, "_rolling_off", True))
        if self.match.allows_changes:
            order = order_move(tuple(map(self.game.players.index, self.game.lineup)))
            yield Command("s", _("Skip the roll-off"), partial(self.match.play, order))
        yield refused(f"enter {' '.join(digits)}", TIE)

    def paste(self, text: str) -> bool:
        if self.pad_is_held and could_be_numbers(text):
            raise IllegalMove(TIE)
        if self.pad.is_open and could_be_numbers(text):
            self.pad.paste(text)
            return True
        return super().paste(text)

    def _toggle_pad(self) -> None:
        self.set_way(FACE_BY_FACE if self.match.score_pad else MARKS)

    # Commands.

    def commands(self) -> Sequence[Command]:
        commands = [*super().commands(), self.tutor.command()]
        commands += self._refusals() if self.my_turn else ()
        if self.match.allows_typed_dice:
            label = _("Faces") if self.match.score_pad else _("Score pad")
            shown = self.match.real_dice and not (self.game.over or self.picking.chooses_dice)
            about = _("Score pad on or off")
            commands.append(Command("p", label, self._toggle_pad, shown=shown, about=about))
        return commands

    def move_commands(self) -> Iterator[Command]:
        if self.pad.is_open or self.pad_is_held:
            return
        marked, picking = self.marked, self.picking
        if marked is not None:
            yield self.move_command("enter", marked, about=_("Play the marked move"))
        else:
            yield self.ask_to_choose((button.key, button.brief) for button in self.buttons)
        yield from self._picking_commands(self.picking)
        yield from self._counting_commands(self.picking)
        about, several = _("Mark a move"), len(self.game.moves) > 1
        forth, back = partial(self._next_option, 1), partial(self._next_option, -1)
        yield Command("down right", "", forth, "↑↓", shown=False, about=about, enabled=several)
        yield Command("up left", "", back, shown=False, enabled=several)
        roll = marked if marked and marked.number else ROLL
        keep = (marked or picking.most) if picking.chooses_dice else KEEP
        by_letter = (
            (keep, _("Keep the picked dice, or else all")),
            (roll, _("Roll, or rethrow")),
            (SKIP if self.game.bar else STOP, _("Stop, or skip the height")),
        )
        for move, about in by_letter:  # one that is not legal says why
            shown = move in self.game.moves and move != marked
            yield self.move_command(MOVE_KEYS[move.verb], move, shown=shown, about=about)

    def _next_option(self, by: int) -> None:
        options = self.picking.options()
        place = options.index(self.marked) + by if self.marked in options else min(0, by)
        self.picking.choose(options[place % len(options)])

    def _picking_commands(self, picking: Picking) -> Iterator[Command]:
        count, now = len(picking.loose), picking.chooses_dice
        for place in range(0 if self.match.real_dice else count or 1):
            toggle, about = partial(picking.toggle, place), _("Pick a die by its place")
            cap = f"1-{count or 6}"
            yield Command(str(place + 1), _("Pick"), toggle, cap, count > 1, about, now)
        step, about = partial(picking.step, 1), _("Move among the dice")
        yield Command("right", _("Cursor"), step, "←→", False, about, now)
        yield Command("left", "", partial(picking.step, -1), shown=False, enabled=now)
        toggle, about = partial(picking.toggle, picking.cursor), _("Pick the die at the cursor")
        no_digits = count > 1 and self.match.real_dice
        yield Command("space", _("Pick"), toggle, "", no_digits, about, now)

    def _counting_commands(self, picking: Picking) -> Iterator[Command]:
        if not picking.counts:
            return
        # The first arrow starts from the fewest dice that can reach the bar.
        count = len(self.typed) or (self.marked.number if self.marked else None)
        fewest = ceil((self.game.bar or 0) / max(FACES))
        more, fewer = (count + 1, count - 1) if count else (fewest, fewest)
        about = _("More or fewer dice")
        yield Command("right", _("Dice"), partial(picking.set_count, more), "←→", about=about)
        yield hidden("left", partial(picking.set_count, fewer))
        cap, about = f"1-{picking.counts[-1]}", _("Jump with that many dice")
        for digit in () if self.match.real_dice else range(10):
            jump = partial(self.play, f"roll {digit}")
            yield Command(str(digit), _("Jump"), jump, cap, digit in picking.counts, about)

    def _refusals(self) -> Iterator[Command]:
        """The keys that make a choice in other positions."""
        if self.pad.is_open:
            pad = Message("the score pad takes only marks. Press p to type the faces")
            yield refused(" ".join(MOVE_KEYS.values()), pad)
        if self.picking.chooses_dice:
            for digit in digits:
                yield refused(digit, Message("there is no die number {number}", number=digit))
        whole = KEEP in self.game.moves
        yield refused(
            f"space left right {' '.join(digits)}",
            Message("a set is kept or rethrown whole")
            if whole
            else Message("there are no dice to pick just now"),
        )
