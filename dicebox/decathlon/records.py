"""What counts as a personal record in the Decathlon: each event, and the total of all ten."""

from dicebox.decathlon.rules.events import EVENTS
from dicebox.decathlon.rules.game import Decathlon
from dicebox.decathlon.text import event_name
from dicebox.language import _
from dicebox.spec import RecordScores


def categories() -> dict[str, str]:
    return {**{key: event_name(key) for key in EVENTS}, "total": _("Total")}


def scores(game: Decathlon) -> RecordScores:
    found = {
        (name, event): result
        for event, results in game.results.items()
        for name, result in results.items()
        if result is not None
    }
    if len(game.results) == len(EVENTS):
        for name in game.players:
            found[name, "total"] = sum(found.get((name, event), 0) for event in EVENTS)
    return found
