"""What a scene is set up with."""

from attrs import frozen

from dicebox.core.checks import listed, paired
from dicebox.core.errors import Message, SetupError
from dicebox.core.names import unique_names
from dicebox.core.options import Counted, Counts, Players, choice, declare, per_player
from dicebox.core.setup import MAX_PLAYERS, check_player
from dicebox.games.sixes.rules.foes import MAX_FOES, MAX_HITS, check_hits, numbered
from dicebox.games.sixes.rules.notation import check_distinct
from dicebox.games.sixes.rules.pool import DEFAULT_POOL, MAX_POOL, read_pool


def _check_foes(given: object, _heroes: Players) -> Counts:
    foes = paired(Message("foes"), given, MAX_FOES)
    names = unique_names(name for name, _ in foes)
    check_distinct(names)
    return tuple(zip(names, [check_hits(hits, 1) for _, hits in foes], strict=True))


def _check_late(given: object, heroes: Players) -> Players:
    late = {check_player(name, heroes) for name in listed(Message("heroes"), given, MAX_PLAYERS)}
    if len(late) == len(heroes):
        raise SetupError("a scene needs at least one hero")
    return tuple(name for name in heroes if name in late)


@frozen
class Options:
    pools: tuple[tuple[str, int | str], ...] = per_player(
        Message("pools"),
        lambda pool: read_pool(pool).plain,
        DEFAULT_POOL,
        numbers=range(1, MAX_POOL + 1),
        dice=True,
        label=Message("Pool"),
        counted=Counted("{count} die", "{count} dice"),
        help=Message("Compte tes 6: each hero's dice, as in 4d6 or 4d6+2d8."),
        example="A=4d6",
    )
    foes: Counts = declare(
        "named",
        (),
        _check_foes,
        numbers=range(1, MAX_HITS + 1),
        usual=1,
        most=MAX_FOES,
        expand=numbered,
        label=Message("Foes"),
        item=Message("Foe"),
        invitation=Message("add a foe, or Guard x4…"),
        counted=Counted("{count} hit", "{count} hits"),
        help=Message('Compte tes 6: each foe\'s hits; "Guard x4=1" makes four.'),
        example="FOE=2",
    )
    rule: str = choice(
        Message("rule"),
        {"sixes": Message("each six gives an effect"), "base": Message("base rule")},
        label=Message("Rule"),
        help=Message("Compte tes 6: the rule."),
    )
    late: Players = declare(
        "players",
        (),
        _check_late,
        label=Message("Away"),
        help=Message("Compte tes 6: the heroes who join later."),
        example="A,B",
        format=2,
    )
