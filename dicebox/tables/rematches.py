"""What a face asks of the referee for a table's next game."""

from dicebox.core.errors import IllegalMove
from dicebox.core.game import Game
from dicebox.tables import protocol as says
from dicebox.tables.reseating import reseated
from dicebox.tables.views import TableView


def rematch_request(view: TableView, name: str) -> says.Join | says.Create:
    """Accept the rematch on offer, or else offer one. `name` is for a watcher."""
    if offer := view.rematch:
        return says.Join(offer.code, view.me.name if view.me else name, not view.me)
    if view.me is None:
        raise IllegalMove("you are only watching this table")
    return on_same_terms(view, same_again(view, view.opening))


def may_offer_rematch(view: TableView) -> bool:
    """Where there is a game master, the next game is theirs to set up."""
    return view.i_created or (view.me is not None and not view.opening.anytime_verbs)


def on_same_terms(view: TableView, like: Game) -> says.Create:
    master = view.me.name if view.me and view.i_direct else ""
    terms = view.aids, view.listed, view.code, view.turn_limit
    return says.Create(like, *terms, master, view.fixed_pools)


def same_again(view: TableView, like: Game, *, me_first: bool = False) -> Game:
    """Those who had handed their seat to a bot are people again."""
    seats = sorted(view.seats, key=lambda seat: me_first and seat is not view.me)
    bots = {seat.name: seat.bot for seat in seats if seat.bot and not seat.owned}
    return reseated(like, [seat.name for seat in seats]).with_bots(bots)
