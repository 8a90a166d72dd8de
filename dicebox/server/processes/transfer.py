"""`export`, `import` and `history`: what a player keeps, to and from their machine."""

import json
import re
from collections.abc import Callable
from contextlib import closing

from dicebox.core.errors import DiceboxError, SaveError
from dicebox.core.language import _, sentence, translated
from dicebox.pages.report import by_row
from dicebox.pages.spreadsheet import spreadsheet_file
from dicebox.pages.words import joined
from dicebox.profile import Profile
from dicebox.profile.autosave import stored_session
from dicebox.profile.export import export_of, import_into, is_export
from dicebox.saves.codes import share
from dicebox.saves.files import as_session
from dicebox.saves.format import dumps, loads
from dicebox.saves.session import Session
from dicebox.server.processes.jobs import TransferJob, TransferResult
from dicebox.spec.registry import title_of
from dicebox.tables.belongings import sheets_in
from dicebox.tables.folders import HANDOVER_SECONDS, PlayerFolder
from dicebox.tables.wording import key_line


def transfer(job: TransferJob, ask_to_let_go: Callable[[], object]) -> TransferResult:
    """`ask_to_let_go` asks the player's open apps to let go of the session."""
    folder = PlayerFolder(job.visitor.data, job.visitor.limits, job.visitor.player)
    profile = Profile(folder)
    # Someone who finds nothing of theirs may have come with another key than usual.
    is_new = job.visitor.fingerprint and not any(folder.path.glob("*.json"))
    key = key_line(job.visitor.fingerprint) if is_new else ""
    try:
        if job.command == "export":
            return TransferResult(0, _in_ascii(dumps(stored_session(folder))).encode(), key)
        if job.command == "export --all":
            content, said = export_of(folder, sheets_in(folder))
            return TransferResult(0, content, f"{said} {key}".strip())
        if is_export(job.content):
            return TransferResult(0, remark=import_into(folder, job.content, sheets_in(folder)))
        if job.command == "history":
            return TransferResult(0, profile.archive().to_csv().encode(), key)
        if job.command == "history --excel":
            return TransferResult(0, spreadsheet_file(by_row(profile.archive().columns())), key)
        incoming = as_session(loads(job.content))
        if not incoming:
            raise SaveError("that file holds no game")
        if job.command == "open":  # on the page, which shows one game
            longest = max(incoming.values(), key=lambda game: len(game.history))
            return TransferResult(0, share(longest).encode())
        ask_to_let_go()
        return TransferResult(0, remark=f"{_bring_in(profile, incoming)} {key}".strip())
    except TimeoutError:
        busy = _("Your games are open in another connection: quit it first.")
        return TransferResult(1, remark=busy)
    except DiceboxError as error:
        cause = translated(error)
        if job.command == "open":
            cause = _("that file cannot be opened: {cause}", cause=cause)
        return TransferResult(1, remark=sentence(cause))


def _in_ascii(text: str) -> str:
    """PowerShell decodes a program's output, and encodes its input, in code pages of its own."""
    return re.sub(r"[^\x00-\x7f]+", lambda found: json.dumps(found[0])[1:-1], text)


def _bring_in(profile: Profile, incoming: Session) -> str:
    remarks = [_("Imported: {games}.", games=joined([title_of(k) for k in incoming]))]
    with closing(profile.autosave) as autosave:
        before = autosave.claim(HANDOVER_SECONDS)
        if any(game.history and incoming.get(kind, game) != game for kind, game in before.items()):
            name = profile.saves.keep(before, _("Before import")).stem
            remarks.append(_("Your earlier games are saved as “{name}”.", name=name))
        autosave.save(Session({**before, **incoming}))
        if autosave.error:
            raise autosave.error
    return " ".join(remarks)
