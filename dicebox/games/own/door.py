"""How a game gets in: from a folder beside this one, an entry point, a file, or `register`."""

import copyreg
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any, TypeVar

from dicebox.core.errors import DiceboxError, Message, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.names import printable
from dicebox.spec.game_spec import GameSpec, Parts
from dicebox.spec.registry import KINDS

C = TypeVar("C", bound=type[Game])

GROUP = "dicebox.games"  # of entry points

files: dict[str, Path] = {}  # that have been run, by their modules' names; other processes run them
problems: list[Message] = []  # with installed games, until a face takes them
_door = RLock()
_has_looked = _is_told_by_a_face = False


def open_door() -> None:
    for folder in sorted(path.parent.name for path in Path(__file__).parents[1].glob("*/spec.py")):
        _admit(Parts(f"dicebox.games.{folder}").loader("spec:SPEC")())
    KINDS.find_more = _admit_the_installed


def register(game_class: C) -> C:
    """Add a game of your own: a subclass of `Game`. It can be used as a decorator.

    docs/your-own-game.md says what the class needs. A mistake in it raises a `SetupError`.

    >>> import dicebox
    >>> class Unfinished(dicebox.Game):
    ...     kind, seats = "unfinished", range(1, 3)
    >>> register(Unfinished)
    Traceback (most recent call last):
    dicebox.core.errors.SetupError: the game Unfinished lacks advance, dice_due, moves, opening, ...
    """
    from dicebox.games.own.admission import spec_for

    with _door:
        _admit(spec := spec_for(game_class))
        copyreg.pickle(spec.game, _departure)
    return game_class


def _admit(spec: GameSpec[Any]) -> None:
    KINDS[spec.kind] = spec


def run_file(name: str | Path) -> None:
    """Run a Python file, once. If it registers no game, those that it defines are registered."""
    from importlib.machinery import SourceFileLoader
    from importlib.util import find_spec, module_from_spec, spec_from_loader

    if (path := Path(name).expanduser().resolve()) in files.values():
        return None
    if not path.is_file():
        raise SetupError("there is no file {name}", name=printable(str(name)))
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for its neighbours, but behind every library
    key = "".join(letter if letter.isalnum() else "_" for letter in path.stem)
    while key in sys.modules or ((taken := find_spec(key)) and taken.origin != str(path)):
        if getattr(sys.modules.get(key), "__file__", None) == str(path):  # another has imported it
            return _register_all(sys.modules[key], path)
        key += "_"
    spec = spec_from_loader(key, loader := SourceFileLoader(key, str(path)))
    assert spec is not None
    sys.modules[key] = module = module_from_spec(spec)
    try:
        # Not by its bytecode, which is blind to an edit of the same length within a second.
        exec(loader.source_to_code(path.read_bytes(), path), vars(module))
        return _register_all(module, path)
    except (Exception, SystemExit) as error:
        del sys.modules[key]
        cause = _in_words(error)
        raise SetupError(
            "cannot use {name}: {cause}", name=printable(path.name), cause=cause
        ) from error


def _register_all(module: ModuleType, path: Path) -> None:
    from dicebox.games.own.admission import written_classes

    own = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Game) and "kind" in vars(value)
        if value.__module__ == module.__name__
    ]
    if not any(each in written_classes() for each in own):
        for each in own:
            register(each)
    files[module.__name__] = path


def _in_words(error: BaseException) -> object:
    from dicebox.core.blame import in_one_line

    return error.message if isinstance(error, DiceboxError) else in_one_line(error)


# Another process may never have met the game, so it travels with its class.


def _departure(game: Any) -> tuple[Callable[..., Game], tuple[Any, ...]]:
    import cloudpickle
    from attrs import astuple

    state = game.written, game.setup, astuple(game.options), game.history, game.tags
    return _arrival, ([*files.values()], cloudpickle.dumps(state))


def _arrival(paths: list[Path], pickled: bytes) -> Game:
    import pickle

    from dicebox.games.own.admission import checked_type

    for path in paths:
        run_file(path)
    written, setup, options, history, tags = pickle.loads(pickled)
    if written.kind not in KINDS.known:
        register(written)
    game_type = checked_type(written)
    copyreg.pickle(game_type, _departure)
    return game_type(setup, game_type.options_type(*options), history, tags)


# Installed games.


def keep_problems() -> None:
    """From here on, a game that does not load goes into `problems`, and gives no warning."""
    global _is_told_by_a_face
    _is_told_by_a_face = True


def _admit_the_installed() -> None:
    global _has_looked
    with _door:
        if _has_looked:
            return
        _has_looked = True
        if not any(map(_names_the_group, sys.path)):
            return
        from importlib.metadata import entry_points

        for entry in sorted(entry_points(group=GROUP)):
            try:
                register(entry.load())
            except (Exception, SystemExit) as error:
                problem = Message(
                    "the game {name} is left out: {cause}",
                    name=quote(entry.name),
                    cause=_in_words(error),
                )
                if _is_told_by_a_face:
                    problems.append(problem)
                else:
                    warnings.warn(str(problem), stacklevel=2)


def _names_the_group(folder: str) -> bool:
    """Importing `importlib.metadata`, and its own search, would hold up the first frame."""
    with suppress(OSError), os.scandir(folder or ".") as entries:
        for entry in entries:
            if entry.name.endswith((".dist-info", ".egg-info")):
                with suppress(OSError), open(f"{entry.path}/entry_points.txt", "rb") as file:  # noqa: PTH123
                    if GROUP.encode() in file.read():
                        return True
    return False
