"""`export` and `import`: a player's own session, to and from their machine."""

from collections.abc import Callable

from dicebox import DiceboxError, SaveError, Session, dumps, loads
from dicebox.language import _, say, sentence
from dicebox.narration import narrator
from dicebox.saves.files import SESSION_FILE, as_session
from dicebox.text import joined
from dicebox_tui.server.player.folder import PlayerFolder
from dicebox_tui.server.protocol import TransferResult, Visitor
from dicebox_tui.storage.save_store import SaveStore


def transfer(
    visitor: Visitor, content: bytes | None, take_over: Callable[[], object]
) -> TransferResult:
    """`take_over` asks the player's open apps to let go of the session."""
    folder = PlayerFolder(visitor)
    try:
        if content is None:
            return TransferResult(0, output=dumps(_stored(folder)).encode())
        incoming = as_session(loads(content))
        if not incoming:
            raise SaveError("that file holds no game")
        take_over()
        with folder.session_lock():
            return TransferResult(0, remark=_bring_in(folder, incoming))
    except TimeoutError:
        return TransferResult(
            1, remark=_("Your games are open in another connection: quit it first.")
        )
    except DiceboxError as error:
        return TransferResult(1, remark=sentence(say(error)))


def _stored(folder: PlayerFolder) -> Session:
    path = folder.path / SESSION_FILE
    return as_session(folder.read(path, loads)) if path.exists() else Session()


def _bring_in(folder: PlayerFolder, incoming: Session) -> str:
    before = as_session(folder.read_or_set_aside(SESSION_FILE, loads) or Session())
    remarks = [_("Imported: {games}.", games=joined([narrator(k).title() for k in incoming]))]
    if any(game.history and incoming.get(kind, game) != game for kind, game in before.items()):
        name = _("Before import")
        folder.write(SaveStore(folder).path_for(name), dumps(before).encode())
        remarks.append(_("Your earlier games are saved as “{name}”.", name=name))
    folder.write(folder.path / SESSION_FILE, dumps(Session({**before, **incoming})).encode())
    return " ".join(remarks)
