"""The forms that lead to a table: a new one, and joining one."""

from attrs import asdict, evolve

from dicebox.core.errors import DiceboxError
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.names import clean_name, free_name, name_key
from dicebox.pages.forms import Form, FormField, Values
from dicebox.play.outcomes import Outcome
from dicebox.play.setup import PLAYERS, game_from, option_fields, players_field
from dicebox.spec.registry import FIRST_BOT, KINDS, first_game, title_of
from dicebox.tables import protocol as says
from dicebox.tables.client import TableClient
from dicebox.tables.codes import read_code
from dicebox.tables.reseating import is_stock_name, reseated
from dicebox.tables.views import AllowedAids
from dicebox.tables.wording import OFFERED_LIMITS, aid_names, limit_label

ME = "me"  # in place of a bot: the game master plays this hero
LONGEST_CODE = 20


def usual_table(kind: str, name: str) -> says.Create:
    """What a new table starts from: the person and a friend, or else two heroes."""
    usual = first_game(kind, _("Player"))
    if usual.anytime_verbs:
        heroes = [f"{_('Hero')} {number}" for number in (1, 2)]
        return says.Create(reseated(usual, heroes), AllowedAids(), master=name, fixed_pools=True)
    friend = _("Friend") if name_key(name) != name_key(_("Friend")) else _("Player")
    return says.Create(reseated(usual, [name, friend]), AllowedAids())


def which_game_form(tables: TableClient) -> Form:
    def set_up(given: Values) -> Form:
        return new_table_form(tables, usual_table(given["kind"], tables.known_as()))

    titles = {kind: title_of(kind) for kind in KINDS}
    field = FormField("kind", _("Game"), "one", next(iter(titles)), choices=titles)
    return Form(_("New table"), _("Choose"), [field], set_up)


def new_table_form(tables: TableClient, usual: says.Create) -> Form:
    def create(given: Values) -> Outcome:
        master = usual.master and clean_name(given["master"])
        request = evolve(
            usual,
            like=_seated(like, given, master),
            aids=AllowedAids(**dict.fromkeys(given["allow"], True)),
            listed=given["listed"],
            turn_limit=given["limit"],
            master=master,
            fixed_pools=given.get("fixed", False),
        )
        return tables.enter(request)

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
    fields = [
        *company,
        FormField("allow", _("Allow"), "some", allowed, choices=aid_names()),
        *option_fields(like, tables.ready_made(like.kind)),
        FormField("listed", _("Open to"), "one", usual.listed, choices=ways, seldom=True),
        FormField("limit", _("A turn"), "one", usual.turn_limit, choices=limits, seldom=True),
    ]
    notes = [_("Everyone at this table will be invited.") if usual.after else said]
    return Form(
        f"{_('New table')} · {title_of(like.kind)}", _("Create"), fields, create, notes, PLAYERS
    )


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
        name, known = clean_name(given["name"]), tables.views.get(read_code(typed)[0])
        if not watch and known and known.me and known.me.name != name:
            raise DiceboxError(
                "you already sit here as {name}: one key, one seat", name=known.me.name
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
