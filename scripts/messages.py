"""Keep the French catalogs in step with the code.

    python scripts/messages.py             list what is untranslated, unused or inconsistent
    python scripts/messages.py --update    add new messages, move those that moved, drop the unused

A module's messages belong to the nearest `fr.po` at or above its folder, unless another catalog
that is always loaded with it has them already.
"""

import ast
import string
import sys
from collections import defaultdict
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
LIBRARY, APP = ROOT / "dicebox", ROOT / "tui" / "dicebox_tui"
MARKERS = ("_", "Message", "DiceboxError", "IllegalMove", "SetupError", "SaveError")
PLURAL_MARKERS = ("plural", "Counted")
CONTEXT_END = "\x04"  # between a context and its message, in gettext's keys
HEADER = {
    "Language": "fr",
    "Content-Type": "text/plain; charset=UTF-8",
    "Plural-Forms": "nplurals=2; plural=(n > 1);",
}


def messages_in(module):
    """Read from the syntax tree: gettext's tools miss calls inside f-strings on Python 3.11."""
    calls = [n for n in ast.walk(ast.parse(module.read_bytes())) if isinstance(n, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None)
        if (
            name in MARKERS + PLURAL_MARKERS
            and call.args
            and isinstance(call.args[0], ast.Constant)
        ):
            yield call.args[0].value, call.args[1].value if name in PLURAL_MARKERS else None
        elif name == "in_context":
            yield CONTEXT_END.join(argument.value for argument in call.args), None


def used_messages():
    """For each catalog, the messages of its modules, each with its plural or None."""
    used = defaultdict(dict)
    for package in (LIBRARY, APP):
        for module in sorted(package.rglob("*.py")):
            folder = next(f for f in module.parents if (f / "fr.po").exists() or f == package)
            for one, many in messages_in(module):
                used[folder / "fr.po"][one] = many or used[folder / "fr.po"].get(one)
    return used


def read_catalogs():
    paths = sorted([*LIBRARY.rglob("fr.po"), *APP.rglob("fr.po")])
    return {path: polib.pofile(str(path), encoding="utf-8", wrapwidth=100) for path in paths}


def can_use(user, provider):
    return provider.is_relative_to(LIBRARY) or user.is_relative_to(APP)


def key(entry):
    return entry.msgid_with_context


def forms(entry):
    return tuple(entry.msgstr_plural.values()) or (entry.msgstr,)


def blanks(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def missing(path, used, catalogs):
    known = {key(e) for other, po in catalogs.items() if can_use(path, other) for e in po}
    return {one: many for one, many in used[path].items() if one not in known}


def unused(path, used, catalogs):
    wanted = {one for user, messages in used.items() if can_use(user, path) for one in messages}
    return [entry for entry in catalogs[path] if key(entry) not in wanted]


def problems():
    used, catalogs, translations = used_messages(), read_catalogs(), {}
    for path in list(used):
        yield from ((path, "missing", one) for one in missing(path, used, catalogs))
    for path, catalog in catalogs.items():
        yield from ((path, "unused", entry.msgid) for entry in unused(path, used, catalogs))
        for entry in catalog:
            if not entry.translated():
                yield path, "untranslated", entry.msgid
            elif blanks(forms(entry)[-1]) != blanks(entry.msgid_plural or entry.msgid):
                yield path, "other {blanks} than the English", entry.msgid
            elif translations.setdefault(key(entry), forms(entry)) != forms(entry):
                yield path, "translated otherwise in another catalog", entry.msgid


def update():
    used, catalogs = used_messages(), read_catalogs()
    known = {key(entry): entry for catalog in catalogs.values() for entry in catalog}
    for path, catalog in catalogs.items():  # the library's first, since the app can use them
        dropped = unused(path, used, catalogs)
        for entry in dropped:
            catalog.remove(entry)
        added = missing(path, used, catalogs)
        for one, many in added.items():
            plural = {"msgid_plural": many, "msgstr_plural": {0: "", 1: ""}} if many else {}
            context, _, text = one.rpartition(CONTEXT_END)
            blank = polib.POEntry(msgctxt=context or None, msgid=text, **plural)
            catalog.append(known.get(one) or blank)
        if dropped or added:
            catalog.metadata = HEADER
            catalog.save(str(path))


if __name__ == "__main__":
    if "--update" in sys.argv:
        update()
    found = list(problems())
    for path, problem, message in found:
        print(f"{path.relative_to(ROOT)}: {problem}: {message!r}")
    sys.exit(bool(found))
