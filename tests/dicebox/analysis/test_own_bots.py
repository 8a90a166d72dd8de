import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import dicebox
from dicebox.analysis.own_bots import load_bot
from dicebox.core.blame import bots_fault, users_traceback

GAME = dicebox.new("decathlon", ["Ada"], events=["hurdles"]).play("roll")
MOVES = {"c": "keep", "d": "roll"}


def write(name, code):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(code)


@pytest.mark.parametrize(
    ("helper", "code"),
    [
        ("helper.py", "import helper\nchoose = lambda game: helper.MOVE"),
        ("helper.py", "def choose(game):\n    from helper import MOVE\n    return MOVE"),
        ("kit/helper.py", "def choose(game):\n    import kit.helper\n    return kit.helper.MOVE"),
        ("helper.py", "import pickle\nchoose = lambda game: pickle.loads(b'chelper\\nMOVE\\n.')"),
    ],
    ids=["at the top", "late", "a package", "by a pickle"],
)
def test_files_of_one_name_in_two_folders_stay_apart(helper, code):
    for folder, move in MOVES.items():
        write(f"{folder}/{helper}", f"MOVE = {move!r}")
        write(f"{folder}/bot.py", code)
    path = list(sys.path)
    bots = [load_bot(f"{folder}/bot.py:choose") for folder in MOVES]
    bots += pickle.loads(pickle.dumps(bots))
    assert [bot(GAME) for bot in bots] == 2 * list(MOVES.values())
    assert sys.path == path and not {"bot", "helper", "kit", "kit.helper"} & set(sys.modules)


@pytest.mark.parametrize("name", ["random.py", "random", "dicebox.py", "my bot.v2.py"])
def test_a_file_may_have_any_name(name):
    code = "import random, dicebox\nchoose = lambda game: random.choice([dicebox.Move('keep')])"
    write(name.removesuffix(".py") + ".py", code)
    assert load_bot(f"{name}:choose")(GAME) == "keep"


@pytest.mark.parametrize(
    "command", ["grade bot.py", "grade bot.py --jobs 2", "tournament decathlon bot.py casual"]
)
def test_no_file_beside_a_bot_hides_a_standard_module(command):
    for name in sys.stdlib_module_names:
        write(f"{name}.py", "import os; os._exit(9)")
    write(
        "bot.py",
        "import cmath, colorsys\n"
        "try: import winreg\n"
        "except ImportError: pass\n"
        "def choose(game):\n    import _lsprof, wave\n    return game.moves[0]",
    )
    write("bin/dicebox", "from dicebox_tui.cli import main\nif __name__ == '__main__': main()")
    words = [*command.split(), "-n", "2", "--events", "hurdles", "--json"]
    printed = subprocess.check_output([sys.executable, "bin/dicebox", *words], text=True)
    assert '"bot": "bot.py' in printed and '"reason"' not in printed


def test_nor_under_python_m_dicebox():
    write("cmath.py", "import os; os._exit(9)")
    write("bot.py", "import cmath\ndef choose(game): return game.moves[0]")
    words = ["-m", "dicebox", "grade", "bot.py", "-n", "2", "--events", "hurdles"]
    assert subprocess.call([sys.executable, *words], stdout=subprocess.DEVNULL) == 0


def test_a_bot_keeps_its_modules_from_move_to_move():
    write("team/memory.py", "seen = []")
    write(
        "team/bot.py",
        "def count(game):\n    from . import memory\n"
        "    memory.seen.append(game)\n    return len(memory.seen)",
    )
    bot = load_bot("team.bot:count")
    assert [bot(GAME), bot(GAME)] == [1, 2]


def test_what_a_bot_prints_goes_to_standard_error(capsys):
    write("bot.py", "print('hello')\ndef choose(game):\n    print('hmm')\n    return 'keep'")
    load_bot("bot.py:choose")(GAME)
    assert capsys.readouterr() == ("", "hello\nhmm\n")


@pytest.mark.parametrize("code", ["sys.exit()", "def choose(game): sys.exit()"])
def test_a_bot_that_exits_has_failed(code):
    write("bot.py", f"import sys\n{code}")
    with pytest.raises(RuntimeError, match=r"called sys\.exit") as caught:
        dicebox.autoplay(GAME, load_bot("bot.py:choose"))
    assert bots_fault(caught.value) and 'bot.py", line 2' in users_traceback(caught.value)
