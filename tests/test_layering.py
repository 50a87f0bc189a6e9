"""Imports point down the layers and never go in a circle. Only the command prints or exits."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from helpers import TOP

import subtangle

LAYERS = [
    ["__main__"],
    ["_cli"],
    ["_stress"],
    ["_testdata", "_show"],
    ["_solver"],
    ["_text"],
    ["_arguments"],
    ["_arrays", "_files", "_game", "_limits", "_player", "_signals", "_wording"],
    ["_nested"],
    ["_core"],
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
PACKAGE = Path(subtangle.__file__).parent
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]


def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_bytes())))


def imports_of(path):
    for node in nodes_of(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def test_every_part_has_a_layer():
    assert set(LEVEL) == set(map(part_of, MODULES))


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.relative_to(PACKAGE).as_posix())
def test_a_module_keeps_to_its_layer(path):
    own = part_of(path)
    used = {name.split(".")[1] for name in imports_of(path) if name.startswith("subtangle.")}
    assert [part for part in used - {own, "__version__"} if LEVEL[part] <= LEVEL[own]] == []
    if own not in ("_cli", "__main__"):
        called = {ast.unparse(node.func) for node in nodes_of(path) if isinstance(node, ast.Call)}
        assert not called & {"print", "exit", "sys.exit"}


def test_no_imports_go_in_a_circle():
    """Imports inside functions count too."""

    def name_of(path):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        return ".".join(parts).removesuffix(".__init__")

    def module_of(name):
        return name if name in paths else name.rpartition(".")[0]

    paths = {name_of(path): path for path in MODULES}
    graph = {name: set(map(module_of, imports_of(path))) - {name} for name, path in paths.items()}
    assert "subtangle._cli.messages" in graph["subtangle._cli.streams"]
    TopologicalSorter(graph).prepare()  # It raises an error that names the circle.


def test_the_tests_do_not_import_the_benchmark():
    names = {name for path in (TOP / "tests").rglob("*.py") for name in imports_of(path)}
    assert "subtangle.solve" in names
    assert [name for name in names if name.split(".")[0] == "bench"] == []
