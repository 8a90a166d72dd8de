"""`dicebox odds` on one position: a save, or a question asked with flags."""

import re
from collections.abc import Sequence

from attrs import evolve

from dicebox import Decathlon, Game, SetupError, new
from dicebox.analysis.advice import advise, chances, check_goal
from dicebox.core.language import _
from dicebox.core.move import ROLL, read_faces
from dicebox.games.decathlon.rules.house import Lines, read_rules
from dicebox.games.decathlon.rules.notation import order_move
from dicebox.pages.report import Block
from dicebox.pages.words import verdict
from dicebox.spec.registry import coach_of, programme_of, tell_last, title_of
from dicebox_tui.cli.analysis.drawing import draw_page
from dicebox_tui.cli.analysis.output import Answer

Scores = Sequence[tuple[str, int]]


def in_event(
    rules: Lines,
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
    keys = read_rules(rules).programme
    later = keys[keys.index(event) + 1 :] if len(names) > 1 and event in keys else ()
    left = [event, *(later if events is None else events)]
    game = new("decathlon", names, events=left, scores=scores, house_rules=rules)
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
    advice = advise(game, None if goal is None else check_goal(goal))
    moves = [{"move": str(option.move), "value": option.value} for option in advice]
    data: dict[str, object] = {"kind": game.kind, "turn": game.turn}
    told = "\n".join(filter(None, _situation(game)))
    blocks: list[Block] = [told] if told else []
    if coach_of(game).natural_goal(game) == "win":
        found = chances(game)
        data.update(chances=dict(found), chances_error=found.error)
        outlook = found.page(game)
        blocks += [*outlook.blocks, *[outlook.note] * (not found.exact)]
    data.update(goal=advice.goal, moves=moves, why=advice.why, error=advice.error)
    page, title = advice.page(), f"{title_of(game.kind)}. {verdict(game)}"
    page = evolve(page, title=title, blocks=[*blocks, *(page.blocks if advice else ())])
    return Answer(data, draw_page(page), advice.columns)


def _situation(game: Game) -> list[str]:
    """The position in a few lines, so that the asker sees what was understood."""
    programme = programme_of(game.kind)
    return programme.briefing(game) if programme and not game.over else [tell_last(game)]
