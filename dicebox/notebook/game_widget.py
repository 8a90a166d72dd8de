"""The Jupyter widget: it carries clicks to a match, and its screen to the browser."""

from collections.abc import Mapping
from functools import partial
from secrets import token_hex
from typing import Any, Generic, cast

import anywidget
import traitlets
from IPython.display import display

from dicebox.analysis.bots import BotsFor, refuse_endless
from dicebox.core.blame import bots_fault, users_traceback
from dicebox.core.errors import DiceboxError, SetupError, quote
from dicebox.core.game import G, Game
from dicebox.core.language import _, explained
from dicebox.core.names import find_name
from dicebox.disk.files import home
from dicebox.notebook.html import render
from dicebox.notebook.screen import screen
from dicebox.pages.html import asset, root
from dicebox.pages.markup import Content, Html, tag
from dicebox.play.actions import actions_of
from dicebox.play.desk import Desk
from dicebox.play.match import Match
from dicebox.play.outcomes import Slow, settled
from dicebox.play.race import is_on_the_dice_of
from dicebox.play.taps import Taps
from dicebox.profile import Profile
from dicebox.profile.bests import Best
from dicebox.profile.folder import Folder
from dicebox.spec.registry import title_of


class GameWidget(anywidget.AnyWidget, Generic[G]):
    """A game to click on. `game` is its current state: read it, set it or `observe` it.

    >>> import dicebox
    >>> dicebox.widget(dicebox.new("galilee", ["Ada", "Bo"]), {"Bo": "casual"}).game.bots
    {'Bo': 'casual'}
    """

    _esm = asset("play/drafts.js") + asset("play/taps.js") + asset("notebook/widget.js")
    _css = asset("pages/views.css") + asset("play/taps.css")
    _still = traitlets.Unicode().tag(sync=True)  # the class of its still picture
    _screen = traitlets.Dict().tag(sync=True)

    game: G = traitlets.Any()  # type: ignore[assignment]

    def __init__(self, game: G, bots: BotsFor[G], pace: float, rival: Game | None) -> None:
        self._bots, self._pace, self._rival = bots, pace, rival
        self._desk, self._name = Desk(Profile(Folder(home()))), f"dx-still-{token_hex(6)}"
        self._cheers: list[Best] = []
        self._desk.on_kept = self._cheers.extend
        self._take_up(self._seated(game, bots), 0)
        # The first screen goes with the widget itself: a later message could miss a busy browser.
        super().__init__(_screen=self._drawn(), _still=self._name)
        self.game = cast(G, self._taps.match.game)
        self.on_msg(self._receive)

    def _seated(self, game: object, bots: BotsFor[G]) -> Match:
        if not isinstance(game, Game):
            raise SetupError("the widget plays a game, not {value}", value=quote(game))
        if self._rival and is_on_the_dice_of(game, self._rival):
            game = self._desk.profile.rivals().pair(game, self._rival)
        match = self._desk.open(game, bots)
        refuse_endless(match.game, match.bots)
        self._desk.bots = {name: bot for name, bot in match.bots.items() if callable(bot)}
        return match

    def _take_up(self, match: Match, revision: int) -> None:
        self._taps = Taps(match, partial(actions_of, match, self._desk), revision)
        self._trouble: Content = None
        self._stalled = False  # a bot has failed, and is not asked again by itself

    @traitlets.validate("game")
    def _adopt(self, proposal: Any) -> Any:
        """An assigned game gets those of the widget's bots that have a seat in it."""
        game, bots = proposal.value, self._bots
        if game is not self._taps.match.game:
            if isinstance(bots, Mapping) and isinstance(game, Game):
                bots = {name: bot for name, bot in bots.items() if find_name(name, game.players)}
            self._take_up(self._seated(game, bots), self._taps.revision + 1)
            self._draw()
        return self._taps.match.game

    def _receive(self, _widget: object, click: dict[str, Any], _buffers: object) -> None:
        try:
            self._obey(
                click["do"], click.get("value", ""), click.get("fields", {}), click["revision"]
            )
            self._draw()
            self.game = cast(G, self._taps.match.game)
        except KeyboardInterrupt:
            self._refuse(_("Interrupted. Fast-forward lets a bot play on."))
            self._stalled = True
            self._draw()
        except Exception as error:
            # Most likely a user's own bot or observer; Jupyter would hide it in its log.
            trace = users_traceback(error)
            self._refuse(_("Stopped by an error: {error}", error=repr(error)), trace)
            self._stalled = True
            self._draw()
            raise
        finally:
            self.send({"refused": self._trouble is not None})

    def _obey(self, do: str, value: str, fields: Mapping[str, str], revision: int) -> None:
        taps, before = self._taps, self._taps.match.game.history
        self._trouble = None
        self._cheers.clear()
        try:
            if isinstance(outcome := taps.tap(do, value, fields, revision), Slow):
                outcome = taps.take(settled(outcome))
            if taps.form and (preview := taps.peek()):
                taps.form.preview = preview()
        except DiceboxError as error:
            if bots_fault(error):
                raise
            self._refuse(explained(error.reason))
            self._stalled |= taps.match.bot_to_move and do in ("step", "hurry")
            return
        if isinstance(outcome, Match):
            self._take_up(outcome, taps.revision + 1)
        elif taps.match.game.history is not before:
            self._stalled = False
            if again := taps.rereading():
                taps.take(settled(again.do()))
            elif do != "step":
                taps.page = None
        if taps.match.game.over and (failure := self._desk.profile.keeper.error):
            self._refuse(_("Not saved: {cause}", cause=explained(failure)))

    def _refuse(self, text: str, trace: str = "") -> None:
        self._trouble = tag("div.refusal", text, role="alert"), trace and tag("pre.trace", trace)

    def _drawn(self) -> dict[str, Any]:
        taps, news = self._taps, [f"★ {best.in_words()}" for best in self._cheers]
        wait = 1000 * self._pace if taps.steps_by_itself and not self._stalled else None
        warnings = {
            "silent": _("The kernel does not answer. If it has stopped, run this cell again."),
            "gone": _("The kernel is gone. Run this cell again to play."),
        }
        drawn, game = screen(taps, news, self._trouble), taps.match.game
        still = self._still_output(Html(render(game)), str(game))
        return {
            **drawn,
            "revision": taps.revision,
            "wait": wait,
            "warnings": warnings,
            "still": still,
        }

    def _draw(self) -> None:
        self._screen = self._drawn()

    def _still_output(self, picture: Content, text: str) -> dict[str, str]:
        return {"text/html": str(tag("div", picture, **{"class": self._name})), "text/plain": text}

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """A notebook saves this text once and for all, so it states no score."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, "text/plain": _("Run this cell to play.")}, metadata

    def _ipython_display_(self) -> None:
        """The widget, and under it an output that it hides and draws in, for a saved notebook.

        It begins with no score, which stays true wherever the widget cannot draw there.
        """
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        game = self._taps.match.game
        heading = f"{title_of(game.kind)} · {', '.join(game.players)}"
        display(self._still_output(root(heading), heading), raw=True)

    def __repr__(self) -> str:
        return f"<GameWidget of {self._taps.match.game!r}>"
