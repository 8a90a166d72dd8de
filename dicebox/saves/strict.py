"""Reading JSON into attrs classes without guessing, with errors that name the place."""

import json
import re
from collections import Counter
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import fields_dict

from dicebox.core.errors import Message, SaveError, quote, unknown
from dicebox.core.work import announce

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

MAX_BYTES = 64 * 1024 * 1024
MAX_BRACKETS = 2_000_000  # lists and objects are slow to build, so they are counted beforehand
MAX_ITEMS = 500_000  # in one list

_FENCE = re.compile(r"(```|~~~|`) ?\w{0,20}\s{0,200}+(?=\{)")
# A string, to leave as it is; or else a run of odd spaces, or a comma with nothing after it.
_STRING_OR_LITTER = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|[^\S \t\r\n]++|,(?=\s*+[\]}])')


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SaveError("larger than the limit of {size} MiB", size=MAX_BYTES >> 20)


def check_brackets(text: str) -> None:
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise SaveError("more than the limit of {most} lists and objects", most=MAX_BRACKETS)


def as_text(data: str | bytes) -> str:
    """Text in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise SaveError("expected JSON text, not {value}", value=quote(data))
    check_size(len(data))
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise SaveError(
            "byte {place} is not {encoding} text: save the file as UTF-8",
            place=error.start,
            encoding=error.encoding.upper(),
        ) from None
    return text.removeprefix("\ufeff")


def holds_json(text: str) -> bool:
    return _unfenced(text).lstrip().startswith("{")


def _unfenced(text: str) -> str:
    """What a Markdown fence holds, still on its own lines, so that errors count them right."""
    fence = None if text.lstrip().startswith(("{", "[")) else _FENCE.search(text)
    if fence is None:
        return text
    end = text.rfind(fence[1], fence.end())
    inside = text[fence.end() : end if end > 0 else None].rstrip().rstrip(fence[1][0])
    return "\n" * text.count("\n", 0, fence.end()) + inside


def _read_mended(text: str) -> Any:
    """Strict JSON, or else the same without what chats and hand edits leave between its values."""
    with suppress(json.JSONDecodeError):
        return json.loads(text, object_pairs_hook=_without_repeats)
    mended = _STRING_OR_LITTER.sub(lambda found: found[1] or " " * len(found[0]), text)
    return json.loads(mended, object_pairs_hook=_without_repeats)


def parse_json(data: str | bytes) -> Any:
    """JSON as people really save it: see "What loads" in docs/formats.md."""
    text = _unfenced(as_text(data))
    if not text.strip():
        raise SaveError("it is empty")
    check_brackets(text)
    try:
        return _read_mended(text)
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        if text.lstrip().startswith("{") and text.count("{") > text.count("}"):
            raise SaveError("cut short at line {line}, column {column}", **place) from None
        raise SaveError(
            "not JSON at line {line}, column {column} ({cause})", cause=error.msg, **place
        ) from None
    except RecursionError:
        raise SaveError("nested too deeply") from None
    except SaveError:
        raise
    except ValueError:
        raise SaveError("a number has too many digits") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise SaveError("the key {key} appears twice in one object", key=quote(key))
    return result


_EXPECTED = {
    int: Message("a whole number"),
    str: Message("text"),
    bool: Message("true or false"),
    list: Message("a list"),
    dict: Message("an object"),
}


def _exactly(value: Any, wanted: type) -> Any:
    if wanted is int and type(value) is float and value.is_integer():
        return int(value)  # JSON has one kind of number, and some tools write 3 as 3.0
    if type(value) is not wanted:
        raise SaveError(
            "expected {wanted}, not {value}", wanted=_EXPECTED[wanted], value=quote(value)
        )
    return value


@cache
def converter() -> "Converter":
    """cattrs, less its leniency: left alone it reads `3.9` as 3 and a string as a list."""
    from cattrs import Converter  # a first launch has nothing to read
    from cattrs.cols import mapping_structure_factory
    from cattrs.gen import make_dict_structure_fn

    strict = Converter()
    for plain in (int, str, bool):
        strict.register_structure_hook(plain, _exactly)
    strict.register_structure_hook(
        int | str, lambda v, _: v if type(v) is str else _exactly(v, int)
    )

    def guarded(wanted: type, hook: Any) -> Any:
        return lambda value, type_: hook(_exactly(value, wanted), type_)

    def sequence(value: Any, type_: Any) -> tuple[Any, ...]:
        items, types = _exactly(value, list), type_.__args__
        if types[-1] is not Ellipsis and len(items) != len(types):
            raise SaveError(
                "expected {count} items, not {given}", count=len(types), given=len(items)
            )
        if len(items) > MAX_ITEMS:
            raise SaveError("a list holds {most} items at most", most=MAX_ITEMS)
        result = []
        for index, item in enumerate(items):
            if index % 1000 == 999:
                announce()  # a long list can be stopped before its replay begins
            item_type = types[0 if types[-1] is Ellipsis else index]
            try:
                result.append(strict.structure(item, item_type))
            except (ExceptionGroup, SaveError) as error:
                raise _At(f"[{index}]", error) from None
        return tuple(result)

    strict.register_structure_hook_func(
        lambda type_: getattr(type_, "__origin__", None) is tuple, sequence
    )
    strict.register_structure_hook_factory(
        lambda type_: getattr(type_, "__origin__", None) is dict,
        lambda type_: guarded(dict, mapping_structure_factory(type_, strict)),
    )
    strict.register_structure_hook_factory(
        lambda type_: hasattr(type_, "__attrs_attrs__"),
        lambda type_: guarded(
            dict, make_dict_structure_fn(type_, strict, _cattrs_forbid_extra_keys=True)
        ),
    )
    return strict


class _At(SaveError):
    """The first bad item of a list. cattrs would go on and collect them all, which is slow."""

    def __init__(self, step: str, error: Exception) -> None:
        super().__init__(Message(step))
        self.step, self.error = step, error


def structure(value: Any, wanted: type[T], place: str) -> T:
    try:
        return converter().structure(value, wanted)
    except (ExceptionGroup, SaveError) as error:  # cattrs gathers its errors in groups
        raise _explain(error, place) from None


def at(place: str, cause: Message) -> SaveError:
    return SaveError("{place}: {cause}", place=place, cause=cause) if place else SaveError(cause)


def _explain(error: Exception, place: str) -> SaveError:
    from cattrs import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError

    if isinstance(error, _At):
        return _explain(error.error, place + error.step)
    if isinstance(error, ClassValidationError):
        named, others = error.group_exceptions()
        if others:  # a mistyped key explains the missing one
            return _explain(others[0], place)
        return _explain(named[0][0], f"{place}.{named[0][1].name}".lstrip("."))
    if isinstance(error, IterableValidationError):
        item, note = error.group_exceptions()[0][0]
        return _explain(item, f"{place}[{quote(note.index)}]")
    if isinstance(error, ForbiddenExtraKeysError):
        key = min(error.extra_fields)
        return at(place, unknown(Message("key"), key, fields_dict(error.cl)))
    if isinstance(error, KeyError):
        return at(place, Message("missing"))
    if not isinstance(error, SaveError):
        raise error  # a listener has stopped the work, and cattrs caught it
    return at(place, error.message)


def parse_value(data: bytes, wanted: type[T]) -> T:
    """An attrs class whose `format` has, as its default, the newest one that it can read."""
    found = parse_json(data)
    if isinstance(found, dict) and "format" in found:
        known = fields_dict(wanted)["format"].default  # type: ignore[arg-type]
        assert isinstance(known, int)
        check_format(structure(found["format"], int, "format"), known)
    value = structure(found, wanted, "")
    try:
        json.dumps(found, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise SaveError(
            "{value} is not a character", value=quote(error.object[error.start])
        ) from None
    return value


def check_format(found: int, known: int) -> None:
    if found > known:
        raise SaveError(
            "it has format {found}, newer than format {known}: upgrade dicebox to open it",
            found=quote(found),
            known=known,
        )
