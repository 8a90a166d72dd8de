"""A game's set-up as plain data, which saves and share codes both hold."""

from collections.abc import Iterable
from typing import Any

from attrs import asdict, evolve, field, frozen

from dicebox.core.errors import DiceboxError, Message, SaveError, quote, unknown
from dicebox.core.game import Game, in_league, start
from dicebox.core.names import MAX_NAME_LENGTH, clean_text, find_name, names_as_saved
from dicebox.core.options import GameOption, options_of
from dicebox.core.work import report
from dicebox.saves.strict import MAX_ITEMS, at, converter, structure
from dicebox.spec.registry import KINDS, spec_of

MAX_TAGS = 16
MAX_TAG_LENGTH = 32
_LEAGUE, _MORE = "league:", "league+:"
MOVES_A_REPORT = 2000
WHOLE_THROWS = 3  # the format that brings other sorts of dice, notes and a scene's `end`


@frozen
class SavedMove:
    player: str
    move: str
    dice: tuple[int, ...] = ()


@frozen(kw_only=True)
class SavedGame:
    kind: str
    players: tuple[str, ...]
    bots: dict[str, str] = field(factory=dict)
    seed: str
    options: dict[str, Any] = field(factory=dict)
    tags: tuple[str, ...] = ()
    moves: tuple[SavedMove, ...]


def league_tags(name: str | None) -> list[str]:
    """A league is saved as tags, which a dicebox that knows no leagues opens and keeps.

    >>> league_tags("The Sunday Night Dice Club"), league_in(league_tags("Sundays"))
    (['league:The Sunday Night Dice Clu', 'league+:b'], 'Sundays')
    """
    if name is None:
        return []
    first = name[: MAX_TAG_LENGTH - len(_LEAGUE)].rstrip()
    return [_LEAGUE + first] + [_MORE + name[len(first) :]] * (first != name)


def league_in(tags: Iterable[str]) -> str | None:
    parts = {tag.partition(":")[0] + ":": tag.partition(":")[2] for tag in tags}
    return (parts.get(_LEAGUE, "") + parts.get(_MORE, ""))[:MAX_NAME_LENGTH].strip() or None


def _other_tags(tags: Iterable[str]) -> list[str]:
    return sorted(tag for tag in tags if not tag.startswith((_LEAGUE, _MORE)))


def format_of(game: Game) -> int:
    """The oldest format that can hold the game."""
    options = options_set(game)
    pools = (pool for o in options if o.dice for _name, pool in getattr(game.options, o.name))
    return max(
        WHOLE_THROWS if any(isinstance(pool, str) for pool in pools) else 1,
        *(option.format for option in options),
        *(game.format_for(move) for _, move, _ in game.history.steps()),
        1,
    )


def options_set(game: Game) -> list[GameOption]:
    """Those that are not at their default."""
    declared = options_of(game.options_type)
    return [o for o in declared if o.pinned or getattr(game.options, o.name) != o.default]


def saved_options(game: Game) -> dict[str, Any]:
    options: dict[str, Any] = converter().unstructure(game.options)
    for option in options_of(game.options_type):
        if option.format > 1 and getattr(game.options, option.name) == option.default:
            del options[option.name]
    return options


def heading_of(game: Game) -> SavedGame:
    """All of a game but its moves."""
    if len(game.history) > MAX_ITEMS:
        raise SaveError("a saved game holds {most} moves at most", most=MAX_ITEMS)
    return SavedGame(
        kind=game.kind,
        players=game.players,
        bots=game.bots,
        seed=game.seed,
        options=saved_options(game),
        tags=(*league_tags(game.league), *_other_tags(game.tags))[:MAX_TAGS],
        moves=(),
    )


class UnknownGame(SaveError):
    kind: str


def unknown_game(kind: str, place: str) -> UnknownGame:
    said = Message(
        "{cause}. This needs that game: install it, or start dicebox with --with and its file",
        cause=unknown(Message("game"), kind, KINDS),
    )
    error = UnknownGame(at(place, said).message)
    error.kind = kind
    return error


@names_as_saved()
def set_up(saved: SavedGame, place: str) -> Game:
    """The game before its first move. Errors speak of it as `place`."""
    if saved.kind not in KINDS:
        raise unknown_game(saved.kind, place)
    try:
        game_type = spec_of(saved.kind).game
        options = structure(saved.options, game_type.options_type, f"{place}.options")
        arguments = asdict(options, recurse=False)
        game = start(game_type, saved.players, seed=saved.seed, bots=saved.bots, **arguments)
        if len(saved.tags) > MAX_TAGS:
            raise DiceboxError("too many {what}: the limit is {most}", what="tags", most=MAX_TAGS)
        tags = frozenset(clean_text(Message("a tag"), tag, MAX_TAG_LENGTH) for tag in saved.tags)
        game = in_league(game, league_in(sorted(tags)))
    except SaveError:
        raise
    except DiceboxError as error:
        raise at(place, error.message) from None
    return evolve(game, tags=frozenset(_other_tags(tags)))


@names_as_saved()
def replay(saved: SavedGame, place: str) -> Game:
    game = set_up(saved, place)
    for index, entry in enumerate(saved.moves):
        report_replay(index, len(saved.moves))
        try:
            if game.turn is not None and not find_name(entry.player, [game.turn]):
                raise SaveError(
                    "{turn} is to move, not {name}", turn=quote(game.turn), name=quote(entry.player)
                )
            game = game.play(entry.move, entry.dice)
        except DiceboxError as error:
            cause = Message(
                "move {number} ({move}) is illegal: {cause}",
                number=index + 1,
                move=quote(entry.move),
                cause=error.message,
            )
            raise at(f"{place}.moves[{index}]", cause) from None
    return game


def report_replay(done: int, total: int) -> None:
    """Let a front end show, or stop, the replay of a long game."""
    if done and not done % MOVES_A_REPORT:
        report(done, total)
