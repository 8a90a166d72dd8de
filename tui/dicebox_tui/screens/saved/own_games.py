"""A person's own games: one on each tab, saved after every move, with their records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from dicebox import DiceboxError, Game, SaveError, Session
from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.core.names import find_name, name_key
from dicebox.pages.words import joined
from dicebox.profile.save_store import displaced_by
from dicebox.saves.aids import rival_key
from dicebox.saves.session import with_entries
from dicebox.spec.registry import FIRST_BOT, first_game, title_of
from dicebox_tui.tabs.registry import GAME_TABS
from dicebox_tui.ui.base_app import BaseApp

if TYPE_CHECKING:
    from dicebox.analysis.bots import Bot
    from dicebox.play.match import Match
    from dicebox.profile.bests import Best
    from dicebox_tui.tabs.game_tab import GameTab


class TabMatches(Mapping[str, "Match"]):
    """The match on each tab, opened when it is first asked for."""

    def __init__(self, open_match: Callable[[str], object]) -> None:
        self.opened: dict[str, Match] = {}
        self._open = open_match

    def __getitem__(self, kind: str) -> Match:
        if kind in GAME_TABS and kind not in self.opened:
            self._open(kind)
        return self.opened[kind]

    def __contains__(self, kind: object) -> bool:
        return kind in GAME_TABS

    def __iter__(self) -> Iterator[str]:
        return iter(GAME_TABS)

    def __len__(self) -> int:
        return len(GAME_TABS)


class OwnGames:
    def __init__(self, app: BaseApp, player: str | None, bots: Mapping[str, Bot]) -> None:
        self.base_app, self.profile, self._bots = app, app.profile, bots
        self.tabs: dict[str, GameTab[Any]] = {}  # those that have been looked at
        self.on_arrival: Callable[[str], object] = lambda kind: None  # one game was brought in
        self.on_set_aside: Callable[[], object] = lambda: None  # there are new files to offer back
        self.has_data = self.profile.is_used
        self._saved = self.profile.autosave.open(lazily=True)
        self.is_new = not self._saved
        self._to_adopt = list(self._saved)
        self._warned = False
        self.set_aside: set[str] = set()  # the files that have a copy to take back
        self.player = app.settings.name or player or _("Player")
        self.matches = TabMatches(self._open)
        self._latest: dict[str, Game] = {}

    def start(self) -> None:
        """What can wait until the first frame is on screen."""
        self.profile.folder.sweep()
        if self.is_new:
            self.save()
        self.catch_up()
        self.set_aside, is_news = self.profile.set_aside()
        if is_news:
            self.on_set_aside()

    def _open(self, kind: str) -> None:
        game = self.profile.autosave.game_in(self._saved, kind)
        self.put(game or self._first_game(kind))
        if game is None and kind in self._saved:
            self.save()
            if self.base_app.is_running:
                self.report_problems()

    def _adopt(self) -> None:
        """Give the history, before anything else begins it, the games that ended without one."""
        kinds, self._to_adopt = self._to_adopt, []

        def games() -> Iterator[Game]:  # read only if there is no history
            for kind in kinds:
                with suppress(SaveError):  # its tab will say so
                    yield self._saved[kind]

        if kinds:
            self.profile.keeper.adopt(games())

    def _first_game(self, kind: str) -> Game:
        taken = name_key(self.player) == name_key(FIRST_BOT)
        return first_game(kind, _("Player") if taken else self.player)

    @property
    def session(self) -> Session:
        """The game of every tab. Those that nobody has looked at are still text."""
        opened = [k for k in GAME_TABS if k in self.matches.opened or k not in self._saved]
        return with_entries(self._saved, [self.matches[kind].game for kind in opened])

    def _games(self, kinds: Iterable[str]) -> list[Game]:
        return [self.matches[kind].game for kind in kinds]

    def holds(self, match: Match) -> bool:
        return match in self.matches.opened.values()

    def save(self) -> None:
        self.profile.autosave.save(self.session)

    def tab(self, kind: str) -> GameTab[Any]:
        if kind not in self.tabs:
            self.tabs[kind] = GAME_TABS[kind]()(self.matches[kind])
        return self.tabs[kind]

    def _watched(self, game: Game) -> Match:
        from dicebox.play.match import Match  # the welcome shows no game

        if rival_key(game.tags):
            from dicebox.play.race import resume_race

            match = resume_race(self.profile, game)
        else:
            match = Match(game)
        match.seat_own(self._bots)
        match.watchers.append(self._changed)  # the first watcher, so saved before it is seen
        return match

    def _changed(self, game: Game) -> None:
        before, self._latest[game.kind] = self._latest[game.kind], game
        self._adopt()
        # The history comes first: after a crash between the two, the last move is made again.
        bests = self.profile.keeper.note_change(before, game)
        self.save()
        self.announce(bests)
        if not (before.over or rival_key(game.tags)) and is_a_run(game):
            self.base_app.notice(
                _("Press x and send the code: a friend can race this run."), "accent"
            )

    # What is kept of a game.

    @property
    def error(self) -> SaveError | None:
        """Why the latest moves, or a finished game, are not on disk."""
        return self.profile.autosave.error or self.profile.keeper.error

    def unsaved(self) -> SaveError | None:
        """Try again whatever could not be written, and say why if it still cannot."""
        self.catch_up()
        if self.profile.autosave.error:
            self.save()
        return self.error

    def catch_up(self) -> None:
        self._adopt()
        self.announce(self.profile.catch_up())

    def note_change(self, before: Game, game: Game) -> None:
        """Bring the records and the history up to date with a game that is not on these tabs."""
        self._adopt()
        self.announce(self.profile.keeper.note_change(before, game))

    def announce(self, bests: Sequence[Best]) -> None:
        for best in bests[-2:]:
            self.base_app.toast(f"★ {best.in_words()}")
        self.report_problems()

    def report_problems(self) -> None:
        error = self.profile.keeper.error
        if error and not (self._warned or self.profile.autosave.error):
            self.profile.folder.problems.append(Message("not saved: {cause}", cause=error.message))
        self._warned = error is not None
        self.base_app.toast_problems()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        finally:
            self.report_problems()

    # The person's name.

    def set_player(self, name: str) -> None:
        """Put the name in the old one's place, in the games that have not begun."""
        old, self.player = self.player, name
        self._rename_on_tabs(old, name, [g for g in self._games(GAME_TABS) if not g.history])

    def has_bests(self, name: str) -> bool:
        return find_name(name, (best.player for best in self.profile.bests())) is not None

    def rename(self, old: str, name: str) -> None:
        """Give `name` the bests, games, daily totals and puzzles of `old`."""
        self.catch_up()
        self.profile.rename(old, name)
        self._rename_on_tabs(old, name, self._games(GAME_TABS))

    def _rename_on_tabs(self, old: str, name: str, games: list[Game]) -> None:
        from dicebox.profile.renaming import with_player_renamed

        for game in (game for game in games if not find_name(old, game.bots)):
            with suppress(DiceboxError):  # a foe may have the name
                if (renamed := with_player_renamed(game, old, name)) is not game:
                    self.put(renamed, show=self.tab(game.kind).match is self.matches[game.kind])
        self.save()

    # Other games.

    def bring_in(self, incoming: Session, then: Callable[[str], object] | None = None) -> None:
        """Put games on their tabs, asking first if that would end an unfinished one."""
        displaced = [game for game in self._displaced_by(incoming) if not game.closing_move]
        replace = partial(self.replace, incoming, then, [game.kind for game in displaced])
        if not displaced:
            replace()
            return
        from dicebox_tui.ui.dialogs import Confirm

        names = joined([title_of(game.kind) for game in displaced])
        question = _("Your game of {names} is not finished. Replace it?", names=names)
        self.base_app.open(Confirm(_("Unfinished game"), question, _("Replace"), replace))

    def replace(
        self,
        incoming: Session,
        then: Callable[[str], object] | None = None,
        agreed: Sequence[str] = (),
    ) -> None:
        """An unfinished game stays on its tab if it cannot be kept, unless its kind is `agreed`."""
        self.catch_up()
        for game in self.profile.keeper.close(self._displaced_by(incoming)):
            if game.kind in agreed:
                with suppress(DiceboxError):  # a courtesy
                    self.profile.saves.keep_replaced(game)
            else:
                path = self.profile.saves.keep_unfinished(game)
                self.base_app.toast(_("Your unfinished game is kept as {path}.", path=path))
        for game in incoming.values():
            self.put(game)
        self.save()
        if len(incoming) == 1:
            (then or self.on_arrival)(*incoming)

    def _displaced_by(self, incoming: Session) -> list[Game]:
        return displaced_by(Session(self._games(incoming)), incoming)

    def put(self, game: Game, *, show: bool = True) -> None:
        self.matches.opened[game.kind], self._latest[game.kind] = self._watched(game), game
        if show and game.kind in self.tabs:
            self.tabs[game.kind].show(self.matches[game.kind])


def is_a_run(game: Game) -> bool:
    """Whether a friend could race it."""
    if not game.over:
        return False
    from dicebox.play.race import can_be_raced

    return can_be_raced(game)
