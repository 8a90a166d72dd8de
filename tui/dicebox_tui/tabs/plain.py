"""The tab of anyone's game: its dice and choices, and beside them the scores and the log."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve
from rich.cells import cell_len
from textual.app import ComposeResult

from dicebox import Game, Move
from dicebox.core.language import _
from dicebox.games.own.text import last_throw, whereabouts
from dicebox.pages.words import verdict
from dicebox.spec.registry import tell_last, title_of
from dicebox_tui.tabs.coaching import HINT_ROWS, paint_hint
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.ui.canvas import Canvas, shorten, shorten_names, wrap
from dicebox_tui.ui.dice import LARGE_HEIGHT, SMALL_HEIGHT, Die, Look, draw_dice, tumbling_like
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.themes import seat_ink

if TYPE_CHECKING:
    from dicebox.analysis.results import Advice

LETTERS = "ckprs"  # those that the app has no use for during a game
SPARE = "cps"  # since r and k are pressed by habit, to roll and to keep
DIGITS = "123456789"
MOST_IN_THE_FOOTER = 3
SIDE_WIDTHS = range(22, 45)
DIE_WIDTH, FRAME = 9, 4


def keys_of(moves: tuple[Move, ...], *, digits: bool) -> dict[Move, str]:
    """A move's initial if no other has it, or else its number. The arrows reach them all."""
    initials = [move.text[0].lower() for move in moves]
    times, free = Counter(initials), LETTERS + DIGITS * digits
    numbers_mislead = not times.keys().isdisjoint(DIGITS)
    spare = (k for k in (DIGITS if digits and not numbers_mislead else SPARE) if k not in times)
    numbered = dict(zip(moves, spare, strict=False))
    return {
        move: key if times[key] == 1 and key in free else numbered.get(move, "")
        for move, key in zip(moves, initials, strict=True)
    }


class PlainTab(GameTab[Game]):
    _most_dice = 0  # so far, so that the table does not narrow between two throws

    def compose(self) -> ComposeResult:
        yield Panel(self._paint)

    def topic(self) -> str:
        return self.key

    def reset(self) -> None:
        moves = self.game.moves
        self.choice = moves[0] if len(moves) == 1 else None  # what Enter plays
        self._across = 1  # choices in a row, as last painted

    def show_hint(self, game: Game, advice: "Advice") -> None:
        if game.history is self.game.history:
            self.choice = advice[0].move
        super().show_hint(game, advice)

    # Keys.

    @property
    def _keys(self) -> dict[Move, str]:
        return keys_of(self.game.moves, digits=not self.match.real_dice)

    def planned_roll(self) -> Move | None:
        moves = [self.choice] if self.choice else self.game.moves
        throws = [move for move in moves if self.game.dice_due(move)]
        return throws[0] if len(throws) == 1 else None

    def move_commands(self) -> Iterator[Command]:
        moves = self.game.moves
        if self.choice:
            yield self.move_command("enter", self.choice)
        said = _("Your choice: press a move's key, or choose with the arrows.")
        yield hidden("enter", partial(self.base_app.notice, said, "bold accent"))
        for move, key in self._keys.items():
            shown = 1 < len(moves) <= MOST_IN_THE_FOOTER and move != self.choice
            if key:
                command = self.move_command(key, move, shown=shown)
                yield command._replace(action=partial(self._take, move))
        if len(moves) > 1:
            yield Command("right", _("Choose"), partial(self._step, 1), "←→")
            yield hidden("left", partial(self._step, -1))
            yield hidden("down", partial(self._step, self._across))
            yield hidden("up", partial(self._step, -self._across))

    def _step(self, by: int) -> None:
        moves = self.game.moves
        place = moves.index(self.choice) + by if self.choice else min(0, max(-1, by))
        self.choice = moves[place % len(moves)]
        self.typed.clear()

    def _take(self, move: Move) -> None:
        """With real dice, a throw stays chosen while its faces are typed."""
        if move != self.typing_for:
            self.typed.clear()
        self.choice = move
        self.play(move)

    # Painting.

    def _paint(self, canvas: Canvas) -> None:
        game, hint = self.game, self.match.hint
        self._most_dice = max(self._most_dice, len(self._dice()))
        room = min(canvas.width // 3, canvas.width - FRAME - DIE_WIDTH * self._most_dice)
        side = min(max(SIDE_WIDTHS[0], room), SIDE_WIDTHS[-1])
        main = canvas.part(0, 0, canvas.width - side, canvas.height)
        height = main.height - HINT_ROWS * bool(hint)
        self._paint_table(main.part(0, 0, main.width, height))
        if hint:
            paint_hint(main.below(height), game, hint, self.choice)
        column = canvas.part(main.width, 0, side, canvas.height)
        rows = min(len(game.players) + 2, max(4, 2 * canvas.height // 3))
        self._paint_scores(column.part(0, 0, side, rows))
        self.paint_log(column.below(rows))

    def _paint_table(self, canvas: Canvas) -> None:
        game = self.game
        inside = canvas.frame(title_of(self.key), "", "gold" if game.over else "faint")
        headline = f"★ {verdict(game)} ★" if game.over else whereabouts(game)
        lines = wrap(headline, inside.width)[:3]
        news = wrap(tell_last(game) if game.history else self._opening_words(), inside.width)[:2]
        cells = self._cells(inside.width)
        wanted = -(-len(cells) // self._across)
        spare = inside.height - len(lines) - 3 - wanted
        dice = (
            LARGE_HEIGHT if spare > LARGE_HEIGHT else max(1, min(SMALL_HEIGHT, spare + wanted - 2))
        )
        if len(self._dice()) * DIE_WIDTH > inside.width and spare >= 2 * SMALL_HEIGHT:
            dice = 2 * SMALL_HEIGHT
        y = max(0, (spare - dice) // 2)
        for row, line in enumerate(lines, y):
            inside.centre(row, (line, "bold gold" if game.over else "bold text"))
        y += len(lines)
        for row, line in enumerate(news, y + 2 - len(news)):
            inside.centre(row, (line, "text" if game.history else "accent"))
        draw_dice(inside.part(0, y + 2, inside.width, dice), self._dice())
        inside.centre(y + 2 + dice, *self.turn_spans())
        self._paint_choices(inside.below(y + 3 + dice), cells)

    def _opening_words(self) -> str:
        return _("Press n to choose who plays, or i for the rules.") if self.match.runs_bots else ""

    def _dice(self) -> list[Die]:
        faces, sides = last_throw(self.game)
        if self.typed or not faces:
            moves = [self.typing_for] if self.typing_for else self.game.moves
            sides = max(map(self.game.sides_due, moves), key=len, default=())
            dice = self.unthrown_dice(len(sides))
        else:
            dice = [Die(face, Look.LOOSE) for face in faces]
        dice = [evolve(die, sides=most) for die, most in zip(dice, sides, strict=True)]
        return tumbling_like(dice, self.tumble.frames_left) if self.tumble else dice

    def _cells(self, width: int) -> list[tuple[Move, str, str]]:
        keys = self._keys if self.my_turn else {}
        cells = [
            (m, f" {key}" if key else "", f" {shorten(self.label(m), width - 6)} ")
            for m, key in keys.items()
        ]
        widest = max((cell_len(key + words) for _move, key, words in cells), default=0)
        self._across = max(1, min(len(cells), (width + 2) // (widest + 2)))
        return cells

    def _paint_choices(self, canvas: Canvas, cells: list[tuple[Move, str, str]]) -> None:
        """If they do not all fit, those about the chosen one show."""
        across, rows = self._across, -(-len(cells) // self._across)
        width = 2 + max((cell_len(key + words) for _move, key, words in cells), default=0)
        here = self.game.moves.index(self.choice) // across if self.choice else 0
        first = max(0, min(here - canvas.height // 2, rows - canvas.height))
        for place, (move, key, words) in enumerate(
            cells[first * across :][: canvas.height * across]
        ):
            x, y = (
                (canvas.width + 2 - across * width) // 2 + place % across * width,
                place // across,
            )
            inks = (
                ["bold ground on accent"] * 2
                if move == self.choice
                else ["bold accent on bar", "text on bar"]
            )
            end = canvas.write(x, y, (key, inks[0]), (words, inks[1]))
            canvas.target(x, y, end - x, 1, partial(self._take, move))
        if first + canvas.height < rows:
            canvas.right(canvas.height - 1, ("▼", "accent"))

    def _paint_scores(self, canvas: Canvas) -> None:
        game, inside = self.game, canvas.frame(_("Score sheet"))
        names = shorten_names(
            game.players, inside.width - 3 - max(len(str(n)) for n in game.standing)
        )
        first = max(0, (game.seat or 0) - inside.height + 1)
        for y, seat in enumerate(range(first, len(names))):
            sign = "▶" if seat == game.seat else "★" if game.players[seat] in game.winners else " "
            inside.write(0, y, (f"{sign} ", "accent"), (names[seat], f"bold {seat_ink(seat)}"))
            inside.right(y, (str(game.standing[seat]), "bold text"))
