"""How house rules differ from the standard ones, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from dicebox.core.dice import FACES
from dicebox.core.language import _, plural, sentence, translated
from dicebox.games.decathlon.rules.events import EVENTS, model_of, title_of
from dicebox.games.decathlon.rules.house import Lines, changes, read_rules
from dicebox.pages.words import joined


def name(rules: Lines) -> str:
    return read_rules(rules).name or _("House rules")


def in_words(key: str, number: Any) -> str:
    """
    >>> in_words("rethrows", 3), in_words("faces", (4, 5, 6))
    ('3 rethrows', 'only 4, 5 and 6 kept')
    """
    if key == "faces":
        faces = joined([*map(str, number)])
        return (
            _("only {faces} kept", faces=faces) if len(number) < len(FACES) else _("any face kept")
        )
    if not number and key in ("foul", "rethrows"):
        return _("no face fouls") if key == "foul" else _("no rethrow")
    return {
        "sets": plural("{count} set", "{count} sets", number),
        "dice": plural("{count} die", "{count} dice", number),
        "rethrows": plural("{count} rethrow", "{count} rethrows", number),
        "attempts": plural("{count} attempt", "{count} attempts", number),
        "tries": plural("{count} try at a bar", "{count} tries at a bar", number),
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


def differences(rules: Lines, played: Sequence[str] = ()) -> list[str]:
    """A sentence for each event that differs, and one for the order; or for those `played`.

    >>> differences(read_rules({"events": {"high-jump": {"rise": 3}}}).lines)
    ['High jump: the bar rises by 3.']
    """
    house = read_rules(rules)
    said = {
        translated(title_of(event)): of_event(event)
        for event in played or house.programme
        if event in house.own_events
    }
    usual = tuple(event for event in house.events if event in EVENTS or event in house.programme)
    is_whole = len(played) in (0, len(house.programme))
    if is_whole and (house.programme != usual or not said):
        said[_("Programme")] = ", ".join(translated(title_of(e)) for e in house.programme)
    return [_("{label}: {value}", label=label, value=f"{value}.") for label, value in said.items()]


def summary(rules: Lines, played: Sequence[str]) -> list[str]:
    """Their name, and then those sentences. The standard rules have none."""
    return [sentence(name(rules)), *differences(rules, played)] if rules else []


def record_name(event: str, table: Mapping[str, Any]) -> str:
    """That of an event as a file's table has it, which tells it from others of the same key."""
    event = read_rules({"events": {event: table}}).event(event)
    numbers = ", ".join(in_words(*change) for change in changes(event).items())
    return translated(title_of(event)) + f" ({numbers})" * bool(numbers)
