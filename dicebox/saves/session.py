"""The games on the app's tabs."""

from collections.abc import Iterable, Iterator, Mapping

from attrs import field, frozen

from dicebox.core.display import Drawable, Tabular
from dicebox.core.errors import Message, SetupError, quote, unknown
from dicebox.core.game import Game
from dicebox.saves.unread import UnreadGame
from dicebox.spec.registry import KINDS, spec_of

Entry = Game | UnreadGame


def _in_tab_order(games: Iterable[Entry] | Mapping[str, Game]) -> tuple[Entry, ...]:
    if isinstance(games, Session):
        return entries_of(games)
    by_kind: dict[str, Entry] = {}
    for game in games.values() if isinstance(games, Mapping) else games:
        if isinstance(game, Game):
            spec_of(game.kind)
        elif not isinstance(game, UnreadGame):
            raise SetupError("a session holds games, not {value}", value=quote(game))
        if game.kind in by_kind:
            raise SetupError("a session holds one game of {kind}, not two", kind=game.kind)
        by_kind[game.kind] = game
    known = [by_kind.pop(kind) for kind in KINDS if kind in by_kind]
    return (*known, *by_kind.values())


def as_game(entry: Entry) -> Game:
    return entry if isinstance(entry, Game) else entry.game


def _compared(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    return tuple(as_game(entry) if entry.kind in KINDS else entry for entry in entries)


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

    _games: tuple[Entry, ...] = field(default=(), converter=_in_tab_order, eq=_compared)

    def with_game(self, game: Game) -> "Session":
        """This session with `game` in place of the one of its kind."""
        return with_entries(self, [game])

    def __getitem__(self, kind: str) -> Game:
        if kind not in self:
            raise KeyError(str(unknown(Message("game"), kind, self)))
        return as_game(next(entry for entry in self._games if entry.kind == kind))

    def __contains__(self, kind: object) -> bool:
        return any(kind == listed for listed in self)

    def __iter__(self) -> Iterator[str]:
        return (entry.kind for entry in self._games if entry.kind in KINDS)

    def __len__(self) -> int:
        return sum(1 for _kind in self)

    def __repr__(self) -> str:
        return f"<Session: {', '.join(self) or 'empty'}>"

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.values()))


def entries_of(session: Session) -> tuple[Entry, ...]:
    """Its games as it holds them, with none read, and with those that it does not list."""
    return session._games


def with_entries(session: Session, entries: Iterable[Entry]) -> Session:
    return Session([*{entry.kind: entry for entry in (*entries_of(session), *entries)}.values()])


def unknown_games(session: Session) -> list[UnreadGame]:
    return [e for e in entries_of(session) if isinstance(e, UnreadGame) and e.kind not in KINDS]
