"""The ten events, as the rest of dicebox sees them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from dicebox.core.dice import spell
from dicebox.core.language import _
from dicebox.games.decathlon.differences import record_name
from dicebox.games.decathlon.rules.events import EVENTS, HouseEvent, awards, is_standard
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.house import table_of
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.text import event_name
from dicebox.games.decathlon.tray import live_tray
from dicebox.games.decathlon.tray import running_totals as running_totals
from dicebox.pages.words import joined
from dicebox.spec.contracts import BestScores, Facing

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_NAMED = 3


def names() -> dict[str, str]:
    return {key: event_name(key) for key in EVENTS}


def title(event: str, table: Mapping[str, Any] = {}) -> str:
    if table:
        return record_name(event, table)
    return event_name(event) if isinstance(event, HouseEvent) or event in EVENTS else ""


def house_events(game: Decathlon) -> dict[str, dict[str, Any]]:
    own = (event for event in game.options.events if isinstance(event, HouseEvent))
    return {event: table_of(event) for event in own if not is_standard(event)}


def marks(game: Decathlon) -> BestScores:
    return {
        (name, event): result
        for event, results in game.results.items()
        for name, result in results.items()
        if result is not None
    }


def events(game: Decathlon) -> tuple[str, ...]:
    return game.options.events


def gains(game: Decathlon) -> list[tuple[int, ...]]:
    return [awards(contest.results, game.options.scoring) for contest in game.position.done]


def play_out_gains(
    game: Decathlon, bots: Sequence[str], rng: "np.random.Generator", gains: "NDArray[np.int16]"
) -> None:
    from dicebox.games.decathlon.coach import playouts

    playouts(game, bots, gains.shape[1], rng, gains)


def facing(game: Decathlon) -> Facing:
    if game.bar is not None:
        return Facing(event=game.event, bar=game.bar)
    return Facing(live_tray(game).loose or game.kept, game.total, game.event)


def possible_marks(game: Decathlon) -> frozenset[int | None]:
    contest = game.position.current
    return contest.possible_marks if isinstance(contest, Contest) else frozenset()


def briefing(game: Decathlon) -> list[str]:
    left = list(map(event_name, game.options.events[len(game.position.done) :]))
    to_play = _("Events left: {events}.", events=joined(left))
    if len(left) > MOST_NAMED:
        to_play = _("Events left: {first} to {last}.", first=left[0], last=left[-1])
    facts = {
        _("Attempt"): game.attempt,
        _("Bar"): game.bar,
        _("To beat"): game.to_beat,
        _("Kept"): spell(game.kept) or None,
        _("Thrown"): spell(live_tray(game).loose) or None,
    }
    return [to_play, " · ".join(f"{k} {fact}" for k, fact in facts.items() if fact is not None)]


# Personal bests: each event, and the total of all ten.


def categories() -> dict[str, str]:
    return {**names(), "total": _("Total")}


def scores(game: Decathlon) -> BestScores:
    """An event that house rules change sets none, and nor does a total that has one."""
    found = {
        (name, event): mark for (name, event), mark in marks(game).items() if is_standard(event)
    }
    if len(game.results) == len(EVENTS) and all(map(is_standard, game.options.events)):
        for name in game.players:
            found[name, "total"] = sum(found.get((name, event), 0) for event in EVENTS)
    return found
