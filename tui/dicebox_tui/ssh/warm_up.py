"""Loading, once, what every connection will need, so that they share it and start at once."""

import asyncio
import os
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from dicebox import Session, autoplay
from dicebox.core.language import LANGUAGES, catalog
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.profile.settings import Settings
from dicebox.spec import rulebook
from dicebox.spec.registry import KINDS, first_game
from dicebox_tui.app import DiceboxApp
from dicebox_tui.tabs.registry import has_own_tab, tab_type


def warm_up(*, solvers: bool = sys.platform != "darwin") -> None:
    """On macOS, NumPy loads Accelerate, which crashes in a forked process once it has been used."""
    import_module("textual.drivers.linux_driver")
    import_module("textual.widgets.markdown")
    for language in LANGUAGES:
        catalog(language)
    with TemporaryDirectory(prefix="dicebox-") as scratch:
        os.environ["DICEBOX_HOME"] = scratch
        if solvers:
            _import_what_is_lazy()
            rulebook.sections()
            _consult_the_coaches()
        settings = Settings(animation=False, win_bar=solvers)
        app = DiceboxApp(Profile(Folder(Path(scratch))), defaults=settings)
        asyncio.run(_rehearse(app, solvers))


def _import_what_is_lazy() -> None:
    """The pages that the app loads when they are first shown, with all that they stand on."""
    import dicebox_tui.screens.correcting
    import dicebox_tui.screens.help
    import dicebox_tui.screens.palette
    import dicebox_tui.screens.reviewing.review
    import dicebox_tui.screens.saved.history
    import dicebox_tui.tabs.decathlon.event_end
    import dicebox_tui.tabs.decathlon.podium
    import dicebox_tui.tabs.log_screen
    import dicebox_tui.training.menu  # noqa: F401


def _consult_the_coaches() -> None:
    from dicebox import advise, chances

    for kind in filter(has_own_tab, KINDS):  # anyone's game may take minutes to solve
        tab, game = tab_type(kind), autoplay(first_game(kind, "Ada"), "casual")
        for moves in range(0, len(game.history), 5):
            advise(game.rewind(moves), "win" if tab.has_rivals else "points")
        if tab.has_rivals:
            chances(game.rewind(0))


async def _rehearse(app: DiceboxApp, moves: bool) -> None:
    """Python rewrites code as it first runs it, which would cost each process its shared pages."""
    async with app.run_test() as pilot:
        await pilot.press("n", "escape")
        if moves:  # a move loads the coach
            duel = app.own_games.session[app.main.front.key].with_bots({})
            app.own_games.bring_in(Session([duel]))
            await pilot.press(*["enter"] * 12)
