"""Who may move at a table, take a move back or have help. Each gives the table as it becomes."""

from collections.abc import Sequence

from attrs import evolve

from dicebox.core.errors import DiceboxError, IllegalMove
from dicebox.core.game import Game
from dicebox.core.move import split_verb
from dicebox.play.match import check_own_dice, is_typed, leaves_the_turn
from dicebox.play.outcomes import OVERTAKEN
from dicebox.play.typed import mended
from dicebox.saves.aids import aided, last_own_move, moved_by_bot, moving_in_person, take_back
from dicebox.tables.protocol import Correct
from dicebox.tables.referee.table import STAND_IN, Mending, SharedTable, TableSeat
from dicebox.tables.views import CORRECTED, DROPPED, UNDONE


def _check_position(
    table: SharedTable, version: int, crossing: int = 0, *, even_if_over: bool = False
) -> None:
    """`crossing` is how many of the latest changes the sender need not have seen."""
    if not table.started:
        raise IllegalMove("the game has not begun")
    if table.game.over and not even_if_over:
        raise IllegalMove("the game is over")
    if not table.version - crossing <= version <= table.version:
        raise IllegalMove(OVERTAKEN)


def _after(table: SharedTable, game: Game, ruling: str = "") -> SharedTable:
    asides = table.asides + 1 if leaves_the_turn(table.game, game) else 0
    after = evolve(table, game=game, version=table.version + 1, asides=asides, ruling=ruling)
    after = evolve(after, offer=None, mending=None) if table.offer or table.mending else after
    return _reopened(after) if ruling and table.game.over and not game.over else after


def _reopened(table: SharedTable) -> SharedTable:
    """Since its end, everyone has seen the seed, and some may have left their seats."""
    table = evolve(table, game=table.game.reseed())
    for place, bot in enumerate(table.game.setup.bots):
        if table.started and not (bot or table.seats[place].owner):
            table = table.with_bot(place, STAND_IN)
    return table


def play(
    table: SharedTable, player: str, version: int, move: str, dice: Sequence[int] | None
) -> SharedTable:
    place, game = table.own_seat(player), table.game
    verb = split_verb(move)[0] if game.anytime_verbs else ""  # a move may be a number, say
    _check_position(table, version, table.version if verb in game.anytime_verbs else table.asides)
    if verb in game.anytime_verbs:
        if verb not in game.aside_verbs:
            table.check_master(player)
    elif place != game.seat:
        raise IllegalMove("it is {name}'s turn", name=game.turn)
    elif table.turn.overdue:
        raise IllegalMove("your time ran out: a bot plays this turn")
    elif game.turn in game.bots:
        raise IllegalMove("a bot is playing your seat")
    if not table.aids.typed_dice and is_typed(game, move, dice):
        raise IllegalMove("this table allows no typed dice")
    if table.fixed_pools and not table.is_directed_by(player):
        check_own_dice(game, game.check(move))
    after = _after(table, moving_in_person(game).play(move, dice))
    if len(after.game.players) > len(table.seats):  # a newcomer to a scene
        table.check_name_is_free(after.game.players[-1])
        after = evolve(after, seats=(*table.seats, TableSeat(offered=True)))
        return after.with_bot(len(table.seats), STAND_IN)
    return after


def play_bot(table: SharedTable, move: str) -> SharedTable:
    place = table.game.seat
    assert place is not None
    marked = table.with_seat(place, evolve(table.seats[place], bot_played=True))
    game = table.game.play(move)
    if table.seats[place].owner or table.seats[place].left:
        game = moved_by_bot(game, len(table.game.history), [game.players[place]])
    return _after(marked, game)


def undo(table: SharedTable, player: str, version: int) -> SharedTable:
    """Take back the player's own last move, or anyone's for a game master, with bots' replies."""
    place, game = table.own_seat(player), table.game
    if (mending := table.mending) and _may_unmend(table, player):
        _check_position(table, version, even_if_over=True)
        game = game.rewind(mending.index)
        for move, dice in mending.moves:
            game = game.play(move, dice)
        return _after(table, game, UNDONE)
    if last_own_move(game, game.bots) is None:
        raise IllegalMove("there is no move to undo")
    if table.is_directed_by(player):
        _check_position(table, version, even_if_over=True)
        return _after(table, take_back(game, game.bots), UNDONE)
    if not table.aids.undo:
        raise IllegalMove("this table allows no undo")
    _check_position(table, version)
    if table.turn.overdue:
        raise IllegalMove("you can only take back a move of your own")
    earlier = take_back(game, game.bots)
    undone = game.history[len(earlier.history) :]
    if earlier.seat != place or any(r.move.verb in game.anytime_verbs for r in undone):
        raise IllegalMove("you can only take back a move of your own")
    return _after(table, earlier)


def _may_unmend(table: SharedTable, player: str) -> bool:
    is_own = table.mending is not None and table.mending.player == player
    return is_own and (table.aids.undo or table.is_directed_by(player))


def can_undo(table: SharedTable, player: str) -> bool:
    if not (table.aids.undo or table.is_directed_by(player)):
        return False
    if _may_unmend(table, player):
        return True
    try:
        undo(table, player, table.version)
    except DiceboxError:
        return False
    return True


def correct(table: SharedTable, player: str, asked: Correct) -> SharedTable:
    """With real dice, players correct their own throws, and the creator anyone's."""
    game, own = table.game, table.name_at(table.own_seat(player))
    if game.anytime_verbs or not table.aids.typed_dice:
        table.check_master(player)
    _check_position(table, asked.version, even_if_over=True)
    replayed = asked.replayed if table.aids.typed_dice else ()
    only = None if player == table.creator else own
    correction = mended(game, asked.index, asked.faces, replayed, only)
    if len(correction.lost) > asked.dropping:
        raise IllegalMove(OVERTAKEN)
    was = tuple((made.move.text, made.dice) for made in game.history[asked.index :])
    after = _after(table, correction.game, DROPPED if correction.waiting else CORRECTED)
    return evolve(after, mending=Mending(player, asked.index, was))


def note_aid(table: SharedTable, player: str, aid: str) -> SharedTable:
    """Mark the game for a hint, or for the tutor."""
    if not table.aids.hints:
        raise IllegalMove("this table allows no hints")
    if table.seat_of(player) is None or table.game.over:
        return table
    game = aided(table.game, aid)
    return table if game is table.game else evolve(table, game=game)
