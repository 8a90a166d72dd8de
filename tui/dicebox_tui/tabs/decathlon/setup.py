"""Setting up a Decathlon."""

from dicebox_tui.tabs.setup import SetupFields


class DecathlonFields(SetupFields):
    has_score_pad = True
