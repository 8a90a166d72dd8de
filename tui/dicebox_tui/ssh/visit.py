"""One visit: the app on the connection's terminal, and a few words after it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

from dicebox.core.language import _
from dicebox.pages.glyphs import drawable
from dicebox.profile import Profile
from dicebox.profile.autosave import SESSION_LOCK
from dicebox.server.processes.jobs import Visitor
from dicebox.server.processes.link import Link
from dicebox.tables.folders import HANDOVER_SECONDS, PlayerFolder
from dicebox.tables.wording import guest_line
from dicebox_tui.internals import draw_on
from dicebox_tui.ssh.app import ServedApp
from dicebox_tui.ssh.dumb_terminal import in_lines
from dicebox_tui.terminal import run_on_terminal


def visit(visitor: Visitor, link: Link, terminal: TextIO) -> int:
    folder = PlayerFolder(visitor.data, visitor.limits, visitor.player)
    with suppress(OSError), folder.lock(SESSION_LOCK, HANDOVER_SECONDS):
        pass  # an older connection has stepped aside; if not, this one opens as a second window
    if visitor.environment.get("TERM") == "dumb":
        return in_lines(visitor, Profile(folder), link, terminal)
    draw_on(terminal)
    app = ServedApp(visitor, Profile(folder), link)
    run_on_terminal(app)
    with suppress(OSError):
        os.write(
            1,
            "".join(drawable(f"{line}\n", app.glyphs) for line in _parting(app, visitor)).encode(),
        )
    return app.return_code or 0


def _parting(app: ServedApp, visitor: Visitor) -> Iterator[str]:
    if app.is_another:
        return
    for view in app.tables.views.values():
        if view.plays and not view.over:
            yield _("Your seat at table {code} waits for you.", code=view.code)
    if visitor.guest_code:
        yield guest_line(visitor.guest_code)
