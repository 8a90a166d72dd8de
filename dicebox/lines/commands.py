"""The commands of a match: its actions, and what a screen would show without being asked."""

from collections.abc import Callable
from functools import partial

from dicebox.core.language import _
from dicebox.lines.match import MatchInLines
from dicebox.play.actions import actions_of
from dicebox.play.desk import Desk
from dicebox.play.match import rematch
from dicebox.play.outcomes import Action, Outcome, settled
from dicebox.play.race import DailyRace
from dicebox.play.race_result import PLAIN_SHAPES
from dicebox.play.readings import review_work


def match_commands(lines: MatchInLines, desk: Desk) -> dict[str, Action]:
    """A script answers no question, so `new`, `next` and `finish` ask none.

    The forms of the first two go by the words `setup` and `scene`.
    """

    def undo() -> Outcome:
        match.undo()
        return _("Undone.") if match.allows_changes else None  # a table has yet to grant it

    match, found = lines.match, actions_of(lines.match, desk)
    for key, word in (("new", "setup"), ("next", "scene")):
        if key in found:
            found[word] = found[key]._replace(id=word)
    works: dict[str, Callable[[], Outcome]] = {
        "next": lambda: match.next_scene() or f"{_('Next scene')}.",
        "finish": lambda: settled(match.finish()) or match,  # which is then said from its end
        "undo": undo,
        "review": partial(review_work, match, desk, as_typed=True),  # a label may hold signs
    }
    for key in works.keys() & found.keys():
        found[key] = found[key]._replace(work=works[key], opens=False)
    if isinstance(match, DailyRace):
        message = partial(match.message, PLAIN_SHAPES)
        found["share"] = Action("share", _("Share"), "ending", lambda: "\n".join(message()))
    sheet = partial(lines.teller.words.sheet, match.game)
    own = (
        Action("new", _("The same again"), "game", lambda: desk.start(rematch(match.game))),
        Action("score", _("Score"), "game", lambda: "\n".join(sheet())),
        Action("moves", _("Moves"), "game", lines.prompt_again),
    )
    return found | {action.id: action for action in own}
