"""The phrases that all the games' narrators share, and columns of text."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rich.cells import cell_len

from dicebox.core.bot_moves import was_by_bot
from dicebox.core.dice import spell
from dicebox.core.game import G, Game
from dicebox.core.language import _, plural
from dicebox.core.lineup import Lineup


def told(game: G, tell: Callable[[G, G], str], last: int | None = None) -> Iterator[str]:
    """The moves as a narrator's `tell` puts them, oldest first: all, or the `last` few."""
    count = len(game.history)
    for moves in range(0 if last is None else max(0, count - last), count):
        line = tell(game.rewind(moves), game.rewind(moves + 1))
        yield _("{move} (A bot played this.)", move=line) if was_by_bot(game, moves) else line


def verdict(game: Game) -> str:
    """Who is to move, or who won. A solo run wins nothing: it may well have lost a race."""
    if game.turn is not None:
        return _("{name} to play.", name=game.turn)
    if len(game.players) == 1 and not game.anytime_verbs:  # a scene's lone hero does beat foes
        total = game.standing[0]
        return _("{name} finishes with a total of {total}.", name=game.players[0], total=total)
    return tell_winners(game.winners, is_a_scene=bool(game.anytime_verbs))


def tell_winners(names: Sequence[str], *, is_a_scene: bool) -> str:
    if not names:
        return _("The scene is over.") if is_a_scene else _("Nobody wins.")
    return plural("{names} wins!", "{names} win!", len(names), names=joined(names))


def joined(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("{first} and {last}", first=", ".join(names[:-1]), last=names[-1])


def bot_name(bot: str) -> str:
    names = {
        "random": _("random"),
        "casual": _("casual"),
        "expert": _("expert"),
        "champion": _("champion"),
    }
    return names[bot]


def bot_label(bot: str) -> str:
    return _("{level} bot", level=bot_name(bot))


def tell_roll_off(players: Sequence[str], before: Lineup, face: int) -> str:
    after = before.after(face)
    line = _("{name} rolls {face} for the order of play.", name=players[before.seat], face=face)
    if after.settled:
        return f"{line} {_('{name} starts.', name=players[after.order[0]])}"
    tied_again = not after.rolls and set(after.waiting[0]) <= set(before.waiting[0])
    return f"{line} {_('A tie: roll again.')}" if tied_again else line


def tell_throw(game: Game) -> str:
    return _("{name} rolls {dice}.", name=game.history[-1].player, dice=spell(game.dice))


def align(rows: Sequence[Sequence[str]], left: int = 1) -> list[str]:
    """Rows as lines, the first `left` columns flush left and the others flush right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for place, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if place < left else padding + cell)
        lines.append("  ".join(cells).rstrip())
    return lines


def named_figures(heading: str, figures: Mapping[str, object]) -> str:
    """A row of a table, as a sentence.

    >>> named_figures("Total", {"Ada": 20, "Bo": 18})
    'Total: Ada 20, Bo 18.'
    """
    listed = ", ".join(f"{name} {figure}".strip() for name, figure in figures.items())
    return _("{heading}: {figures}.", heading=heading, figures=listed)


def thinking_line(name: str) -> str:
    return _("{name} is working out the odds, which can take a minute…", name=name)
