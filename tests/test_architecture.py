"""The import directions of docs/architecture.md."""

import ast
import re
import subprocess
import sys
from collections import Counter, defaultdict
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


TREES = {name: ast.parse(path.read_bytes()) for name, path in MODULES.items()}
# These name what they load in a table, and import the same things for the type checker.
LATE_LOADERS = {"dicebox", "dicebox_tui"}


def run_time_nodes(node):
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield child
            yield from run_time_nodes(child)


def imports(name, tree):
    """What a module imports, at its top or inside a function."""
    for node in ast.walk(tree) if name in LATE_LOADERS else run_time_nodes(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


IMPORTS = {name: set(imports(name, tree)) for name, tree in TREES.items()}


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


@pytest.mark.parametrize(
    ("lower", "upper"),
    [
        ("dicebox.bots", "dicebox.analysis"),
        ("dicebox_tui.ui", "dicebox_tui.tabs"),
        ("dicebox_tui.server.tables", "dicebox_tui.tabs"),
    ],
)
def test_the_lower_part_does_not_know_the_upper(lower, upper):
    used = {other for name in IMPORTS if name.startswith(lower) for other in IMPORTS[name]}
    assert used and [other for other in used if other.startswith(upper)] == []


def test_the_parts_of_the_server_form_no_circle():
    def part(name):
        return name.split(".")[2] if name.startswith("dicebox_tui.server.") else None

    graph = defaultdict(set)
    for name in filter(part, IMPORTS):
        graph[part(name)] |= set(map(part, IMPORTS[name])) - {None, part(name)}
    assert {"tables", "player"} <= set(TopologicalSorter(graph).static_order())


def test_an_import_inside_a_function_is_seen():
    assert "dicebox.galilee.coach" in IMPORTS["dicebox.galilee.spec"]
    assert "dicebox.analysis.reviews" in IMPORTS["dicebox"]


def test_no_other_module_imports_by_string():
    """Neither these tests nor mypy could follow such an import."""
    ours = re.compile(r"import_module\((?!'textual)")
    by_string = {name for name, tree in TREES.items() if ours.search(ast.unparse(tree))}
    for_others_modules = {"dicebox.notebook.extras", "dicebox_tui.cli.analysis.bots"}
    assert by_string <= LATE_LOADERS | for_others_modules


def test_no_two_classes_share_a_name():
    rules_own = {"Options", "Position"}  # each game has its own
    names = Counter(
        n.name for tree in TREES.values() for n in tree.body if isinstance(n, ast.ClassDef)
    )
    assert {name for name, count in names.items() if count > 1} == rules_own


def test_no_code_branches_on_the_kind_of_game():
    for name, tree in TREES.items():
        for node in ast.walk(tree):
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
