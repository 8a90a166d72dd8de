"""Set dicebox up in `.venv`, beside this file, and run it.

python3 start.py [ARGUMENTS]        play: the same as the `dicebox` command
python3 start.py test [ARGUMENTS]   run the tests; the arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(extra):
    """Install the project, unless this version of pyproject.toml is installed already."""
    stamp = VENV / f"dicebox-{extra or 'app'}.stamp"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting dicebox up in .venv; this happens once.", file=sys.stderr)
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    try:
        if not PYTHON.exists() or not (PYTHON.parent / f"pip{PYTHON.suffix}").exists():
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        pip = [PYTHON, "-m", "pip", "--disable-pip-version-check", "--quiet"]
        subprocess.run([*pip, "install", "--editable", target], check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Set-up failed. It needs a network, and on Debian or Ubuntu python3-venv.")
    packages = [ROOT / folder for folder in ("dicebox", "tui", "kernels")]
    subprocess.run([PYTHON, "-m", "compileall", "-q", *packages], check=False)
    stamp.write_text(wanted)


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("dicebox needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("test")
        os.chdir(ROOT)
        command = [
            str(PYTHON),
            "-m",
            "pytest",
            "--numprocesses=2",
            "--dist=worksteal",
            *arguments[1:],
        ]
    else:
        install(None)
        command = [str(PYTHON), "-P", "-m", "dicebox_tui", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
