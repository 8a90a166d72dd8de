"""A designer's class is examined, and given a spec."""

import re
from functools import cache, partial
from inspect import cleandoc
from itertools import count
from typing import Any, cast

from dicebox.core.errors import Message, SetupError, quote, verbatim
from dicebox.core.game import Game, start
from dicebox.core.names import MAX_NAME_LENGTH, printable
from dicebox.core.setup import MAX_PLAYERS
from dicebox.games.own.checked import OwnGame, fault, written_of
from dicebox.games.own.options import options_type_of
from dicebox.spec.game_spec import GameSpec, Parts, Rulebook
from dicebox.spec.registry import KINDS

TABS = ("training", "rules", "tables")  # the app's other ones
_CONTRACT = {*Game.__abstractmethods__, "winners", "handful", "tells_dice_apart"}
_KIND = re.compile(r"[a-z][a-z0-9_-]{0,23}")
_parts = Parts("dicebox.games.own")


def spec_for(written: object) -> GameSpec[Any]:
    """A class takes the place of an earlier one of its name, as when a cell is run again."""
    if not (isinstance(written, type) and issubclass(written, Game)):
        raise SetupError("a game is a subclass of dicebox.Game, not {value}", value=quote(written))
    written = written_of(written)
    _examine(written)
    if held := KINDS.known.get(written.kind):
        earlier = written_of(held.game)
        if earlier is written:
            return held
        if _whole_name(earlier) != _whole_name(written):
            raise fault(written, Message("the kind {kind} is taken", kind=quote(written.kind)))
    game_type = checked_type(written)
    cast(OwnGame, start(game_type, [f"P{n + 1}" for n in range(written.seats[0])])).checked()
    title = printable(" ".join(str(_title(written)).split()))[:MAX_NAME_LENGTH] or written.kind
    paragraphs = cleandoc(_doc(written)).split("\n\n")
    return GameSpec(
        kind=written.kind,
        title=verbatim(title),
        pitch=verbatim(printable(" ".join(paragraphs[0].split()))),
        rules=lambda: game_type,
        narrator=_parts.loader("text"),
        speaker=_parts.loader("spoken"),
        painter=_parts.loader("html"),
        click_scheme=_parts.loader("html"),
        casual=_parts.function("casual:choose"),
        coach=_parts.loader("coach"),
        rulebook=Rulebook(partial(_parts.function("text:rules"), title, paragraphs)),
        lowest_wins=partial(_parts.function("samples:lowest_wins"), game_type),
    )


def written_classes() -> list[type]:
    return [written_of(spec.game) for spec in KINDS.known.values()]


def _whole_name(written: type) -> tuple[str, str]:
    return written.__module__.replace("__mp_main__", "__main__"), written.__qualname__


def _title(written: type) -> object:
    return vars(written).get("title") or re.sub("(?<=[a-z])(?=[A-Z])", " ", written.__name__)


def _doc(written: type) -> str:
    own = (each.__doc__ for each in written.__mro__ if each not in Game.__mro__)
    return next(filter(None, own), "")


def _examine(written: type[Game]) -> None:
    lacking = {
        *written.__abstractmethods__,
        *(n for n in ("kind", "seats") if not hasattr(written, n)),
    }
    if lacking:
        raise SetupError(
            "the game {game} lacks {members}",
            game=written.__name__,
            members=", ".join(sorted(lacking)),
        )
    kind, seats = written.kind, written.seats
    if not (isinstance(kind, str) and _KIND.fullmatch(kind)):
        cause = Message("`kind` must be a short word in lower case, not {value}", value=quote(kind))
        raise fault(written, cause)
    if kind in TABS:
        raise fault(written, Message("the kind {kind} is taken", kind=quote(kind)))
    if not (isinstance(seats, range) and seats and 1 <= seats[0] <= seats[-1] <= MAX_PLAYERS):
        cause = Message("`seats` must be a range within 1 to 64, not {value}", value=quote(seats))
        raise fault(written, cause)
    for name, member in vars(Game).items():
        own = next(vars(each)[name] for each in written.__mro__ if name in vars(each))
        if (
            own is not member
            and hasattr(member, "__get__")
            and name[0] != "_"
            and name not in _CONTRACT
        ):
            cause = Message("the name `{name}` is taken by dicebox.Game: use another", name=name)
            raise fault(written, cause)


@cache
def checked_type(written: type[Game]) -> type[Game]:
    members: dict[str, Any] = {
        "written": written,
        "_moves_made": count(),
        "options_type": options_type_of(written, written.kind),
        "__module__": written.__module__,
        "__doc__": written.__doc__,
    }
    return type(written.__name__, (OwnGame, written), members)
