"""The forms that change house rules: a menu, an event with what the change does, and a name."""

import json
import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from attrs import evolve, frozen

from dicebox.core.dice import FACES
from dicebox.core.errors import SetupError
from dicebox.core.language import _, decimal
from dicebox.core.names import clean_name, find_name, folded, free_name, unique_names
from dicebox.games.decathlon import differences
from dicebox.games.decathlon.rules.events import EVENTS, model_of, shape_of
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.house import (
    KEYS,
    MOST_EVENTS,
    TAKEN_KEYS,
    HouseRules,
    Lines,
    numbers_of,
    read_rules,
)
from dicebox.games.decathlon.text import event_name, event_rule
from dicebox.pages.blocks import Histogram
from dicebox.pages.forms import Edited, Form, FormField, Values, question
from dicebox.pages.report import Page
from dicebox.spec.contracts import KeptRules

ADD, FORGET, KEEP, DROP, DONE = "+add", "+forget", "+keep", "+drop", "+done"  # no event's keys
LEFT_OUT, DELETED = "out", "deleted"  # in place of a place in the programme


def edit(shelf: KeptRules | None, rules: Lines, done: Edited, state: str) -> Form:
    if not state:
        kept = shelf.names() if shelf is not None else {}
        return _Draft(shelf, done, rules, kept.get(rules, ""), rules).menu()
    try:
        page, origin, lines, before = json.loads(state)
    except (ValueError, TypeError, RecursionError):
        raise SetupError("the editor could not go on from where it was") from None
    draft = _Draft(shelf, done, read_rules(lines).lines, str(origin), read_rules(before).lines)
    return draft.open(str(page)) if page else draft.menu()


def keeping(rules: Lines, shelf: KeptRules) -> Form:
    def keep(given: Values) -> str:
        shelf.keep(named := _named(rules, given["name"]))
        return _("“{name}” is now among the rules of a new game.", name=differences.name(named))

    title, said = differences.name(rules), differences.differences(rules)
    name = FormField("name", _("Keep as"), value=free_name(title, [*shelf.names().values()]))
    return Form(title, _("Keep these rules"), [name], keep, said, writes=True)


@frozen
class _Draft:
    shelf: KeptRules | None
    done: Edited
    rules: Lines
    origin: str  # the name of the kept rules that it began from
    before: Lines  # as it began

    @property
    def _kept(self) -> Mapping[Lines, str]:
        return {} if self.shelf is None else self.shelf.names()

    def open(self, page: str) -> Form:
        pages = {
            ADD: self._add,
            FORGET: self._forget,
            KEEP: self._keep,
            DROP: self._drop,
            DONE: self._finish,
        }
        return pages[page]() if page in pages else self._event(read_rules(self.rules).event(page))

    def _step(self, page: str, form: Form) -> Form:
        state = json.dumps([page, self.origin, self.rules, self.before], ensure_ascii=False)
        return form._replace(state=state, back=form.back or partial(self.menu, page))

    def menu(self, at: str = "") -> Form:
        house, choices = read_rules(self.rules), dict[str, str]()
        for event in dict.fromkeys([*house.programme, *house.events]):
            said = differences.of_event(event) if event in house.programme else _("left out")
            choices[event] = " · ".join(filter(None, [event_name(event), said]))
        choices |= {ADD: _("Add an event…")} if len(house.events) < MOST_EVENTS else {}
        choices |= {FORGET: _("Forget “{name}”…", name=self.origin)} if self.origin else {}
        choices[KEEP] = _("Done")
        first = at if at in choices else next(iter(choices))
        field = FormField(
            "event", _("Event to change; or type add, or done"), "one", first, choices=choices
        )
        title = " · ".join(filter(None, [_("House rules"), house.name]))
        form = Form(title, _("Choose"), [field], lambda given: self.open(given["event"]))
        return self._step("", form._replace(back=self._drop))

    def _event(self, event: str) -> Form:
        def change(given: Values) -> Form:
            return evolve(self, rules=_with_event(self.rules, event, given).lines).menu(event)

        house, shape = read_rules(self.rules), shape_of(event)
        usual, numbers = _as_asked(model_of(event)), _as_asked(event)
        fields = [
            _number_field(key, numbers[key], usual[key], allowed)
            for key, allowed in KEYS[type(shape)].items()
        ]
        fields += [
            _place_field(house, event),
            FormField("title", _("Title"), value=event_name(event)),
        ]
        preview = partial(_preview, self.rules, str.__str__(event))
        title = f"{event_name(event)} · {_('House rules')}"
        return self._step(event, Form(title, _("Confirm"), fields, change, preview=preview))

    def _add(self) -> Form:
        def add(given: Values) -> Form:
            if not given["title"].strip():
                raise SetupError("give the event a title")
            title, content = clean_name(given["title"]), house.content
            key = _key_for(title, house)
            unique_names([*map(event_name, house.events), title])  # in this language too
            events = {**content.get("events", {}), key: {"like": given["like"], "title": title}}
            rules = read_rules(content | {"events": events, "programme": [*house.programme, key]})
            return evolve(self, rules=rules.lines).open(key)

        house, models = read_rules(self.rules), {key: event_name(key) for key in EVENTS}
        fields = [
            FormField("title", _("Title"), hint=_("such as Tug of war")),
            FormField("like", _("Played like"), "one", "shot-put", choices=models),
        ]
        return self._step(ADD, Form(_("A new event"), _("Add"), fields, add))

    def _forget(self) -> Form:
        def forget() -> Form:
            if self.shelf is not None:
                self.shelf.drop(self.origin)
            return evolve(self, rules=(), origin="")._finish()

        text = _("Forget “{name}”? The games that were played by them keep them.", name=self.origin)
        form = question(_("House rules"), text, _("Forget"), forget)
        return self._step(FORGET, form._replace(writes=True))

    def _drop(self) -> Form:
        as_it_was = evolve(self, rules=self.before)._finish
        if self.rules == self.before:
            return as_it_was()
        text = _("Drop your changes? To use them, choose Done.")
        return self._step(DROP, question(_("House rules"), text, _("Drop them"), as_it_was))

    def _keep(self) -> Form:
        """Left without a name, the rules are for this game alone."""

        def keep(given: Values) -> Form:
            if shelf is None or not given["name"].strip():
                return leave()
            shelf.keep(rules := _named(self.rules, given["name"]), self.origin)
            return evolve(self, rules=rules)._finish()

        def leave() -> Form:
            is_taken = find_name(differences.name(self.rules), names)
            return evolve(self, rules=_named(self.rules, "") if is_taken else self.rules)._finish()

        shelf, names = self.shelf, [*self._kept.values()]
        if shelf is None or not self.rules or self.rules in self._kept:
            return self._finish()
        name = self.origin or free_name(differences.name(self.rules), names)
        field = FormField("name", _("Keep as"), value=name, hint=_("none: for this game alone"))
        said = differences.differences(self.rules)
        form = Form(_("House rules"), _("Keep these rules"), [field], keep, said, writes=True)
        return self._step(KEEP, form)

    def _finish(self) -> Form:
        own = {self.rules: differences.name(self.rules)} if self.rules else {}
        state = json.dumps([DONE, "", self.rules, ()], ensure_ascii=False)
        return self.done(self.rules, {(): _("standard"), **own, **self._kept}, state)


def _named(rules: Lines, name: str) -> Lines:
    return read_rules(read_rules(rules).content | {"name": name and clean_name(name)}).lines


def _key_for(title: str, house: HouseRules) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", folded(title)))[:24].strip("-") or "event"
    return free_name(stem, [*house.events, *TAKEN_KEYS]).replace(" ", "-")


# An event's form.


def _as_asked(event: str) -> dict[str, Any]:
    """At a bar with no choice of dice, `fewest` is 0, so that it follows the dice."""
    numbers = numbers_of(shape_of(event))
    return numbers | ({"fewest": 0} if numbers.get("fewest") == numbers["dice"] else {})


def _number_field(key: str, value: Any, usual: Any, allowed: range) -> FormField:
    def words(number: int) -> str:
        if not number and key in ("foul", "fewest"):
            return _("no face") if key == "foul" else _("all of them")
        return _("{number} (standard)", number=number) if number == usual else str(number)

    label = {
        "sets": _("Sets"),
        "dice": _("Dice"),
        "rethrows": _("Rethrows"),
        "six": _("A six counts"),
        "limit": _("Run-up at most"),
        "attempts": _("Attempts"),
        "foul": _("Face that fouls"),
        "faces": _("Faces to keep"),
        "fewest": _("Fewest dice"),
        "first": _("First bar"),
        "rise": _("The bar rises by"),
        "tries": _("Tries"),
    }[key]
    if key == "faces":
        faces = {str(face): str(face) for face in FACES}
        return FormField(key, label, "some", [*map(str, value)], choices=faces)
    numbers = range(0 if key == "fewest" else allowed.start, allowed.stop)
    return FormField(key, label, "number", value, numbers=numbers, words=words)


def _place_field(house: HouseRules, event: str) -> FormField:
    count = len({*house.programme, event})
    places = {str(n): _("{place} of {count}", place=n, count=count) for n in range(1, count + 1)}
    places |= {LEFT_OUT: _("left out")} | ({} if event in EVENTS else {DELETED: _("deleted")})
    place = str(house.programme.index(event) + 1) if event in house.programme else LEFT_OUT
    return FormField("place", _("In the programme"), "one", place, choices=places)


def _with_event(rules: Lines, event: str, given: Values) -> HouseRules:
    house, table = read_rules(rules), dict(given)
    like, place = model_of(house.event(event)), table.pop("place")
    if "faces" in table:
        table["faces"] = [*map(int, table["faces"])]
    if table.get("fewest") == 0:
        table["fewest"] = table["dice"]
    _check(table)
    if event in EVENTS and table["title"].strip() == event_name(like):
        table["title"] = ""  # or it would stay in this language
    events = {**house.content.get("events", {}), event: table | {"like": like}}
    programme = [other for other in house.programme if other != event]
    if place == DELETED:
        del events[event]
    elif place != LEFT_OUT:
        programme.insert(int(place) - 1, event)
    return read_rules({"name": house.name, "programme": programme, "events": events})


def _check(table: Mapping[str, Any]) -> None:
    """In the form's words, where a file's keys would mean nothing."""
    if table.get("faces") == []:
        raise SetupError("tick at least one face")
    if "first" in table:
        bar = Bar(table["fewest"], table["dice"], table["foul"])
        if bar.fewest > bar.dice:
            raise SetupError("the fewest dice cannot be more than the dice")
        if table["first"] > bar.reach:
            raise SetupError(
                "no throw clears the bar: put the first at {most} or lower", most=bar.reach
            )


def _preview(rules: Lines, key: str, given: Values) -> Page:
    from dicebox.games.decathlon import coach

    place = given["place"] if given["place"].isdecimal() else "1"
    house = _with_event(rules, key, {**given, "place": place, "title": ""})
    event = house.event(key)
    model = model_of(event)
    usual = _("Standard") if event in EVENTS else event_name(model)
    chances = {_("Yours"): coach.event_distribution(event), usual: coach.event_distribution(model)}
    series = {
        _("{label}: mean {mean}", label=label, mean=_mean(each)): each
        for label, each in chances.items()
    }
    note = ""
    if not coach.duel_is_exact(house.programme, "medals"):
        note = _("With two players, the chances to win will be estimates.")
    elif not coach.duel_is_exact(house.programme, "points"):
        note = _("With two players on points, the chances to win will be estimates.")
    return Page(event_rule(event), [Histogram("", series)], note)


def _mean(chances: Mapping[int, float]) -> str:
    return decimal(sum(result * chance for result, chance in chances.items()), 2)
