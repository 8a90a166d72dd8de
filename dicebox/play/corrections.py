"""Putting a throw or a mark right in a match. The game changes only when all is settled."""

from collections.abc import Callable, Sequence
from functools import partial

from dicebox.core.corrections import Correction, LaterMove, that_matter
from dicebox.core.dice import spell
from dicebox.core.errors import IllegalMove
from dicebox.core.game import Game
from dicebox.core.language import _, plural
from dicebox.core.move import Move
from dicebox.pages.forms import Form, FormField, Values, question
from dicebox.play.commentary import offer
from dicebox.play.match import Match
from dicebox.play.outcomes import Outcome, Slow
from dicebox.play.real_dice import due_form, faces_field, mark_field, throw_form
from dicebox.play.typed import correctable, typed_correction
from dicebox.spec.registry import chapter_of, programme_of, tell_last


class CorrectionDraft(Match):
    """A corrected game in which someone must play again before the later moves can follow."""

    runs_bots = allows_undo = allows_hints = allows_chances = directs = is_on_a_desk = False

    def __init__(self, match: Match, correction: Correction[Game]) -> None:
        super().__init__(correction.game)
        self._match, self._original, self._accepted = match, match.game, correction.fallen
        self.waiting = correction.waiting
        self._fallen: list[LaterMove] = []

    def controls(self, name: str) -> bool:
        return True

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        resumed = Correction(self.game, (), self.waiting).resumed(self.game.play(move, dice))
        self.waiting = resumed.waiting
        self._fallen += resumed.fallen
        self.publish(resumed.game)

    @property
    def heading(self) -> str:
        return plural(
            "Correction: play this again, and {count} later move follows.",
            "Correction: play this again, and {count} later moves follow.",
            len(self.waiting),
        )

    def settle(self) -> Outcome:
        """End the correction here. If that drops later moves, it asks first."""
        dropped = that_matter([*self._fallen, *self.waiting])

        def go_on() -> str:
            _check_unmoved(self._match, self._original, len(self._match.game.history))
            self._match.correct(self.game, [*self._accepted, *dropped])
            return _("Corrected. Undo takes the correction back.")

        return _unless_dropping(self._original, dropped, go_on)


def choose_correction(match: Match) -> Outcome:
    def form(throws: dict[int, str]) -> Form:
        if not (own := {index: told for index, told in throws.items() if match.may_correct(index)}):
            raise IllegalMove("there is no throw or mark to correct")
        field = FormField("throw", _("Throw"), "one", next(iter(own)), choices=own)
        return Form(_("Correct a throw"), _("Choose"), [field], lambda given: ask(given["throw"]))

    def ask(index: int) -> Form:
        _check_unmoved(match, game, index + 1)
        return correction_form(match, index)

    game = match.game
    return Slow(partial(_throws, game), form)


def _throws(game: Game) -> dict[int, str]:
    """The latest first."""
    latest = reversed(range(len(game.history)))
    return {index: _told(game, index) for index in latest if correctable(game, index) == index}


def _told(game: Game, index: int) -> str:
    return " · ".join(
        filter(None, [chapter_of(game.rewind(index)), tell_last(game.rewind(index + 1))])
    )


def correction_form(
    match: Match, index: int, replay: Callable[[CorrectionDraft], Outcome] | None = None
) -> Form:
    """What must be played again is asked for in further forms, or else given to `replay`.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    >>> match = Match(game.play("roll", [6, 6, 6, 6, 6]).play("keep"))
    >>> correction_form(match, 0).send({"faces": "66665"})
    'Corrected. Undo takes the correction back.'
    >>> match.game.scores
    {'Ada': 29}
    """
    game, before, record = match.game, match.game.rewind(index), match.game.history[index]
    if record.dice:  # in the pole vault, the faces say how many dice were thrown
        counted = [move for move in before.moves if move.number and move.verb == "roll"]
        sides = max(map(before.sides_due, [record.move, *counted]), key=len)
        field = faces_field(sides, spell(record.dice))._replace(
            numbers=range(1 if counted else len(sides), len(sides) + 1)
        )
    else:
        programme, mark = programme_of(game.kind), record.move.number
        marks = programme.possible_marks(before) if programme else frozenset()
        field = mark_field(marks, "x" if mark is None else str(mark))

    def correct(given: Values) -> Outcome:
        _check_unmoved(match, game, index + 1)
        now, typed = match.game, given[field.key]
        correction = typed_correction(now, index, typed)
        if not match.allows_changes:  # at a table, the players themselves play again what is lost
            send = partial(match.correct_throw, index, typed, len(correction.lost))
            return _unless_dropping(now, correction.lost, send)
        draft = CorrectionDraft(match, correction)
        go_on = partial(replay or _replay_form, draft) if draft.waiting else draft.settle
        return _unless_dropping(now, correction.fallen, go_on)

    title = " · ".join(filter(None, [_("Correction"), chapter_of(before)]))
    return Form(title, _("Correct"), [field], correct, [tell_last(game.rewind(index + 1))])


def _replay_form(draft: CorrectionDraft) -> Outcome:
    def then_go_on(form: Form) -> Form:
        def work(given: Values) -> Outcome:
            return form.work(given) or _replay_form(draft)

        whose = _("{name} to play.", name=game.turn)
        return form._replace(work=work, notes=[draft.heading, f"{tell_last(game)} {whose}".strip()])

    def play(given: Values) -> Outcome:
        if (move := given["move"]) is None:
            return draft.settle()
        if draft.real_dice and game.dice_due(move):
            return then_go_on(throw_form(draft, move))
        draft.play(move)
        return None

    if not draft.waiting:
        return draft.settle()
    game = draft.game
    moves: dict[Move | None, str] = {move: offer(game, move) for move in game.moves}
    field = FormField(
        "move", _("Move"), "one", game.moves[0], choices=moves | {None: _("Drop the later moves")}
    )
    return then_go_on(due_form(draft) or Form(_("Correction"), _("Play"), [field], play))


def _check_unmoved(match: Match, seen: Game, moves: int) -> None:
    if match.game.history[:moves] != seen.history[:moves]:
        raise IllegalMove("the game had already moved on: that key did not count")


def _unless_dropping(
    game: Game, lost: Sequence[LaterMove], go_on: Callable[[], Outcome]
) -> Outcome:
    if not lost:
        return go_on()
    text = plural(
        "A later move can no longer stand: “{move}” Go on without it?",
        "{count} later moves can no longer stand, starting with: “{move}” Go on without them?",
        len(lost),
        move=_told(game, lost[0].index),
    )
    return question(_("Correction"), text, _("Go on"), go_on)
