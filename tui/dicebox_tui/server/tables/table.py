"""A table as a value: a game, and who owns its seats."""

import secrets

from attrs import evolve, frozen

from dicebox import DiceboxError, Game, IllegalMove, SetupError
from dicebox.analysis.bots import would_never_stop
from dicebox.core.errors import quote
from dicebox.core.names import clean_name, find_name
from dicebox_tui.server.data import is_guest
from dicebox_tui.server.tables.codes import new_ticket
from dicebox_tui.server.tables.reseating import renamed
from dicebox_tui.server.views import AllowedAids

STAND_IN = "casual"  # the bot that takes the seat of someone who leaves for good
BOT_SEAT = "Robo"
TURN_LIMITS = range(60, 7 * 24 * 3600 + 1)  # seconds


@frozen
class TableSeat:
    owner: str = ""
    ticket: str = ""  # what a guest, who has no key, can show to get the seat back
    bot_played: bool = False  # if so, its scores are nobody's records
    offered: bool = False  # added in mid-game, for whoever joins under its name
    invited: str = ""  # the player who is asked to take it, while it is open
    kept: bool = False  # for that player alone


@frozen
class TurnTime:
    """When the turn under way began; before the start, when the table began to wait."""

    since: int = 0  # in seconds since 1970
    clock: int = 0  # by the `TurnClock`
    overdue: bool = False  # so a bot plays the rest of it


def _seat_for(player: str) -> TableSeat:
    return TableSeat(player, new_ticket() if is_guest(player) else "")


@frozen
class SharedTable:
    code: str
    game: Game
    seats: tuple[TableSeat, ...]
    creator: str
    aids: AllowedAids
    version: int = 0  # goes up with each move and undo, so that a move names its position
    touched: int = 0  # when it last changed, in seconds since 1970
    listed: bool = False  # in the lobby
    rematch: str = ""  # the code of the table that everyone here is invited to
    turn_limit: int = 0  # in seconds, if there is one
    turn: TurnTime = TurnTime()
    removed: tuple[str, ...] = ()  # the identities that the creator has shut out
    salt: str = ""  # of its link, which thus opens no later table that has the same code

    @classmethod
    def create(
        cls, code: str, like: Game, creator: str, aids: AllowedAids, name: str | None = None
    ) -> "SharedTable":
        """The creator takes the seat of that `name`, or else the first. Nobody chooses the seed."""
        seats, salt = (TableSeat(),) * len(like.players), secrets.token_hex(8)
        table = cls(code, renamed(like, {}), seats, creator, aids, salt=salt)
        if not table.open_seats:
            raise SetupError("a table needs a seat for you: make one of them a person")
        place = min(table.open_seats, key=lambda place: like.players[place] != name)
        return table.with_seat(place, _seat_for(creator))

    @property
    def open_seats(self) -> list[int]:
        if self.game.history:
            return []
        taken = zip(self.seats, self.game.setup.bots, strict=True)
        return [place for place, (seat, bot) in enumerate(taken) if not (seat.owner or bot)]

    @property
    def started(self) -> bool:
        return not self.open_seats

    @property
    def owners(self) -> list[str]:
        return [seat.owner for seat in self.seats if seat.owner]

    @property
    def bot_to_move(self) -> str | None:
        game, bots = self.game, self.game.bots
        for_ever = would_never_stop(game, bots)
        if not self.started or for_ever or game.turn is None:
            return None
        return bots.get(game.turn, STAND_IN if self.turn.overdue else None)

    @property
    def awaited(self) -> str:
        """The player who is to move, unless a bot is."""
        game = self.game
        if game.seat is None or not self.started or game.turn in game.bots or self.turn.overdue:
            return ""
        return self.seats[game.seat].owner

    @property
    def whose_turn(self) -> object:
        """What is the same all through one turn, and differs in the next even for a lone player."""
        return self.started and (self.game.seat, self.game.slot, getattr(self.game, "round", 0))

    @property
    def invited(self) -> list[str]:
        return [seat.invited for seat in self.seats if seat.invited]

    @property
    def free_seats(self) -> list[int]:
        """The open seats that anyone may take, with those last that someone is invited to."""
        free = [place for place in self.open_seats if not self.seats[place].kept]
        return sorted(free, key=lambda place: bool(self.seats[place].invited))

    def seat_of(self, player: str) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.owner == player), None)

    def with_seat(self, place: int, seat: TableSeat) -> "SharedTable":
        return evolve(self, seats=(*self.seats[:place], seat, *self.seats[place + 1 :]))

    def with_bot(self, place: int, bot: str | None) -> "SharedTable":
        bots = {**self.game.bots, self.game.players[place]: bot}
        return evolve(self, game=self.game.with_bots({n: b for n, b in bots.items() if b}))

    def own_seat(self, player: str) -> int:
        place = self.seat_of(player)
        if place is None:
            raise IllegalMove("you are only watching this table")
        return place

    def check_creator(self, player: str) -> None:
        if player != self.creator:
            raise DiceboxError("only the table's creator can do that")

    def set_listed(self, player: str, listed: bool) -> "SharedTable":
        self.check_creator(player)
        return evolve(self, listed=listed)

    def limited(self, seconds: int) -> "SharedTable":
        if seconds and seconds not in TURN_LIMITS:
            raise SetupError("the limit for a turn is from a minute to a week")
        return evolve(self, turn_limit=seconds)

    def withdrawn(self) -> "SharedTable":
        """Off the list, and inviting nobody."""
        seats = tuple(TableSeat() if seat.invited else seat for seat in self.seats)
        return evolve(self, seats=seats, listed=False)

    def rematch_name(self, player: str) -> str:
        """The name under which a player may ask for a rematch."""
        place = self.own_seat(player)
        if self.game.anytime_verbs:  # there is a game master, who may cut a scene short
            if player != self.creator:
                raise IllegalMove("the game master sets up the next scene")
        elif not (self.game.over or self.game.endless):
            raise IllegalMove("a rematch waits for the end of the game")
        return self.game.players[place]

    # Seats.

    def sit(self, player: str, name: str) -> "SharedTable":
        """Take the seat one is invited to, that of that name, or the first. With none, watch."""
        name, players = clean_name(name), self.game.players
        namesake = find_name(name, players)
        if namesake and self.seats[place := players.index(namesake)].offered:
            seat = evolve(_seat_for(player), bot_played=self.seats[place].bot_played)
            return self.with_seat(place, seat).with_bot(place, None)
        own = [place for place in self.open_seats if self.seats[place].invited == player]
        if not (places := own or self.free_seats):
            return self
        place = places[0] if namesake is None else players.index(namesake)
        if place not in places:
            raise SetupError("there is a {name} at this table: choose another name", name=name)
        seated = self.with_seat(place, _seat_for(player))
        return evolve(seated, game=renamed(self.game, {players[place]: name}))

    def holder_of(self, ticket: str) -> int | None:
        given = ticket.encode()
        held = (s.ticket and secrets.compare_digest(s.ticket.encode(), given) for s in self.seats)
        return next((place for place, matches in enumerate(held) if matches), None)

    def reclaim(self, player: str, place: int) -> "SharedTable":
        seat = self.seats[place]
        ticket = seat.ticket if is_guest(player) else ""
        taken = evolve(seat, owner=player, ticket=ticket, invited="", kept=False)
        table = self.with_seat(place, taken)
        return evolve(table, creator=player) if seat.owner == self.creator else table

    def fill(self, player: str, bot: str) -> "SharedTable":
        """Start, with a bot in each open seat."""
        self.check_creator(player)
        table = self
        for place in self.open_seats:
            players = table.game.players
            names = (BOT_SEAT, *(f"{BOT_SEAT} {n}" for n in range(2, len(players) + 2)))
            free = next(name for name in names if not find_name(name, players))
            table = evolve(table, game=renamed(table.game, {players[place]: free}))
            table = table.with_seat(place, TableSeat()).with_bot(place, bot)
        return table

    def hand_over(self, player: str, place: int, bot: str | None) -> "SharedTable":
        """Let a bot play a seat, which stays its owner's; `None` gives it back, or opens it."""
        if place not in range(len(self.seats)):
            raise DiceboxError("there is no seat {number}", number=quote(place))
        if player != self.seats[place].owner:
            self.check_creator(player)
        if self.game.over:
            raise IllegalMove("the game is over")
        if bot is None and self.started and not self.seats[place].owner:
            raise DiceboxError("that seat is nobody's: it stays with a bot")
        table = self.with_seat(place, TableSeat()) if self.seats[place].invited else self
        return table.with_bot(place, bot)

    def without(self, player: str) -> "SharedTable":
        """With neither a seat nor an invitation for that player."""
        seats = tuple(TableSeat() if seat.invited == player else seat for seat in self.seats)
        table = evolve(self, seats=seats)
        return table.leave(player) if player in self.owners else table

    def remove(self, player: str, other: str, identities: set[str]) -> "SharedTable":
        """Shut a player or a watcher out for good."""
        self.check_creator(player)
        if other == player:
            raise DiceboxError("you cannot remove yourself: leave the table")
        return evolve(self.without(other), removed=tuple(sorted({*self.removed, *identities})))

    def leave(self, player: str) -> "SharedTable":
        place = self.own_seat(player)
        table = self.with_seat(place, TableSeat())
        if not self.game.history:
            table = table.with_bot(place, None)
        elif not self.game.over:
            table = table.with_bot(place, self.game.setup.bots[place] or STAND_IN)
        heir = next(iter(table.owners), "")
        return evolve(table, creator=heir) if player == self.creator else table
