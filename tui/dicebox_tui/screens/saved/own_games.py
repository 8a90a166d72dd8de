"""A person's own games on their tabs, and word of what their desk keeps."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from dicebox import SaveError, Session
from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.play.session_desk import SessionDesk
from dicebox.spec.registry import KINDS, house_summary
from dicebox_tui.tabs.registry import tab_type
from dicebox_tui.ui.base_app import BaseApp

if TYPE_CHECKING:
    from dicebox.analysis.bots import Bot
    from dicebox.play.match import Match
    from dicebox.profile.bests import Best
    from dicebox_tui.tabs.game_tab import GameTab

MOST_SAID = 4  # sentences about a game's house rules, as it comes in


class OwnGames:
    def __init__(self, app: BaseApp, player: str | None, bots: Mapping[str, Bot]) -> None:
        self.base_app, self.profile = app, app.profile
        self.tabs: dict[str, GameTab[Any]] = {}  # those that have been looked at
        self.on_arrival: Callable[[str], object] = lambda kind: None  # one game was brought in
        self.on_set_aside: Callable[[], object] = lambda: None  # there are new files to offer back
        self.has_data = self.profile.is_used
        self.set_aside: set[str] = set()  # the files that have a copy to take back
        self._warned = False
        self.desk = SessionDesk(self.profile, app.settings.name or player or "", bots)
        self.desk.on_kept, self.desk.on_put = self.announce, self._follow

    def start(self) -> None:
        """What can wait until the first frame is on screen."""
        self.profile.folder.sweep()
        session = self.session  # from now on, every tab's game is saved
        if self.desk.is_new:
            self.profile.autosave.save(session)
        self.desk.catch_up()
        self.set_aside, is_news = self.profile.set_aside()
        if is_news:
            self.on_set_aside()

    # The tabs.

    @property
    def session(self) -> Session:
        """The game of every tab. Those that nobody has looked at are still text."""
        for kind in KINDS:
            if kind not in self.desk.session:
                self.desk.match(kind)
        return self.desk.session

    def holds(self, match: Match) -> bool:
        return match in self.desk.opened.values()

    def tab(self, kind: str) -> GameTab[Any]:
        if kind not in self.tabs:
            self.tabs[kind] = tab_type(kind)(self.desk.match(kind))
        return self.tabs[kind]

    def _follow(self, old: Match, new: Match) -> None:
        """A table's game stays on its tab."""
        if (tab := self.tabs.get(new.game.kind)) and tab.match is old:
            tab.show(new)

    def show(self, match: Match) -> None:
        if (tab := self.tab(match.game.kind)).match is not match:
            tab.show(match)
        self.on_arrival(match.game.kind)

    def bring_in(self, incoming: Session) -> None:
        def say_house_rules() -> None:
            for said in filter(None, map(house_summary, incoming.values())):
                self.base_app.toast(
                    " ".join(
                        [
                            *said[:MOST_SAID],
                            *"…" * (len(said) > MOST_SAID),
                            _("Press y to see or keep them."),
                        ]
                    )
                )

        self.base_app.present(self.desk.bring_in(incoming), say_house_rules)

    def note_name(self, name: str) -> None:
        self.base_app.change(name=name)

    # What is kept.

    def unsaved(self) -> SaveError | None:
        """Try again whatever could not be written, and say why if it still cannot."""
        self.desk.catch_up()
        if self.profile.autosave.error:
            self.desk.save()
        return self.desk.error

    def announce(self, bests: Sequence[Best]) -> None:
        for best in bests[-2:]:
            self.base_app.toast(f"★ {best.in_words()}")
        if self.base_app.is_running:
            self.report_problems()

    def report_problems(self) -> None:
        error = self.profile.keeper.error
        if error and not (self._warned or self.profile.autosave.error):
            self.desk.report(Message("not saved: {cause}", cause=error.message))
        self._warned = error is not None
        self.base_app.toast_problems()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        finally:
            self.report_problems()
