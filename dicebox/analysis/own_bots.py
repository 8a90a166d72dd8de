"""A person's own bot, from a name such as `bots/mine.py:choose` or `package.module:choose`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import RLock
from types import ModuleType

from dicebox.analysis.bots import Bot
from dicebox.analysis.lots import seeded_lots
from dicebox.core.errors import Message, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.move import Move

_imports = RLock()  # `sys.path` and `sys.modules` are the whole process's


class NoSuchModule(SetupError):
    """A slip in a bot's name, and no fault of the bot."""


def load_bot(name: str) -> str | Bot:
    """A built-in bot's name as it is, or the function that a name with a colon stands for.

    A file alone stands for its `choose`. This runs the file's code, and an error in it is one that
    `blame.bots_fault` knows.
    """
    if name.endswith(".py") and Path(name).expanduser().is_file():
        name += ":choose"
    if ":" not in name:
        if "." in name:
            raise SetupError("name a bot of yours as module:function or file.py:function")
        return name
    bot = OwnBot(name)
    bot.load()
    return bot


class OwnBot:
    """It goes to other processes by its name, so that even a lambda can."""

    def __init__(self, name: str) -> None:
        self.__name__, self._start = name, Path.cwd()

    def load(self) -> tuple["_BotFolder", Bot]:
        return _load(self.__name__, self._start)

    def __call__(self, game: Game) -> Move | str:
        folder, function = self.load()
        with folder.entered():
            return function(game)


class _BotFolder:
    """The modules of one folder, which can be imported only while one of its bots runs.

    So two bots may each have a `helper.py`. No file hides a module of the standard library.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._modules: dict[str, ModuleType] = {}
        self._others = set(sys.modules)

    @contextmanager
    def entered(self) -> Iterator[None]:
        """What a bot prints goes to standard error, and its `sys.exit` is an error like another."""
        with _imports, redirect_stdout(sys.stderr):
            sys.path.insert(0, folder := str(self._path))
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
            hidden = {name: sys.modules[name] for name in self._modules if name in sys.modules}
            sys.modules.update(self._modules)
            count = len(sys.modules)
            try:
                yield
            except SystemExit as stop:
                error = RuntimeError(f"the bot called sys.exit({stop.code!r})")
                raise error.with_traceback(stop.__traceback__) from None
            finally:
                sys.meta_path.remove(self)
                if folder in sys.path:
                    sys.path.remove(folder)
                if len(sys.modules) != count:
                    self._adopt(sys.modules.keys() - self._others)
                for name in self._modules:
                    sys.modules.pop(name, None)
                sys.modules.update(hidden)

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        """Look past this folder for a standard module, even for one that this system lacks."""
        if name not in sys.stdlib_module_names or not PathFinder.find_spec(name, [str(self._path)]):
            return None
        elsewhere = [entry for entry in sys.path if Path(entry).resolve() != self._path]
        if spec := PathFinder.find_spec(name, elsewhere):
            return spec
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    def _adopt(self, imported: set[str]) -> None:
        own = {name for name in imported if self._holds(sys.modules[name])} | set(self._modules)
        self._modules |= {n: sys.modules[n] for n in imported if n.partition(".")[0] in own}
        self._others |= imported - self._modules.keys()

    def _holds(self, module: ModuleType) -> bool:
        spec = getattr(module, "__spec__", None)
        places = spec and (spec.submodule_search_locations or [spec.origin])
        return any(place and Path(place).parent == self._path for place in places or ())

    def run(self, file: Path) -> ModuleType:
        """A file's module, under its own name unless another module has that name."""
        name = file.stem
        taken = name in sys.modules and name not in self._modules
        if taken or name in sys.stdlib_module_names or "." in name:
            name = f"bot:{name.replace('.', '/')}"
        if name not in sys.modules:
            spec = spec_from_file_location(name, file)
            assert spec and spec.loader
            sys.modules[name] = module_from_spec(spec)
            try:
                spec.loader.exec_module(sys.modules[name])
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


_folder = cache(_BotFolder)


@cache
def _load(name: str, start: Path) -> tuple[_BotFolder, Bot]:
    where, _colon, function = name.rpartition(":")
    file = (start / Path(where if where.endswith(".py") else f"{where}.py").expanduser()).resolve()
    missing = NoSuchModule(Message("cannot find the module {name}", name=quote(where)))
    if not file.is_file() and (not where or where.startswith(".") or where.endswith(".py")):
        raise missing
    folder = _folder(file.parent if file.is_file() else start)
    try:
        with seeded_lots("loading"), folder.entered():
            module = folder.run(file) if file.is_file() else import_module(where)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{where}.".startswith(f"{error.name}."):
            raise missing from None
        error.add_note(f"The bot {name} was being loaded.")
        raise
    bot: Bot | None = getattr(module, function, None)
    if not callable(bot):
        source = getattr(module, "__file__", None) or where
        raise SetupError("{file} has no function {name}", file=source, name=quote(function))
    return folder, bot
