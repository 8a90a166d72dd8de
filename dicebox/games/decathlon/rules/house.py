"""House rules: other numbers for the events, events of one's own, and an order of play.

A game keeps them as lines of TOML that say only what differs, so equal rules have equal lines.
"""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import evolve

from dicebox.core.checks import as_integer, listed, one_of, whole_number
from dicebox.core.dice import FACES, Dice
from dicebox.core.errors import Message, SetupError, quote, unknown, verbatim
from dicebox.core.names import clean_name, find_name, unique_names
from dicebox.core.toml import parse_toml
from dicebox.games.decathlon.rules.events import (
    EVENTS,
    AnyShape,
    HouseEvent,
    model_of,
    shape_of,
    title_of,
)
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.shapes import Leap, Push, Run, Throw

MOST_ADDED = 20
MOST_EVENTS = len(EVENTS) + MOST_ADDED
_KEY = re.compile(r"[^\W_][\w-]{0,31}")
TAKEN_KEYS = ("decathlon", "event", "events", "head-start", "honours", "total")  # by sheets

_DICE, _TIMES, _PIPS = range(1, 9), range(1, 6), range(1, 49)
# What each shape lets a person change, and the numbers that each key can take.
KEYS: Mapping[type, Mapping[str, range]] = {
    Run: {"sets": _DICE, "dice": _DICE, "rethrows": range(11), "six": range(-12, 13)},
    Leap: {"dice": _DICE, "limit": _PIPS, "attempts": _TIMES},
    Push: {"dice": _DICE, "foul": FACES, "attempts": _TIMES},
    Throw: {"dice": _DICE, "faces": FACES, "attempts": _TIMES},
    Bar: {"dice": _DICE, "fewest": _DICE, "foul": range(7), "first": _PIPS}
    | {"rise": _PIPS, "tries": _TIMES},
}

Lines = tuple[str, ...]
Numbers = dict[str, Any]  # an event's, by their keys


class HouseRules(NamedTuple):
    name: str = ""
    events: tuple[str, ...] = tuple(EVENTS)  # the ten, and then those that are added
    programme: tuple[str, ...] = tuple(EVENTS)

    def event(self, key: object) -> str:
        """
        >>> shape_of(read_rules({"events": {"400m": {"six": 0}}}).event("400m"))
        Run(sets=4, size=2, rethrows=5, six=0)
        """
        return self.events[self.events.index(one_of(Message("event"), key, self.events))]

    @property
    def own_events(self) -> list[HouseEvent]:
        return [event for event in self.events if isinstance(event, HouseEvent)]

    @property
    def content(self) -> dict[str, Any]:
        """What a file would hold."""
        events = {event: table_of(event) for event in self.own_events}
        programme = list(self.programme) if self.programme != self.events else None
        content = {"name": self.name, "programme": programme, "events": events}
        return {key: value for key, value in content.items() if value}

    @property
    def lines(self) -> Lines:
        """
        >>> read_rules({"name": "Ours", "events": {"hurdles": {"rethrows": 3, "six": 6}}}).lines
        ("name = 'Ours'", 'events.hurdles = { rethrows = 3 }')
        """
        content = self.content
        if not content.keys() - {"name"}:
            return ()
        events = {
            f"events.{key if key.isascii() else _toml(key)}": table
            for key, table in content.pop("events", {}).items()
        }
        return tuple(_assignments(content | events))


def numbers_of(shape: AnyShape) -> Numbers:
    """
    >>> numbers_of(EVENTS["100m"])
    {'sets': 2, 'dice': 4, 'rethrows': 5, 'six': -6}
    """
    return {key: getattr(shape, _field(shape, key)) or 0 for key in KEYS[type(shape)]}


def changes(event: str) -> Numbers:
    """The numbers that set an event apart from the one that it is like."""
    numbers = numbers_of(shape_of(event))
    usual = _following(EVENTS[model_of(event)], numbers)
    return {key: number for key, number in numbers.items() if number != usual[key]}


def read_rules(given: object) -> HouseRules:
    """From a mapping or from lines of TOML. `None` is the standard rules."""
    if isinstance(given, list | tuple) and all(isinstance(line, str) for line in given):
        return _read_lines(tuple(given)) if given else HouseRules()
    content = _mapping("house_rules", {} if given is None else given)
    for key in content:
        one_of(Message("key"), key, ("name", "programme", "events"))
    events = _events(_mapping("events", content.get("events", {})))
    rules = HouseRules(clean_name(content["name"]) if content.get("name") else "", events)
    order = listed(Message("programme"), content.get("programme", events), 10 * MOST_EVENTS)
    programme = tuple(rules.event(_composed(key)) for key in order)
    if not programme:
        raise SetupError("the programme has no event")
    if twice := next((key for at, key in enumerate(programme) if key in programme[:at]), None):
        raise SetupError(
            "the programme has {event} twice: to play it again, add an event like it",
            event=quote(twice),
        )
    return rules._replace(programme=programme)


@lru_cache(64)
def _read_lines(lines: Lines) -> HouseRules:
    return read_rules(parse_toml("\n".join(lines)))


def _mapping(what: str, given: object) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping):
        raise SetupError(
            "{what} must map names to values, not {value}", what=what, value=quote(given)
        )
    return given


def _composed(key: object) -> object:
    """As plain text: the key of another game's event must not bring its shape along."""
    return str.__str__(unicodedata.normalize("NFC", key)) if isinstance(key, str) else key


def _events(tables: Mapping[Any, Any]) -> tuple[str, ...]:
    if len(tables.keys() - EVENTS.keys()) > MOST_ADDED:
        raise SetupError("house rules add {most} events at most", most=MOST_ADDED)
    events = {key: key for key in EVENTS}
    for given, table in tables.items():
        key, table = _composed(given), _mapping(f"events.{quote(given)}", table)
        if not isinstance(key, str) or key not in EVENTS:
            key = _new_key(key, table, events)
        try:
            events[key] = _event(key, table)
        except SetupError as error:
            raise SetupError("event {event}: {cause}", event=key, cause=error.message) from None
    unique_names(str(title_of(event)) for event in events.values())
    return tuple(events.values())


def _new_key(key: object, table: Mapping[Any, Any], events: Mapping[str, str]) -> str:
    if "like" not in table:
        cause = unknown(Message("event"), key, EVENTS)
        raise SetupError("{cause}; a new event needs the key 'like'", cause=cause)
    if not isinstance(key, str) or not _KEY.fullmatch(key):
        raise SetupError(
            "an event's key is up to 32 letters, digits and hyphens, unlike {value}: "
            "give it a 'title' for the rest",
            value=quote(key),
        )
    if find_name(key, [*events, *TAKEN_KEYS]):
        raise SetupError("a new event cannot have the key {value}: it is taken", value=quote(key))
    return key


def _event(key: str, table: Mapping[Any, Any]) -> str:
    like = one_of(Message("value of 'like'"), _composed(table.get("like", key)), EVENTS)
    if key in EVENTS and like != key:
        raise SetupError("only a new event can be 'like' another")
    model = EVENTS[like]
    allowed, given = KEYS[type(model)], Numbers()
    for name, value in table.items():
        if one_of(Message("key"), name, [*allowed, "title", "like"]) == "faces":
            given[name] = _faces(value)
        elif name in allowed:
            what = verbatim(quote(name))
            given[name] = whole_number(what, value, allowed[name][0], allowed[name][-1])
    numbers = _following(model, given) | given
    shape = evolve(model, **{_field(model, name): number for name, number in numbers.items()})
    if isinstance(shape, Bar):
        shape = _playable(evolve(shape, foul=shape.foul or None))
    title = clean_name(table["title"]) if table.get("title", "") != "" else _usual_title(key)
    return key if (EVENTS.get(key), title) == (shape, "") else HouseEvent(key, shape, like, title)


def _field(shape: AnyShape, key: str) -> str:
    return "size" if key == "dice" and isinstance(shape, Run) else key


def _following(model: AnyShape, given: Numbers) -> Numbers:
    """The numbers of keys that are left out. With no choice of dice, `fewest` follows `dice`."""
    numbers = numbers_of(model)
    if numbers.get("fewest") == numbers["dice"]:
        numbers["fewest"] = given.get("dice", numbers["dice"])
    return numbers


def _faces(given: object) -> Dice:
    faces = [as_integer(face) or 0 for face in listed(Message("'faces'"), given, 100)]
    if not faces or len(set(faces) & set(FACES)) < len(faces):
        raise SetupError(
            "'faces' must be one or more different faces from 1 to 6, not {value}",
            value=quote(given),
        )
    return tuple(sorted(faces))


def _playable(bar: Bar) -> Bar:
    if bar.fewest > bar.dice:
        raise SetupError(
            "'fewest' is {fewest}, which is more than 'dice', {dice}",
            fewest=bar.fewest,
            dice=bar.dice,
        )
    if bar.first > bar.reach:
        raise SetupError(
            "no throw clears the bar: 'first' is {first}, and the dice reach {most} at most",
            first=bar.first,
            most=bar.reach,
        )
    return bar


def _usual_title(key: str) -> str:
    words = re.sub("[-_]+", " ", key).strip()
    return "" if key in EVENTS else words[0].title()[0] + words[1:]


def table_of(event: HouseEvent) -> dict[str, Any]:
    """What a file says of it."""
    like = {} if event in EVENTS else {"like": event.like}
    title = {} if event.own_title == _usual_title(event) else {"title": event.own_title}
    return like | title | changes(event)


def _assignments(table: Mapping[str, Any]) -> Iterator[str]:
    return (f"{key} = {_toml(value)}" for key, value in table.items())


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_assignments(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, str) and "'" not in value:  # these quotes need no escape in JSON
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False)
