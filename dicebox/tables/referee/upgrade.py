"""Taking over the data of formats 1 to 3, in which some finished games reached no history."""

from collections.abc import Iterator
from contextlib import suppress

from dicebox.core.errors import SaveError
from dicebox.profile.autosave import stored_session
from dicebox.profile.folder import HISTORY_FILE, Folder
from dicebox.profile.keeper import people_in
from dicebox.saves.codes import share
from dicebox.saves.files import SESSION_FILE
from dicebox.tables.folders import DataFolder
from dicebox.tables.notes import BROWSER_NOTES, TABLE_NOTES
from dicebox.tables.referee.dues import FINISHED, Due, finished_at
from dicebox.tables.referee.store import TableStore


def upgrade(data: DataFolder, store: TableStore) -> None:
    """To do it twice does no harm, since a history takes each game once."""
    dues = list(_at_tables(data, store))
    for folder in map(Folder, data.path.glob("players/*")):
        dues += [*_on_sheets(folder), *_on_tabs(folder)]
    store.owe(sorted(dues, key=lambda due: due.since))
    data.mark_upgraded()


def _at_tables(data: DataFolder, store: TableStore) -> Iterator[Due]:
    """But for those that the app has kept before, so that one deleted since stays deleted."""
    for table in store.tables():
        for player in table.owners:
            folder, kept = Folder(data.folder_of(player)), tuple[str, ...]()
            with suppress(SaveError):
                kept = folder.read(folder.path / TABLE_NOTES.file, TABLE_NOTES.parse).kept
            for scene, due in finished_at(table, player).items():
                if (f"{table.code}:{scene}" if scene else table.code) not in kept:
                    yield due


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
