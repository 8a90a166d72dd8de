"""The forms of real dice: how a match throws, the faces of a throw, and the mark of an attempt."""

from dicebox.core.language import _
from dicebox.core.move import Move
from dicebox.pages.forms import Form, FormField, Values
from dicebox.play.match import FACES, MARKS, THROWN, Match
from dicebox.play.typed import FOUL, typed_faces, typed_mark
from dicebox.spec.registry import narrator, programme_of

LONGEST_FACES = 400


def way_field(kind: str, way: str) -> FormField:
    ways = {THROWN: _("dicebox throws them"), FACES: _("real dice: we type the faces")}
    if programme_of(kind):
        ways[MARKS] = _("real dice: we type only the marks")
    return FormField("dice", _("Dice"), "one", way if way in ways else FACES, choices=ways)


def way_form(match: Match) -> Form:
    field = way_field(match.game.kind, match.way)
    return Form(_("Real dice"), _("Confirm"), [field], lambda given: match.set_way(given["dice"]))


def faces_field(sides: tuple[int, ...], value: str = "") -> FormField:
    whole = range(len(sides), len(sides) + 1)
    return FormField(
        "faces", _("Dice"), "faces", value, "", LONGEST_FACES, numbers=whole, sides=sides
    )


def mark_field(marks: frozenset[int | None], value: str = "") -> FormField:
    hint, choices = _("a number, or x for a foul"), dict.fromkeys(marks, "")
    return FormField("mark", _("Mark"), "mark", value, hint, choices=choices)


def throw_form(match: Match, throw: Move) -> Form:
    game, sides = match.game, match.game.sides_due(throw)
    return Form(
        narrator(game.kind).label(game, throw),
        _("Confirm"),
        [faces_field(sides)],
        lambda given: match.play(throw, typed_faces(given["faces"], sides)),
    )


def due_form(match: Match) -> Form | None:
    """What must be typed before play goes on, if the player has no choice to make first.

    >>> import dicebox
    >>> match = Match(dicebox.new("decathlon", ["Ada"], events=["hurdles"]))
    >>> match.set_way(MARKS)
    >>> due_form(match).send({"mark": "21"})
    >>> match.game.scores
    {'Ada': 21}
    """
    game, programme = match.game, programme_of(match.game.kind)
    if match.way == THROWN or not match.my_turn:
        return None
    # A roll-off, and an attempt that was begun with dice, still take faces.
    if programme and match.way == MARKS and (marks := programme.possible_marks(game)):

        def play(given: Values) -> None:
            mark = typed_mark(given["mark"])
            is_foul = mark.number == 0 and 0 not in marks and None in marks
            match.play(game.check(FOUL if is_foul else mark))

        return Form(_("Mark"), _("Confirm"), [mark_field(marks)], play)
    [first, *others] = game.moves
    return throw_form(match, first) if game.dice_due(first) and not others else None
