"""Anyone's game in words. What the game itself says is shown as plain text."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass

from dicebox.core.dice import Dice, Sides, spell
from dicebox.core.game import Game
from dicebox.core.language import _, explained
from dicebox.core.move import ROLL, Move
from dicebox.core.names import printable
from dicebox.games.own.checked import raised
from dicebox.pages.blocks import Bullets
from dicebox.pages.markdown import as_markdown
from dicebox.pages.report import Block, Page
from dicebox.pages.words import align, joined, tell_throw, verdict
from dicebox.spec.contracts import SheetData
from dicebox.spec.registry import title_of

LONGEST_LINE = 300
SHOWN_ALREADY = ("seat", "standing", "scores", "turn", "player", "over")  # of a position's fields


def whereabouts(game: Game) -> str:
    """What the game's `describe` says, or else the fields of a position that names them."""
    if game.over:
        return _("Finished")
    try:
        describe = getattr(game, "describe", None)
        said = _fields(game) if describe is None else describe() if callable(describe) else describe
        return printable(" ".join(str(said or "").split()))[:LONGEST_LINE]
    except Exception as error:
        return explained(raised(type(game), "describe", error))


def _fields(game: Game) -> str:
    at = game.position
    declared = fields(at) if is_dataclass(at) else getattr(at, "__attrs_attrs__", ())
    names = getattr(at, "_fields", None) or [field.name for field in declared]
    shown = {
        name.replace("_", " ").strip().capitalize(): _figure(value)
        for name in names
        if name not in SHOWN_ALREADY and (value := getattr(at, name)) != game.standing
    }
    return " · ".join(_("{label}: {value}", label=k, value=v) for k, v in shown.items() if v)


def _figure(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else ""
    if isinstance(value, frozenset):
        value = tuple(sorted(value, key=lambda each: (len(str(each)), str(each))))
    if isinstance(value, tuple):
        between = ", " if any(isinstance(each, tuple | frozenset) for each in value) else " "
        return between.join(_figure(each) or "-" for each in value)
    return "" if value is None else str(value)


def last_throw(game: Game) -> tuple[Dice, Sides]:
    """Its faces, and the sides of each die."""
    if game.dice:
        for back, record in enumerate(reversed(game.history), 1):
            if record.dice:
                return record.dice, game.rewind(len(game.history) - back).sides_due(record.move)
    return (), ()


def label(game: Game, move: Move) -> str:
    return _("Roll") if move == ROLL else move.text[:1].upper() + move.text[1:]


def tell(before: Game, after: Game) -> str:
    made = after.history[-1]
    if made.move == ROLL and made.dice:
        said = tell_throw(after)
    elif made.dice:
        said = _(
            "{name}: {move}. The dice show {dice}.",
            name=made.player,
            move=made.move,
            dice=spell(made.dice),
        )
    else:
        said = _("{name}: {move}.", name=made.player, move=made.move)
    changed = [
        _("{name} has {score}", name=name, score=score)
        for (name, score), old in zip(after.scores.items(), before.standing, strict=True)
        if score != old
    ]
    if changed:
        return f"{said} {joined(changed)}."
    is_cut_short = made.dice and after.turn not in (made.player, None) and len(before.moves) > 1
    return f"{said} {_('The turn passes.')}" if is_cut_short else said


def table(game: Game) -> SheetData:
    return SheetData(("player", "score"), tuple(game.scores.items()))


def sheet(game: Game) -> str:
    scores = align([[name, str(score)] for name, score in game.scores.items()])
    thrown = _("Last throw: {dice}.", dice=spell(game.dice)) if game.dice else ""
    now = filter(None, [thrown, "" if game.over else whereabouts(game), verdict(game)])
    return "\n".join([title_of(game.kind), "", *scores, "", *now])


def rules(title: str, paragraphs: Sequence[str]) -> str:
    """The docstring, in which only paragraphs and lists are markup."""
    blocks: list[Block] = []
    for paragraph in filter(str.strip, paragraphs):
        lead, *items = (printable(" ".join(p.split())) for p in f"\n{paragraph}".split("\n- "))
        blocks += filter(None, [lead, Bullets("", items) if items else None])
    return as_markdown(Page(title, blocks or [_("Its designer has written no rules to read.")]))
