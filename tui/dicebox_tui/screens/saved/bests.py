"""The table of personal records."""

from collections.abc import Iterable, Mapping

from rich.cells import set_cell_size

from dicebox.core.language import _
from dicebox.core.names import name_key, printable
from dicebox.profile.bests import Best
from dicebox.saves.aids import CHOSEN_SEED, HINTS, REAL_DICE, STAND_IN, TUTOR, UNDO
from dicebox.spec.registry import KINDS, best_categories
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.list_screen import ListScreen, pager


def open_bests(own: OwnGames) -> None:
    own.desk.catch_up()
    names = {(kind, key): text for kind in KINDS for key, text in best_categories(kind).items()}
    own.base_app.open(_bests_list(own.profile.bests(), names))
    own.report_problems()


def _aid_names(aids: Iterable[str]) -> str:
    names = {
        HINTS: _("hints"),
        TUTOR: _("tutor"),
        UNDO: _("undo"),
        STAND_IN: _("bot"),
        REAL_DICE: _("typed dice"),
        CHOSEN_SEED: _("chosen seed"),
    }
    return ", ".join(names[aid] for aid in aids if aid in names)


def _bests_list(bests: Iterable[Best], categories: Mapping[tuple[str, str], str]) -> ListScreen:
    """`categories` names each game's records, in the order to show them."""
    players: dict[str, list[Best]] = {}
    for best in bests:
        players.setdefault(name_key(best.player), []).append(best)
    lines: list[list[Span]] = []
    for own in players.values():
        lines.append([(printable(own[0].player), "bold primary")])
        for category, name in categories.items():
            held = [best for best in own if (best.kind, best.category) == category]
            for place, best in enumerate(sorted(held, key=lambda b: (-b.score, bool(b.aids)))):
                if place and best.aids:
                    break  # an aided score that the unaided one beats says nothing
                lines.append(
                    [
                        (set_cell_size("" if place else f"  {name}", 20), "text"),
                        (f"{best.score:>4}  ", "bold text"),
                        (f"{printable(best.date)}  ", "muted"),
                        (_aid_names(best.aids), "warn"),
                    ]
                )
    nothing = [[(_("No record yet: finish a standard event to set one."), "muted")]]
    return pager(_("Personal records"), lines or nothing, closers="e")
