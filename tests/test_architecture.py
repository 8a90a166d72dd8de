"""The import directions of docs/architecture.md."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import dicebox
from dicebox.kinds import KINDS

ROOT = Path(__file__).parent.parent
DISPLAY_HOOKS = "dicebox.core.display"  # the one module that may reach up, and only when called
MODULES = {
    ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for package in (ROOT / "dicebox", ROOT / "tui/dicebox_tui", ROOT / "kernels/dicebox_kernels")
    for path in package.rglob("*.py")
}


def run_time_nodes(node):
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, ast.If) and "TYPE_CHECKING" in ast.unparse(child.test)):
            yield child
            yield from run_time_nodes(child)


def imports(path):
    for node in run_time_nodes(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


IMPORTS = {name: set(imports(path)) for name, path in MODULES.items()}


def top(name):
    return name.partition(".")[0]


def on_ground_floor(name):
    return name.startswith("dicebox.core") or (
        top(name) == "dicebox" and "rules" in name.split(".")
    )


@pytest.mark.parametrize(
    ("package", "banned"),
    [("dicebox", {"dicebox_tui", "textual"}), ("dicebox_kernels", {"dicebox", "dicebox_tui"})],
)
def test_imports_run_one_way(package, banned):
    inside = [name for name in IMPORTS if top(name) == package and not name.endswith("__main__")]
    used = {top(other) for name in inside for other in IMPORTS[name]}
    assert used and not used & banned


def test_the_rules_stand_on_nothing_else():
    pure = {"abc", "attrs", "collections", "difflib", "enum", "functools", "hashlib", "fractions"}
    pure |= {"contextlib", "contextvars", "math", "secrets"}  # `secrets` makes a fresh seed
    pure |= {"itertools", "operator", "re", "reprlib", "struct", "types", "typing", "unicodedata"}
    rules = [name for name in IMPORTS if on_ground_floor(name) and name != DISPLAY_HOOKS]
    used = {other for name in rules for other in IMPORTS[name]}
    assert {
        other for other in used if not on_ground_floor(other) and top(other) not in pure
    } == set()


def test_there_are_no_import_circles():
    graph = {name: (used & set(MODULES)) - {name} for name, used in IMPORTS.items()}
    graph[DISPLAY_HOOKS] = set()
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_no_code_branches_on_the_kind_of_game():
    for name, path in MODULES.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Compare) and ast.unparse(node.left).endswith("kind"):
                assert getattr(node.comparators[0], "value", None) not in tuple(KINDS), name


def test_playing_loads_neither_textual_nor_numpy():
    script = (
        "import sys, dicebox;"
        "game = dicebox.autoplay(dicebox.new('decathlon', ['Ada']), 'casual');"
        "str(dicebox.loads(dicebox.dumps(game)));"
        "print({'textual', 'numpy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_public_names_have_docstrings_with_examples():
    assert [name for name in dicebox.__all__ if ">>>" not in getattr(dicebox, name).__doc__] == []
