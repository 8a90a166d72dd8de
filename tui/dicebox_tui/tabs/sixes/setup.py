"""Setting up a scene of Compte tes 6."""

from textual.widget import Widget

from dicebox.core.language import _
from dicebox_tui.tabs.setup import SetupFields
from dicebox_tui.ui.roster import Roster


class SixesFields(SetupFields):
    def players_label(self) -> str:
        return _("Heroes")


class NextSceneFields(SixesFields):
    """The party is known, so the foes come first."""

    def heading(self) -> str:
        return _("Next scene")

    def first_field(self) -> Widget:
        return next(row.first_name for row in self.option_rows() if isinstance(row, Roster))
