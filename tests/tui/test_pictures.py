"""The main screens, colour included, against the manual's pictures.

After a change that is meant, rewrite them and look at them:

    pytest tests/tui/test_pictures.py --redraw
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

import dicebox
from dicebox.profile.settings import Settings
from dicebox_tui.internals import screen_rows
from tests.tui.driving import playing
from tests.tui.terminal_svg import changed_rows, to_svg

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
NAMES = sorted(path.stem for path in PICTURES.glob("*.svg"))


class Scene(NamedTuple):
    game: dicebox.Game
    keys: list[str]
    size: tuple[int, int] = (80, 24)
    theme: str = "midnight"
    language: str = "en"
    ready: Callable = lambda screen: True  # for what a screen starts on a timer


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


@cache
def scenes():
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
        "decathlon": Scene(choosing, [pick]),
        "wide": Scene(choosing, [pick], size=(160, 48)),
        "french": Scene(choosing, [pick], theme="paper", language="fr"),
        "new-game": Scene(choosing, ["n"]),
        "hint": Scene(choosing, ["h"]),
        "podium": Scene(dicebox.autoplay(family, "casual"), []),
        "review": Scene(dicebox.autoplay(choosing, "casual"), ["v"]),
        "galilee": Scene(first_moment(scored_after_a_slide, "galilee", ["Ada", "Bo"]), []),
        "sixes": Scene(fight.play("roll", [6, 6, 6, 4, 5, 2]).play("help Mira"), []),
        "editor": Scene(
            dicebox.new("galilee", ["Ada", "Bo"], seed=1),
            ["#", "right", "right"],
            ready=lambda screen: screen.odds,
        ),
    }


async def at_rest(player):
    """The screen, once the coach has answered and nothing is left to draw."""
    before, picture = None, ""
    while picture != before:
        await player.pilot.pause()
        await player.settle()
        before, picture = picture, to_svg([list(strip) for strip in screen_rows(player.app)])
    return picture


@pytest.mark.parametrize("name", NAMES)
async def test_a_screen_looks_like_its_picture(name, request, tmp_path):
    game, keys, size, theme, language, ready = scenes()[name]
    settings = Settings(theme=theme, animation=False)
    async with playing(game, size=size, defaults=settings, language=language) as player:
        for key in keys:
            await at_rest(player)
            await player.press(key)
        await player.until(lambda: ready(player.app.screen))
        drawn, rows = await at_rest(player), player.rows
    kept = PICTURES / f"{name}.svg"
    new = kept if request.config.getoption("--redraw") else tmp_path / kept.name
    new.write_text(drawn, encoding="utf-8", newline="\n")
    if drawn != (expected := kept.read_text(encoding="utf-8")):
        changed = "\n".join(rows[row] for row in changed_rows(expected, drawn))
        pytest.fail(f"{new} differs from {kept}; --redraw accepts it.\n{changed}", pytrace=False)


def test_the_manual_shows_every_scene():
    """For a new one, make an empty file of its name, and redraw."""
    pages = [*PICTURES.parent.glob("*.md"), PICTURES.parents[1] / "README.md"]
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    assert sorted(scenes()) == [name for name in NAMES if f"pictures/{name}.svg" in manual]
