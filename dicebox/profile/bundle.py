"""All that a person keeps, as one value, which is merged into another folder.

Each store is changed whole or not at all, and only gains. So a merge that is cut short has lost
nothing, and to do it again finishes it.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from dicebox.core.errors import DiceboxError, Message, SaveError, quote, unknown
from dicebox.core.game import Game
from dicebox.core.language import _, plural
from dicebox.core.names import clean_text
from dicebox.core.work import report
from dicebox.profile.autosave import stored_session
from dicebox.profile.daily_log import DAILIES, PAST_DAYS, note_imported
from dicebox.profile.database import compact, set_aside_if_unreadable
from dicebox.profile.finished import CarriedGame, carried_games, take_in, to_the_minute
from dicebox.profile.folder import Folder
from dicebox.profile.save_store import MAX_NAME_LENGTH, SaveStore, write_new
from dicebox.profile.settings import SETTINGS
from dicebox.profile.upkeep import MERGED
from dicebox.profile.waiting import WAITING, GameEnd
from dicebox.saves.codes import read_code, seed_in
from dicebox.saves.files import journal_of
from dicebox.saves.format import dumps
from dicebox.saves.saved_game import UnknownGame, unknown_game
from dicebox.saves.session import unknown_games
from dicebox.saves.strict import as_text, at, converter
from dicebox.spec.registry import title_of

NAME_BYTES = 200  # which leaves room for a date in a file's name
CARRIED = {stored.file: stored for stored in MERGED}


@frozen
class CarriedSave:
    name: str
    text: str
    time: int = 0  # in seconds since 1970


@frozen
class Bundle:
    format: int = 1
    name: str = ""
    history: tuple[CarriedGame, ...] = ()
    files: dict[str, dict[str, Any]] = field(factory=dict)  # by their keys in `CARRIED`
    saves: tuple[CarriedSave, ...] = ()


class Carried(NamedTuple):
    games: int
    saves: int
    unreadable: int = 0  # games, which were left out

    def in_words(self) -> str:
        counts = [
            plural("{count} finished game", "{count} finished games", self.games),
            plural("{count} save", "{count} saves", self.saves),
        ]
        left = plural(
            "{count} unreadable game left out", "{count} unreadable games left out", self[2]
        )
        return ", ".join(counts + [left] * bool(self.unreadable))


UnderWay = Iterable[Game | CarriedSave]  # the second for one whose game is missing


def gather(folder: Folder, under_way: UnderWay = ()) -> Bundle:
    """The games on the tabs, and any others that are `under_way`, go as saves."""
    waiting = [end for end in folder.get(WAITING).endings if not end.taken_back]
    history = *carried_games(folder), *(CarriedGame(e.finished, e.code, e.people) for e in waiting)
    files = {
        file: converter().unstructure(value)
        for file, stored in CARRIED.items()
        if (value := folder.get(stored)) != stored.shape()
    }
    return Bundle(1, folder.get(SETTINGS).name, history, files, tuple(_saves(folder, under_way)))


def _saves(folder: Folder, under_way: UnderWay) -> Iterator[CarriedSave]:
    store, games = SaveStore(folder), list(under_way)
    for save in store.entries():
        path = store.path / save.file
        try:
            has_journal = journal_of(path).exists()
            text = dumps(store.load(path)) if has_journal else folder.read(path, as_text)
        except SaveError as error:
            leave_out(folder, error)
        else:
            yield CarriedSave(save.name, text, int(save.time))
    try:
        games += (session := stored_session(folder)).values()
        for missing in unknown_games(session):
            leave_out(folder, unknown_game(missing.kind, ""))
    except SaveError as error:
        leave_out(folder, error)
    for game in games:
        if isinstance(game, CarriedSave):
            yield game
        elif game.history and not game.over:
            yield CarriedSave(_("Unfinished {game}", game=title_of(game.kind)), dumps(game))


def leave_out(folder: Folder, why: SaveError) -> None:
    folder.problems.append(Message("{cause}. It is left out.", cause=why.message))


def merge(
    folder: Folder, bundle: Bundle, under_way: UnderWay = (), *, is_trusted: bool = False
) -> Carried:
    """Add what is new, and count it. All is checked before anything is written.

    A day's try that comes from elsewhere is never ranked, unless the bundle `is_trusted`.
    """
    files = {file: _read(file, content) for file, content in bundle.files.items()}
    with set_aside_if_unreadable(folder):
        known = {game.code for game in carried_games(folder)}
    known |= {end.code for end in folder.get(WAITING).endings}
    new = [_checked(game) for game in bundle.history if game.code not in known]
    if not is_trusted:
        note_imported(
            folder, [files[s.file] for s in (DAILIES, PAST_DAYS) if s.file in files], _seeds(new)
        )
    unreadable: list[CarriedGame] = []
    missing: list[GameEnd] = []
    games = take_in(folder, _replayed(new, unreadable, missing)) + len(missing)
    if missing:
        with folder.editing(WAITING) as waiting:
            waiting.endings += missing
    for file, value in files.items():
        CARRIED[file].add(folder, value)
    settings = folder.get(SETTINGS)
    if bundle.name and not (settings.name or folder.has_one_person):
        folder.put(SETTINGS, evolve(settings, name=bundle.name))
    return Carried(games, _add_saves(folder, bundle.saves, under_way), len(unreadable))


def _read(file: str, content: dict[str, Any]) -> Any:
    if file not in CARRIED:
        raise SaveError(unknown(Message("file"), file, CARRIED))
    try:
        return CARRIED[file].parse(compact(content).encode(errors="surrogatepass"))
    except SaveError as error:
        raise at(file, error.message) from None


def _checked(game: CarriedGame) -> CarriedGame:
    try:
        return evolve(game, finished=to_the_minute(datetime.fromisoformat(game.finished)))
    except ValueError:
        raise SaveError("{value} is not a date", value=quote(game.finished)) from None


def _seeds(games: Iterable[CarriedGame]) -> Iterator[str]:
    for game in games:
        with suppress(SaveError):
            yield seed_in(game.code)


def _replayed(
    games: list[CarriedGame], unreadable: list[CarriedGame], missing: list[GameEnd]
) -> Iterator[tuple[CarriedGame, Game]]:
    for done, carried in enumerate(games):
        report(done, len(games))
        try:
            game = read_code(carried.code)
        except UnknownGame:
            missing.append(GameEnd(carried.code, carried.finished, carried.people))
            continue
        except SaveError:
            game = None
        if game and game.over:
            yield carried, game
        else:
            unreadable.append(carried)


def _add_saves(folder: Folder, saves: Iterable[CarriedSave], under_way: UnderWay) -> int:
    """One that is here already is passed over, whatever its name. None is written over."""
    store, texts, added = SaveStore(folder), {save.text for save in _saves(folder, under_way)}, 0
    for save in saves:
        if save.text not in texts:
            texts.add(save.text)
            path = write_new(folder, store.path_of(_usable(save.name)), save.text.encode())
            with suppress(OSError, OverflowError):
                os.utime(path, (save.time, save.time) if save.time else None)
            added += 1
    return added


def _usable(name: str) -> str:
    with suppress(DiceboxError):
        short = name[:MAX_NAME_LENGTH].encode()[:NAME_BYTES].decode(errors="ignore")
        return clean_text(Message("a name"), short, MAX_NAME_LENGTH)
    return _("Imported")
