"""All that follows from the declaration of an option."""

from pathlib import Path

import pytest

import dicebox
from dicebox.core.options import options_of
from dicebox.play.match import rematch
from dicebox.spec.registry import KINDS
from dicebox_tui.cli import run_command
from scripts import declarations
from tests.tui.driving import playing

SUNDAY = Path(__file__).with_name("sunday.toml")
# Every option of every game away from its default: as arguments of `new`, and as flags.
UNUSUAL = {
    "decathlon": {
        "events": (["hurdles", "discus"], "--events discus, hurdles"),
        "scoring": ("medals", "--scoring medals"),
        "order": ("seats", "--order seats"),
        "scores": ({"Ada": -7, "Bo": 12}, "--scores Ada=-7,Bo=12"),
        "duplicate": (True, "--duplicate"),
        "house_rules": (SUNDAY, f"--house-rules {SUNDAY}"),
    },
    "galilee": {
        "board": (["O.#.~.#.", "O.#.~.#."], "--board O.#.~.#.,O.#.~.#."),
        "order": ("seats", "--order seats"),
        "choose_left": (True, "--choose-left"),
        "scores": ({"Bo": 20}, "--scores Bo=20"),
    },
    "sixes": {
        "pools": ({"Ada": 6}, "--pools Ada=6d6"),
        "foes": ({"Rat 1": 2, "Rat 2": 2}, "--foes Rat×2=2"),
        "rule": ("base", "--rule base"),
        "late": (["Bo"], "--late Bo"),
    },
    "pig": {"goal": (12, "--goal 12")},
}
every_kind = pytest.mark.parametrize("kind", [*KINDS, "pig"])


def unusual(kind, **changes):
    options = {name: value for name, (value, _flag) in UNUSUAL[kind].items()}
    return dicebox.new(kind, ["Ada", "Bo"], seed=1, **options | changes)


@every_kind
def test_these_tests_set_every_option(kind, with_pig):
    game = unusual(kind)
    assert all(getattr(game.options, o.name) != o.default for o in options_of(game.options_type))


@every_kind
def test_every_option_has_a_flag(kind, with_pig, monkeypatch):
    opened = []
    monkeypatch.setattr("dicebox_tui.launch.play_here", lambda s, *_, **__: opened.append(s) or 0)
    flags = [word for _value, flag in UNUSUAL[kind].values() for word in flag.split()]
    assert run_command(["play", kind, "--players", "Ada,Bo", "--seed", "1", *flags]) == 0
    assert opened[0][kind] == unusual(kind)


@every_kind
async def test_n_and_enter_keep_every_option(kind, with_pig):
    game = unusual(kind)
    async with playing(game) as player:
        await player.press("n", "enter")
        assert player.game.seed != game.seed and player.game.options == game.options


@every_kind
def test_a_rematch_keeps_every_option(kind, with_pig):
    game = unusual(kind).play("roll")
    again = rematch(game)
    assert again.seed != game.seed and again.options == game.options and not again.history


async def test_a_foe_whose_name_looks_like_a_group_stays_one_foe():
    async with playing(unusual("sixes", foes={"Droid x2": 1})) as player:
        await player.press("n", "enter")
        assert player.game.seed != "1" and player.game.foes == {"Droid x2": 1}


async def test_a_new_games_option_gets_a_field_and_a_check(with_pig):
    with pytest.raises(dicebox.SetupError, match="Goal must be a whole number from 1 to 1000"):
        unusual("pig", goal=0)
    async with playing(unusual("pig")) as player:
        await player.press("n")
        assert "Goal ‹ 12 ›" in player.words
        await player.click("‹ 12")
        await player.press("3", "0", "enter")
        assert player.game.options.goal == 30


@pytest.mark.parametrize(
    ("language", "ordinary", "last"), [("en", "ordinary", "Seed"), ("fr", "ordinaires", "Tirage")]
)
async def test_duplicate_dice_are_chosen_in_a_dialog_that_fits(language, ordinary, last):
    game = dicebox.new("decathlon", ["Ada", "Bo", "Cy", "Dee"])
    async with playing(game, language=language) as player:
        await player.press("n")
        assert "Ada" in player.text and last in player.text
        await player.click(ordinary)
        await player.press("enter")
        assert player.game.options.duplicate


def test_the_typed_new_and_the_schema_are_up_to_date():
    """If not: python scripts/declarations.py"""
    assert declarations.NEW.read_text(encoding="utf-8") == declarations.typed_new()
    assert declarations.SCHEMA.read_text(encoding="utf-8") == declarations.save_schema()
