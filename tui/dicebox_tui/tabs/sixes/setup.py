"""Setting up a scene of Compte tes 6, and changing its foes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from textual.widget import Widget

from dicebox import Game, Sixes
from dicebox.core.move import read_number
from dicebox.core.names import MAX_NAME_LENGTH, clean_name
from dicebox.language import _, plural
from dicebox.sixes.rules.foes import MAX_FOES, MAX_HITS
from dicebox.sixes.rules.pool import DEFAULT_POOL, MAX_POOL
from dicebox.sixes.text import hits_left
from dicebox_tui.tabs.setup import SetupFields
from dicebox_tui.ui.dialogs import Form
from dicebox_tui.ui.fields import Choice, Counter, Row, TextField, note
from dicebox_tui.ui.roster import Line, Roster


def _pool_label(pool: int) -> str:
    return plural("{count} die", "{count} dice", pool)


def _hits_choices(hits: int) -> Sequence[Choice[Any]]:
    return [Counter(range(1, MAX_HITS + 1), hits, hits_left)]


class SixesFields(SetupFields):
    def __init__(self, like: Game) -> None:
        super().__init__(like)
        invitation = _("add a foe…")
        self.foes = Roster(
            _("Foes"), like.options.foes, (_("Foe"), 1), _hits_choices, invitation, MAX_FOES
        )
        rules = [("sixes", _("each six gives an effect")), ("base", _("base rule"))]
        self.rule = Choice(rules, like.options.rule)

    def players_label(self) -> str:
        return _("Heroes")

    def seat_line(self, like: Game, name: str | None) -> Line:
        return *super().seat_line(like, name), dict(like.options.pools).get(name, DEFAULT_POOL)

    def seat_choices(self, bot: str | None, *others: Any) -> Sequence[Choice[Any]]:
        return [*super().seat_choices(bot), Counter(range(1, MAX_POOL + 1), others[0], _pool_label)]

    def option_rows(self) -> Iterable[Widget]:
        yield self.foes
        yield Row(_("Rule"), self.rule)

    def options(self) -> dict[str, Any]:
        pools = [(name, pool) for name, _bot, pool in self.roster.lines]
        return {"pools": pools, "foes": self.foes.lines, "rule": self.rule.value}


class FoeForm(Form):
    def __init__(self, game: Sixes, aimed_at: str | None, play: Callable[[str], object]) -> None:
        super().__init__(_("Add or change a foe"), _("Confirm"))
        self.play = play
        self.foe = TextField(aimed_at or "", _("add a foe…"), MAX_NAME_LENGTH)
        self.hits = TextField(str(game.foes.get(aimed_at or "", 1)), longest=3)

    def rows(self) -> Iterable[Widget]:
        yield Row(_("Name"), self.foe)
        yield Row(_("Hits"), self.hits)
        yield note(_("A new name adds a foe; 0 hits takes one down."))

    def submit(self) -> None:
        self.play(f"foe {clean_name(self.foe.value)} {read_number(self.hits.value.strip())}")
        self.close()
