"""Playing inside a notebook's cell."""

from typing import TYPE_CHECKING

from dicebox.analysis.bots import BotsFor
from dicebox.core.errors import SetupError, quote
from dicebox.core.game import G, Game
from dicebox.pages.extras import require

if TYPE_CHECKING:
    from dicebox.notebook.game_widget import GameWidget

SLOWEST_PACE = 60


def widget(
    game: G, bots: BotsFor[G] = None, *, pace: float = 0.8, rival: Game | None = None
) -> "GameWidget[G]":
    """Play a game by clicking in a notebook. The widget's `game` is the current state.

    `bots` is as for `autoplay`, and `pace` is the seconds between their moves. With a `rival`,
    a finished run, it races a game from `challenge` against that run.

    >>> import dicebox
    >>> table = dicebox.widget(dicebox.new("decathlon", ["Ada", "Bo"]), {"Bo": "casual"})
    >>> table.game
    <Decathlon: Ada 0, Bo 0; Ada to move>
    """
    require("anywidget")
    from dicebox.notebook.game_widget import GameWidget
    from dicebox.play.race import check_race

    if isinstance(pace, bool) or not isinstance(pace, int | float) or not 0 <= pace <= SLOWEST_PACE:
        raise SetupError(
            "the pace is 0 to {most} seconds, not {value}", most=SLOWEST_PACE, value=quote(pace)
        )
    if rival is not None:
        check_race(game, rival)
        if bots or game.bots:
            raise SetupError("a race in the widget is yours to play: leave out the bots")
    return GameWidget(game, bots, pace, rival)
