"""Galilée in a notebook: the rings, the dice and the race to the goal."""

from dicebox.core.language import _
from dicebox.games.galilee import commentary, text
from dicebox.games.galilee.html_rings import PAWN_COLOURS, pawn_badge, rings
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.rules.trip import GOAL, SQUARE_POINTS, SWAMP_COST
from dicebox.pages.controls import Controls
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import card, die, last_move, meter, note, player, recent_moves
from dicebox.pages.words import verdict

UNTHROWN = "unthrown"


def draw(game: Galilee, controls: Controls) -> Html:
    side = tag(
        "div.side",
        [_score(game, seat) for seat in range(len(game.players))],
        tag("div.tray", _dice(game, controls)),
        tag("div.said", last_move(game, text.tell)),
        recent_moves(game, text.tell),
    )
    key = _(
        "Square: +{square}, then slide to the other ring. Swamp (waves): -{swamp}.",
        square=SQUARE_POINTS,
        swamp=SWAMP_COST,
    )
    why = tag("span.aside", commentary.ending(game)) if game.over else None
    return card(
        text.title(),
        ", ".join(text.remarks(game)),
        tag("div.felt.sky", rings(game), side),
        tag("div.bar", tag("b", verdict(game)), why, controls.fields),
        note(f"{key} {commentary.rule(game)}"),
    )


def _score(game: Galilee, seat: int) -> Html:
    who, score = game.players[seat], game.standing[seat]
    figure = tag("span.figure", tag("b", score), f" / {GOAL}")
    line = tag("div.racer", pawn_badge(seat), " ", player(game, who), " ", figure)
    look = flags(turn=who == game.turn or who in game.winners)
    return tag(f"div.plate{look}", line, meter(score / GOAL, PAWN_COLOURS[seat]))


def _dice(game: Galilee, controls: Controls) -> Content:
    if not game.history:
        return controls.over(UNTHROWN, tag("span", [die(None)] * game.dice_due(game.moves[0])))
    dice, move = game.dice, game.history[-1].move
    if move.faces and move.faces[0] != dice[0]:
        dice = dice[::-1]
    labels = (_("left"), _("right")) if game.position.trip else ("", "")
    return [
        tag(
            "div.group",
            tag("div.dice", controls.over(place, die(face, ".thrown"))),
            tag("div.label", labels[place]),
        )
        for place, face in enumerate(dice)
    ]
