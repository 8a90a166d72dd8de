"""The fence: what is public is a promise, so a change to it must be made here too."""

import re
import subprocess
import sys
from importlib import import_module
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

import pytest

import dicebox
from dicebox_tui.cli.group import run_group

CALLS = """
advise archive autoplay boards chances daily dumps grade load loads new odds puzzles recap resume
challenge race register review save set_language share simulate standings tell tournament widget
"""
TYPES = """
Account Advice Archive Blunder BoardOdds Chances Decathlon Decision DiceboxError Distribution
Estimate Galilee Game Grade Guideline HeroTally History IllegalMove Move Option PersonalProgress
Puzzle Recap Record Review RivalTally SaveError Session SetupError Simulation Sixes Solution
Strategy ThrowOdds Forfeit Placing RaceResult Tournament EventRecord Standing Standings
"""
ODDS = "critical decathlon down effects event galilee rounds sixes strategy success throw"

EVERY_GAME = """
bots check correct dice history key kind league moves options outcomes over play players reseed
rewind scores seed tags to_csv to_frame turn undo winners with_bots
dice_due opening position seat seats standing
"""
EACH_GAME = {
    "decathlon": "attempt bar event kept lineup marks results rethrows run_up to_beat total",
    "galilee": "pawns",
    "sixes": "boons effects foes next_scene outcome pools present round spark",
}


def test_the_public_names():
    assert sorted(dicebox.__all__) == dir(dicebox) == sorted((CALLS + TYPES).split())
    assert dir(dicebox.odds) == ODDS.split()


@pytest.mark.parametrize("kind", EACH_GAME)
def test_a_game_offers_none_of_the_engines_hooks(kind):
    offered = [name for name in dir(dicebox.new(kind, ["Ada", "Bo"])) if name[0] != "_"]
    assert offered == sorted(f"{EVERY_GAME} {EACH_GAME[kind]}".split())


def test_every_result_and_its_parts_are_of_public_types():
    start = dicebox.new("decathlon", ["Ada"], events=["hurdles"], seed=1)
    end, puzzle = dicebox.autoplay(start, "random"), next(dicebox.puzzles(["hurdles"], seed=1))
    review, simulation = dicebox.review(end), dicebox.simulate(start, 2)
    grade = dicebox.grade("random", 3, events=["hurdles"], seed=1)
    recap, odds = dicebox.recap(dicebox.new("sixes", ["Kai"])), dicebox.odds
    advice, strategy = dicebox.advise(start), odds.strategy("hurdles")
    results = [
        *(end.history, end.history[0], advice, advice[0], dicebox.chances(start), odds.sixes(1)),
        *(review, review["Ada"], review["Ada"].choices[0], simulation, simulation.means["Ada"]),
        *(grade, grade.mistakes[0], puzzle, puzzle.answer("keep"), recap, recap.heroes[0]),
        *(strategy, strategy.guidelines[0], odds.galilee(), dicebox.archive(), dicebox.resume()),
        dicebox.widget(start),
    ]
    for result in results:
        assert isinstance(result, getattr(dicebox, type(result).__name__))


@pytest.mark.parametrize(
    "path",
    [
        "dicebox.core.errors.IllegalMove",
        "dicebox.envs.aec",
        "dicebox.training.supply.from_mistakes",
        "dicebox.training.tutor.objection",
        "dicebox_tui.run",
    ],
)
def test_what_the_manual_teaches_keeps_its_import_path(path):
    module, _dot, name = path.rpartition(".")
    assert callable(getattr(import_module(module), name))


def test_results_load_on_first_use_and_need_no_extra():
    script = (
        "import sys, dicebox\n"
        "print('dicebox.analysis.results' in sys.modules)\n"
        "from dicebox import *\n"
        "print({'anywidget', 'gymnasium', 'pandas', 'textual'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\nset()\n"


def released():
    """What the released manuals show: members with their arguments, and commands' flags."""
    listed = Path(__file__).with_name("released.txt").read_text(encoding="utf-8")
    return dict(line.split(": ") for line in listed.replace("\n ", "").splitlines())


@pytest.mark.parametrize("owner", [name for name in released() if not name.startswith("$")])
def test_released_members_keep_their_names_and_arguments(owner):
    holder = resolve_name(owner)
    for name, arguments in re.findall(r"(\w+)(?:\((.*?)\))?", released()[owner]):
        member = getattr(holder, name)
        if arguments:
            now = [argument for argument in signature(member).parameters if argument != "self"]
            assert ",".join(now).startswith(arguments), name


@pytest.mark.parametrize("command", [name for name in released() if name.startswith("$")])
def test_released_commands_keep_their_flags(command, capsys):
    assert run_group([*command.split()[1:], "--help"]) == 0
    assert set(released()[command].split()) <= set(re.findall(r"-[\w-]+", capsys.readouterr().out))
