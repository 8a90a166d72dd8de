"""What the app over SSH and the page each note in a player's folder."""

import json
import re
import time
from contextlib import suppress
from itertools import count

from attrs import evolve, field, frozen

from dicebox.core.dice import Dice
from dicebox.core.errors import SaveError
from dicebox.core.game import Game
from dicebox.core.names import clean_name
from dicebox.profile.folder import Stored
from dicebox.saves.codes import heading_in, players_in, read_code, share
from dicebox.saves.packing import damaged
from dicebox.saves.saved_game import UnknownGame


@frozen
class TableNotes:
    format: int = 2
    codes: tuple[str, ...] = ()  # on the tabs, to put back at the next connection
    kept: tuple[str, ...] = ()  # the games that the app itself had put in the history


SHORT_GAME, SHARE_EVERY = 300, 50


@frozen
class OwnEntry:
    kind: str
    players: tuple[str, ...]
    over: bool
    code: str
    later: tuple[tuple[str, Dice], ...] = ()  # the moves since the code, each with its dice
    scores: tuple[int, ...] = ()
    touched: int = field(default=0, eq=False)  # in seconds since 1970
    rival: str = ""  # in a race

    @classmethod
    def of(cls, game: Game, rival: str = "") -> "OwnEntry":
        entry = cls(game.kind, game.players, game.over, share(game), rival=rival)
        return evolve(entry, scores=game.standing, touched=int(time.time()))

    def game(self) -> Game:
        game = read_code(self.code)
        for move, dice in self.later:
            game = game.play(move, dice)
        return game

    def after(self, before: Game, game: Game) -> "OwnEntry":
        """A longer game gets a new code more seldom, so that a move costs the same in any."""
        count = len(before.history)
        is_next = len(game.history) == count + 1 and game.history.first(count) is before.history
        is_alike = (game.setup, game.tags) == (before.setup, before.tags) and not game.over
        if not (is_next and is_alike and len(self.later) < (count - SHORT_GAME) // SHARE_EVERY):
            return self.of(game, self.rival)
        later = *self.later, (game.history[-1].move.text, game.history[-1].dice)
        return evolve(self, later=later, scores=game.standing, touched=int(time.time()))


@frozen
class BrowserNotes:
    format: int = 2
    name: str = ""
    # By a table's code: a way of throwing, or "watch" from a server that forgot its watchers.
    tables: dict[str, str] = field(factory=dict)
    games: dict[str, OwnEntry] = field(factory=dict)  # by number
    begun: int = 0  # how many there have been

    def with_game(self, entry: OwnEntry) -> "BrowserNotes":
        number = next(number for number in count(self.begun + 1) if str(number) not in self.games)
        return evolve(self, games=self.games | {str(number): entry}, begun=number)

    def without(self, *numbers: str) -> "BrowserNotes":
        return evolve(self, games={n: game for n, game in self.games.items() if n not in numbers})


def _checked(notes: BrowserNotes) -> BrowserNotes:
    for entry in notes.games.values():
        if heading_in(entry.code).kind != entry.kind:  # which may be missing, and come back
            raise damaged()
    return evolve(notes, format=BrowserNotes().format, name=notes.name and clean_name(notes.name))


def _entry_of(code: str) -> OwnEntry:
    try:
        return OwnEntry.of(read_code(code))
    except UnknownGame as missing:
        return OwnEntry(missing.kind, tuple(players_in(code)), False, code)


def _salvage(data: bytes) -> BrowserNotes:
    """The name, and each game whose code is whole: a code has a checksum, and says all the rest."""
    text, games, name = data.decode(errors="replace"), dict[str, OwnEntry](), ""
    with suppress(ValueError):
        name = clean_name(json.loads("".join(re.findall(r'"name": ?(".*?[^\\]")', text)[:1])))
    for code in re.findall(r"dbx\w+", text):
        with suppress(SaveError):
            games[str(len(games) + 1)] = _entry_of(code)
    return BrowserNotes(name=name, games=games, begun=len(games))


TABLE_NOTES = Stored("tables.json", TableNotes)
BROWSER_NOTES = Stored("browser.json", BrowserNotes, _checked, salvage=_salvage)
