"""Setting up a scene of Compte tes 6."""

from collections.abc import Iterable, Sequence
from typing import Any

from textual.widget import Widget

from dicebox import Game
from dicebox.core.game import check_kind
from dicebox.core.language import _, plural
from dicebox.games.sixes.rules.foes import MAX_FOES, MAX_HITS, numbered
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.pool import DEFAULT_POOL, MAX_POOL
from dicebox.games.sixes.text import hits_left
from dicebox_tui.tabs.setup import SetupFields
from dicebox_tui.ui.fields import Choice, Counter, Row
from dicebox_tui.ui.roster import Line, Roster


def _pool_label(pool: int) -> str:
    return plural("{count} die", "{count} dice", pool)


def _hits_choices(hits: int) -> Sequence[Choice[Any]]:
    return [Counter(range(1, MAX_HITS + 1), hits, hits_left)]


class SixesFields(SetupFields):
    def __init__(self, like: Game) -> None:
        super().__init__(like)
        invitation = _("add a foe, or Guard x4…")
        self.foes = Roster(
            _("Foes"), like.options.foes, (_("Foe"), 1), _hits_choices, invitation, MAX_FOES
        )
        rules = [("sixes", _("each six gives an effect")), ("base", _("base rule"))]
        self.rule = Choice(rules, like.options.rule)

    def players_label(self) -> str:
        return _("Heroes")

    def seat_line(self, like: Game, name: str | None) -> Line:
        return *super().seat_line(like, name), check_kind(like, Sixes).pools.get(
            name or "", DEFAULT_POOL
        )

    def seat_choices(self, bot: str | None, *others: Any) -> Sequence[Choice[Any]]:
        return [
            *super().seat_choices(bot),
            Counter(range(1, MAX_POOL + 1), others[0], _pool_label, dice=True),
        ]

    def option_rows(self) -> Iterable[Widget]:
        yield self.foes
        yield Row(_("Rule"), self.rule)

    def options(self) -> dict[str, Any]:
        pools = [(name, pool) for name, _bot, pool in self.roster.lines]
        return {"pools": pools, "foes": self._foes(), "rule": self.rule.value}

    def _foes(self) -> list[tuple[str, int]]:
        foes: list[tuple[str, int]] = []
        taken = [name for name, _hits in self.foes.lines]
        for typed, hits in self.foes.lines:
            names = numbered(typed, taken)
            taken += names
            foes += [(name, hits) for name in names]
        return foes


class NextSceneFields(SixesFields):
    """The party is known, so the foes come first. Whoever was sitting out still is."""

    def heading(self) -> str:
        return _("Next scene")

    def first_field(self) -> Widget:
        return self.foes.first_name

    def options(self) -> dict[str, Any]:
        names = {line[0] for line in self.roster.lines}
        late = [name for name in self.like.options.late if name in names]
        return super().options() | {"late": late if len(late) < len(names) else None}
