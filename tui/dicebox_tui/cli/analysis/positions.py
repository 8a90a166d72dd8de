"""`dicebox odds` on one position: a save, or a question asked with flags."""

import re
from collections.abc import Sequence

from rich.text import Text

from dicebox import Decathlon, Game, SetupError, new
from dicebox.analysis.advice import advise, chances, check_goal
from dicebox.analysis.results.wording import accuracy, figure, goal_name
from dicebox.core.language import _, percent
from dicebox.core.move import ROLL, read_faces
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.notation import order_move
from dicebox.pages.words import verdict
from dicebox.spec.registry import coach_of, narrator, programme_of, tell_last
from dicebox_tui.cli.analysis.charts import bar
from dicebox_tui.cli.analysis.output import Answer, Rows, note, table, title

Scores = Sequence[tuple[str, int]]


def in_event(
    event: str,
    *,
    events: Sequence[str] | None = None,
    scores: Scores = (),
    behind: int | None = None,
    to_beat: int | None = None,
) -> Decathlon:
    """The first player's first attempt, with this event and the later ones still to play.

    They go first, unless the best of their rivals has made the mark `to_beat`.
    """
    if scores and behind is not None:
        raise SetupError("{flag} does not go with {topic}", flag="--behind", topic="--scores")
    if not scores and (behind, to_beat) != (None, None):
        scores = [(_("You"), max(0, -(behind or 0))), (_("Rival"), max(0, behind or 0))]
    names = [name for name, _score in scores] or [_("You")]
    keys = list(EVENTS)
    later = keys[keys.index(event) + 1 :] if len(names) > 1 else []
    left = [event, *(later if events is None else events)]
    game = new("decathlon", names, events=left, scores=scores)
    if game.event != event:
        raise SetupError("--events names those that follow {event}", event=event)
    if len(names) == 1:
        if to_beat is not None:
            raise SetupError("--to-beat needs a rival in --scores")
        return game
    best, *others = sorted(range(1, len(names)), key=lambda seat: -game.standing[seat])
    if to_beat is None:
        return game.play(order_move((0, best, *others)))
    return game.play(order_move((best, 0, *others))).play(f"mark {to_beat}")


def after(game: Game, steps: Sequence[str]) -> Game:
    """The game after some moves and throws, a throw being written as its faces."""
    for step in steps:
        game = game.play(step) if re.match(r"\s*[A-Za-z]", step) else _thrown(game, step)
    return game


def _thrown(game: Game, text: str) -> Game:
    faces = read_faces(text)
    if ROLL in game.moves and game.dice_due(ROLL) == 1:  # the shot put
        for face in faces:
            game = game.play(ROLL, [face])
        return game
    plain = ROLL in game.moves or not any(move.verb == "roll" for move in game.moves)
    return game.play(ROLL if plain else f"roll {len(faces)}", faces)


def advice_on(game: Game, goal: str | None = None) -> Answer:
    natural = coach_of(game).natural_goal(game)
    advice = advise(game, natural if goal is None else check_goal(goal))
    moves = [{"move": str(option.move), "value": option.value} for option in advice]
    heading = title(f"{narrator(game.kind).title()}. {verdict(game)}")
    answer = Answer({"kind": game.kind, "turn": game.turn}, [heading], advice.columns)
    answer.parts.extend(map(Text, filter(None, _situation(game))))
    if natural == "win":
        _add_chances(answer, game)
    answer.data.update(goal=advice.goal, moves=moves, why=advice.why, error=advice.error)
    if advice:
        rows: Rows = [[_("Move"), goal_name(advice.goal), ""]]
        for option in advice:
            gap = advice[0].value - option.value
            loss = note(f"-{figure(gap, advice.goal)}") if gap else Text(_("best"), "green")
            rows.append([str(option.move), figure(option.value, advice.goal), loss])
        exactness = note(accuracy(advice.error, advice.goal))
        answer.parts.extend(["", table(rows), "", Text(advice.why), exactness])
    return answer


def _situation(game: Game) -> list[str]:
    """The position in a few lines, so that the asker sees what was understood."""
    programme = programme_of(game.kind)
    return programme.briefing(game) if programme and not game.over else [tell_last(game)]


def _add_chances(answer: Answer, game: Game) -> None:
    found = chances(game)
    answer.data.update(chances=dict(found), chances_error=found.error)
    rows: Rows = [[_("Player"), _("Score"), goal_name("win"), ""]]
    for seat, (name, chance) in enumerate(found.items()):
        rows.append([name, str(game.standing[seat]), percent(chance), bar(chance, seat, 30)])
    answer.parts.extend(["", table(rows, left=(0, 3))])
    if not found.exact:
        answer.parts.append(note(accuracy(found.error, "win")))
