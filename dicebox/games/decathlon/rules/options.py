"""What a Decathlon is set up with."""

from attrs import frozen

from dicebox.core.errors import Message
from dicebox.core.options import Counts, choice, declare, head_starts, order_of_play, switch
from dicebox.games.decathlon.rules.events import EVENT_NAMES, MAX_EVENTS, SCORINGS
from dicebox.games.decathlon.rules.house import MOST_EVENTS, read_rules


@frozen
class Options:
    events: tuple[str, ...] = declare(
        "some",
        tuple(EVENT_NAMES),
        lambda events, _players: events,  # `Decathlon.configure` holds them to the programme
        choices=EVENT_NAMES,
        most=MAX_EVENTS,
        label=Message("Events"),
        help=Message("Decathlon: the events to play."),
        example="100m,discus",
    )
    scoring: str = choice(
        Message("scoring"),
        SCORINGS,
        label=Message("Scoring"),
        leads=True,
        help=Message("Decathlon: medals make it a Championship."),
    )
    order: str = order_of_play()
    scores: Counts = head_starts(range(-999, 1000))
    duplicate: bool = switch(
        "duplicate",
        off=Message("ordinary dice"),
        on=Message("duplicate: a choice does not shift the later dice"),
        label=Message("Luck"),
        races=True,
        help=Message("Decathlon: one choice does not shift the later dice."),
        format=2,
    )
    house_rules: tuple[str, ...] = declare(
        "rules",
        (),
        lambda rules, _players: read_rules(rules).lines,
        choices={(): Message("standard")},
        most=2 + MOST_EVENTS,
        label=Message("Rules"),
        leads=True,
        help=Message("Decathlon: a file of house rules, or the name of those that you keep."),
        example="FILE",
        format=4,
    )
