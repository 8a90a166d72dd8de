"""Actions as commands. The app gives each its keys and its place, and decides nothing else."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from dicebox.play.outcomes import Action, Outcome
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.keys import Command


class KeyPlace(NamedTuple):
    """Where the action of this `id` goes, if there is one. The rest is as for a `Command`."""

    id: str
    keys: str = ""
    shown: bool = True
    label: str = ""  # if not the action's own
    about: str = ""
    work: Callable[[], Outcome] | None = None  # the app's own way to do it, such as a richer screen


def commands_of(
    app: BaseApp, actions: Mapping[str, Action], places: Iterable[KeyPlace | Command]
) -> Iterator[Command]:
    """They come in the order of `places`. An action that has none is in the palette only."""
    unplaced = dict(actions)
    for place in places:
        if isinstance(place, Command):
            yield place
        elif place.id in actions:
            unplaced.pop(place.id, None)
            yield _command(app, actions[place.id], place)
    yield from (_command(app, action, KeyPlace(action.id)) for action in unplaced.values())


def _command(app: BaseApp, action: Action, place: KeyPlace) -> Command:
    return Command(
        place.keys,
        place.label or action.label,
        lambda: app.present(action._replace(work=place.work or action.work).do()),
        shown=place.shown,
        about=place.about,
        refusal=action.refusal,
        id=action.id,
    )
