"""The games on the app's tabs."""

from collections.abc import Iterable, Iterator, Mapping

from attrs import field, frozen

from dicebox.core.display import Drawable, Tabular
from dicebox.core.errors import Message, SetupError, quote, unknown
from dicebox.core.game import Game
from dicebox.spec.registry import KINDS, spec_of


def _in_tab_order(games: Iterable[Game] | Mapping[str, Game]) -> tuple[Game, ...]:
    by_kind: dict[str, Game] = {}
    for game in games.values() if isinstance(games, Mapping) else games:
        if not isinstance(game, Game):
            raise SetupError("a session holds games, not {value}", value=quote(game))
        spec_of(game.kind)
        if game.kind in by_kind:
            raise SetupError("a session holds one game of {kind}, not two", kind=game.kind)
        by_kind[game.kind] = game
    return tuple(by_kind[kind] for kind in KINDS if kind in by_kind)


@frozen(repr=False)
class Session(Drawable, Tabular, Mapping[str, Game]):
    """One game at most of each kind, read by kind. Like a game, it never changes.

    >>> import dicebox
    >>> session = Session([dicebox.new("galilee", ["Ada", "Bo"])])
    >>> session = session.with_game(session["galilee"].play("roll"))
    >>> list(session), session["galilee"].turn
    (['galilee'], 'Bo')
    >>> session.to_frame().values.tolist()
    [['galilee', 'Ada', 0], ['galilee', 'Bo', 0]]
    """

    _games: tuple[Game, ...] = field(default=(), converter=_in_tab_order)

    def with_game(self, game: Game) -> "Session":
        """This session with `game` in place of the one of its kind."""
        return Session({**self, game.kind: game})

    def __getitem__(self, kind: str) -> Game:
        for game in self._games:
            if game.kind == kind:
                return game
        raise KeyError(str(unknown(Message("game"), kind, self)))

    def __iter__(self) -> Iterator[str]:
        return (game.kind for game in self._games)

    def __len__(self) -> int:
        return len(self._games)

    def __repr__(self) -> str:
        return f"<Session: {', '.join(self) or 'empty'}>"

    def __str__(self) -> str:
        return "\n\n".join(map(str, self._games))
