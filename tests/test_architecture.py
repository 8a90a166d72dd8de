"""What docs/architecture.md promises beyond its floors, which import-linter holds."""

import ast
import re
import subprocess
import sys
from collections import Counter
from inspect import getmembers, isfunction, signature
from pathlib import Path

import pytest
from attrs import fields

import dicebox
from dicebox.spec import contracts
from dicebox.spec.coach import Coach
from dicebox.spec.game_spec import GameSpec
from dicebox.spec.registry import KINDS
from dicebox_tui.tabs.registry import has_own_tab

ROOT = Path(__file__).parent.parent
MODULES = {
    ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for package in (ROOT / "dicebox", ROOT / "tui/dicebox_tui", ROOT / "kernels/dicebox_kernels")
    for path in package.rglob("*.py")
}


TREES = {name: ast.parse(path.read_bytes()) for name, path in MODULES.items()}


def test_no_other_module_imports_by_string():
    """Neither import-linter nor mypy could follow such an import."""
    ours = re.compile(r"import_module\((?!'textual)|resolve_name|\bParts\(")
    by_string = {name for name, tree in TREES.items() if ours.search(ast.unparse(tree))}
    lists_of_parts = {f"dicebox.games.{kind}.spec" for kind in KINDS}
    lists_of_parts |= {"dicebox", "dicebox.games.own.door", "dicebox.games.own.admission"}
    lists_of_parts |= {"dicebox.spec.game_spec", "dicebox_tui.tabs.registry"}
    for_others_modules = {"dicebox.pages.extras", "dicebox.analysis.own_bots"}
    assert by_string <= lists_of_parts | for_others_modules


def protocols_of_parts():
    """The fields of a spec that load a part, each with the protocol that its type names."""
    known = vars(contracts) | {"Coach": Coach}
    for field in fields(GameSpec):
        if found := re.match(r"Callable\[\[\], ([A-Z]\w+)\[G]]", field.type):
            yield field.name, known[found[1]]


@pytest.mark.parametrize("kind", KINDS)
def test_each_part_offers_what_its_protocol_asks(kind):
    spec, protocols = KINDS[kind], dict(protocols_of_parts())
    assert {"narrator", "coach", "programme"} < protocols.keys()
    assert spec.game.kind == kind and has_own_tab(kind)
    for name, protocol in protocols.items():
        if load := getattr(spec, name):
            for member, method in getmembers(protocol, isfunction):
                if not member.startswith("_"):
                    asked = list(signature(method).parameters)[1:]
                    offered = signature(getattr(load(), member))
                    offered.bind(*asked)
                    assert list(offered.parameters)[: len(asked)] == asked, (name, member)


def test_no_two_classes_share_a_name():
    rules_own = {"Options", "Position"}  # each game has its own
    names = Counter(
        n.name for tree in TREES.values() for n in tree.body if isinstance(n, ast.ClassDef)
    )
    assert {name for name, count in names.items() if count > 1} == rules_own


def branches_on_kind(tree):
    """The lines that compare with a game's kind, or test or match its class."""
    classes = {spec.game.__name__ for spec in KINDS.values()}

    def names_a_game(*nodes):
        words = {word for node in nodes for word in re.findall(r"\w+", ast.unparse(node))}
        return bool(words & {*classes, *KINDS})

    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("isinstance" | "issubclass"), [_, tested]):
                found = names_a_game(tested)
            case ast.Compare(left, _, others):
                sides = [left, *others]
                asks = any(re.search(r"kind$|^type\(", ast.unparse(side)) for side in sides)
                found = asks and names_a_game(*sides)
            case ast.Match(subject, cases):
                patterns = [case.pattern for case in cases]
                by_class = [p.cls for p in patterns if isinstance(p, ast.MatchClass)]
                by_kind = patterns * ast.unparse(subject).endswith("kind")
                found = names_a_game(*by_class, *by_kind)
            case _:
                found = False
        if found:
            yield node.lineno


def test_no_code_branches_on_the_kind_of_game():
    assert [(name, line) for name, tree in TREES.items() for line in branches_on_kind(tree)] == []


@pytest.mark.parametrize(
    "code",
    [
        "isinstance(game, Decathlon)",
        "isinstance(game, int | dicebox.Sixes)",
        "game.kind == 'galilee'",
        "'galilee' != kind",
        "game.kind in ('sixes', 'pig')",
        "game.kind == Sixes.kind",
        "type(game) is Galilee",
        "match game:\n case Decathlon(): pass",
        "match game.kind:\n case 'sixes': pass",
    ],
)
def test_each_way_of_branching_on_the_kind_is_seen(code):
    assert list(branches_on_kind(ast.parse(code))) == [1]


def test_playing_loads_neither_textual_nor_numpy():
    script = (
        "import sys, dicebox;"
        "game = dicebox.autoplay(dicebox.new('decathlon', ['Ada']), 'casual');"
        "str(dicebox.loads(dicebox.dumps(game)));"
        "late = {'textual', 'numpy', 'pandas', 'dicebox.tables', 'dicebox.web', 'dicebox.server'};"
        "print(late & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_public_names_have_docstrings_with_examples():
    assert [name for name in dicebox.__all__ if ">>>" not in getattr(dicebox, name).__doc__] == []
