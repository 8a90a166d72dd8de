"""Where a scene stands: whose turn and which round it is, who is in it, and who has help."""

from attrs import evolve, field, frozen

from dicebox.core.lineup import Seats
from dicebox.games.sixes.rules.foes import Foes
from dicebox.games.sixes.rules.pool import Pool


@frozen
class Party:
    pools: tuple[Pool, ...]
    present: Seats
    late: Seats = ()  # those who have not yet been in the scene

    def with_pool(self, seat: int, pool: Pool) -> "Party":
        return evolve(self, pools=(*self.pools[:seat], pool, *self.pools[seat + 1 :]))

    def joined_by(self, seat: int) -> "Party":
        return Party(self.pools, tuple(sorted((*self.present, seat))), without(self.late, seat))


@frozen
class Boon:
    """What an effect left to a hero: a "help", "reposition" or "tactic". It has no number.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai", "Mo"]).play("roll 1", dice=[6])
    >>> game.play("help Mo: holds the door").boons
    (Boon(hero='Mo', verb='help', giver='Kai', note='holds the door'),)
    """

    hero: str
    verb: str
    giver: str
    note: str | None = field(default=None, eq=False)


@frozen
class Position:
    seat: int | None
    standing: tuple[int, ...]
    foes: Foes
    party: Party
    waiting: Seats  # who has not yet ended a turn in this round, present or not
    round: int = 1
    effects: int = 0
    boons: tuple[Boon, ...] = ()
    thrown: Pool | None = field(default=None, eq=False)  # the pool of the last throw

    @property
    def still_to_act(self) -> Seats:
        """Who follows the hero to move in this round, in order."""
        return tuple(s for s in self.waiting if s != self.seat and s in self.party.present)

    def with_seats_for(self, pools: list[Pool]) -> "Position":
        """With more heroes, who have yet to come."""
        party, new = self.party, range(len(self.standing), len(self.standing) + len(pools))
        return evolve(
            self,
            standing=self.standing + (0,) * len(pools),
            party=Party((*party.pools, *pools), party.present, (*party.late, *new)),
            waiting=(*self.waiting, *new),
        )

    def after_action(
        self,
        standing: tuple[int, ...],
        foes: Foes,
        effects: int,
        boons: tuple[Boon, ...],
        thrown: Pool | None,
    ) -> "Position":
        """The turn goes on while there are effects to spend."""
        seat, party, waiting, round = self.seat, self.party, self.waiting, self.round
        if not effects:
            if foes.left and not foes.total:
                seat = None
            elif following := self.still_to_act:
                seat, waiting = following[0], without(waiting, seat)
            else:
                seat, waiting, round = party.present[0], tuple(range(len(standing))), round + 1
        return Position(seat, standing, foes, party, waiting, round, effects, boons, thrown)


def without(seats: Seats, seat: int | None) -> Seats:
    return tuple(other for other in seats if other != seat)
