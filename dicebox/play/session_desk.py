"""The desk of the app and the line mode: one game of each kind, saved after every move."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from dicebox.analysis.bots import Bot
from dicebox.core.errors import DiceboxError, Message, SaveError, SetupError
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.names import clean_name, find_name, name_key
from dicebox.pages.words import joined
from dicebox.play.desk import Desk
from dicebox.play.match import Match
from dicebox.play.outcomes import Outcome
from dicebox.profile import Profile
from dicebox.profile.save_store import displaced_by
from dicebox.saves.session import Session, with_entries
from dicebox.spec.registry import FIRST_BOT, KINDS, first_game, title_of

if TYPE_CHECKING:
    from dicebox.profile.bests import Best


class SessionDesk(Desk):
    """It takes the session when it is made. Close `profile.autosave` to let go of it."""

    asks = True  # before it replaces an unfinished game; if not, every one is kept

    def __init__(self, profile: Profile, player: str = "", bots: Mapping[str, Bot] = {}) -> None:
        super().__init__(profile, player, bots)
        self._saved = profile.autosave.open(lazily=True)  # what nobody has looked at is still text
        self.is_new = not self._saved
        self._to_adopt = list(self._saved)
        self.opened: dict[str, Match] = {}
        self.on_renamed: Callable[[str, str], object] = lambda name, old: None
        self.on_put: Callable[[Match, Match], object] = lambda old, new: None

    def match(self, kind: str) -> Match:
        if kind not in self.opened:
            game = self.profile.autosave.game_in(self._saved, kind)
            is_taken = name_key(self.player) == name_key(FIRST_BOT)
            self._put(game or first_game(kind, _("Player") if is_taken else self.player))
            if game is None and kind in self._saved:  # it was damaged, and is set aside
                self.save()
                self.on_kept(())
        return self.opened[kind]

    def _put(self, game: Game) -> Match:
        old, match = self.opened.get(game.kind), self.open(game)
        self.opened[game.kind] = match
        if old:
            self.on_put(old, match)
        return match

    # Keeping.

    @property
    def session(self) -> Session:
        return with_entries(self._saved, [match.game for match in self.opened.values()])

    def save(self) -> None:
        self.profile.autosave.save(self.session)

    def _store(self, game: Game) -> None:
        self.profile.autosave.save(self.session.with_game(game))

    def _note(self, before: Game, game: Game) -> list["Best"]:
        self._adopt()
        return super()._note(before, game)

    def _adopt(self) -> None:
        """Give the history, before anything else begins it, the games that ended without one."""

        def games() -> Iterator[Game]:
            while self._to_adopt:
                with suppress(SaveError):  # its tab will say so
                    yield self._saved[self._to_adopt.pop(0)]

        self.profile.keeper.adopt(games())

    def catch_up(self) -> None:
        """Finish what could not be written before."""
        self._adopt()
        self.on_kept(self.profile.catch_up())

    @property
    def error(self) -> SaveError | None:
        """Why the latest moves, or a finished game, are not on disk."""
        return self.profile.autosave.error or self.profile.keeper.error

    # Other games.

    def start(self, game: Game) -> Outcome:
        return self.bring_in(Session([game]))

    def bring_in(self, incoming: Session) -> Outcome:
        """It gives a lone game's match, but first a question if an unfinished one would end."""
        lost = [game.kind for game in self._displaced_by(incoming) if not game.closing_move]
        if not (lost and self.asks):
            return self.replace(incoming)
        from dicebox.pages.forms import question

        names = joined([title_of(kind) for kind in lost])
        text = _("Your game of {names} is not finished. Replace it?", names=names)
        return question(
            _("Unfinished game"), text, _("Replace"), partial(self.replace, incoming, lost)
        )

    def replace(self, incoming: Session, agreed: Sequence[str] = ()) -> Match | None:
        """An unfinished game stays if it cannot be kept, unless its kind is `agreed`."""
        self.catch_up()
        for game in self.profile.keeper.close(self._displaced_by(incoming)):
            if game.kind in agreed:
                with suppress(DiceboxError):  # a courtesy
                    self.profile.saves.keep_replaced(game)
            else:
                path = self.profile.saves.keep_unfinished(game)
                self.report(Message("Your unfinished game is kept as {path}.", path=path))
        matches = [self._put(game) for game in incoming.values()]
        self.save()
        self.on_kept(())
        return matches[0] if len(matches) == 1 else None

    def _displaced_by(self, incoming: Session) -> list[Game]:
        return displaced_by(Session(self.match(kind).game for kind in incoming), incoming)

    # The person's name.

    def has_bests(self, name: str) -> bool:
        return find_name(name, (best.player for best in self.profile.bests())) is not None

    def set_player(self, name: str) -> None:
        """Put the name in the old one's place, in the games that have not begun."""
        old, games = self.player, [self.match(kind).game for kind in KINDS]
        self._player = name
        self._rename_in(old, name, [game for game in games if not game.history])

    def rename(self, old: str, name: str) -> None:
        """Give `name` the bests, games, daily totals and puzzles of `old`."""
        self.catch_up()
        self.profile.rename(old, name)
        self.on_renamed(name, old)
        self._rename_in(old, name, [self.match(kind).game for kind in KINDS])

    def correct_name(self, kind: str, old: str, typed: str) -> None:
        """Rename a player of one game, with what that game has put in the records."""
        from dicebox.profile.renaming import with_player_renamed

        game, name = self.match(kind).game, clean_name(typed)
        if find_name(name, game.players) not in (None, old):
            raise SetupError("{name} plays in this game already", name=name)
        if name != old:
            renamed = with_player_renamed(game, old, name)
            self.catch_up()
            self.profile.rename(old, name, only_in=game)
            self._put(renamed)
            self.save()
            self.on_kept(())

    def _rename_in(self, old: str, name: str, games: list[Game]) -> None:
        from dicebox.profile.renaming import with_player_renamed

        for game in (game for game in games if not find_name(old, game.bots)):
            with suppress(DiceboxError):  # a foe may have the name
                if (renamed := with_player_renamed(game, old, name)) is not game:
                    self._put(renamed)
        self.save()
