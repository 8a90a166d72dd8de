"""Real dice on a touch screen: the faces of a throw, or the mark of an attempt."""

from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.move import Move
from dicebox.pages.controls import Click
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import die
from dicebox.play.match import Match
from dicebox.play.typed import FOUL, typed_mark
from dicebox.spec.registry import narrator, programme_of
from dicebox.web.screens.parts import button, icon

THROWN, FACES, MARKS = "thrown", "faces", "marks"  # the ways of throwing
TYPED = "typed"  # the value of the tap that plays what was keyed in
PIPPED = 6
SHOWN_DICE = 10
LONGEST_MARK = 3


def way_of(match: Match) -> str:
    return MARKS if match.score_pad else FACES if match.real_dice else THROWN


def set_way(match: Match, way: str) -> None:
    if match.score_pad != (way == MARKS):
        match.toggle_score_pad()
    if match.real_dice != (way in (FACES, MARKS)):
        match.toggle_real_dice()


def ways(match: Match) -> Html:
    names = {THROWN: _("On screen"), FACES: _("Real dice")}
    if programme_of(match.game.kind):
        names[MARKS] = _("Marks")
    choices = (
        Click("way", way, pressed=way == way_of(match)).button(".button", label)
        for way, label in names.items()
    )
    return tag("div.segments", choices, role="group", aria_label=_("Dice"))


class Keypad:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._state: object = None
        self._chosen: Move | None = None
        self._keys: list[str] = []

    @property
    def _game(self) -> Game:
        """What was keyed in for one position is forgotten in the next."""
        game = self._match.game
        if (state := (game.history, way_of(self._match))) != self._state:
            self._state, self._chosen, self._keys = state, None, []
        return game

    @property
    def _marks(self) -> frozenset[int | None]:
        """A roll-off, and an attempt that was begun with dice, still take faces."""
        programme = programme_of(self._game.kind)
        on_pad = programme and self._match.score_pad
        return programme.possible_marks(self._game) if programme and on_pad else frozenset()

    @property
    def _throw(self) -> Move | None:
        game = self._game
        only = game.moves[0] if len(game.moves) == 1 and game.dice_due(game.moves[0]) else None
        return self._chosen or only

    @property
    def is_open(self) -> bool:
        return self._match.real_dice and self._match.my_turn and bool(self._marks or self._throw)

    def takes(self, move: Move) -> bool:
        """Whether the move throws dice, whose faces are then asked for."""
        if self._game.dice_due(move):
            self._chosen, self._keys = move, []
        return self._chosen is move

    def press(self, key: str) -> None:
        throw, marks, keys = self._throw, self._marks, self._keys
        if key == "erase":
            self._chosen = self._chosen if keys else None
            del keys[-1:]
        elif marks and key == "-":
            self._keys = keys[1:] if keys[:1] == ["-"] else ["-", *keys]
        elif (marks and key in map(str, range(10)) and len(keys) < LONGEST_MARK) or (
            throw and not marks and key in map(str, range(1, self._next_sides(throw) + 1))
        ):
            keys.append(key)

    def _next_sides(self, throw: Move) -> int:
        return next(iter(self._game.sides_due(throw)[len(self._keys) :]), 0)

    def play(self) -> None:
        if self._marks:
            self._match.play(self._game.check(typed_mark("".join(self._keys))))
        elif throw := self._throw:
            self._match.play(throw, [int(key) for key in self._keys])

    def draw(self) -> Content:
        throw = self._throw
        return self._for_mark() if self._marks or throw is None else self._for_faces(throw)

    def _erase(self) -> Html:
        idle = not (self._keys or self._chosen)
        return Click("key", "erase", _("Erase")).button(".button", icon("erase"), disabled=idle)

    def _for_faces(self, throw: Move) -> Content:
        game, faces = self._game, [int(key) for key in self._keys]
        sides, most = game.sides_due(throw), self._next_sides(throw)
        keys = (
            Click("key", str(face), str(face)).button(
                ".key", die(face) if max(sides) == PIPPED else face, disabled=face > most
            )
            for face in range(1, max(sides) + 1)
        )
        shown: Content = f"{' '.join(self._keys[-SHOWN_DICE:])} · {len(faces)}/{len(sides)}"
        if len(sides) <= SHOWN_DICE and max(sides) == PIPPED:
            shown = [die(face, ".small") for face in [*faces, *[None] * len(sides)][: len(sides)]]
        label = f"{narrator(game.kind).label(game, throw)}: {' '.join(self._keys)}"
        done = Click("play", TYPED, f"{_('Confirm')} ({label})").button(
            f".button.readout{flags(primary=not most)}", shown, icon("done"), disabled=bool(most)
        )
        return tag("div.keys", keys), tag("div.moves.entry", self._erase(), done)

    def _for_mark(self) -> Content:
        marks, typed = self._marks, "".join(self._keys)
        digits = [Click("key", digit).button(".button", digit) for digit in "1234567890"]
        signed = any(mark is not None and mark < 0 for mark in marks)
        minus = Click("key", "-", _("Minus")).button(".button", "−", disabled=not signed)
        foul = button("play", _("No mark"), str(FOUL)) if None in marks else None
        done = Click("play", TYPED, f"{_('Confirm')} {typed}").button(
            f".button.readout{flags(primary=typed)}",
            typed or _("Mark"),
            icon("done"),
            disabled=not typed,
        )
        return tag("div.keys", digits, minus, self._erase()), tag("div.moves", foul, done)
