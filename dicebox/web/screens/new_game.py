"""The form of a new game. It is drawn from its own fields, so that a redraw loses nothing."""

from collections.abc import Iterator
from typing import Any

from attrs import asdict, fields

from dicebox.core.errors import SetupError, quote
from dicebox.core.game import Game
from dicebox.core.language import _, translated
from dicebox.core.names import MAX_NAME_LENGTH, clean_name, free_name
from dicebox.core.options import GameOption
from dicebox.core.setup import BOT_NAMES
from dicebox.games import new
from dicebox.pages.controls import Click
from dicebox.pages.markup import Content, Html, tag
from dicebox.pages.words import bot_name
from dicebox.spec.forms import expanded, form_options, number_label
from dicebox.spec.registry import FIRST_BOT, first_game, spec_of, title_of
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.views import AllowedAids
from dicebox.tables.wording import OFFERED_LIMITS
from dicebox.web.screens.parts import button, labelled, section, select, tick, top
from dicebox.web.screens.place import Place, Screen, Tap
from dicebox.web.screens.seats import path_of

MENU = 40  # the most counts that a menu offers
ME = "me"  # in place of a bot: the game master plays this hero


class GameForm(Place):
    """`which` is the kind of game."""

    is_own = needs_name = True
    heading = ""

    async def open(self, panel: str) -> None:
        game_type = spec_of(self.which).game
        self.kind, most = game_type.kind, self.browser.gate.limits.table_seats
        self._seatings = range(game_type.seats[0], min(game_type.seats[-1], most) + 1)
        usual = asdict(first_game(self.kind, _("Player")).options, recurse=False)
        self.options = [option for option in form_options(self.kind) if option.shape != "players"]
        self.seats, self.fields = 2, {"name0": self.browser.notes.name}
        self.lines: dict[str, int] = {}  # how many each "named" option has
        for option in self.options:
            key, value = option.name, usual[option.name]
            if option.shape == "some":
                self.fields |= {f"{key}-{choice}": "on" for choice in value}
            elif option.shape == "named":
                self.lines[key] = len(value)
                for at, (item, number) in enumerate(value):
                    self.fields |= {f"{key}-name{at}": item, f"{key}{at}": str(number)}

    async def obey(self, tap: Tap) -> None:
        self.fields = dict(tap.fields) or self.fields
        step = 1 if tap.do == "more" else -1
        if tap.do == "begin":
            await self.begin()
        elif tap.do in ("more", "fewer") and tap.value in self.lines:
            most = next(option.most for option in self.options if option.name == tap.value)
            self.lines[tap.value] = min(max(0, self.lines[tap.value] + step), most)
        elif tap.do in ("more", "fewer") and self.seats + step in self._seatings:
            self.seats += step

    async def begin(self) -> None:
        raise NotImplementedError

    # Reading.

    def game(self, names: list[str]) -> Game:
        values = {option.name: self._read(option, names) for option in self.options}
        return new(self.kind, names, **{k: v for k, v in values.items() if v is not None})

    def _read(self, option: GameOption, names: list[str]) -> Any:
        key, typed = option.name, self.fields
        match option.shape:
            case "some":
                return [choice for choice in option.choices if f"{key}-{choice}" in typed]
            case "per-player":
                return {who: self._number(f"{key}{at}", option) for at, who in enumerate(names)}
            case "named":
                lines = [
                    (item, self._number(f"{key}{at}", option))
                    for at in range(self.lines[key])
                    if (item := typed.get(f"{key}-name{at}", "").strip())
                ]
                return expanded(option, lines)
            case "number":
                return self._number(key, option)
        choices = list(option.choices)
        return {str(at): choice for at, choice in enumerate(choices)}.get(typed.get(key, ""))

    def _number(self, key: str, option: GameOption) -> Any:
        text = self.fields.get(key, "").strip()
        if option.dice and text:
            return text
        try:
            return int(text) if text else option.usual or option.default or 0
        except ValueError:
            raise SetupError("expected a whole number, not {value}", value=quote(text)) from None

    # Drawing.

    def page(self, heading: str, verb: str, seats: Content, own: Content, more: Content) -> Screen:
        options = [self._control(option) for option in self.options]
        first = [drawn for o, drawn in zip(self.options, options, strict=True) if _leads(o)]
        rest = [drawn for o, drawn in zip(self.options, options, strict=True) if not _leads(o)]
        players = _stepper(_("Players"), "", self.seats, self._seatings)
        folded = tag(
            "details.fold", tag("summary", _("More options")), tag("div.fold-in", rest, more)
        )
        body = tag("div.stack", tag("section", players, seats), first, own, folded)
        dock = tag("div.dock", tag("div.moves", button("begin", verb, look=".primary")))
        title = title_of(self.kind)
        return Screen(heading, [top(title, aside=heading), body, dock], ".form")

    def name_input(self, place: int, placeholder: str = "") -> Html:
        label, key = _("Player {number}", number=place + 1), f"name{place}"
        return self._input(key, label, maxlength=MAX_NAME_LENGTH, placeholder=placeholder or label)

    def _input(self, key: str, label: str, usual: object = "", **more: Any) -> Html:
        value = self.fields.get(key, str(usual))
        return tag("input", name=key, value=value, aria_label=label, autocomplete="off", **more)

    def _number_input(self, key: str, label: str, option: GameOption) -> Html:
        numbers, usual = option.numbers, option.usual or option.default or 0
        if option.dice:
            return self._input(key, label, f"{usual}d6", autocapitalize="off")
        if option.counted and numbers[0] > 0:
            choices = [(number, number_label(option, number)) for number in numbers[:MENU]]
            return select(key, choices, self.fields.get(key, usual), aria_label=label)
        return self._input(key, label, usual, type="number", min=numbers[0], max=numbers[-1])

    def _control(self, option: GameOption) -> Content:
        key, label = option.name, capital(translated(option.label))
        match option.shape:
            case "some":
                ticks = (
                    tick(f"{key}-{choice}", translated(words), on=f"{key}-{choice}" in self.fields)
                    for choice, words in option.choices.items()
                )
                return section(label, tag("div.ticks", ticks))
            case "per-player":
                names = (_("Player {number}", number=at + 1) for at in range(self.seats))
                return section(
                    label,
                    (
                        tag(
                            "div.inline",
                            tag("span", who),
                            self._number_input(f"{key}{at}", who, option),
                        )
                        for at, who in enumerate(names)
                    ),
                )
            case "named":
                stepper = _stepper(label, key, self.lines[key], range(option.most + 1))
                return tag("section", stepper, self._lines(option))
            case "number":
                return labelled(label, self._number_input(key, label, option))
        choices = enumerate(capital(translated(words)) for words in option.choices.values())
        return labelled(label, select(key, choices, self.fields.get(key, 0)))

    def _lines(self, option: GameOption) -> Iterator[Html]:
        key, item = option.name, translated(option.item or option.label)
        for at in range(self.lines[key]):
            label = f"{item} {at + 1}"
            named = self._input(f"{key}-name{at}", label, placeholder=label)
            yield tag("div.inline", named, self._number_input(f"{key}{at}", label, option))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _leads(option: GameOption) -> bool:
    return option.leads or option.shape == "named"


def _stepper(label: str, key: str, number: int, allowed: range) -> Html:
    if len(allowed) < 2:
        return tag("h2", label)
    fewer = Click("fewer", key, f"{label} −").button(".button", "−", disabled=number == allowed[0])
    more = Click("more", key, f"{label} +").button(".button", "+", disabled=number == allowed[-1])
    return tag("div.counter", tag("h2", label), fewer, tag("output", number), more)


def bot_choices(kind: str) -> list[tuple[str, str]]:
    levels = BOT_NAMES if spec_of(kind).coach else BOT_NAMES[:2]  # the strong ones ask the coach
    return [(bot, capital(_("{level} bot", level=bot_name(bot)))) for bot in levels]


class TableForm(GameForm):
    def draw(self) -> Screen:
        typed = self.fields
        kinds = [("", _("A friend")), *bot_choices(self.kind)]
        seats: list[Content] = [tag("div.inline", tag("span.seat-number", 1), self.name_input(0))]
        if self._is_directed:
            seats, kinds = [], [*kinds, (ME, _("Me too"))]
        for place in range(len(seats), self.seats):
            key, label = f"bot{place}", _("Player {number}", number=place + 1)
            who = select(key, kinds, typed.get(key, ""), aria_label=label)
            seats.append(tag("div.inline", tag("span.seat-number", place + 1), who))
        aids = (
            tick(aid, capital(words), on=aid in typed) for aid, words in wording.aid_names().items()
        )
        limits = [(limit, capital(wording.limit_label(limit))) for limit in (0, *OFFERED_LIMITS)]
        more = [
            labelled(_("A turn"), select("limit", limits, typed.get("limit", 0))),
            tick("listed", _("List the table for everyone"), on="listed" in typed),
        ]
        allowed = section(_("Allow"), tag("div.ticks", aids))
        master = section(
            _("Game master"),
            self._input("name0", _("Game master"), maxlength=MAX_NAME_LENGTH),
            tick("free", _("Let the players change their pools"), on="free" in typed),
        )
        own = [master, allowed] if self._is_directed else allowed
        return self.page(_("New table"), _("Create"), seats, own, more)

    @property
    def _is_directed(self) -> bool:
        return bool(spec_of(self.kind).game.anytime_verbs)

    async def begin(self) -> None:
        typed, me, bots = self.fields, clean_name(self.fields.get("name0", "")), {}
        master, names = (me, []) if self._is_directed else ("", [me])
        for place in range(len(names), self.seats):
            bot = typed.get(f"bot{place}")
            stem = FIRST_BOT if bot else _("Friend")
            names.append(me if bot == ME else free_name(stem, [me, *names]))
            if bot and bot != ME:
                bots[names[-1]] = bot
        aids = AllowedAids(**{aid.name: aid.name in typed for aid in fields(AllowedAids)})
        limit = {str(limit): limit for limit in OFFERED_LIMITS}.get(typed.get("limit", ""), 0)
        like = self.game(names).with_bots(bots)
        fixed = bool(master) and "free" not in typed
        code = await self.browser.ask(
            says.Create(like, aids, "listed" in typed, "", limit, master, fixed)
        )
        self.browser.go(path_of(self.browser.tables.views[code]), push=False)
