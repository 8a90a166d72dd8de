"""Puzzles as a chain of forms: each says how the last one went, and asks for a move."""

from functools import partial

from dicebox.core.game import check_kind
from dicebox.core.language import _
from dicebox.games.decathlon import spoken
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.text import event_name
from dicebox.pages.forms import Form, FormField, Values
from dicebox.play.commentary import offer, rule
from dicebox.play.desk import Desk
from dicebox.play.outcomes import Outcome, Slow
from dicebox.profile.settings import SETTINGS
from dicebox.spec.registry import tell_last
from dicebox.training.puzzle import Puzzle, Solution, Supply
from dicebox.training.supply import CLEAR, NO_DILEMMA, puzzles


def puzzles_form(desk: Desk) -> Form:
    def supply(source: str) -> Supply:
        if source == "missed":
            return tried.due()
        if source == "mistakes":
            slips = desk.profile.mistakes(desk.player)
            return tried.unsolved(Puzzle(g.rewind(at)) for g, at, cost in slips if cost >= CLEAR)
        return puzzles(None if source == "all" else [source], name=desk.player, climbing=True)

    tried = desk.profile.puzzles(desk.player)
    sources = {"all": _("All events"), "mistakes": _("My mistakes")}
    sources |= {"missed": _("Missed puzzles")} if tried.count_due() else {}
    sources |= {event: event_name(event) for event in EVENTS if event != NO_DILEMMA}
    field = FormField("source", _("Puzzles"), "one", "all", choices=sources)
    return Form(_("Puzzles"), _("Play"), [field], lambda v: _next(desk, supply(v["source"]), 1))


def _next(desk: Desk, supply: Supply, number: int, last: Solution | None = None) -> Slow:
    def find() -> Puzzle | None:
        try:
            return supply.send(last.right if last else None)
        except StopIteration:
            return None

    def pose(puzzle: Puzzle | None) -> Outcome:
        said = [_verdict(last)] if last else []
        if puzzle is None:
            return " ".join([*said, _("No puzzle of this kind is left.")])
        game = check_kind(puzzle.game, Decathlon)
        moves = {move: offer(game, move) for move in game.moves}
        field = FormField("move", puzzle.question, "one", None, choices=moves)
        heading = f"{_('Puzzle {number}', number=number)} · {event_name(str(game.event))}"
        notes = [*said, heading, rule(game), tell_last(game), spoken.situation(game)]
        return Form(heading, _("Play"), [field], partial(answer, puzzle), [*filter(None, notes)])

    def answer(puzzle: Puzzle, given: Values) -> Outcome:
        return Slow(partial(puzzle.answer, given["move"]), partial(go_on, puzzle))

    def go_on(puzzle: Puzzle, solution: Solution) -> Outcome:
        repeat = desk.profile.folder.get(SETTINGS).repeat_puzzles
        desk.profile.puzzles(desk.player).note(puzzle, solution.right, repeat=repeat)
        return _next(desk, supply, number + 1, solution)

    return Slow(find, pose)


def _verdict(solution: Solution) -> str:
    advice = solution.advice
    best = _("Best: {move}. {why}", move=advice[0].move, why=advice.why)
    return f"{solution.verdict} {advice.why if solution.right else best}"
