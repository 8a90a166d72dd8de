"""Take the manual's pictures of the app: python scripts/pictures.py [FOLDER]"""

import asyncio
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from terminal_svg import to_svg

import dicebox
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.profile.settings import Settings
from dicebox_tui.app import DiceboxApp
from dicebox_tui.internals import screen_rows

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


def first_moment(wanted, kind, players, **options):
    """The first position that `wanted` accepts, in games between casual players."""
    for seed in range(100):
        final = dicebox.autoplay(dicebox.new(kind, players, seed=seed, **options), "casual")
        for game in filter(wanted, map(final.rewind, range(len(final.history) + 1))):
            return game
    raise LookupError(wanted.__name__)


def a_discus_to_choose(game):
    if (game.event, game.turn) != ("discus", "Ada") or len(game.moves) < 3:
        return False
    contest, close = game.position.current, max(game.standing) - min(game.standing) < 8
    return close and contest.attempt.kept and contest.round and any(face % 2 for face in game.dice)


def scenes():
    """Each picture's name, with its game and the keys to press."""
    family = dicebox.new("decathlon", ["Ada", "Bo", "Cy", "Dee"], seed=6, scoring="medals")
    foes = {"Guard 1": 1, "Guard 2": 1, "Guard 3": 1, "Archer": 2, "Captain": 4}
    fight = dicebox.new("sixes", ["Kai", "Mira", "Mo"], seed=1, pools={"Kai": 6}, foes=foes)

    def scored_after_a_slide(game):
        trip = game.position.trip
        return trip and trip.slid and trip.square and trip.steps > 3 and min(game.standing) > 20

    choosing = first_moment(
        a_discus_to_choose, "decathlon", ["Ada", "Robo"], bots={"Robo": "casual"}
    )
    pick = str(choosing.dice.index(choosing.moves[1].faces[0]) + 1)
    return {
        "decathlon": (choosing, [pick]),
        "hint": (choosing, ["h"]),
        "podium": (dicebox.autoplay(family, "casual"), []),
        "review": (dicebox.autoplay(choosing, "casual"), ["v"]),
        "galilee": (first_moment(scored_after_a_slide, "galilee", ["Ada", "Bo"]), []),
        "sixes": (fight.play("roll", [6, 6, 6, 4, 5, 2]).play("help Mira"), []),
        "editor": (dicebox.new("galilee", ["Ada", "Bo"]), ["p", "right", "right"]),
    }


async def take(game, keys):
    with TemporaryDirectory() as home:
        os.environ["DICEBOX_HOME"] = home
        settings = Settings(theme="midnight", animation=False)
        app = DiceboxApp(
            Profile(Folder(Path(home))), incoming=dicebox.Session([game]), defaults=settings
        )
        async with app.run_test(size=(80, 24)) as pilot:
            for key in [*keys, None]:
                await pilot.pause(0.2)
                await app.workers.wait_for_complete()
                await pilot.press(key) if key else await pilot.pause(0.2)
            return to_svg([list(strip) for strip in screen_rows(app)])


def main(folder):
    dicebox.set_language("en")
    folder.mkdir(parents=True, exist_ok=True)
    for name, (game, keys) in scenes().items():
        (folder / f"{name}.svg").write_text(asyncio.run(take(game, keys)), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else PICTURES)
