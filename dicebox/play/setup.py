"""The forms that set up a game, made from the declarations of its options."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from attrs import evolve

from dicebox.analysis.bots import refuse_endless
from dicebox.core.game import Game, start
from dicebox.core.language import _, plural, translated
from dicebox.core.options import GameOption, options_of
from dicebox.core.setup import BOT_NAMES, MAX_SEED_LENGTH
from dicebox.pages.forms import Editor, Form, FormField, Values
from dicebox.pages.words import bot_label
from dicebox.play.desk import HOUSE_RULES, LEAGUE, Desk
from dicebox.play.match import THROWN, WAYS, Match, sequel_of, way_of
from dicebox.play.outcomes import Outcome
from dicebox.play.real_dice import way_field
from dicebox.saves.aids import CHOSEN_SEED, OWN_BOT, own_bot_seats, tagged
from dicebox.spec.contracts import KeptRules
from dicebox.spec.registry import house_of, house_rules_of, house_summary, spec_of, title_of

PLAYERS = "players"
OTHER_FIELDS = ("dice", "allow", "listed", "limit", "master", "fixed")  # of the forms with options


def new_game_form(desk: Desk, like: Game) -> Form:
    """It starts from a game, so that sending it as it is plays the same again.

    >>> import dicebox
    >>> from dicebox.profile import Folder, Profile
    >>> desk = Desk(Profile(Folder(dicebox.disk.files.home())))
    >>> form = new_game_form(desk, dicebox.new("galilee", ["Ada", "Bo"]))
    >>> [field.key for field in form.fields]
    ['players', 'dice', 'choose_left', 'board', 'order', 'league', 'seed']
    >>> form.send({"players": [("Cy", None, 0), ("Di", "expert", 20)]}).game
    <Galilee: Cy 0, Di 20; Cy to move>
    """

    def begin(given: Values) -> Outcome:
        seed = given["seed"].strip()
        game = game_from(like, given, seed)
        refuse_endless(game, game.bots)
        game = evolve(game, tags=game.tags | WAYS[given["dice"]])
        return desk.start(tagged(game, CHOSEN_SEED) if seed else game)

    hint = _("fresh dice; or any text, to get the same dice again")
    seed = FormField("seed", _("Seed"), hint=hint, longest=MAX_SEED_LENGTH, seldom=True)
    way = way_field(like.kind, way_of(like.tags))
    own = desk.ready_made(like.kind)
    fields = [players_field(like), way, *option_fields(like, own), league_field(like, own), seed]
    return Form(f"{_('New game')} · {title_of(like.kind)}", _("Play"), fields, begin)


def next_scene_form(match: Match) -> Form:
    """The party is known, so the foes come first."""

    def go_on(given: Values) -> Outcome:
        return match.next_scene(evolve(game_from(like, given), tags=like.tags))

    like = sequel_of(match.game)
    options = option_fields(like)
    first = next((field.key for field in options if field.shape == "rows"), "")
    return Form(_("Next scene"), _("Play"), [players_field(like), *options], go_on, first=first)


def seats_form(match: Match) -> Form:
    def seat(given: Values) -> None:
        chosen = {name: bot for name, bot in zip(game.players, given.values(), strict=True) if bot}
        own = [name for name, bot in chosen.items() if bot == OWN_BOT]
        match.seat_bots({name: bot for name, bot in chosen.items() if name not in own}, own)

    game = match.game
    bots = game.bots | dict.fromkeys(own_bot_seats(game), OWN_BOT)
    fields = [
        FormField(f"seat{at}", name, "one", bots.get(name), choices=holders(bots.get(name)))
        for at, name in enumerate(game.players)
    ]
    return Form(_("Who plays each seat"), _("Confirm"), fields, seat)


# Their fields.


def holders(now: str | None = None) -> dict[str | None, str]:
    """Who can hold a seat."""
    own: dict[str | None, str] = {OWN_BOT: _("your own bot")} if now == OWN_BOT else {}
    return {None: _("person"), **own, **{bot: bot_label(bot) for bot in BOT_NAMES}}


def players_field(like: Game) -> FormField:
    """A row is a name, its bot or `None`, and the player's own numbers."""
    own = [option for option in _options(like) if option.shape == "per-player"]
    given = [dict(getattr(like.options, option.name)) for option in own]
    rows = [
        (
            name,
            like.bots.get(name),
            *(g.get(name, o.usual) for g, o in zip(given, own, strict=True)),
        )
        for name in like.players
    ]
    columns = [
        FormField("name", _("Name"), value=_("Player"), hint=_("add a name…")),
        FormField("bot", _("Who plays"), "one", None, choices=holders()),
        *(
            _number(option, option.usual, numbers.values())
            for option, numbers in zip(own, given, strict=True)
        ),
    ]
    label = _("Heroes") if like.anytime_verbs else _("Players")
    return FormField(PLAYERS, label, "rows", rows, numbers=like.seats, columns=columns)


def league_field(like: Game, ready_made: Mapping[str, Mapping[Any, str]] = {}) -> FormField:
    known = ready_made.get(LEAGUE, {})
    hint = _("none; or a name, such as {name}", name=next(iter(known), _("Sundays")))
    return FormField(LEAGUE, _("League"), "text", like.league or "", hint, choices=known)


def option_fields(like: Game, ready_made: Mapping[str, Mapping[Any, str]] = {}) -> list[FormField]:
    """`ready_made` adds a person's own choices to an option, such as their boards."""
    fields = (_field(o, like, ready_made.get(o.name, {})) for o in _options(like))
    return [field for field in fields if field]


def _options(like: Game) -> list[GameOption]:
    return sorted(options_of(like.options_type), key=lambda option: not option.leads)


def _key(option: GameOption) -> str:
    return option.name + "-option" * (option.name in OTHER_FIELDS)


def _field(option: GameOption, like: Game, more: Mapping[Any, str]) -> FormField | None:
    value, choices = getattr(like.options, option.name), option.choices
    field = FormField(_key(option), translated(option.label), "one", value, seldom=not option.leads)
    named = {key: translated(words) for key, words in choices.items()}
    match option.shape:
        case "per-player":
            return None
        case "players":  # seldom set, so it has a field only in a game that sets it
            return field._replace(shape="some", choices={n: n for n in value}) if value else None
        case "named":
            hint = translated(option.invitation) if option.invitation else _("add a name…")
            item = translated(option.item or option.label)
            columns = (
                FormField(f"{option.name}-name", item, value=item, hint=hint),
                _number(option, option.usual),
            )
            return field._replace(
                shape="rows",
                value=list(value),
                numbers=range(option.most + 1),
                columns=columns,
                seldom=False,
            )
        case "some" if spec_of(like.kind).house:
            offers = partial(_programme, like)
            return field._replace(shape="some", choices=offers({}), offers=offers)
        case "some":
            return field._replace(shape="some", choices=named)
        case "rules":
            house, shelf = house_of(like.kind), more if isinstance(more, KeptRules) else None
            editor = Editor(_("Change the rules"), partial(house.edit, shelf))
            own = {value: house.name(value)} if value else {}
            return field._replace(choices=named | own | dict(more), editor=editor)
        case "number":
            return _number(option, value, [value])
    unlisted = {} if value in choices else {value: _("the one in play")}
    if option.races and not (value and len(like.players) > 1):
        hint = _("duplicate when alone, so that a friend can race you")
        field = field._replace(follows=_is_raced, hint=hint)
    return field._replace(choices=unlisted | named | dict(more))


def _programme(like: Game, given: Values) -> Mapping[str, str]:
    rules = given.get(HOUSE_RULES)
    return house_of(like.kind).programme(
        rules if isinstance(rules, tuple) else house_rules_of(like)
    )


def _is_raced(given: Values) -> bool:
    return given.get("dice", THROWN) == THROWN and len(given[PLAYERS]) == 1


def _number(option: GameOption, value: int, held: Iterable[Any] = ()) -> FormField:
    """It goes below 0 only for a game that was set up so."""
    lowest = min([0, *(number for number in held if isinstance(number, int))])
    lowest = option.numbers.start if option.pinned else lowest
    return FormField(
        _key(option),
        translated(option.label),
        "pool" if option.dice else "number",
        value,
        numbers=range(max(option.numbers.start, lowest), option.numbers.stop),
        words=partial(_in_words, option),
        seldom=not (option.leads or option.shape == "named"),
    )


def _in_words(option: GameOption, number: int | str) -> str:
    if option.counted is None or isinstance(number, str):
        return str(number)
    one, many, zero = option.counted
    return translated(zero) if zero and not number else plural(one, many, number)


def unusual_options(game: Game) -> list[str]:
    """How it is set up, in words, where that is not as usual. Players' own numbers are left out.

    >>> import dicebox
    >>> unusual_options(dicebox.new("decathlon", ["Ada"], events=["100m"], scoring="medals"))
    ['Scoring: Championship: medals', 'Events: 100 metres']
    """
    said = []
    for option in _options(game):
        value = getattr(game.options, option.name)
        if value == option.default or not (field := _field(option, game, {})):
            continue
        if option.shape == "some" and len(value) < len(field.choices):
            words = ", ".join(field.choices[key] for key in value)
        elif option.shape in ("one", "switch"):
            words = field.choices[value]
        elif option.shape in ("number", "lines"):
            words = field.words(value) if option.shape == "number" else _("one of their own")
        else:
            continue
        said.append(_("{name}: {reading}", name=field.label, reading=words))
    return said + [line.removesuffix(".") for line in house_summary(game)]


# Reading them.


def game_from(like: Game, given: Values, seed: str = "") -> Game:
    rows, column = given[PLAYERS], 2
    names, options = [row[0] for row in rows], dict[str, Any]()
    for option in _options(like):
        value = given.get(_key(option))
        if option.shape == "per-player":
            value, column = [(row[0], row[column]) for row in rows], column + 1
        elif option.shape == "players":
            value = [name for name in value or () if name in names]
        elif option.shape == "named":
            value = expanded(option, value or (), dict(getattr(like.options, option.name)))
        options[option.name] = value
    bots = {row[0]: row[1] for row in rows if row[1]}
    league = given.get(LEAGUE, like.league or "").strip() or None
    return start(type(like), names, seed=seed or None, bots=bots, league=league, **options)


def expanded(
    option: GameOption, rows: Iterable[tuple[str, int]], kept: Iterable[str]
) -> list[tuple[str, int]]:
    """A row for each member of a group. The names in `kept` come from a game, and are no groups."""
    rows, kept = list(rows), set(kept)
    taken, named = [name for name, _number in rows], []
    for typed, number in rows:
        names = [typed] if typed in kept else list(option.expand(typed, taken))
        taken += names
        named += [(name, number) for name in names]
    return named
