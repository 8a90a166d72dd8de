"""Taking over the data of older formats. To do it twice does no harm."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from dicebox.core.errors import SaveError
from dicebox.profile.autosave import stored_session
from dicebox.profile.folder import HISTORY_FILE, Folder
from dicebox.profile.keeper import people_in
from dicebox.saves.codes import players_in, share
from dicebox.saves.files import SESSION_FILE
from dicebox.tables.codes import guest_device
from dicebox.tables.folders import DataFolder
from dicebox.tables.notes import BROWSER_NOTES, TABLE_NOTES
from dicebox.tables.referee.dues import FINISHED, Due, counted
from dicebox.tables.referee.store import Device, Rewritten, TableStore
from dicebox.tables.referee.table import SharedTable
from dicebox.tables.views import GUEST

HISTORIES = 4  # the first format in which every finished game reached its players' histories


def upgrade(data: DataFolder, store: TableStore, found: int) -> None:
    store.rewrite(_lasting)
    dues = list(_at_tables(data, store, found))
    for folder in map(Folder, data.path.glob("players/*") if found < HISTORIES else ()):
        dues += [*_on_sheets(folder), *_on_tabs(folder)]
    store.owe(sorted(dues, key=lambda due: due.since))
    data.mark_upgraded()


# Before format 5, a rematch was a second table, and a guest had a ticket for each seat.


def _lasting(stored: dict[str, str], games: dict[str, tuple[int, bool]]) -> Rewritten:
    """Each table of a chain stays, and whoever belongs to one may come to its rematches."""
    old: dict[str, dict[str, Any]] = {}
    for code, text in stored.items():
        with suppress(ValueError, TypeError):  # the store reports a damaged one
            if isinstance(seating := json.loads(text), dict) and "moves" not in seating:
                old[code] = seating
    seatings, devices, before = {}, list[Device](), defaultdict(list)
    for code, seating in old.items():
        for later in _chain(code, old):
            before[later].append(seating)
    for code, seating in old.items():
        with suppress(LookupError, TypeError, AttributeError):
            seatings[code] = json.dumps(_modern(seating, before[code], *games[code]))
            devices += _tickets(code, seating)
    return seatings, devices


def _chain(code: str, old: dict[str, dict[str, Any]]) -> list[str]:
    """The rematches that follow a table."""
    codes: list[str] = []
    while (code := str(old[code].get("rematch"))) in old and code not in codes:
        codes.append(code)
    return codes


def _modern(
    old: dict[str, Any], before: list[dict[str, Any]], moves: int, is_a_scene: bool
) -> dict[str, Any]:
    company = (seat.get("owner") for earlier in before for seat in earlier["seats"])
    master, is_kept = old.get("master"), any(seat.get("kept") for seat in old["seats"])
    is_forward_only = not (old["aids"].get("undo") or is_a_scene)
    return _without(old, "rematch", "master") | {
        "moves": moves or int(bool(old["version"]) and is_forward_only),  # or they are missing
        "seats": [_without(seat, "ticket", "kept") for seat in old["seats"]],
        "bench": [{"player": old["creator"], "name": master["name"]}] if master else [],
        "number": len(old.get("earlier", ())) or int(is_kept),
        "ended": old["touched"],
        "let_in": sorted({*filter(None, company)} - {*old.get("removed", ())}),
    }


def _without(entry: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if key not in keys}


def _tickets(code: str, old: dict[str, Any]) -> Iterator[Device]:
    """A ticket, as its guest was told to type it, becomes the code that they come back by."""
    for seat in [*old["seats"], {"owner": old["creator"], **(old.get("master") or {})}]:
        if (ticket := seat.get("ticket")) and (guest := seat.get("owner") or seat.get("invited")):
            yield Device(guest_device(code + ticket), guest, GUEST, "", old["touched"])


# Before format 4, some finished games reached no history. Before 5, a guest had none.


def _at_tables(data: DataFolder, store: TableStore, found: int) -> Iterator[Due]:
    """But for those that the app has kept before, so that one deleted since stays deleted."""
    for table in filter(None, map(store.table, sorted(store.codes, key=str))):
        for player in table.owners:
            folder, kept = Folder(data.folder_of(player)), tuple[str, ...]()
            if found >= HISTORIES and not player.startswith(f"{GUEST}-"):
                continue
            with suppress(SaveError):
                kept = folder.read(folder.path / TABLE_NOTES.file, TABLE_NOTES.parse).kept
            for scene, game in _finished_at(table, player):
                if (f"{table.code}:{scene}" if scene else table.code) not in kept:
                    yield Due(player, FINISHED, game, counted(table, player), table.touched)


def _finished_at(table: SharedTable, player: str) -> Iterator[tuple[int, str]]:
    for scene, code in enumerate(table.earlier):
        with suppress(SaveError):
            if table.is_directed_by(player) or table.name_of(player) in players_in(code):
                yield scene, code
    if table.game.over:
        yield len(table.earlier), share(table.game)


def _on_sheets(folder: Folder) -> Iterator[Due]:
    with suppress(SaveError):  # the page says so when its owner comes
        for game in folder.read(
            folder.path / BROWSER_NOTES.file, BROWSER_NOTES.parse
        ).games.values():
            if game.over:
                yield _due(folder, BROWSER_NOTES.file, game.code, game.players)


def _on_tabs(folder: Folder) -> Iterator[Due]:
    """The app takes these in only while there is no history, and a due may now begin one."""
    with suppress(SaveError):
        for game in (
            () if (folder.path / HISTORY_FILE).exists() else stored_session(folder).values()
        ):
            if game.over:
                yield _due(folder, SESSION_FILE, share(game), tuple(people_in(game)))


def _due(folder: Folder, file: str, code: str, people: tuple[str, ...]) -> Due:
    return Due(folder.path.name, FINISHED, code, people, int((folder.path / file).stat().st_mtime))
