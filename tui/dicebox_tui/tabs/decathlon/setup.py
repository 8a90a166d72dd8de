"""Setting up a Decathlon."""

from collections.abc import Iterable
from typing import Any

from textual.widget import Widget

from dicebox import Game
from dicebox.core.language import _
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.text import event_name
from dicebox_tui.tabs.setup import SetupFields, order_choice
from dicebox_tui.ui.fields import Checklist, Choice, Row


class DecathlonFields(SetupFields):
    head_starts = range(1000)
    has_score_pad = True

    def __init__(self, like: Game) -> None:
        super().__init__(like)
        self.events = Checklist([(key, event_name(key)) for key in EVENTS], like.options.events)
        scorings = [("points", _("points")), ("medals", _("Championship: medals"))]
        self.scoring = Choice(scorings, like.options.scoring)
        self.order = order_choice(like.options.order)

    def option_rows(self) -> Iterable[Widget]:
        yield Row(_("Scoring"), self.scoring)
        yield Row(_("Events"), self.events)
        yield Row(_("Order"), self.order)

    def options(self) -> dict[str, Any]:
        return {
            "events": self.events.chosen,
            "scoring": self.scoring.value,
            "order": self.order.value,
        }
