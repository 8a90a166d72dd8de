"""A friend's finished run: the offer to race it, made before any of it is shown."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.widget import Widget

from dicebox import Game, Session
from dicebox.core.language import _
from dicebox.core.names import clean_name
from dicebox.pages.forms import Values
from dicebox.play.lane import Lane
from dicebox.play.outcomes import Outcome
from dicebox.play.personal import name_form
from dicebox.play.race import Race, can_be_raced, invitation
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.tabs.decathlon.race_sheet import paint_track
from dicebox_tui.ui.canvas import Action, Canvas, wrap
from dicebox_tui.ui.dialogs import TEXT_WIDTH, Dialog, Prompt
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.text_field import TextField


def receive(own: OwnGames, games: Session) -> None:
    """Bring in what came from elsewhere. A run that can be raced is not shown unasked."""
    if len(games) == 1 and can_be_raced(run := next(iter(games.values()))):
        _receive_run(own, run)
    else:
        own.bring_in(games)


def _receive_run(own: OwnGames, run: Game) -> None:
    """Offer the race; or show it, if this person has begun or finished it already."""
    match = own.desk.match(run.kind)
    if isinstance(match, Race) and match.run == run:
        own.on_arrival(run.kind)
    elif reply := own.desk.reply_to(run, match.game.players[0]):
        own.bring_in(Session([reply]))
    else:
        own.base_app.open(RaceOffer(own, run, own.desk.player))


class RaceOffer(Dialog):
    DEFAULT_CSS = """
    RaceOffer #box { width: 62; padding: 1 2 0 2; }
    RaceOffer #notice { height: 1; }
    """

    def __init__(self, own: OwnGames, run: Game, player: str) -> None:
        super().__init__(_("Beat my score"))
        self.own, self.run, self.player = own, run, player
        self._lines = [row for said in invitation(run) for row in (*wrap(said, TEXT_WIDTH), "")]

    def body(self) -> Iterable[Widget]:
        panel = Panel(self._paint)
        panel.styles.height = len(self._lines) + 2
        yield panel

    def _paint(self, canvas: Canvas) -> None:
        for y, line in enumerate(self._lines):
            canvas.write(0, y, (line, "text"))
        lane = Lane(self.run.players[0], self.run.options.events, ())
        paint_track(canvas.below(len(self._lines)), self.player, lane)

    def commands(self) -> Sequence[Command]:
        look = partial(self.own.bring_in, Session([self.run]))
        return [
            Command(f"enter {_('y')} y r", _("Race it"), self._race),
            Command("n", _("Who plays"), self._ask_name),
            Command("v", _("Only look at it"), partial(self.close_then, look)),
            Command("escape q", _("Cancel"), self.close),
        ]

    def _race(self) -> None:
        def sign_and_race(given: Values) -> Outcome:
            form.work(given)
            return own.desk.race(self.run)

        own, form = self.own, name_form(self.own.desk, self.own.note_name)
        self.close()
        if own.has_data or self.player != _("Player"):
            own.base_app.present(own.desk.race(self.run, self.player))
        else:  # a newcomer, whose run would go back to the friend unsigned
            own.base_app.present(
                form._replace(title=self.heading, verb=_("Race it"), work=sign_and_race)
            )

    def _ask_name(self) -> None:
        def accept(name: str) -> Action:
            self.player = clean_name(name)
            return self.redraw

        field = TextField(self.player)
        self.base_app.open(Prompt(_("Who plays"), _("Choose"), _("Name"), field, accept))
