"""The forms that lead to a table: a new one, and joining one."""

from attrs import asdict, evolve

from dicebox.core.errors import DiceboxError
from dicebox.core.game import Game, in_league
from dicebox.core.language import _
from dicebox.core.names import clean_name, find_name, free_name, name_key
from dicebox.pages.forms import Form, FormField, Values
from dicebox.play.desk import LEAGUE
from dicebox.play.outcomes import Outcome
from dicebox.play.setup import PLAYERS, game_from, league_field, option_fields, players_field
from dicebox.spec.registry import FIRST_BOT, KINDS, company_for, first_game, title_of
from dicebox.tables import protocol as says
from dicebox.tables.client import TableClient, same_terms
from dicebox.tables.codes import is_a_persons, read_code
from dicebox.tables.devices import use_code
from dicebox.tables.reseating import is_stock_name, reseated
from dicebox.tables.views import AllowedAids, TableView
from dicebox.tables.wording import OFFERED_LIMITS, aid_names, limit_label

ME = "me"  # in place of a bot: the game master plays this hero
LONGEST_CODE = 30


def usual_table(kind: str, name: str) -> says.Create:
    """What a new table starts from: the person and a friend, or else two heroes."""
    usual = first_game(kind, _("Player"))
    if usual.anytime_verbs:
        heroes = [f"{_('Hero')} {number}" for number in (1, 2)]
        return says.Create(reseated(usual, heroes), AllowedAids(), master=name, fixed_pools=True)
    friend = _("Friend") if name_key(name) != name_key(_("Friend")) else _("Player")
    return says.Create(reseated(usual, company_for(kind, name, friend)), AllowedAids())


def which_game_form(tables: TableClient, at: TableView | None = None) -> Form:
    """For a new table, or else for the next game of the one that it is `at`."""

    def set_up(given: Values) -> Form:
        usual = usual_table(given["kind"], tables.known_as())
        return new_table_form(tables, _for_the_company(usual, at) if at else usual, at)

    titles = {kind: title_of(kind) for kind in KINDS}
    first = at.opening.kind if at else next(iter(titles))
    field = FormField("kind", _("Game"), "one", first, choices=titles)
    return Form(_("Change the game") if at else _("New table"), _("Choose"), [field], set_up)


def _for_the_company(usual: says.Create, view: TableView) -> says.Create:
    """With those who are at the table, as far as there are seats for them."""
    if (offer := view.live_offer) and offer.kind == view.opening.kind:
        assert offer.opening is not None
        view = evolve(view, opening=offer.opening, aids=offer.aids, turn_limit=offer.turn_limit)
    is_same, me = usual.like.kind == view.opening.kind, view.me.name if view.me else ""
    like, master = view.opening if is_same else usual.like, usual.master and me
    seats = [seat for seat in view.seats if is_same or seat.owned or not master]
    bots = {seat.name: seat.bot for seat in seats if seat.bot and not seat.owned}
    names = [seat.name for seat in seats if is_same or seat.name != master]
    names += [seat.name for seat in view.bench if seat.waits and not find_name(seat.name, names)]
    if view.master and not (master or find_name(me, names)):
        names.insert(0, me)
    while len(names) < like.seats[0]:
        names.append(free_name(_("Hero") if master else _("Friend"), [me, *names]))
    like = reseated(like, names[: like.seats[-1]])
    like = like.with_bots({name: bot for name, bot in bots.items() if name in like.players})
    terms = same_terms(view, in_league(like, view.opening.league))
    return evolve(terms, master=master, fixed_pools=(view if is_same else usual).fixed_pools)


def new_table_form(tables: TableClient, usual: says.Create, at: TableView | None = None) -> Form:
    def create(given: Values) -> Outcome:
        master = usual.master and clean_name(given["master"])
        request = evolve(
            usual,
            like=_seated(like, given, master),
            aids=AllowedAids(**dict.fromkeys(given["allow"], True)),
            listed=given.get("listed", usual.listed),
            turn_limit=given["limit"],
            master=master,
            fixed_pools=given.get("fixed", False),
        )
        return tables.enter(says.NextGame(at.code, at.number, request) if at else request)

    like, players = usual.like, players_field(usual.like)
    seats = range(like.seats[0], min(like.seats[-1], tables.limits.table_seats) + 1)
    players, said = (
        players._replace(numbers=seats),
        _("The first person is you. Friends take the others, by code."),
    )
    company = [players]
    if usual.master:
        name, bot, *others = players.columns
        columns = [name, bot._replace(choices={**bot.choices, ME: _("me too")}), *others]
        pools = {True: _("only the game master changes them"), False: _("players change their own")}
        said = _("You are the game master. To play a hero too, give it your name.")
        company = [
            FormField("master", _("Run by"), value=usual.master),
            players._replace(columns=columns),
            FormField("fixed", _("Pools"), "one", usual.fixed_pools, choices=pools, seldom=True),
        ]
    allowed = [aid for aid, wanted in asdict(usual.aids).items() if wanted]
    ways = {False: _("those who have the code"), True: _("everyone here: it is listed")}
    limits = {limit: limit_label(limit) for limit in sorted({0, *OFFERED_LIMITS, usual.turn_limit})}
    own = tables.ready_made(like.kind)
    fields = [
        *company,
        FormField("allow", _("Allow"), "some", allowed, choices=aid_names()),
        *option_fields(like, own),
        league_field(like, own),
        FormField("listed", _("Open to"), "one", usual.listed, choices=ways, seldom=True),
        FormField("limit", _("A turn"), "one", usual.turn_limit, choices=limits, seldom=True),
    ]
    title, verb = _("New table"), _("Create")
    if at:
        title, verb = _("Next game"), _("Offer it") if at.is_between_games else _("Play")
        fields = [field for field in fields if field.key not in ("listed", LEAGUE)]
        said = _("Each person keeps the seat of their name. A new name is an open seat.")
    return Form(f"{title} · {title_of(like.kind)}", verb, fields, create, [said], PLAYERS)


def _seated(like: Game, given: Values, master: str) -> Game:
    """A bot is not left with the name of a friend to come."""
    rows: list[tuple[object, ...]] = []
    taken = [master, *(row[0] for row in given[PLAYERS])]
    for name, bot, *numbers in given[PLAYERS]:
        if bot == ME:
            name, bot = master, None
        elif bot and is_stock_name(name):
            taken.append(name := free_name(FIRST_BOT, taken))
        rows.append((name, bot, *numbers))
    return game_from(like, {**given, PLAYERS: rows})


def join_form(tables: TableClient, name: str, code: str = "", *, watch: bool = False) -> Form:
    def join(given: Values) -> Outcome:
        if not (typed := given["code"].strip()):
            raise DiceboxError("type the code that the table's creator gave you")
        if is_a_persons(typed):
            return use_code(tables, typed)
        name, known = clean_name(given["name"]), tables.views.get(read_code(typed)[0])
        if not watch and known and known.plays and known.me and known.me.name != name:
            raise DiceboxError(
                "you already sit here as {name}: one person, one seat", name=known.me.name
            )
        return tables.enter(says.Join(typed, name, watch))

    fields = [
        FormField(
            "code", _("Code"), "text", code, _("four characters, such as KQ7M"), LONGEST_CODE
        ),
        FormField("name", _("Your name"), value=name),
    ]
    title, verb = (_("Watch a table"), _("Watch")) if watch else (_("Join a table"), _("Join"))
    return Form(title, verb, fields, join)
