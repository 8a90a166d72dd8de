"""How house rules differ from the standard ones, in words."""

from collections.abc import Mapping
from typing import Any

from dicebox.core.language import _, plural, sentence, translated
from dicebox.games.decathlon.rules.events import EVENTS, model_of, title_of
from dicebox.games.decathlon.rules.house import Lines, changes, read_rules


def name(rules: Lines) -> str:
    return read_rules(rules).name or _("House rules")


def in_words(key: str, number: Any) -> str:
    """
    >>> in_words("rethrows", 3), in_words("faces", (4, 5, 6))
    ('3 rethrows', 'keep 4, 5, 6')
    """
    if key == "faces":
        return _("keep {faces}", faces=", ".join(map(str, number)))
    if not number and key in ("foul", "rethrows"):
        return _("no face fouls") if key == "foul" else _("no rethrow")
    return {
        "sets": plural("{count} set", "{count} sets", number),
        "dice": plural("{count} die", "{count} dice", number),
        "rethrows": plural("{count} rethrow", "{count} rethrows", number),
        "attempts": plural("{count} attempt", "{count} attempts", number),
        "tries": plural("{count} try", "{count} tries", number),
        "fewest": plural("{count} die at least", "{count} dice at least", number),
        "six": _("a six counts {worth}", worth=number),
        "limit": _("a run-up of {limit} at most", limit=number),
        "foul": _("a {foul} fouls", foul=number),
        "first": _("first bar at {height}", height=number),
        "rise": _("the bar rises by {rise}", rise=number),
    }[key]


def of_event(event: str) -> str:
    """What sets it apart; nothing for one of the ten as it always is."""
    model = translated(title_of(model_of(event)))
    is_named_so = event in EVENTS and translated(title_of(event)) == model
    like = [] if is_named_so else [_("like “{event}”", event=model)]
    return ", ".join([*like, *(in_words(*change) for change in changes(event).items())])


def differences(rules: Lines) -> list[str]:
    """A sentence for each event that is played otherwise, and one for the order.

    >>> differences(read_rules({"events": {"high-jump": {"rise": 3}}}).lines)
    ['High jump: the bar rises by 3.']
    """
    house = read_rules(rules)
    said = {
        translated(title_of(event)): of_event(event)
        for event in house.programme
        if event in house.own_events
    }
    usual = tuple(event for event in house.events if event in EVENTS or event in house.programme)
    if house.programme != usual or not said:
        said[_("Programme")] = ", ".join(translated(title_of(e)) for e in house.programme)
    return [_("{label}: {value}", label=label, value=f"{value}.") for label, value in said.items()]


def summary(rules: Lines) -> list[str]:
    """Their name, and then those sentences. The standard rules have none."""
    return [sentence(name(rules)), *differences(rules)] if rules else []


def record_name(event: str, table: Mapping[str, Any]) -> str:
    """That of an event as a file's table has it, which tells it from others of the same key."""
    event = read_rules({"events": {event: table}}).event(event)
    numbers = ", ".join(in_words(*change) for change in changes(event).items())
    return translated(title_of(event)) + f" ({numbers})" * bool(numbers)
