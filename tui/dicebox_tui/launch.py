"""Opening the app from the command line, a script or IPython."""

from __future__ import annotations

import gc
import getpass
import io
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from typing import TYPE_CHECKING

from dicebox import DiceboxError, Game, Session, SetupError
from dicebox.core.errors import quote
from dicebox.core.language import _
from dicebox.core.names import clean_name
from dicebox.disk.files import home
from dicebox.games.own import door
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.saves.files import as_session
from dicebox.spec.registry import KINDS

if TYPE_CHECKING:
    from dicebox.analysis.bots import Bot, Bots
    from dicebox_tui.app import DiceboxApp


def run(games: Game | Session | None = None, bots: Bots = None) -> Session:
    """Open the app, on a game or a session if given, and return the session as it was left.

    `bots={"Bo": function}` seats a bot of your own. With no game, it takes the seat that waits
    for it. In a notebook there is no terminal, so this points to `dicebox.widget`.

    >>> import dicebox, dicebox_tui
    >>> session = dicebox_tui.run(dicebox.new("galilee", ["Ada", "Bo"]))  # doctest: +SKIP
    >>> session["galilee"].scores  # doctest: +SKIP
    {'Ada': 40, 'Bo': 25}
    """
    if not isinstance(games, Game | Session | None):
        raise SetupError("run() opens a game or a session, not {value}", value=quote(games))
    incoming, own = _seated(None if games is None else as_session(games), bots)
    if _in_notebook():
        print(_("The app needs a terminal. In a notebook, play with dicebox.widget(game)."))
        return incoming or Session()
    from dicebox_tui.internals import outer_loop_paused

    with outer_loop_paused(), _no_input():
        return open_app(incoming, None, None, own).own_games.session


@contextmanager
def _no_input() -> Iterator[None]:
    """A bot that called `input` would take the app's keys, which come from `sys.__stdin__`."""
    kept, sys.stdin = sys.stdin, io.StringIO()
    try:
        yield
    finally:
        sys.stdin = kept


def _seated(
    incoming: Session | None, bots: Bots, *, prints: bool = False
) -> tuple[Session | None, dict[str, Bot]]:
    if bots is None or bots == {}:
        return incoming, {}
    from dicebox.play.own_seats import seated, waiting_for
    from dicebox.profile.autosave import resume

    return seated(incoming or waiting_for(resume(), bots), bots, prints=prints)


def play_here(
    incoming: Session | None,
    language: str | None = None,
    day: date | None = None,
    *,
    plain: bool = False,
    bots: Bots = None,
) -> int:
    """Play in the app or, where a terminal cannot draw it, in lines. It gives the exit status.

    With a `day`, it opens on that day's daily Decathlon.
    """
    plain = plain or os.environ.get("TERM") == "dumb"
    incoming, own = _seated(incoming, bots, prints=plain)
    if plain:
        from dicebox.lines.session import play_in_lines

        return play_in_lines(_profile(), incoming, _account_name(), language, day, own)
    return open_app(incoming, language, day, own).return_code or 0


def _profile() -> Profile:
    """With word of any installed game that does not load, for the face to show."""
    door.keep_problems()
    KINDS.find_more()
    profile = Profile(Folder(home()))
    profile.folder.problems += door.problems
    door.problems.clear()
    return profile


def open_app(
    incoming: Session | None, language: str | None, day: date | None, bots: Mapping[str, Bot]
) -> DiceboxApp:
    streams = (sys.__stdin__, sys.__stderr__)
    if not all(stream and not stream.closed and stream.isatty() for stream in streams):
        raise DiceboxError(
            "the app needs a terminal (over SSH, use ssh -t; in a pipe, play --plain)"
        )
    with _collector_paused() as resume_collector:
        from dicebox.pages.glyphs import terminal_glyphs
        from dicebox_tui.app import DiceboxApp
        from dicebox_tui.terminal import run_on_terminal

        app = DiceboxApp(
            _profile(),
            incoming=incoming,
            bots=bots,
            player=_account_name(),
            language=language,
            glyphs=terminal_glyphs(),
            tab="training" if day else None,
            day=day,
            welcome=not (incoming or day),
        )
        app.call_after_refresh(resume_collector)
        run_on_terminal(app)
    return app


@contextmanager
def _collector_paused() -> Iterator[Callable[[], None]]:
    """Starting makes many objects that all stay, and looking for garbage in them is slow."""
    was_on = gc.isenabled()

    def resume() -> None:
        gc.freeze()
        gc.enable()

    gc.disable()
    try:
        yield resume
    finally:
        gc.unfreeze()
        gc.enable() if was_on else gc.disable()


def _account_name() -> str | None:
    with suppress(DiceboxError, KeyError, OSError):
        name = getpass.getuser()
        return None if name == "root" else clean_name(name[:1].upper() + name[1:])
    return None


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython.get_ipython() if ipython else None, "kernel")
