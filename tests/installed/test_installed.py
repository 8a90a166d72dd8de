"""The app and the rules run outside the checkout, from a wheel and from a git URL."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.tui.terminal import Terminal

ROOT = Path(__file__).parents[2]


def wheel():
    subprocess.run([sys.executable, "-m", "build", "--outdir", "dist", ROOT], check=True)
    [built] = Path("dist").glob("*.whl")
    return str(built)


def git_url():
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_dicebox_runs(source):
    venv.create("env", with_pip=True)
    subprocess.run(["env/bin/pip", "install", "--quiet", source()], check=True)
    compiled = Path("env").glob("lib/*/site-packages/dicebox*/fr.mo")
    assert sorted(path.parent.name for path in compiled) == ["dicebox", "dicebox_tui"]

    def dicebox(*arguments):
        return subprocess.check_output(["env/bin/dicebox", *arguments], text=True)

    assert "Knizia" in dicebox("rules") and "Disque" in dicebox("--lang", "fr", "rules", "discus")
    assert "219.7" in dicebox("odds", "decathlon")
    assert "--authorized-keys" in dicebox("serve", "--help")
    with Terminal("env/bin/dicebox") as terminal:
        terminal.expect("Your name")
        terminal.send(b"Ada\r")
        terminal.expect("To win")
        terminal.send(b"i")
        terminal.expect("Contents")
        terminal.send(b"g")
        terminal.expect("Sommaire")
        terminal.send(b"q")
        assert terminal.finish() == 0

    if source is wheel:
        example = shutil.copytree(ROOT / "examples" / "pig", "example")
        subprocess.run(["env/bin/pip", "install", "--quiet", f"./{example}"], check=True)
        assert "A one loses" in dicebox("rules", "pig")
        Path("pig.json").write_text(dicebox("new", "pig", "--goal", "10"))
        assert "70.9%" in dicebox("odds", "pig.json")
        with Terminal("env/bin/dicebox", "play", "pig", "--goal", "10") as terminal:
            terminal.expect("At stake")
            terminal.send(b"q")
            assert terminal.finish() == 0
