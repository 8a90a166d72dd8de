"""The `dicebox` command."""

import io
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress

from dicebox import DiceboxError
from dicebox.core.language import _, translated
from dicebox.core.names import printable
from dicebox.disk.files import cause_of, home
from dicebox.games.own import door


def _report_crash(error: Exception) -> str:
    path = home() / "crash.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(traceback.format_exception(error)), encoding="utf-8")
    except OSError:
        return _("internal error: {error}", error=repr(error))
    return _("internal error: {error}; the details are in {path}", error=repr(error), path=path)


def run_command(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status. An error is one line, never a traceback."""
    door.keep_problems()
    try:
        try:
            return _run(_after_files(arguments))
        finally:
            if door.problems:
                from dicebox_tui.cli.printing import report_left_out

                report_left_out()
    except DiceboxError as error:
        problem, status = translated(error), 1
    except KeyboardInterrupt:
        problem, status = _("stopped"), 130
    except OSError as error:
        problem, status = _("cannot go on: {cause}", cause=cause_of(error)), 1
        if error.filename:
            problem += f" ({printable(str(error.filename))})"
    except Exception as error:
        problem, status = _report_crash(error), 70
    from dicebox_tui.cli.printing import fail

    return fail(problem, status)


def _after_files(arguments: Sequence[str]) -> list[str]:
    """Run each file of `--with`, and give the other words. It counts only before the command."""
    words, rest = list(arguments), []
    while words and words[0].partition("=")[0] in ("--with", "--lang"):
        flag, is_joined, value = words.pop(0).partition("=")
        if not (is_joined or words):
            raise DiceboxError("{flag} needs a value; --help says more", flag=flag)
        value = value if is_joined else words.pop(0)
        if flag == "--with":
            with redirect_stdout(sys.stderr):  # what it prints must not spoil JSON
                door.run_file(value)
        else:
            rest += [flag, value]
    return [*rest, *words]


def _run(arguments: Sequence[str]) -> int:
    if arguments:
        from dicebox_tui.cli.group import run_group

        return run_group(arguments)
    from dicebox_tui.launch import play_here  # without click, for a quicker first frame

    return play_here(None)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed:
            # Whatever the locale or the code page, a file or a pipe gets UTF-8.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    status = run_command(sys.argv[1:])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except (OSError, ValueError):  # reported already; Python would try again as it exits
            with suppress(OSError):
                stream.close()
    sys.exit(status)
