"""A person's own games: one on each tab, saved after every move, with their records."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from dicebox import DiceboxError, Game, SaveError, Session
from dicebox.core.names import name_key
from dicebox.language import _, say, sentence
from dicebox.narration import narrator
from dicebox.records import record_categories, record_scores
from dicebox.text import joined
from dicebox_tui.storage.autosave import Autosave
from dicebox_tui.storage.folder import Folder
from dicebox_tui.storage.records import enter_records
from dicebox_tui.storage.save_store import SaveStore
from dicebox_tui.tabs.game_tab import RIVAL, GameTab
from dicebox_tui.tabs.match import Match
from dicebox_tui.tabs.registry import GAME_TABS
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.dialogs import Confirm


class OwnGames:
    def __init__(self, app: BaseApp, folder: Folder, player: str | None) -> None:
        self.base_app, self.folder = app, folder
        self.saves, self.autosave = SaveStore(folder), Autosave(folder)
        self.tabs: dict[str, GameTab[Any]] = {}
        saved = self.autosave.open()
        self.is_new = not saved
        name = _("Player") if player is None or name_key(player) == name_key(RIVAL) else player
        self.matches = {
            kind: self._watched(saved[kind] if kind in saved else tab.first_game(name))
            for kind, tab in GAME_TABS.items()
        }
        self._latest = {kind: match.game for kind, match in self.matches.items()}

    @property
    def session(self) -> Session:
        return Session(match.game for match in self.matches.values())

    def save(self) -> None:
        self.autosave.save(self.session)

    def make_tabs(self) -> Mapping[str, GameTab[Any]]:
        self.tabs = {kind: GAME_TABS[kind](match) for kind, match in self.matches.items()}
        return self.tabs

    def _watched(self, game: Game) -> Match:
        match = Match(game)
        match.watchers.append(self._changed)
        return match

    def _changed(self, game: Game) -> None:
        before, self._latest[game.kind] = self._latest[game.kind], game
        self.save()
        self.note_records(before, game)

    def note_records(self, before: Game, game: Game, player: str | None = None) -> None:
        """Enter in the records what people, or one `player`, achieved between two games."""
        earlier = record_scores(before)
        scores = {
            (name, what): score
            for (name, what), score in record_scores(game).items()
            if (name, what) not in earlier and name not in game.bots and player in (None, name)
        }
        if not scores:
            return
        try:
            records = enter_records(self.folder, game, scores)
        except SaveError as error:
            self.folder.problems += [] if self.autosave.error else [error.message]
            records = []
        for best in records[-2:]:
            what = record_categories(game.kind)[best.category]
            self.base_app.toast(
                _(
                    "★ A personal best for {name}: {what}, {score}!",
                    name=best.player,
                    what=what,
                    score=best.score,
                )
            )
        self.report_problems()

    def report_problems(self) -> None:
        while self.folder.problems:
            self.base_app.toast(sentence(say(self.folder.problems.pop(0))), "error")

    def bring_in(self, incoming: Session, then: Callable[[str], object]) -> None:
        """Put games on their tabs, asking first if that would end an unfinished one."""
        displaced = [
            own
            for own in self.session.values()
            if own.kind in incoming
            and own.history
            and not own.over
            and not _continues(incoming[own.kind], own)
        ]
        replace = partial(self._replace, incoming, displaced, then)
        if not displaced:
            replace()
            return
        names = joined([narrator(game.kind).title() for game in displaced])
        question = _("Your game of {names} is not finished. Replace it?", names=names)
        self.base_app.open(Confirm(_("Unfinished game"), question, _("Replace"), replace))

    def _replace(
        self, incoming: Session, displaced: list[Game], then: Callable[[str], object]
    ) -> None:
        for game in displaced:
            with suppress(DiceboxError):  # a courtesy: the person has agreed to lose it
                name = _("Last replaced {game}", game=narrator(game.kind).title())
                self.saves.save(game, self.saves.path_for(name))
        for kind, game in incoming.items():
            self.matches[kind], self._latest[kind] = self._watched(game), game
            self.tabs[kind].show(self.matches[kind])
        self.save()
        if len(incoming) == 1:
            then(*incoming)


def _continues(later: Game, earlier: Game) -> bool:
    moves = len(earlier.history)
    return len(later.history) >= moves and later.rewind(moves) == earlier
