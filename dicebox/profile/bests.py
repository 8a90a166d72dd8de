"""Personal bests, kept across games."""

from collections.abc import Collection, Iterable
from datetime import date
from hashlib import sha256

from attrs import define, evolve, frozen

from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.names import name_key
from dicebox.profile.folder import Folder, Renaming, Stored
from dicebox.saves.aids import STAND_IN, aids_of, had_stand_in
from dicebox.saves.codes import read_code
from dicebox.spec.registry import best_categories, best_scores

RUNNERS_UP = 2  # kept behind each best, to take its place if it is undone


@frozen
class Best:
    player: str
    kind: str
    category: str
    score: int
    date: str
    aids: tuple[str, ...] = ()
    game: str = ""  # a digest of the seed; format 1 has none

    def in_words(self) -> str:
        return _(
            "A personal best for {name}: {what}, {score}!",
            name=self.player,
            what=best_categories(self.kind)[self.category],
            score=self.score,
        )

    @property
    def contest(self) -> tuple[str, str, str]:
        return name_key(self.player), self.kind, self.category


@define
class BestsFile:
    format: int = 2
    bests: tuple[Best, ...] = ()

    def hold(self, bests: Iterable[Best]) -> None:
        if (kept := tuple(_leading(bests, 1 + RUNNERS_UP))) != self.bests:
            self.format, self.bests = BestsFile().format, kept

    def rename(self, renaming: Renaming) -> None:
        """The new name keeps the better of each record."""
        game = read_code(renaming.game) if renaming.game else None

        def renamed(best: Best) -> Best:
            elsewhere = game and (best.kind, best.game) != (game.kind, _source(game))
            stays = elsewhere or name_key(best.player) != name_key(renaming.old)
            return best if stays else evolve(best, player=renaming.new)

        self.hold(map(renamed, self.bests))

    def merge(self, earlier: "BestsFile") -> None:
        self.hold(dict.fromkeys(earlier.bests + self.bests))


BESTS = Stored("records.json", BestsFile, rename=BestsFile.rename, merge=BestsFile.merge)


def read_bests(folder: Folder) -> list[Best]:
    """Each person's best in each category, with aids and without."""
    return _leading(folder.get(BESTS).bests, 1)


def update_bests(folder: Folder, before: Game, game: Game, players: Collection[str]) -> list[Best]:
    """Enter the scores that `players` gained between two states of a game, and drop those undone.

    Returns the scores that beat all the player's earlier ones.
    """
    earlier, scores = best_scores(before).items(), best_scores(game).items()
    gained = [(key, score) for key, score in scores if (key, score) not in earlier]
    undone = earlier - scores
    if not (gained or undone):
        return []
    today, source = date.today().isoformat(), _source(game)
    aids = {what: aids_of(game, what) for what in {what for (_, what), _score in gained}}

    def own_aids(name: str, what: str) -> tuple[str, ...]:
        return tuple(aid for aid in aids[what] if aid != STAND_IN or had_stand_in(game, name))

    fresh = [
        Best(name, game.kind, what, score, today, own_aids(name, what), source)
        for (name, what), score in gained
        if name in players
    ]
    standing: list[Best] = []
    with folder.editing(BESTS) as file:
        for best in reversed(file.bests):  # of two games with one seed, the later was undone
            score = (best.player, best.category), best.score
            if (best.kind, best.game) == (game.kind, source) and score in undone:
                undone.remove(score)
            else:
                standing.insert(0, best)
        file.hold(standing + fresh)

    def is_record(best: Best) -> bool:
        others = [other.score for other in standing if other.contest == best.contest]
        return bool(others) and best.score > max(others)

    return list(filter(is_record, fresh))


def _source(game: Game) -> str:
    return sha256(game.seed.encode()).hexdigest()[:12]


def _leading(bests: Iterable[Best], count: int) -> list[Best]:
    """The highest of each kind. A score with aids never pushes out one without."""
    groups: dict[tuple[object, bool], list[Best]] = {}
    for best in bests:
        groups.setdefault((best.contest, bool(best.aids)), []).append(best)
    ranked = (sorted(group, key=lambda best: -best.score) for group in groups.values())
    return [best for group in ranked for best in group[:count]]
