"""The Jupyter widget: it carries clicks to a match, and its screen to the browser."""

from collections.abc import Mapping
from typing import Any, Generic, cast

import anywidget
import traitlets

from dicebox.analysis.blame import users_traceback
from dicebox.analysis.bots import BotsFor, refuse_endless
from dicebox.core.errors import SetupError, quote
from dicebox.core.game import G, Game
from dicebox.core.language import _
from dicebox.core.names import find_name
from dicebox.notebook.html import asset
from dicebox.pages.html import stylesheet
from dicebox.play.match import Match
from dicebox.play.screen import screen
from dicebox.play.taps import Taps


class GameWidget(anywidget.AnyWidget, Generic[G]):
    """A game to click on. `game` is its current state: read it, set it or `observe` it."""

    _esm = asset("widget.js")
    _css = stylesheet() + asset("widget.css")
    _screen = traitlets.Dict().tag(sync=True)

    game: G = traitlets.Any()  # type: ignore[assignment]

    def __init__(self, game: G, bots: BotsFor[G], pace: float) -> None:
        self._bots, self._pace = bots, pace
        self._taps = Taps(self._seated(game, bots))
        super().__init__()
        self._show()
        self.on_msg(self._receive)

    def _seated(self, game: object, bots: BotsFor[G]) -> Match:
        if not isinstance(game, Game):
            raise SetupError("the widget plays a game, not {value}", value=quote(game))
        match = Match(game, bots)
        refuse_endless(match.game, match.bots)
        return match

    @traitlets.validate("game")
    def _adopt(self, proposal: Any) -> Any:
        """An assigned game gets those of the widget's bots that have a seat in it."""
        game, bots = proposal.value, self._bots
        if game is not self._taps.match.game:
            if isinstance(bots, Mapping) and isinstance(game, Game):
                bots = {name: bot for name, bot in bots.items() if find_name(name, game.players)}
            self._taps = Taps(self._seated(game, bots), self._taps.revision + 1)
            self._draw()
        return self._taps.match.game

    def _receive(self, _widget: object, click: dict[str, Any], _buffers: object) -> None:
        taps = self._taps
        try:
            taps.tap(
                click["do"], click.get("value", ""), click.get("fields", {}), click["revision"]
            )
            self._show()
        except Exception as error:
            # Most likely a user's own bot or observer; Jupyter would hide it in its log.
            taps.refusal = _("Stopped by an error: {error}", error=repr(error))
            taps.trace, taps.stalled = users_traceback(error), True
            self._draw()
            raise
        finally:
            self.send({"heard": True})

    def _show(self) -> None:
        self._draw()
        self.game = cast(G, self._taps.match.game)

    def _draw(self) -> None:
        taps = self._taps
        wait = 1000 * self._pace if taps.match.bot_to_move and not taps.stalled else None
        self._screen = {**screen(taps), "revision": taps.revision, "wait": wait}

    def __repr__(self) -> str:
        return f"<GameWidget of {self._taps.match.game!r}>"
