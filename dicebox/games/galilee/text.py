"""Galilée in words."""

from dicebox.core.language import _
from dicebox.core.move import Move
from dicebox.games.galilee.rules.board import DEFAULT_BOARD
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.rules.trip import CAPTURE_POINTS, GOAL, SQUARE_POINTS, SWAMP_COST, Trip
from dicebox.pages.words import align, tell_roll_off, tell_throw, verdict
from dicebox.spec.contracts import BestScores, SheetData

PAWNS = "AB"


def title() -> str:
    return _("Galilée")


def ring_name(ring: int) -> str:
    return _("inner") if ring else _("outer")


def legend() -> str:
    return _("O circle   # square   ~ swamp")


def remarks(game: Galilee) -> list[str]:
    """What in this game is dicebox's own and not the designer's."""
    own = (
        (game.options.board == DEFAULT_BOARD, _("dicebox's own board")),
        (game.options.choose_left, _("dicebox's house rule")),
    )
    return [remark for applies, remark in own if applies]


def whereabouts(game: Galilee) -> str:
    return _("Finished") if game.over else " - ".join(map(str, game.standing))


def heading(trip: Trip) -> str:
    if trip.clockwise:
        return _("{steps} clockwise", steps=trip.steps)
    return _("{steps} anticlockwise", steps=trip.steps)


def label(game: Galilee, move: Move) -> str:
    trip = game.play(move).position.trip if move.verb == "left" else None
    if trip is None:
        return _("Roll")
    way = "↻" if trip.clockwise else "↺"
    return f"{_('Left {face}', face=move.faces[0])} ({way} {trip.steps})"


def consequences(trip: Trip, score: int) -> list[str]:
    """Why a trip scored or was blocked, for a player who had `score` before it."""
    if trip.blocked:
        if trip.slid and len(trip.path) == 1:
            return [_("Blocked: the other pawn faces the square.")]
        return [_("Blocked: no passing the other pawn.")]
    lines = []
    if trip.square:
        lines.append(_("Square: +{points}.", points=SQUARE_POINTS))
    if trip.capture:
        lines.append(_("Capture: +{points}!", points=CAPTURE_POINTS))
    if trip.swamp and trip.score_after(score) == score:
        lines.append(_("Swamp, but nothing to lose."))
    elif trip.swamp:
        lines.append(_("Swamp: -{points}.", points=SWAMP_COST))
    return lines


def tell(before: Galilee, after: Galilee) -> str:
    record, trip = after.history[-1], after.position.trip
    if not before.position.lineup.settled:
        return tell_roll_off(after.players, before.position.lineup, record.dice[0])
    if trip is None:
        return tell_throw(after)
    if trip.blocked:
        line = _("{name} would go {heading}.", name=record.player, heading=heading(trip))
    elif trip.slid:
        line = _(
            "{name} slides across, then goes {heading}.", name=record.player, heading=heading(trip)
        )
    else:
        line = _("{name} goes {heading}.", name=record.player, heading=heading(trip))
    stalemate = [_("Nobody can ever score again.")] if after.endless else []
    return " ".join([line, *consequences(trip, before.scores[record.player]), *stalemate])


def table(game: Galilee) -> SheetData:
    rows = tuple((name, score, *game.pawns[name]) for name, score in game.scores.items())
    return SheetData(("player", "score", "ring", "cell"), rows)


def sheet(game: Galilee) -> str:
    board, pawns = game.options.board, game.position.pawns
    marks = [[" "] * len(ring) for ring in board]
    for pawn, (ring, place) in zip(PAWNS, pawns, strict=True):
        marks[ring][place] = "*" if pawns[0] == pawns[1] else pawn
    rings = [
        ["", " ".join(marks[0])],
        *([ring_name(ring), " ".join(signs)] for ring, signs in enumerate(board)),
        ["", " ".join(marks[1])],
    ]
    scores = [
        [pawn, name, f"{score}/{GOAL}"]
        for pawn, (name, score) in zip(PAWNS, game.scores.items(), strict=True)
    ]
    head = f"{title()} ({', '.join(remarks(game))})" if remarks(game) else title()
    last = [tell(game.undo(), game)] if game.history else []
    lines = [head, *align(rings, 2), legend(), "", *align(scores, 2), "", *last, verdict(game)]
    return "\n".join(lines)


def default_board() -> str:
    """It fills the blank in the rule text."""
    return "\n".join(DEFAULT_BOARD)


# Personal bests: a winning score.


def categories() -> dict[str, str]:
    return {"score": title()}


def scores(game: Galilee) -> BestScores:
    if game.options.scores:  # a head start sets no record
        return {}
    return {(name, "score"): game.scores[name] for name in game.winners}
