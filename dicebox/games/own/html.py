"""Anyone's game in a notebook and on a phone, with a button for each move."""

from collections.abc import Mapping

from dicebox.core.game import Game
from dicebox.games.own import text
from dicebox.pages.controls import Controls, Hand, move_button
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import card, die, last_move, name, player, pointed_die, recent_moves
from dicebox.pages.words import verdict
from dicebox.spec.registry import title_of


def draw(game: Game, controls: Controls) -> Html:
    headline = verdict(game) if game.over else text.whereabouts(game)
    felt = tag(
        "div.felt.track.own",
        tag("div.plates", (_plate(game, who) for who in game.players)),
        tag("div.banner.centred", tag("b.event", name(headline))),
        tag("div.tray", tag("div.group", tag("div.dice", _dice(game)))),
        tag("div.said", last_move(game, text.tell)),
        recent_moves(game, text.tell),
    )
    bar = tag("div.bar", None if game.over else tag("b", verdict(game)), controls.fields)
    return card(name(title_of(game.kind)), "", felt, bar)


def _plate(game: Game, who: str) -> Html:
    line = tag("div.racer", player(game, who), " ", tag("span.figure", tag("b", game.scores[who])))
    return tag(f"div.plate{flags(turn=who == game.turn or who in game.winners)}", line)


def _dice(game: Game) -> Content:
    faces, sides = text.last_throw(game)
    if not faces:
        due = max(map(game.sides_due, game.moves), key=len, default=())
        return [die(None) if most == 6 else pointed_die(None, most) for most in due]
    return [
        die(face, ".thrown") if most == 6 else pointed_die(face, most, ".thrown")
        for face, most in zip(faces, sides, strict=True)
    ]


def controls(game: Game, hand: Hand) -> Controls:
    only = len(game.moves) == 1
    return Controls([move_button(m, text.label(game, m), hand, primary=only) for m in game.moves])


def compose(game: Game, value: str, hand: Hand, fields: Mapping[str, str]) -> str:
    return value
