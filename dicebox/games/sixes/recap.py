"""The story of a scene or an evening: who did what, round by round, and each hero's luck."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike

from attrs import astuple, evolve, fields_dict, frozen

from dicebox.core.errors import SetupError
from dicebox.core.game import Game, check_kind
from dicebox.core.language import _, decimal
from dicebox.core.move import END
from dicebox.disk.files import as_path, write_atomically
from dicebox.games.sixes import text
from dicebox.games.sixes.odds import SIX
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.notation import ACTIONS
from dicebox.pages.blocks import Bullets
from dicebox.pages.markdown import as_markdown
from dicebox.pages.report import Columns, Page, Report, TextTable, by_column
from dicebox.pages.words import verdict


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

    That of an evening has the sums, all the rounds and the last ending, and each of its `scenes`.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai", "Mo"]).play("roll 3", dice=[6, 2, 1])
    >>> story = recap(game.play("help Mo: holds the door"))
    >>> story.heroes[0].luck, story.rounds[0][0][-30:]
    (0.5, 'Kai helps Mo. “holds the door”')
    """

    heroes: tuple[HeroTally, ...]
    rounds: tuple[tuple[str, ...], ...]
    ending: str
    scenes: tuple["Recap", ...] = ()

    def tally_rows(self) -> list[list[str]]:
        """The heroes' figures as text, headings first."""
        heads = [_("Heroes"), _("Damage"), _("Helps"), _("Other"), _("Dice"), _("Sixes"), _("Luck")]
        rows = [
            [*map(str, astuple(hero)[:-1]), "+" * (hero.luck > 0) + decimal(hero.luck)]
            for hero in self.heroes
        ]
        return [heads, *rows]

    def chapters(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each round's name, with its turns."""
        return ((text.round_name(number), turns) for number, turns in enumerate(self.rounds, 1))

    def page(self) -> Page:
        luck = _("Luck is the sixes thrown above or below the average for those dice.")
        title = _("Recap of the evening") if self.scenes else _("Recap")
        return Page(title, [TextTable(self.tally_rows()), luck, *self._story()], self.ending)

    def _story(self) -> Iterator[Bullets]:
        for number, scene in enumerate(self.scenes or [self], 1):
            name = [_("Scene {number}", number=number)] if self.scenes else []
            for count, (chapter, turns) in enumerate(scene.chapters(), 1):
                ends = count == len(scene.rounds) and number < len(self.scenes)
                heading = " · ".join([*name, chapter])
                yield Bullets(heading, (*turns, scene.ending) if ends else turns)

    def columns(self) -> Columns:
        return by_column(list(fields_dict(HeroTally)), list(map(astuple, self.heroes)))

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
        page = self.page()
        markdown = as_markdown(evolve(page, title=f"{text.title()} · {page.title}"))
        if path is not None:
            write_atomically(as_path(path), markdown.encode())
        return markdown

    def __repr__(self) -> str:
        return f"<Recap: heroes {len(self.heroes)}, rounds {len(self.rounds)}>"


def recap(game: Game | Sequence[Game]) -> Recap:
    """Who did what in a scene of Compte tes 6, finished or not, in the current language.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai"], foes={"Rat": 1}).play("roll", dice=[6, 5, 2, 1])
    >>> recap(game.play("hit Rat")).rounds
    (('Kai rolls 6 5 2 1. Success, 1 effect. Kai hits Rat (down).',),)

    The scenes of an evening, in a list, have one recap.

    >>> evening = recap([game, game.next_scene().play("roll 2: listens", dice=[5, 1])])
    >>> evening.heroes[0].dice, len(evening.scenes)
    (6, 2)
    """
    given = game if isinstance(game, list | tuple) else [game]
    scenes = [check_kind(one, Sixes) for one in given]
    if not scenes:
        raise SetupError("an evening has one scene at least")
    told = tuple(map(_recap_of, [scene for scene in scenes if scene.history] or scenes[-1:]))
    if len(told) == 1:
        return told[0]
    rounds = tuple(turns for scene in told for turns in scene.rounds)
    return Recap(_tallies(scenes), rounds, told[-1].ending, told)


def _recap_of(scene: Sixes) -> Recap:
    rounds: dict[int, list[str]] = {}
    before = scene.rewind(0)
    for moves in range(1, len(scene.history) + 1):
        if (after := scene.rewind(moves)).history[-1].move == END:  # the ending tells it
            break
        turns, line = rounds.setdefault(before.round, []), text.tell(before, after)
        turns.append(f"{turns.pop()} {line}" if before.effects else line)
        before = after
    return Recap(_tallies([scene]), tuple(map(tuple, rounds.values())), verdict(scene))


def _tallies(scenes: Iterable[Sixes]) -> tuple[HeroTally, ...]:
    counts: dict[str, Counter[str]] = {}
    for scene in scenes:
        for name in text.heroes(scene):
            counts.setdefault(name, Counter())
        for moves, (player, move, dice) in enumerate(scene.history.steps(), 1):
            counts[player][move.verb] += 1
            if dice and (throw := scene.rewind(moves).last_throw):
                counts[player].update(dice=throw.pool.six_sided, sixes=throw.sixes)

    def tally(name: str, count: Counter[str]) -> HeroTally:
        others = sum(count[action] for action in ACTIONS) - count["hit"] - count["help"]
        dice, sixes = count["dice"], count["sixes"]
        return HeroTally(
            name, count["hit"], count["help"], others, dice, sixes, float(sixes - dice * SIX)
        )

    return tuple(tally(name, count) for name, count in counts.items())
