"""The scenes that dicebox sets up by itself: a newcomer's first, and an evening's next."""

from dicebox.core.game import start
from dicebox.core.language import _
from dicebox.games.sixes.rules.game import Sixes


def first_scene(hero: str) -> Sixes:
    foes = {_("Guard {number}", number=1): 1, _("Guard {number}", number=2): 1, _("Captain"): 3}
    return start(Sixes, [hero], pools={hero: 6}, foes=foes)


def sequel(scene: Sixes) -> Sixes:
    return scene.next_scene()
