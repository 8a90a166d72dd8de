"""A table as a value: a game, and who owns its seats."""

import secrets
from collections.abc import Container
from functools import cached_property

from attrs import evolve, field, frozen

from dicebox.analysis.bots import would_never_stop
from dicebox.core.errors import DiceboxError, IllegalMove, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.names import clean_name, find_name, free_name
from dicebox.saves.format import loads
from dicebox.spec.registry import FIRST_BOT
from dicebox.tables.reseating import renamed
from dicebox.tables.views import MASTER, AllowedAids

STAND_IN = "casual"  # the bot that takes the seat of someone who leaves for good
MOST_REMOVED = 200
TURN_LIMITS = range(60, 7 * 24 * 3600 + 1)  # seconds


@frozen
class TableSeat:
    owner: str = ""
    bot_played: bool = False  # or another person did; if so, its scores are nobody's records
    offered: bool = False  # added in mid-game, for whoever joins under its name
    invited: str = ""  # the player who is asked to take it, while it is open
    left: bool = False  # by a person, in this game


@frozen
class Benched:
    """One who belongs to the table and has no seat in its game, such as a game master."""

    player: str
    name: str
    waits: bool = False  # for a seat in the next game
    lent: bool = False  # the seat of that name is theirs to take back
    directed: bool = False  # and so is the game master's place


@frozen
class Ask:
    player: str
    name: str
    seat: int | None
    watch: bool
    since: int  # in seconds since 1970


@frozen
class TableTerms:
    aids: AllowedAids
    listed: bool
    turn_limit: int
    fixed_pools: bool


@frozen
class Offer:
    """The next game. It has lapsed when nobody is left who has `accepted`."""

    by: str  # a name
    game: str  # as a save
    kind: str  # if it is not the same again
    terms: TableTerms
    seated: tuple[str, ...]  # the names of its seats that are not for bots
    accepted: tuple[str, ...]
    declined: tuple[str, ...] = ()

    @cached_property
    def opening(self) -> Game:
        game: Game = loads(self.game)
        return game


@frozen
class Mending:
    """What takes a correction back: the moves as they were from `index` on."""

    player: str
    index: int
    moves: tuple[tuple[str, tuple[int, ...]], ...]


@frozen
class TurnTime:
    """When the turn under way began; before the start, when the table began to wait."""

    since: int = 0  # in seconds since 1970
    clock: int = 0  # by the `TurnClock`
    overdue: bool = False  # so a bot plays the rest of it


def new_salt() -> str:
    return secrets.token_hex(8)


def checked_limit(seconds: int) -> int:
    if seconds and seconds not in TURN_LIMITS:
        raise SetupError("the limit for a turn is from a minute to a week")
    return seconds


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
    turn_limit: int = 0  # in seconds, if there is one
    turn: TurnTime = TurnTime()
    removed: tuple[str, ...] = ()  # those whom the creator has shut out
    salt: str = ""  # of its link, which thus opens no later table that has the same code
    fixed_pools: bool = False  # whether the game master alone changes a hero's dice
    earlier: tuple[str, ...] = ()  # the share codes of the evening's other scenes
    former: tuple[str, ...] = ()  # those who played in this game, and have given up their seats
    origin: str = ""  # the address that it was created from
    number: int = 0  # of the games that came before this one
    played: tuple[str, ...] = ()  # the share codes of the evening's other games, but for scenes
    ended: int = 0  # when this game did, in seconds since 1970
    offer: Offer | None = None
    bench: tuple[Benched, ...] = ()
    let_in: tuple[str, ...] = ()  # the watchers, who need no link to come back
    asks: tuple[Ask, ...] = ()
    mending: Mending | None = None  # if the last change was a correction
    asides: int = field(default=0, eq=False)  # the latest changes that left the turn; not stored
    ruling: str = field(default="", eq=False)  # what the game master has just done; not stored

    @classmethod
    def create(
        cls, code: str, like: Game, creator: str, aids: AllowedAids, name: str | None = None
    ) -> "SharedTable":
        """The creator takes the seat of that `name`, or else the game master's, or the first.

        Nobody chooses the seed.
        """
        seats, salt = (TableSeat(),) * len(like.players), new_salt()
        table = cls(code, renamed(like, {}), seats, creator, aids, salt=salt)
        if name and like.anytime_verbs and not find_name(name, like.players):
            return evolve(table, bench=(Benched(creator, clean_name(name)),))
        name = name and find_name(name, like.players)
        if not table.open_seats:
            raise SetupError("a table needs a seat for you: make one of them a person")
        place = min(table.open_seats, key=lambda place: like.players[place] != name)
        return table.with_seat(place, TableSeat(creator))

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
    def seated(self) -> list[str]:
        return [seat.owner for seat in self.seats if seat.owner]

    @property
    def owners(self) -> list[str]:
        """All who belong to the table."""
        return [*self.seated, *(one.player for one in self.bench)]

    def benched(self, player: str) -> Benched | None:
        return next((one for one in self.bench if one.player == player), None)

    @property
    def master(self) -> Benched | None:
        return self.benched(self.creator)

    @property
    def is_private(self) -> bool:
        """Whether its code, without the key of its link, only lets one ask."""
        return not self.listed and bool(self.started or self.number or self.removed)

    @property
    def terms(self) -> TableTerms:
        return TableTerms(self.aids, self.listed, self.turn_limit, self.fixed_pools)

    @property
    def unanswered(self) -> list[str]:
        """The players whom the next game waits for."""
        if not ((offer := self.offer) and offer.accepted):
            return []
        asked = (one for one in self.seated if find_name(self.name_of(one), offer.seated))
        return [one for one in asked if one not in (*offer.accepted, *offer.declined)]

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
        return self.started and (game.seat, game.slot, getattr(game, "round", 0), self.number)

    @property
    def is_done(self) -> bool:
        """Whether it may give way to another. An evening of scenes and a league go on."""
        return self.game.over and not (self.game.anytime_verbs or self.game.league)

    @property
    def invited(self) -> list[str]:
        return [seat.invited for seat in self.seats if seat.invited]

    @property
    def free_seats(self) -> list[int]:
        """The open seats that anyone may take, with those last that someone is invited to.

        After a first game, an invitation keeps its seat.
        """
        free = [at for at in self.open_seats if not (self.number and self.seats[at].invited)]
        return sorted(free, key=lambda place: bool(self.seats[place].invited))

    def seat_of(self, player: str) -> int | None:
        if self.master and player == self.creator:
            return MASTER
        return next((at for at, seat in enumerate(self.seats) if seat.owner == player), None)

    def seat_at(self, place: int) -> TableSeat:
        return TableSeat(self.creator) if place == MASTER else self.seats[place]

    def name_at(self, place: int) -> str:
        return self.master.name if self.master and place == MASTER else self.game.players[place]

    def name_of(self, player: str) -> str:
        benched = self.benched(player)
        return benched.name if benched else self.name_at(self.own_seat(player))

    def is_directed_by(self, player: str) -> bool:
        return player == self.creator and bool(self.game.anytime_verbs)

    def check_master(self, player: str) -> None:
        if not self.is_directed_by(player):
            raise IllegalMove("only the game master can do that")

    def check_name_is_free(self, name: str) -> None:
        if self.master and self.game.anytime_verbs and find_name(name, [self.master.name]):
            raise SetupError("there is a {name} at this table: choose another name", name=name)

    def with_seat(self, place: int, seat: TableSeat) -> "SharedTable":
        return evolve(self, seats=(*self.seats[:place], seat, *self.seats[place + 1 :]))

    def with_bench(self, player: str, place: Benched | None) -> "SharedTable":
        others = tuple(one for one in self.bench if one.player != player)
        return evolve(self, bench=(*others, place) if place else others)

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

    def decides(self, player: str, here: Container[str]) -> bool:
        """The creator does and, while she is away, anyone who has a seat."""
        return player == self.creator or (self.creator not in here and player in self.seated)

    def check_decides(self, player: str, here: Container[str]) -> None:
        if not self.decides(player, here):
            self.check_creator(player)

    def set_listed(self, player: str, listed: bool) -> "SharedTable":
        self.check_creator(player)
        return evolve(self, listed=listed)

    def fix_pools(self, player: str, fixed: bool) -> "SharedTable":
        self.check_master(player)
        return evolve(self, fixed_pools=fixed)

    def withdrawn(self) -> "SharedTable":
        """Off the list, and inviting nobody."""
        seats = tuple(TableSeat() if seat.invited else seat for seat in self.seats)
        return evolve(self, seats=seats, listed=False)

    # Seats.

    def sit(self, player: str, name: str) -> "SharedTable":
        """Take the seat one is invited to, that of that name, or the first. With none, watch."""
        name, players = clean_name(name), self.game.players
        namesake = find_name(name, players)
        if namesake and self.seats[place := players.index(namesake)].offered:
            seat = TableSeat(player, self.seats[place].bot_played)
            return self.with_seat(place, seat).with_bot(place, None).with_bench(player, None)
        own = [place for place in self.open_seats if self.seats[place].invited == player]
        if not (places := own or self.free_seats):
            return self
        self.check_name_is_free(name)
        place = places[0] if namesake is None else players.index(namesake)
        if place not in places:
            raise SetupError("there is a {name} at this table: choose another name", name=name)
        seated = self.with_seat(place, TableSeat(player)).with_bench(player, None)
        return seated.renaming(place, name)

    def renaming(self, place: int, name: str) -> "SharedTable":
        game = renamed(self.game, {self.game.players[place]: name})
        return evolve(self, game=evolve(game, tags=self.game.tags))

    def fill(self, player: str, bot: str, here: Container[str]) -> "SharedTable":
        """Start, with a bot in each open seat."""
        self.check_decides(player, here)
        table = self
        for place in self.open_seats:
            free = free_name(FIRST_BOT, [*table.game.players, self.name_of(player)])
            table = table.renaming(place, free).with_seat(place, TableSeat()).with_bot(place, bot)
        return table

    def hand_over(
        self, player: str, place: int, bot: str | None, here: Container[str]
    ) -> "SharedTable":
        """Let a bot play a seat, which stays its owner's; `None` gives it back, or opens it."""
        if place not in range(len(self.seats)):
            raise DiceboxError("there is no seat {number}", number=quote(place))
        if player != (owner := self.seats[place].owner):
            self.check_creator(player) if owner in here else self.check_decides(player, here)
        if self.game.over:
            raise IllegalMove("the game is over")
        if bot is None and self.started and not self.seats[place].owner:
            raise DiceboxError("that seat is nobody's: it stays with a bot")
        table = self.with_seat(place, TableSeat()) if self.seats[place].invited else self
        return table.with_bot(place, bot)

    def without(self, player: str) -> "SharedTable":
        """With no seat, invitation or way back in for that player."""
        table = evolve(
            self,
            seats=tuple(TableSeat() if seat.invited == player else seat for seat in self.seats),
            let_in=tuple(one for one in self.let_in if one != player),
            asks=tuple(ask for ask in self.asks if ask.player != player),
        )
        table = table.vacated(player).with_bench(player, None)
        if player != self.creator:
            return table
        return evolve(table, creator=next(iter(table.owners), ""))

    def remove(self, player: str, other: str) -> "SharedTable":
        """Shut a player or a watcher out for good. The link that they had leads nowhere."""
        self.check_creator(player)
        if other == player:
            raise DiceboxError("you cannot remove yourself: leave the table")
        return evolve(self.barring(other), salt=new_salt())

    def barring(self, player: str) -> "SharedTable":
        return evolve(self.without(player), removed=(*self.removed, player)[-MOST_REMOVED:])

    def having_played(self, player: str) -> "SharedTable":
        """So that the game reaches their history, though they give up their seat."""
        if self.game.history and not self.game.over:
            return evolve(self, former=tuple(dict.fromkeys([*self.former, player])))
        return self

    def vacated(self, player: str) -> "SharedTable":
        """A bot takes their seat in mid-game. If it was lent, it is its owner's again."""
        if (place := self.seat_of(player)) is None:
            return self
        plays = place != MASTER or self.is_directed_by(player)
        table = self.having_played(player) if plays else self
        if place == MASTER:
            return table
        seat = TableSeat(left=bool(self.game.history))
        if lender := self.lender_of(place):
            table, seat = table.with_bench(lender.player, None), TableSeat(lender.player, True)
        table = table.with_seat(place, seat)
        if not self.game.history:
            return table.with_bot(place, None)
        bot = self.game.setup.bots[place] or STAND_IN
        return table if self.game.over else table.with_bot(place, bot)

    def lender_of(self, place: int) -> Benched | None:
        name = self.game.players[place]
        return next((one for one in self.bench if one.lent and one.name == name), None)
