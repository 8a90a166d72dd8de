"""Reading the Decathlon's moves, those without dice too."""

from bisect import bisect
from collections.abc import Callable

from dicebox.core.errors import IllegalMove, Message, quote
from dicebox.core.lineup import Seats
from dicebox.core.move import Move, not_a_move, read_faces, read_number, read_signed


def read_move(verb: str, rest: str) -> Move:
    """The move that these words spell, whether or not it is legal just now."""
    if verb == "keep":
        return Move(verb, tuple(sorted(read_faces(rest))))
    if verb == "roll" and rest:
        return Move(verb, number=read_number(rest))
    if verb == "mark":
        return Move(verb, number=read_signed(rest))
    if verb == "order":
        return Move(verb, tuple(map(read_number, rest.replace(",", " ").split())))
    if verb in ("roll", "stop", "skip", "foul") and not rest:
        return Move(verb)
    raise not_a_move(verb, rest)


def order_move(seats: Seats) -> Move:
    """`order 2 1` has the second seat play first."""
    return Move("order", tuple(seat + 1 for seat in seats))


def seats_in(order: Move, players: int) -> Seats:
    if sorted(order.faces) != list(range(1, players + 1)):
        raise IllegalMove(
            "an order names each seat from 1 to {count} once, unlike {value}",
            count=players,
            value=quote(order.text),
        )
    return tuple(number - 1 for number in order.faces)


def check_mark(
    move: Move, possible: frozenset[int | None], why_not: Callable[[int], Message]
) -> None:
    if move.number in possible:
        return
    if not possible:
        raise IllegalMove("this attempt has begun with dice: finish it with dice")
    if move.number is None:
        raise IllegalMove("this event has no foul: give its mark")
    marks = sorted(mark for mark in possible if mark is not None)
    if not marks[0] < move.number < marks[-1]:
        raise IllegalMove(
            "no dice give a mark of {mark} here (the lowest is {low}, the highest {high})",
            mark=move.number,
            low=marks[0],
            high=marks[-1],
        )
    place = bisect(marks, move.number)
    raise IllegalMove(
        "no dice give a mark of {mark} here: {why} (the nearest are {low} and {high})",
        why=why_not(move.number),
        mark=move.number,
        low=marks[place - 1],
        high=marks[place],
    )
