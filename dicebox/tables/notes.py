"""What the app over SSH and the page each note in a player's folder."""

from attrs import evolve, field, frozen

from dicebox.core.game import Game
from dicebox.core.names import clean_name
from dicebox.profile.folder import Stored
from dicebox.saves.codes import read_code, share
from dicebox.spec.registry import KINDS


@frozen
class TableNotes:
    format: int = 2
    codes: tuple[str, ...] = ()  # on the tabs, to put back at the next connection
    kept: tuple[str, ...] = ()  # the games that the app itself had put in the history


@frozen
class OwnEntry:
    kind: str
    players: tuple[str, ...]
    over: bool
    code: str

    @classmethod
    def of(cls, game: Game) -> "OwnEntry":
        return cls(game.kind, game.players, game.over, share(game))


@frozen
class BrowserNotes:
    format: int = 1
    name: str = ""
    # By a table's code: "watch", since the referee forgets a watcher, or a way of throwing.
    tables: dict[str, str] = field(factory=dict)
    games: dict[str, OwnEntry] = field(factory=dict)  # by number
    begun: int = 0  # how many there have been

    def without(self, *numbers: str) -> "BrowserNotes":
        return evolve(self, games={n: game for n, game in self.games.items() if n not in numbers})


def _checked(notes: BrowserNotes) -> BrowserNotes:
    """A game's kind is in its code too, which has a checksum."""
    games = {
        number: entry if entry.kind in KINDS else OwnEntry.of(read_code(entry.code))
        for number, entry in notes.games.items()
    }
    return evolve(notes, name=notes.name and clean_name(notes.name), games=games)


TABLE_NOTES = Stored("tables.json", TableNotes)
BROWSER_NOTES = Stored("browser.json", BrowserNotes, _checked)
