"""A game being played: who sits where, what is picked, the hint, undo and redo."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from dicebox.analysis.bots import (
    Bot,
    Bots,
    ask,
    autoplay,
    refuse_endless,
    seat_bots,
    would_never_stop,
)
from dicebox.core.errors import IllegalMove, Message
from dicebox.core.game import Game
from dicebox.core.history import History
from dicebox.core.language import _
from dicebox.core.move import END, ROLL, Move, is_mark
from dicebox.play.commentary import is_decided
from dicebox.play.outcomes import Outcome, Slow
from dicebox.play.typed import Replayed, mended
from dicebox.saves.aids import (
    HINTS,
    REAL_DICE,
    aided,
    coming_after,
    handed_over,
    key_before,
    last_own_move,
    moved_by_bot,
    moving_in_person,
    own_bot_seats,
    take_back,
    undone_in,
    with_own_bots,
)
from dicebox.saves.codes import read_code
from dicebox.spec.registry import spec_of

if TYPE_CHECKING:
    from dicebox.analysis.results import Advice
    from dicebox.core.corrections import LaterMove
    from dicebox.games.sixes.recap import Recap
    from dicebox.play.lane import Lane
    from dicebox.profile.standings import Standings

SCORE_PAD = "score-pad"  # the tag of a game whose players type marks in place of faces
THROWN, FACES, MARKS = "thrown", "faces", "marks"  # the ways of throwing
WAYS = {
    THROWN: frozenset[str](),
    FACES: frozenset({REAL_DICE}),
    MARKS: frozenset({REAL_DICE, SCORE_PAD}),
}


def way_of(tags: Collection[str]) -> str:
    return THROWN if REAL_DICE not in tags else MARKS if SCORE_PAD in tags else FACES


def rematch(game: Game) -> Game:
    """The same players, options and way of throwing, with fresh dice and no aids."""
    fresh = evolve(game.rewind(0).reseed(), tags=game.tags & {REAL_DICE, SCORE_PAD})
    return with_own_bots(fresh, own_bot_seats(game))


def sequel_of(game: Game) -> Game:
    """The next scene as it would be with no change, and with the same way of throwing."""
    if (sequel := spec_of(game.kind).sequel) is None:
        raise IllegalMove("this game is not played in scenes")
    return evolve(sequel(game), tags=game.tags & {REAL_DICE})


def recap_of(earlier: Iterable[str], scene: Game) -> "Recap":
    """The recap of an evening whose earlier scenes are share codes. It can take a while."""
    from dicebox.games.sixes.recap import recap

    return recap([*map(read_code, earlier), scene])


def advice_for(game: Game) -> "Advice":
    """A hint. It can take a while, so a face may work it out in the background."""
    from dicebox.analysis.advice import advise  # the first frame should not wait for it

    return advise(game)


def forced_in(game: Game) -> Move | None:
    """The only legal move, unless it is a throw, which stays the player's own act."""
    moves = game.moves
    return moves[0] if len(moves) == 1 and not game.dice_due(moves[0]) else None


def is_typed(game: Game, move: Move | str, dice: Sequence[int] | None) -> bool:
    """Whether a move says what dice gave: by their faces, or as a mark."""
    return dice is not None or is_mark(game.check(move))


def check_own_dice(game: Game, move: Move) -> None:
    """Where the game master keeps the pools, refuse a throw of other dice than a plain roll's."""
    if move.verb == "roll" and game.anytime_verbs and game.handful(move) != game.handful(ROLL):
        raise IllegalMove("at this table, only the game master changes a pool")


def leaves_the_turn(before: Game, game: Game) -> bool:
    """Whether all that has happened is the game master's, and the same hero has the same throw."""
    count = len(before.history)
    return (
        bool(game.anytime_verbs)
        and len(game.history) > count
        and game.history.first(count) is before.history
        and all(made.move.verb in game.anytime_verbs for made in game.history[count:])
        and game.turn == before.turn
        and game.handful(ROLL) == before.handful(ROLL)
    )


def refuse(why: Message | None) -> None:
    if why is not None:
        raise IllegalMove(why)


def _after_a_move(game: Game, bot: str | Bot) -> Game:
    return game.play(ask(bot, game))


def _played_out(game: Game, bots: dict[str, str | Bot], people: list[str]) -> Game:
    end = autoplay(game, bots | dict.fromkeys(people, "expert"))
    return moved_by_bot(end, len(game.history), people)


class Match:
    """A game played at one screen.

    A face shows `game`, and changes it only through these methods, which may raise a
    `DiceboxError`. Each `why_no_...` is the refusal that its method would give, or `None`.
    A table on the server overrides them to ask the referee, and calls `publish` with the answer.

    >>> import dicebox
    >>> match = Match(dicebox.new("galilee", ["Ada", "Bo"], order="seats"), {"Bo": "casual"})
    >>> match.play("roll")
    >>> match.publish(match.bot_work()())
    >>> match.undo()
    >>> len(match.game.history), match.why_no_undo, match.why_no_redo
    (0, 'there is no move to undo', None)
    """

    runs_bots = True  # whether this screen plays the bots' moves
    bot_thinks = False  # whether a bot that plays elsewhere is taking long
    is_on_a_desk = True  # so that a new game can take its place
    directs = True  # whether it makes the moves of a game master, which use no turn
    allows_undo = True
    allows_hints = True
    allows_typed_dice = True
    allows_chances = True
    hides_its_seed = False  # until its end, since a code gives away the dice to come
    fixed_pools = False  # at a table: whether the game master alone changes pools
    earlier: tuple[str, ...] = ()  # at a table: the share codes of the evening's other scenes

    def __init__(self, game: Game, bots: Bots = None) -> None:
        """Built-in `bots` become the game's own. Of a function, it keeps only the seat."""
        seated = seat_bots(game, bots)
        named = {name: bot for name, bot in seated.items() if isinstance(bot, str)}
        self._functions = {name: bot for name, bot in seated.items() if callable(bot)}
        own = {*own_bot_seats(game), *self._functions}
        self.game = game if bots is None else handed_over(game, named, own)
        self.keep: Callable[[Game, Game], object] = lambda before, game: None  # it may refuse
        self.standings_around: Callable[[Game], Standings | None] = lambda game: None
        self._standings: tuple[Game | None, Standings | None] = None, None
        self.watchers: list[Callable[[Game], None]] = []
        self.picked: frozenset[int] = frozenset()  # the places of the dice chosen so far
        self.hint: Advice | None = None
        self.chances: Mapping[str, float] | None = None  # to win, if a face has worked them out
        self.bot_failure: Message | None = None  # why a bot has not made this move
        self._went_back = False
        # Each pairs a history with the game to go back to from there.
        self._undone: list[tuple[History, Game]] = []
        self._corrected: list[tuple[History, Game]] = []

    @property
    def allows_changes(self) -> bool:
        """Whether the game is this screen's alone: to correct, redo, reseat and play again."""
        return self.runs_bots and self.allows_undo

    @property
    def lane(self) -> "Lane | None":
        """A rival's run, if this is a race."""
        return None

    @property
    def reader(self) -> str | None:
        """The player whose screen this is, if it is only one's."""
        return None

    @property
    def standings(self) -> "Standings | None":
        """Those of its league or its evening. They are read again only as a game begins or ends."""
        game, (read_at, found) = self.game, self._standings
        if read_at is not game and (
            read_at is None or game.over or read_at.over or read_at.setup != game.setup
        ):
            self._standings = game, (found := self.standings_around(game))
        return found

    def publish(self, game: Game) -> None:
        self.keep(self.game, game)
        self.show(game)

    def show(self, game: Game) -> None:
        """Go to a game that is kept already."""
        if game.history is not self.game.history:
            self.picked, self.hint, self.bot_failure, self.chances = frozenset(), None, None, None
            self._went_back = len(game.history) < len(self.game.history)
        self.game = game
        for watcher in self.watchers:
            watcher(game)

    # Seats and moves.

    @property
    def bots(self) -> dict[str, str | Bot]:
        return {**self.game.bots, **self._functions}

    @property
    def bot_seats(self) -> set[str]:
        """The seats of `bots`, and those that wait for a person's own bot to be named again."""
        return {*self.bots, *own_bot_seats(self.game)}

    def seat_own(self, functions: Mapping[str, Bot]) -> None:
        """Put each of these in the seat of its name, if that seat waits for a bot."""
        self._functions |= {n: functions[n] for n in own_bot_seats(self.game) if n in functions}

    @property
    def why_bot_waits(self) -> Message | None:
        """Why a bot is not moving, if it is its turn."""
        name = self.game.turn
        if not self.runs_bots or name not in own_bot_seats(self.game) or name in self._functions:
            return self.bot_failure
        return Message("{name} waits for its bot: name it again, or hand the seat over", name=name)

    def controls(self, name: str) -> bool:
        """Whether this screen moves for the player."""
        return name not in self.bot_seats

    @property
    def my_turn(self) -> bool:
        return self.game.turn is not None and self.controls(self.game.turn)

    @property
    def why_no_move(self) -> Message | None:
        if self.game.over:
            return Message("the game is over")
        if self.my_turn:
            return None
        return self.why_bot_waits or Message("it is {name}'s turn", name=self.game.turn)

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        self._check_typing(move, dice)
        self.publish(moving_in_person(self.game).play(move, dice))

    def _check_typing(self, move: Move | str, dice: Sequence[int] | None) -> None:
        if not self.allows_typed_dice and is_typed(self.game, move, dice):
            raise IllegalMove("this game allows no typed dice")

    @property
    def allows_other_pools(self) -> bool:
        """Whether this screen's heroes may throw other dice than their own."""
        return self.directs or not self.fixed_pools

    def check_pool(self, roll: Move) -> None:
        if not self.allows_other_pools:
            check_own_dice(self.game, roll)

    @property
    def forced_move(self) -> Move | None:
        """What a face plays for the person after a beat. One that was undone waits for them."""
        return forced_in(self.game) if self.my_turn and not self._went_back else None

    def play_forced(self) -> None:
        if move := self.forced_move:
            self.play(move)

    def seat_bots(self, bots: Mapping[str, str], own: Collection[str] = ()) -> None:
        """Give these seats to built-in bots, leave `own` to their own, and the rest to people."""
        game = handed_over(self.game, bots, own)
        refuse_endless(game, game.bots)
        self.bot_failure = None
        self._functions = {name: bot for name, bot in self._functions.items() if name in own}
        self.publish(game)

    @property
    def bot_to_move(self) -> bool:
        game, bots = self.game, self.bots
        return self.runs_bots and game.turn in bots and not would_never_stop(game, bots)

    def bot_work(self, *, hurry: bool = False) -> Callable[[], Game]:
        """What gives the game after a bot's move or, in a hurry, after all of theirs.

        It can take a while and changes nothing here, so any thread may call it.
        """
        game, bots = self.game, self.bots
        if hurry:
            return partial(autoplay, game, bots)
        return partial(_after_a_move, game, bots[str(game.turn)])

    @property
    def may_have_bots(self) -> bool:
        return self.runs_bots and bool(self.bot_seats)

    @property
    def why_no_hurry(self) -> Message | None:
        return None if self.bot_to_move else self.why_no_move or Message("no bot is to move")

    def hurry(self) -> Outcome:
        return self._slowly(self.bot_work(hurry=True))

    def step(self) -> Outcome:
        return self._slowly(self.bot_work())

    def _slowly(self, work: Callable[[], Game]) -> Slow:
        game = self.game
        return Slow(work, lambda after: self.publish(after) if self.game is game else None)

    # The end.

    @property
    def people(self) -> list[str]:
        """Those whom this screen moves for."""
        return list(filter(self.controls, self.game.players))

    @property
    def lost(self) -> bool:
        """Whether the game is over, and was won by nobody who played it at this screen."""
        people = set(self.people)
        return self.game.over and bool(people) and people.isdisjoint(self.game.winners)

    @property
    def why_no_finish(self) -> Message | None:
        """The `chances` can tell sooner that a game is decided."""
        if self.my_turn and self.is_against_bots and is_decided(self.game, self.chances):
            return None
        return Message("only a decided game against bots can be finished quickly")

    @property
    def is_against_bots(self) -> bool:
        return self.allows_changes and bool(self.bots)

    def finish(self) -> Outcome:
        """Play the game out, with a stand-in for each person."""
        return self._slowly(partial(_played_out, self.game, self.bots, self.people))

    @property
    def why_no_share(self) -> Message | None:
        is_secret = self.hides_its_seed and not self.game.over
        return Message("a game is shared once it is over") if is_secret else None

    def next_scene(self, scene: Game | None = None) -> Outcome:
        """End this scene if it is under way, and go on to the evening's next."""
        scene = with_own_bots(scene or sequel_of(self.game), own_bot_seats(self.game))
        if self.game.history and not self.game.over:
            self.play(END)
        self.publish(coming_after(scene, self.game))
        return None

    # Picking dice.

    def pick(self, place: int) -> None:
        """Pick a die, or put it back. The rules refuse one that cannot be kept."""
        picker, picked = spec_of(self.game.kind).picker, self.picked ^ {place}
        if picker is None or place not in range(len(picker().to_pick(self.game))):
            raise IllegalMove("there is no die number {number}", number=place + 1)
        if place in picked:
            self.game.check(picker().keeping(self.game, picked))
        self.picked = picked

    def pick_for(self, move: Move) -> None:
        """Pick the dice that a move keeps."""
        picker = spec_of(self.game.kind).picker
        self.picked = picker().places_of(self.game, move) if picker else frozenset()

    # Hints and other aids.

    @property
    def why_no_hint(self) -> Message | None:
        return self.why_no_move or (
            None if self.allows_hints else Message("this game allows no hints")
        )

    def hint_work(self) -> Callable[[], "Advice"]:
        """Note that a hint was asked for, and return what works it out for `show_hint`."""
        refuse(self.why_no_hint)
        self.note_aid(HINTS)
        return partial(advice_for, self.game)

    def show_hint(self, game: Game, advice: "Advice") -> bool:
        """Take a hint for `game`, unless play has gone on meanwhile."""
        if current := game.history is self.game.history:
            self.hint = advice
        return current

    @property
    def why_no_review(self) -> Message | None:
        game = self.game
        if not (game.history or key_before(game.tags)):
            return Message("there is nothing to review yet")
        is_free = game.over or spec_of(game.kind).has_recap
        return None if is_free or self.allows_hints else Message("this game allows no hints")

    def begin_review(self) -> None:
        """A review in mid-game teaches as a hint does, and so counts as one."""
        refuse(self.why_no_review)
        if not (self.game.over or spec_of(self.game.kind).has_recap):
            self.note_aid(HINTS)

    def note_aid(self, aid: str) -> None:
        if (game := aided(self.game, aid)) is not self.game:
            self.publish(game)

    # Undo, redo and corrections.

    @property
    def why_no_undo(self) -> Message | None:
        if not self.allows_undo:
            return Message("this game allows no undo")
        game, bots = self.game, self.bot_seats
        # Bots would only make the same moves again, unless they are all that there is to watch.
        is_watched = game.history and len(bots) == len(game.players)
        if is_watched or last_own_move(game, bots) is not None or self._leads_back(self._corrected):
            return None
        return Message("there is no move to undo")

    def undo(self) -> None:
        """Take back the last correction if no move has followed it, and else the last own act."""
        refuse(self.why_no_undo)
        now = self.game
        earlier = self._restored(self._corrected) or self._before_own_act(now)
        self._undone.append((earlier.history, now))
        self.publish(earlier)

    def _before_own_act(self, game: Game) -> Game:
        game = take_back(game, self.bot_seats)
        while game.history and forced_in(game) and self.controls(str(game.turn)):
            game = take_back(game, self.bot_seats)
        return game

    @property
    def why_no_redo(self) -> Message | None:
        return None if self._leads_back(self._undone) else Message("there is no move to redo")

    def redo(self) -> None:
        refuse(self.why_no_redo)
        self.publish(self._restored(self._undone) or self.game)

    def correct(self, corrected: Game, dropped: Iterable["LaterMove"] = ()) -> None:
        """Go on from this game with a throw put right. Dropping moves counts as undoing them."""
        self._corrected.append((corrected.history, self.game))
        self.publish(undone_in(corrected, {move.slot.chapter for move in dropped}))

    @property
    def allows_corrections(self) -> bool:
        return self.allows_changes

    def may_correct(self, name: str) -> bool:
        """Whether this screen corrects that player's throws."""
        return self.allows_corrections

    def may_replay(self, name: str) -> bool:
        """Whether it plays again, for that player, what a correction leaves open."""
        return self.may_correct(name)

    def correct_throw(self, index: int, typed: str, replayed: Replayed = ()) -> Outcome:
        """Correct a throw or a mark to what was typed. Later moves that cannot follow are lost."""
        correction = mended(self.game, index, typed, replayed)
        self.correct(correction.game, correction.lost)
        return _("Corrected. Undo takes the correction back.")

    def _leads_back(self, stack: list[tuple[History, Game]]) -> bool:
        return bool(stack) and stack[-1][0] is self.game.history

    def _restored(self, stack: list[tuple[History, Game]]) -> Game | None:
        if not self._leads_back(stack):
            return None
        game = stack.pop()[1]
        bots = {name: bot for name, bot in self.game.bots.items() if name in game.players}
        return evolve(game.with_bots(bots), tags=self.game.tags)

    # Real dice.

    @property
    def way(self) -> str:
        return way_of(self.game.tags)

    def set_way(self, way: str) -> None:
        self.publish(evolve(self.game, tags=self.game.tags - WAYS[MARKS] | WAYS[way]))

    @property
    def real_dice(self) -> bool:
        """Whether people type what their dice gave."""
        return self.way != THROWN

    @property
    def score_pad(self) -> bool:
        """Whether they type only the mark of each attempt."""
        return self.way == MARKS


class Exhibit(Match):
    """A position to look at."""

    runs_bots = directs = is_on_a_desk = False
    allows_undo = allows_hints = allows_typed_dice = allows_chances = False

    def controls(self, name: str) -> bool:
        return False

    @property
    def way(self) -> str:
        return THROWN

    @property
    def why_no_review(self) -> Message | None:
        return None if self.game.history else super().why_no_review

    def note_aid(self, aid: str) -> None:
        pass
