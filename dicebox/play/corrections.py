"""Putting a throw or a mark right in a match. The game changes only when all is settled."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from dicebox.core.corrections import LaterMove
from dicebox.core.dice import spell
from dicebox.core.errors import IllegalMove
from dicebox.core.game import Game
from dicebox.core.language import _, plural
from dicebox.core.move import Move
from dicebox.pages.forms import Form, FormField, Values, question
from dicebox.pages.words import joined
from dicebox.play.commentary import offer
from dicebox.play.match import FACES, Match
from dicebox.play.outcomes import OVERTAKEN, Outcome, Slow
from dicebox.play.real_dice import due_form, faces_field, mark_field, throw_form
from dicebox.play.typed import Replayed, correctable, mended
from dicebox.spec.registry import chapter_of, programme_of, tell_last


class CorrectionDraft(Match):
    """A corrected game in which someone must play again before the later moves can follow."""

    runs_bots = allows_undo = allows_hints = allows_chances = directs = is_on_a_desk = False

    def __init__(self, match: Match, index: int, typed: str) -> None:
        self._match, self._seen, self._index, self._typed = match, match.game, index, typed
        self._replayed: Replayed = ()
        self._correction = mended(self._seen, index, typed)
        self._agreed = 0  # the later moves that the person has agreed to lose
        super().__init__(self._correction.game)

    @property
    def waiting(self) -> tuple[LaterMove, ...]:
        """The later moves that may yet follow, if this screen can go on towards them."""
        return self._correction.waiting if self._match.may_replay(str(self.game.turn)) else ()

    @property
    def way(self) -> str:
        """At a table, nobody knows the seed."""
        return super().way if self._match.allows_changes else FACES

    def controls(self, name: str) -> bool:
        return True

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        record = self.game.play(move, dice).history[-1]
        self._replayed += ((record.move.text, record.dice),)
        self._correction = mended(self._seen, self._index, self._typed, self._replayed)
        self.publish(evolve(self._correction.game, tags=self.game.tags))

    @property
    def heading(self) -> str:
        return _("Play this again. The later moves then come back, if they can still stand.")

    def begin(self, replay: Callable[["CorrectionDraft"], Outcome]) -> Outcome:
        if not self.waiting:
            return self.settle()
        return self._unless_dropping(self._correction.fallen, partial(replay, self))

    def settle(self) -> Outcome:
        """End the correction here, in the game as it now stands: at a table, others play on."""
        match, mending = self._match, (self._index, self._typed, self._replayed)
        _check_unmoved(match, self._seen, self._index + 1)
        if len(lost := mended(match.game, *mending).lost) > self._agreed:
            return self._unless_dropping(lost, self.settle)
        return match.correct_throw(*mending)

    def _unless_dropping(self, lost: Sequence[LaterMove], go_on: Callable[[], Outcome]) -> Outcome:
        def agree() -> Outcome:
            self._agreed = len(lost)
            return go_on()

        if not lost:
            return go_on()
        text = plural(
            "A later move can no longer stand: “{move}” Go on without it?",
            "{count} later moves can no longer stand, starting with: “{move}” Go on without them?",
            len(lost),
            move=_told(self._match.game, lost[0].index),
        )
        made = (
            move.record for move in lost if move.record.move.verb not in self.game.anytime_verbs
        )
        if len(losers := list(dict.fromkeys(record.player for record in made))) > 1:
            text = f"{_('This undoes moves by {names}.', names=joined(losers))} {text}"
        return question(_("Correction"), text, _("Go on"), agree)


def choose_correction(match: Match) -> Outcome:
    def form(throws: dict[int, str]) -> Form:
        if not (
            own := {
                index: told
                for index, told in throws.items()
                if match.may_correct(game.history[index].player)
            }
        ):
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
    return " · ".join(filter(None, [chapter_of(game.rewind(index)), _with_faces(game, index)]))


def _with_faces(game: Game, index: int) -> str:
    """Galilée's log tells where a pawn went, and not what the dice showed."""
    told, record = tell_last(game.rewind(index + 1)), game.history[index]
    is_mixed = len(game.rewind(index).handful(record.move)) > 1  # and so told sort by sort
    return told if is_mixed or spell(record.dice) in told else f"{spell(record.dice)} · {told}"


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
        return CorrectionDraft(match, index, given[field.key]).begin(replay or _replay_form)

    title = " · ".join(filter(None, [_("Correction"), chapter_of(before)]))
    return Form(title, _("Correct"), [field], correct, [_with_faces(game, index)])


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
    if match.game.history.first(moves) != seen.history.first(moves):
        raise IllegalMove(OVERTAKEN)
