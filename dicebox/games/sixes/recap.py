"""The story of a scene: who did what, round by round, and each hero's luck."""

import re
from collections import Counter
from collections.abc import Iterator
from os import PathLike

from attrs import astuple, fields_dict, frozen

from dicebox.core.game import Game, check_kind
from dicebox.core.language import _, decimal
from dicebox.disk.files import as_path, write_atomically
from dicebox.games.sixes import text
from dicebox.games.sixes.odds import SIX
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.notation import ACTIONS
from dicebox.games.sixes.rules.pool import EFFECT_FACE
from dicebox.pages.report import Columns, Page, Report, TextTable, by_column
from dicebox.pages.words import verdict

# Whatever could open Markdown, HTML, mathematics, a mention, a link or a list.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$@^={}]|:(?=\S)|(?<=www)\.|^[-+]", re.IGNORECASE)
_NUMBERED = re.compile(r"^([0-9]+)([.)])")


@frozen
class HeroTally:
    """`others` counts tactics, repositions and story effects. `luck` is sixes above the average.

    >>> import dicebox
    >>> (kai,) = recap(dicebox.new("sixes", ["Kai"]).play("roll 3", dice=[6, 2, 1])).heroes
    >>> kai.dice, kai.sixes, kai.luck
    (3, 1, 0.5)
    """

    name: str
    damage: int
    helps: int
    others: int
    dice: int
    sixes: int
    luck: float


@frozen(repr=False)
class Recap(Report):
    """A scene's `heroes`, its `rounds` with a line for each turn, and its `ending`.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai", "Mo"]).play("roll 3", dice=[6, 2, 1])
    >>> story = recap(game.play("help Mo: holds the door"))
    >>> story.heroes[0].luck, story.rounds[0][0][-30:]
    (0.5, 'Kai helps Mo. “holds the door”')
    """

    heroes: tuple[HeroTally, ...]
    rounds: tuple[tuple[str, ...], ...]
    ending: str

    def page(self) -> Page:
        rounds = [TextTable([[""], *zip(turns)], title=name) for name, turns in self.chapters()]
        return Page(_("Recap"), [TextTable(self.tally_rows()), *rounds], self.ending)

    def columns(self) -> Columns:
        return by_column(list(fields_dict(HeroTally)), list(map(astuple, self.heroes)))

    def chapters(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each round's name, with its turns."""
        return ((text.round_name(number), turns) for number, turns in enumerate(self.rounds, 1))

    def tally_rows(self) -> list[list[str]]:
        """The heroes' figures as text, headings first."""
        heads = [_("Heroes"), _("Damage"), _("Helps"), _("Other"), _("Dice"), _("Sixes"), _("Luck")]
        rows = [
            [*map(str, astuple(hero)[:-1]), "+" * (hero.luck > 0) + decimal(hero.luck)]
            for hero in self.heroes
        ]
        return [heads, *rows]

    def to_markdown(self, path: str | PathLike[str] | None = None) -> str:
        """The recap as Markdown, also written to `path` if one is given. Names and notes stay text.

        >>> import dicebox
        >>> print(recap(dicebox.new("sixes", ["*Kai*"]).play("pass")).to_markdown()[-48:])
        ## Round 1
        <BLANKLINE>
        - \\*Kai\\* passes.
        <BLANKLINE>
        \\*Kai\\* to play.
        <BLANKLINE>
        """
        heads, *rows = self.tally_rows()
        table = [heads, [":--", *["--:"] * (len(heads) - 1)]]
        table += [[_escaped(name), *figures] for name, *figures in rows]
        blocks = [
            f"# {text.title()} · {_('Recap')}",
            "\n".join(f"| {' | '.join(row)} |" for row in table),
            luck_note(),
        ]
        for name, turns in self.chapters():
            blocks += [f"## {name}", "\n".join(f"- {_escaped(turn)}" for turn in turns)]
        markdown = "\n\n".join([*blocks, _escaped(self.ending)]) + "\n"
        if path is not None:
            write_atomically(as_path(path), markdown.encode())
        return markdown

    def __repr__(self) -> str:
        return f"<Recap: heroes {len(self.heroes)}, rounds {len(self.rounds)}>"


def luck_note() -> str:
    return _("Luck is the sixes thrown above or below the average for those dice.")


def recap(game: Game) -> Recap:
    """Who did what in a scene of Compte tes 6, finished or not, in the current language.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai"], foes={"Rat": 1}).play("roll", dice=[6, 5, 2, 1])
    >>> recap(game.play("hit Rat")).rounds
    (('Kai rolls 6 5 2 1. Success, 1 effect. Kai hits Rat (down).',),)
    """
    scene = check_kind(game, Sixes)
    rounds: dict[int, list[str]] = {}
    before = scene.rewind(0)
    for moves in range(1, len(scene.history) + 1):
        after = scene.rewind(moves)
        turns, line = rounds.setdefault(before.round, []), text.tell(before, after)
        turns.append(f"{turns.pop()} {line}" if before.effects else line)
        before = after
    return Recap(_tallies(scene), tuple(map(tuple, rounds.values())), verdict(scene))


def _tallies(scene: Sixes) -> tuple[HeroTally, ...]:
    counts = {name: Counter[str]() for name in scene.players}
    for player, move, dice in scene.history.steps():
        counts[player].update({move.verb: 1, "dice": len(dice), "sixes": dice.count(EFFECT_FACE)})

    def tally(name: str, count: Counter[str]) -> HeroTally:
        others = sum(count[action] for action in ACTIONS) - count["hit"] - count["help"]
        dice, sixes = count["dice"], count["sixes"]
        return HeroTally(
            name, count["hit"], count["help"], others, dice, sixes, float(sixes - dice * SIX)
        )

    return tuple(tally(name, counts[name]) for name in text.heroes(scene))


def _escaped(words: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words))
