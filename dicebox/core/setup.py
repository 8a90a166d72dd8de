"""What every game is set up with: players, bots, a seed and perhaps a league."""

import secrets
from collections.abc import Iterable

from attrs import frozen

from dicebox.core.checks import as_integer, listed, one_of, paired
from dicebox.core.errors import Message, SetupError, quote, unknown
from dicebox.core.names import MAX_NAME_LENGTH, clean_text, find_name, unique_names

BOT_NAMES = ("random", "casual", "expert", "champion")
MAX_PLAYERS = 64
MAX_SEED_LENGTH = 200
FRESH_SEED_BYTES = 12


@frozen
class Setup:
    players: tuple[str, ...]
    bots: tuple[str | None, ...]
    seed: str
    league: str | None = None


def check_players(players: object, seats: range) -> tuple[str, ...]:
    names = unique_names(listed(Message("players"), players, MAX_PLAYERS))
    if len(names) in seats:
        return names
    if len(seats) == 1:
        raise SetupError(
            "this game takes exactly {low} players, not {count}", low=seats[0], count=len(names)
        )
    raise SetupError(
        "this game takes {low} to {high} players, not {count}",
        low=seats[0],
        high=seats[-1],
        count=len(names),
    )


def check_player(name: object, players: Iterable[str]) -> str:
    found = find_name(name, players)
    if found is None:
        raise SetupError(unknown(Message("player"), name, players))
    return found


def check_bots(bots: object, players: tuple[str, ...]) -> tuple[str | None, ...]:
    """A bot's name or `None` for each seat."""
    if isinstance(bots, str):
        bots = dict.fromkeys(players, bots)
    seated = {}
    for name, bot in paired(Message("bots"), () if bots is None else bots, MAX_PLAYERS):
        if callable(bot):
            raise SetupError("a game stores its bots by name; give a function to autoplay()")
        seated[check_player(name, players)] = one_of(Message("bot"), bot, BOT_NAMES)
    return tuple(seated.get(name) for name in players)


def check_seed(seed: object) -> str:
    """The seed as text, so that `7` and `"7"` are one seed; for `None`, a fresh one."""
    if seed is None:
        return secrets.token_hex(FRESH_SEED_BYTES)
    number = as_integer(seed)
    if number is not None and abs(number) < 10 ** (MAX_SEED_LENGTH - 1):
        return str(number)
    if not isinstance(seed, str):
        raise SetupError(
            "the seed must be text or a whole number of under {most} digits, not {value}",
            most=MAX_SEED_LENGTH,
            value=quote(seed),
        )
    return clean_text(Message("the seed"), seed, MAX_SEED_LENGTH)


def check_league(name: object) -> str | None:
    return None if name is None else clean_text(Message("a league's name"), name, MAX_NAME_LENGTH)


def study_seed(seed: object) -> str:
    """The seed of a run of games. A fresh one is short, since people copy it to repeat the run."""
    return secrets.token_hex(6) if seed is None else check_seed(seed)
