"""Who may move at a table, take a move back or have help. Each gives the table as it becomes."""

from collections.abc import Sequence

from attrs import evolve

from dicebox import DiceboxError, Game, IllegalMove
from dicebox.core.move import is_mark, split_verb
from dicebox.saves.aids import aided, take_back
from dicebox_tui.server.tables.table import STAND_IN, SharedTable, TableSeat


def _check_position(table: SharedTable, version: int) -> None:
    if not table.started:
        raise IllegalMove("the game has not begun")
    if table.game.over:
        raise IllegalMove("the game is over")
    if version != table.version:
        raise IllegalMove("the game had already moved on: that key did not count")


def _after(table: SharedTable, game: Game) -> SharedTable:
    return evolve(table, game=game, version=table.version + 1)


def play(
    table: SharedTable, player: str, version: int, move: str, dice: Sequence[int] | None
) -> SharedTable:
    place, game = table.own_seat(player), table.game
    _check_position(table, version)
    if split_verb(move)[0] in game.anytime_verbs:
        table.check_creator(player)  # who is the game master
    elif place != game.seat:
        raise IllegalMove("it is {name}'s turn", name=game.turn)
    elif table.turn.overdue:
        raise IllegalMove("your time ran out: a bot plays this turn")
    elif game.turn in game.bots:
        raise IllegalMove("a bot is playing your seat")
    if not table.aids.typed_dice and (dice is not None or is_mark(game.check(move))):
        raise IllegalMove("this table allows no typed dice")
    after = _after(table, game.play(move, dice))
    if len(after.game.players) > len(table.seats):  # a newcomer to a scene
        after = evolve(after, seats=(*table.seats, TableSeat(offered=True)))
        return after.with_bot(len(table.seats), STAND_IN)
    return after


def play_bot(table: SharedTable, move: str) -> SharedTable:
    place = table.game.seat
    assert place is not None
    marked = table.with_seat(place, evolve(table.seats[place], bot_played=True))
    return _after(marked, table.game.play(move))


def undo(table: SharedTable, player: str, version: int) -> SharedTable:
    """Take back the player's own last move, with any bots' replies."""
    place = table.own_seat(player)
    if not table.aids.undo:
        raise IllegalMove("this table allows no undo")
    _check_position(table, version)
    game = table.game
    if table.turn.overdue:
        raise IllegalMove("you can only take back a move of your own")
    earlier = take_back(game, game.bots)
    undone = game.history[len(earlier.history) :]
    if undone[-1].move.verb in game.anytime_verbs and player == table.creator:
        return _after(table, take_back(game, ()))
    if earlier.seat != place or any(r.move.verb in game.anytime_verbs for r in undone):
        raise IllegalMove("you can only take back a move of your own")
    return _after(table, earlier)


def can_undo(table: SharedTable, player: str) -> bool:
    try:
        undo(table, player, table.version)
    except DiceboxError:
        return False
    return True


def note_aid(table: SharedTable, player: str, aid: str) -> SharedTable:
    """Mark the game for a hint, or for the tutor."""
    if not table.aids.hints:
        raise IllegalMove("this table allows no hints")
    if table.seat_of(player) is None or table.game.over:
        return table
    game = aided(table.game, aid)
    return table if game is table.game else evolve(table, game=game)
