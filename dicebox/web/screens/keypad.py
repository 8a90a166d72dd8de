"""Real dice on a touch screen: a form's faces, or its mark, keyed in."""

from dicebox.core.language import _
from dicebox.pages.controls import Click
from dicebox.pages.form_html import OpenForm
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import die
from dicebox.play.match import FACES, MARKS, THROWN, Match
from dicebox.play.real_dice import way_field
from dicebox.web.screens.parts import icon

PIPPED = 6
SHOWN_DICE = 10
LONGEST_MARK = 3
NO_MARK = "x"


def ways(match: Match) -> Html:
    names = {THROWN: _("On screen"), FACES: _("Real dice"), MARKS: _("Marks")}
    choices = (
        Click("way", way, pressed=way == match.way).button(".button", names[way])
        for way in way_field(match.game.kind, match.way).choices
    )
    return tag("div.segments", choices, role="group", aria_label=_("Dice"), data_action="dice")


class Keypad:
    def __init__(self, form: OpenForm) -> None:
        self._form, [self._field] = form, form.form.fields
        self._name = form.name_of(self._field)
        self._is_mark = self._field.shape == "mark"

    @classmethod
    def of(cls, form: OpenForm | None) -> "Keypad | None":
        shapes = [field.shape for field in form.form.fields] if form else []
        return cls(form) if form and shapes in (["faces"], ["mark"]) else None

    @property
    def keys(self) -> list[str]:
        typed = self._form.typed.get(self._name, "")
        return list(typed) if self._is_mark else typed.split()

    def press(self, key: str) -> None:
        keys = self.keys
        if key == "erase":
            del keys[-1:]
        elif not self._is_mark:
            keys += [key] * (key in map(str, range(1, self._next_sides + 1)))
        elif key == "-":
            keys = keys[1:] if keys[:1] == ["-"] else ["-", *keys]
        elif key == NO_MARK or keys == [NO_MARK]:
            keys = [key[:1]]
        elif key in map(str, range(10)) and len(keys) < LONGEST_MARK:
            keys.append(key)
        self._form.typed = {self._name: ("" if self._is_mark else " ").join(keys)}

    @property
    def _next_sides(self) -> int:
        return next(iter(self._field.sides[len(self.keys) :]), 0)

    def draw(self, *, may_go_back: bool = False) -> Content:
        idle = not (self.keys or may_go_back)
        erase = Click("key", "erase", _("Erase")).button(".button", icon("erase"), disabled=idle)
        return self._for_mark(erase) if self._is_mark else self._for_faces(erase)

    def _done(self, label: str, shown: Content, *, ready: bool) -> Html:
        look = f".button.readout{flags(primary=ready)}"
        return Click(self._form.do, label=label).button(
            look, shown, icon("done"), disabled=not ready
        )

    def _for_faces(self, erase: Html) -> Content:
        sides, typed = self._field.sides, self.keys
        keys = (
            Click("key", str(face), str(face)).button(
                ".key",
                die(face) if max(sides) == PIPPED else face,
                disabled=face > self._next_sides,
            )
            for face in range(1, max(sides) + 1)
        )
        shown: Content = f"{' '.join(typed[-SHOWN_DICE:])} · {len(typed)}/{len(sides)}"
        if len(sides) <= SHOWN_DICE and max(sides) == PIPPED:
            faces = [*map(int, typed), *[None] * len(sides)][: len(sides)]
            shown = [die(face, ".small") for face in faces]
        label = f"{self._form.form.verb} ({self._form.form.title}: {' '.join(typed)})"
        done = self._done(label, shown, ready=len(typed) in self._field.numbers)
        return tag("div.keys", keys), tag("div.moves.entry", erase, done)

    def _for_mark(self, erase: Html) -> Content:
        marks, typed = self._field.choices, "".join(self.keys)
        digits = [Click("key", digit).button(".button", digit) for digit in "1234567890"]
        signed = any(mark is not None and mark < 0 for mark in marks)
        minus = Click("key", "-", _("Minus")).button(".button", "−", disabled=not signed)
        foul = Click("key", NO_MARK).button(".button", _("No mark")) if None in marks else None
        done = self._done(f"{self._form.form.verb} {typed}", typed or _("Mark"), ready=bool(typed))
        return tag("div.keys", digits, minus, erase), tag("div.moves", foul, done)
