"""Run tests on Windows' Python, under Wine: python scripts/under_wine.py FOLDER [ARGUMENTS]

It needs Debian's `wine` and `wine64`, `micromamba` and `uv`. FOLDER keeps Python, its packages and
Wine's disk between runs. The arguments go to pytest; with none, it runs the library's tests and
those of the app that need no terminal.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.12"
TESTS = [
    "tests/dicebox",
    "tests/kernels",
    "tests/tui",
    "--ignore=tests/tui/test_real_terminal.py",  # Unix's pseudo-terminals
    "--ignore=tests/dicebox/test_notebooks.py",  # Jupyter's kernels
    "--deselect=tests/dicebox/analysis/test_simulation.py::test_a_dask_cluster",  # hangs in Wine
]
# Wine 8 has neither of these, and Python does without them.
SITECUSTOMIZE = """\
import _winapi, sys
sys.modules["_wmi"] = None
del _winapi.CopyFile2
"""


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


def install(python, environment):
    def run(*command):
        subprocess.run(command, check=True, env=environment)

    if not (python / "python.exe").exists():
        conda = ("--platform", "win-64", "--channel", "conda-forge", f"python={PYTHON}")
        run("micromamba", "create", "--yes", "--quiet", "--prefix", python, *conda)
    packages = python / "Lib" / "site-packages"
    windows = ("--target", packages, "--python-platform", "windows", "--python-version", PYTHON)
    wanted = ("-r", ROOT / "pyproject.toml", "--extra", "test")
    run("uv", "pip", "install", "-q", *windows, *wanted, "jsonschema<4.18")  # Wine 8 lacks a DLL
    (packages / "sitecustomize.py").write_text(SITECUSTOMIZE)
    sources = (ROOT, ROOT / "tui", ROOT / "kernels")
    (packages / "dicebox.pth").write_text("\n".join(map(on_drive_z, sources)), encoding="utf-8")
    run("wine", "winecfg", "-v", "win10")


def main(folder, arguments):
    python = folder / "python"
    environment = os.environ | {
        "WINEPREFIX": str(folder / "disk"),
        "WINEPATH": on_drive_z(python / "Library" / "bin"),
        "WINEDLLOVERRIDES": "winedbg.exe=d;ucrtbase=n,b",
        "WINEDEBUG": "-all",
        "LC_ALL": "C.UTF-8",  # for the names of files
    }
    folder.mkdir(parents=True, exist_ok=True)
    install(python, environment)
    command = ["wine", python / "python.exe", "-m", "pytest", *(arguments or TESTS)]
    # Wine's Python cannot take over a file as a standard stream, but it can a pipe.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=environment, bufsize=0, **pipes) as pytest:
        while output := pytest.stdout.read(4096):
            os.write(sys.stdout.fileno(), output)
    return pytest.returncode


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
