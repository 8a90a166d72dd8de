"""The Jupyter widget: it carries clicks to a `Play`, and its screen to the browser."""

from typing import Any, Generic, cast

import anywidget
import traitlets
from attrs import evolve

from dicebox.analysis.blame import bots_fault, users_traceback
from dicebox.analysis.bots import BotsFor, refuse_endless, seat_bots
from dicebox.core.errors import SetupError, quote
from dicebox.core.game import G, Game
from dicebox.core.language import _
from dicebox.notebook.html import asset
from dicebox.notebook.play import Play
from dicebox.notebook.screen import screen
from dicebox.pages.html import stylesheet


class GameWidget(anywidget.AnyWidget, Generic[G]):
    """A game to click on. `game` is its current state: read it, set it or `observe` it."""

    _esm = asset("widget.js")
    _css = stylesheet() + asset("widget.css")
    _screen = traitlets.Dict().tag(sync=True)

    game: G = traitlets.Any()  # type: ignore[assignment]

    def __init__(self, game: G, bots: BotsFor[G], pace: float) -> None:
        self._bots, self._pace = bots, pace
        self._play = self._seated(game)
        self._revision = 0
        super().__init__()
        self._show(self._play)
        self.on_msg(self._receive)

    def _seated(self, game: object) -> Play:
        if not isinstance(game, Game):
            raise SetupError("the widget plays a game, not {value}", value=quote(game))
        seated = seat_bots(game, self._bots)
        refuse_endless(game, seated)
        return Play(game, seated)

    @traitlets.validate("game")
    def _adopt(self, proposal: Any) -> Any:
        if proposal.value is not self._play.game:
            self._draw(self._seated(proposal.value))
        return proposal.value

    def _receive(self, _widget: object, click: dict[str, Any], _buffers: object) -> None:
        try:
            # A click on an older position, or a second view's call for a bot's move, is dropped.
            if click["revision"] == self._revision:
                self._obey(click)
        finally:
            self.send({"heard": True})

    def _obey(self, click: dict[str, Any]) -> None:
        try:
            play = self._play.after(click["do"], click.get("value", ""), click.get("fields", {}))
        except Exception as error:
            # Most likely a user's own bot; Jupyter would hide the traceback in its log.
            refusal = _("Stopped by an error: {error}", error=repr(error))
            trace = users_traceback(error) if bots_fault(error) else ""
            self._show(evolve(self._play, refusal=refusal, trace=trace, stalled=True))
            raise
        self._show(play)

    def _show(self, play: Play) -> None:
        self._draw(play)
        self.game = cast(G, play.game)

    def _draw(self, play: Play) -> None:
        self._revision += play.game.history is not self._play.game.history
        self._play = play
        wait = 1000 * self._pace if play.bot_to_move and not play.stalled else None
        self._screen = {**screen(play), "revision": self._revision, "wait": wait}

    def __repr__(self) -> str:
        return f"<GameWidget of {self._play.game!r}>"
