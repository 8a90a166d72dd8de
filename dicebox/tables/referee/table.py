"""A table as a value: a game, and who owns its seats."""

import secrets

from attrs import evolve, field, frozen

from dicebox.analysis.bots import would_never_stop
from dicebox.core.errors import DiceboxError, IllegalMove, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.names import clean_name, find_name, free_name
from dicebox.spec.registry import FIRST_BOT
from dicebox.tables.codes import new_ticket
from dicebox.tables.folders import is_guest
from dicebox.tables.reseating import renamed
from dicebox.tables.views import MASTER, AllowedAids

STAND_IN = "casual"  # the bot that takes the seat of someone who leaves for good
TURN_LIMITS = range(60, 7 * 24 * 3600 + 1)  # seconds


@frozen
class TableSeat:
    owner: str = ""
    ticket: str = ""  # what a guest, who has no key, can show to get the seat back
    bot_played: bool = False  # if so, its scores are nobody's records
    offered: bool = False  # added in mid-game, for whoever joins under its name
    invited: str = ""  # the player who is asked to take it, while it is open
    kept: bool = False  # for that player alone
    left: bool = False  # by a person, in this game


@frozen
class MasterSeat:
    """That of a game master who is no hero. Its owner is the table's creator."""

    name: str
    ticket: str = ""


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
    master: MasterSeat | None = None
    fixed_pools: bool = False  # whether the game master alone changes a hero's dice
    earlier: tuple[str, ...] = ()  # the share codes of the evening's other scenes
    former: tuple[str, ...] = ()  # those who played in this game, and have given up their seats
    origin: str = ""  # the address that it was created from
    ruling: str = field(default="", eq=False)  # what the game master has just done; not stored

    @classmethod
    def create(
        cls, code: str, like: Game, creator: str, aids: AllowedAids, name: str | None = None
    ) -> "SharedTable":
        """The creator takes the seat of that `name`, or else the game master's, or the first.

        Nobody chooses the seed.
        """
        seats, salt = (TableSeat(),) * len(like.players), secrets.token_hex(8)
        table = cls(code, renamed(like, {}), seats, creator, aids, salt=salt)
        if name and like.anytime_verbs and not find_name(name, like.players):
            return evolve(table, master=MasterSeat(clean_name(name), _seat_for(creator).ticket))
        name = name and find_name(name, like.players)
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
        heroes = [seat.owner for seat in self.seats if seat.owner]
        return [self.creator, *heroes] if self.master else heroes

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
        game = self.game
        return self.started and (game.seat, game.slot, getattr(game, "round", 0), len(self.earlier))

    @property
    def is_done(self) -> bool:
        """Whether nothing can follow here. After a scene, the evening goes on."""
        return self.game.over and not self.game.anytime_verbs

    @property
    def invited(self) -> list[str]:
        return [seat.invited for seat in self.seats if seat.invited]

    @property
    def free_seats(self) -> list[int]:
        """The open seats that anyone may take, with those last that someone is invited to."""
        free = [place for place in self.open_seats if not self.seats[place].kept]
        return sorted(free, key=lambda place: bool(self.seats[place].invited))

    def seat_of(self, player: str) -> int | None:
        if self.master and player == self.creator:
            return MASTER
        return next((at for at, seat in enumerate(self.seats) if seat.owner == player), None)

    def seat_at(self, place: int) -> TableSeat:
        if self.master and place == MASTER:
            return TableSeat(self.creator, self.master.ticket)
        return self.seats[place]

    def name_at(self, place: int) -> str:
        return self.master.name if self.master and place == MASTER else self.game.players[place]

    def name_of(self, player: str) -> str:
        return self.name_at(self.own_seat(player))

    def is_directed_by(self, player: str) -> bool:
        return player == self.creator and bool(self.game.anytime_verbs)

    def check_master(self, player: str) -> None:
        if not self.is_directed_by(player):
            raise IllegalMove("only the game master can do that")

    def check_name_is_free(self, name: str) -> None:
        if self.master and find_name(name, [self.master.name]):
            raise SetupError("there is a {name} at this table: choose another name", name=name)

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

    def fix_pools(self, player: str, fixed: bool) -> "SharedTable":
        self.check_master(player)
        return evolve(self, fixed_pools=fixed)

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
        return self.name_at(place)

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
        self.check_name_is_free(name)
        place = places[0] if namesake is None else players.index(namesake)
        if place not in places:
            raise SetupError("there is a {name} at this table: choose another name", name=name)
        seated = self.with_seat(place, _seat_for(player))
        return seated.renaming(place, name)

    def renaming(self, place: int, name: str) -> "SharedTable":
        game = renamed(self.game, {self.game.players[place]: name})
        return evolve(self, game=evolve(game, tags=self.game.tags))

    def holder_of(self, ticket: str) -> int | None:
        places = [*range(len(self.seats)), *[MASTER] * bool(self.master)]
        held = {place: self.seat_at(place).ticket.encode() for place in places}
        given = ticket.encode()
        return next((p for p, t in held.items() if t and secrets.compare_digest(t, given)), None)

    def reclaim(self, player: str, place: int) -> "SharedTable":
        seat = self.seat_at(place)
        ticket = seat.ticket if is_guest(player) else ""
        if self.master and place == MASTER:
            return evolve(self, creator=player, master=evolve(self.master, ticket=ticket))
        taken = evolve(seat, owner=player, ticket=ticket, invited="", kept=False)
        table = self.with_seat(place, taken)
        return evolve(table, creator=player) if seat.owner == self.creator else table

    def fill(self, player: str, bot: str) -> "SharedTable":
        """Start, with a bot in each open seat."""
        self.check_creator(player)
        table = self
        for place in self.open_seats:
            free = free_name(FIRST_BOT, [*table.game.players, self.name_of(player)])
            table = table.renaming(place, free).with_seat(place, TableSeat()).with_bot(place, bot)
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
        place, table = self.own_seat(player), self
        if self.game.history and not self.game.over:
            table = evolve(self, former=tuple(dict.fromkeys([*self.former, player])))
        if place == MASTER:
            return evolve(table, master=None, creator=next(iter(self.owners[1:]), ""))
        table = table.with_seat(place, TableSeat(left=player in table.former))
        if not self.game.history:
            table = table.with_bot(place, None)
        elif not self.game.over:
            table = table.with_bot(place, self.game.setup.bots[place] or STAND_IN)
        heir = next(iter(table.owners), "")
        return evolve(table, creator=heir) if player == self.creator else table
