"""One visit: the app on the connection's terminal, and a few words after it."""

import os
from collections.abc import Iterator
from contextlib import suppress

from dicebox.core.language import _
from dicebox.profile import Profile
from dicebox.profile.autosave import SESSION_LOCK
from dicebox_tui.glyphs import drawable
from dicebox_tui.server.link import Link
from dicebox_tui.server.player.app import ServedApp
from dicebox_tui.server.player.folder import HANDOVER_SECONDS, PlayerFolder
from dicebox_tui.server.player.wording import ticket_line
from dicebox_tui.server.protocol import Visitor
from dicebox_tui.terminal import run_on_terminal


def visit(visitor: Visitor, link: Link) -> int:
    folder = PlayerFolder(visitor)
    with suppress(OSError), folder.lock(SESSION_LOCK, HANDOVER_SECONDS):
        pass  # an older connection has stepped aside; if not, this one opens as a second window
    app = ServedApp(visitor, Profile(folder), link)
    run_on_terminal(app)
    with suppress(OSError):
        os.write(1, "".join(drawable(f"{line}\n", app.glyphs) for line in _parting(app)).encode())
    return app.return_code or 0


def _parting(app: ServedApp) -> Iterator[str]:
    for view in app.tables.views.values():
        if view.me and not view.over:
            yield _("Your seat at table {code} waits for you.", code=view.code)
            yield from [ticket_line(view)] if view.ticket else []
