"""A game's code and all that it uses, as a digest that is the same in any process."""

import dis
import sys
import sysconfig
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import cached_property, partial
from hashlib import sha256
from operator import getitem
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary

LIBRARIES = {"dicebox", "attr", "attrs", "numpy"}  # known by name alone, as Python's own are
PYTHONS_OWN = (sysconfig.get_path("stdlib"), sys.base_exec_prefix)
# Through these, rules can depend on what their code does not show.
OUTSIDE = {"os", "posix", "nt", "sys", "io", "_io", "pathlib", "importlib", "time", "datetime"}
UNSEEN = {"open", "eval", "exec", "globals", "__import__", "load", "loadtxt"}
# These play no part in the rules, and may differ from one process to the next.
INCIDENTAL = {
    *("__module__", "__doc__", "__dict__", "__weakref__", "__hash__", "__annotations__"),
    *("__dataclass_fields__", "__attrs_attrs__", "__attrs_props__", "__orig_bases__"),
    *("__abstractmethods__", "__slotnames__", "__parameters__", "_abc_impl"),
}
MOST_PARTS, MOST_WATCHED = 200_000, 256

_editions: "WeakKeyDictionary[type, Edition]" = WeakKeyDictionary()


def edition_of(written: type) -> "Edition":
    """A new one once something that it read has changed, as when a notebook's cell is run again."""
    if (edition := _editions.get(written)) is None or not edition.holds():
        edition = _editions[written] = Edition(written)
    return edition


class Edition:
    """Its `digest` is `None` if there is any doubt of what the game depends on."""

    def __init__(self, written: type) -> None:
        self._hash, self._is_sure = sha256(sys.version.encode()), True
        self._seen: dict[int, tuple[int, object]] = {}
        self._watched: list[tuple[Callable[[], object], object]] = []
        self._add(written)
        self._seen.clear()
        self.digest = self._hash.digest() if self._is_sure else None

    def holds(self) -> bool:
        try:
            return all(read() is value for read, value in self._watched)
        except (LookupError, ValueError):
            return False

    def _add(self, value: object) -> None:
        if value is None or type(value) in (bool, int, float, complex, str, bytes):
            self._hash.update(f"{value!a},".encode())
            return
        if id(value) in self._seen:
            self._hash.update(f"@{self._seen[id(value)][0]},".encode())
            return
        if not isinstance(value, tuple | frozenset):  # which equal ones are shared is an accident
            self._seen[id(value)] = len(self._seen), value
        self._hash.update(f"{type(value).__name__}(".encode())
        try:
            if len(self._seen) > MOST_PARTS:
                raise OverflowError
            for part in self._parts(value):
                self._add(part)
        except Exception:
            self._is_sure = False
        self._hash.update(b")")

    def _parts(self, value: Any) -> Iterator[object]:
        kind = type(value)
        if kind is tuple:
            yield from value
        elif kind in (list, dict):
            for key in list(value) if kind is dict else range(len(value)):
                yield key, self._read(value, key) if len(value) <= MOST_WATCHED else value[key]
        elif kind in (set, frozenset):
            yield from sorted(value, key=repr)
        elif isinstance(value, ModuleType):
            yield value.__name__
            if not self._is_library(value.__name__):
                yield from self._members(vars(value), lambda name: not name.startswith("__"))
        elif isinstance(value, type):
            yield value.__qualname__
            if self._is_library(value.__module__) and not _is_made(value):
                yield value.__module__
            else:
                yield value.__bases__, kind
                yield from self._members(vars(value), lambda name: name not in INCIDENTAL)
        elif isinstance(value, FunctionType):
            yield from self._function(value)
        elif isinstance(value, CodeType):
            yield value.co_code, value.co_consts, value.co_names, value.co_varnames
            yield value.co_argcount, value.co_kwonlyargcount, value.co_exceptiontable
        elif isinstance(value, BuiltinFunctionType):
            yield value.__qualname__, value.__self__
        elif isinstance(value, MethodType):
            yield value.__func__, value.__self__
        elif isinstance(value, property | cached_property):
            yield value.fget if isinstance(value, property) else value.func
        elif isinstance(value, Enum):
            yield kind, vars(value)
        elif isinstance(value, Mapping) and kind.__name__ == "mappingproxy":
            yield dict(value)
        elif hasattr(value, "__wrapped__"):  # a class method, a static one, or a cached function
            yield kind, value.__wrapped__
        else:
            recipe = value.__reduce_ex__(4)
            yield kind
            yield from (list(part) if isinstance(part, Iterator) else part for part in recipe)

    def _function(self, function: FunctionType) -> Iterator[object]:
        for cell in function.__closure__ or ():
            self._watched.append((partial(getattr, cell, "cell_contents"), cell.cell_contents))
            yield cell.cell_contents
        yield function.__defaults__, function.__kwdefaults__, vars(function)
        if self._is_library(module := function.__globals__.get("__name__", "")):
            yield module, function.__qualname__
            return
        yield function.__code__
        steps = list(_instructions(function.__code__))
        read = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
        written = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
        imported = (step.argval for step in steps if step.opname == "IMPORT_NAME")
        named = {step.argval for step in steps if step.opcode in dis.hasname}
        if written or named & UNSEEN or not all(map(self._is_library, imported)):
            self._is_sure = False
        yield from self._members(function.__globals__, (read - written).__contains__)

    def _members(self, space: Mapping[str, Any], counts: Callable[[str], bool]) -> Iterator[object]:
        return ((name, self._read(space, name)) for name in sorted(filter(counts, space)))

    def _read(self, holder: Any, key: object) -> object:
        self._watched.append((partial(getitem, holder, key), holder[key]))
        return holder[key]

    def _is_library(self, module: str) -> bool:
        package = module.partition(".")[0]
        self._is_sure &= package not in OUTSIDE
        file = getattr(sys.modules.get(package), "__file__", None)  # a designer's may share a name
        is_pythons = package in sys.stdlib_module_names and (
            not file or file.startswith(PYTHONS_OWN)
        )
        return is_pythons or package in LIBRARIES


def _is_made(kind: type) -> bool:
    """Whether a class only bears a library's name, as one from `make_dataclass` or `type` may."""
    is_written_in_python = kind.__flags__ & 1 << 9 and not kind.__flags__ & 1 << 8
    home = sys.modules.get(kind.__module__)
    return bool(is_written_in_python) and getattr(home, kind.__name__, None) is not kind


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)
