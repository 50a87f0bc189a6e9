"""Imports point down the table in docs/code.md, and only the command line prints or exits."""

import ast
import re
from pathlib import Path

import pytest
from helpers import TOP

import subtangle

PACKAGE = Path(subtangle.__file__).parent
PAGE = (TOP / "docs" / "code.md").read_text("utf-8")
TABLE = PAGE.partition("| in `subtangle/` |")[2].partition("\n\n")[0]
ROWS = [re.findall(r"`(\w+)/?`", row.split("|")[1]) for row in TABLE.splitlines()[2:]]
LEVEL = {name: level for level, names in enumerate(ROWS) for name in names}
MODULES = [path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"]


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


def test_the_table_lists_every_part():
    assert set(LEVEL) == set(map(part_of, MODULES))


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.relative_to(PACKAGE).as_posix())
def test_a_module_keeps_to_its_layer(path):
    own = part_of(path)
    used = {name.split(".")[1] for name in imports_of(path) if name.startswith("subtangle.")}
    assert [part for part in used - {own, "__version__"} if LEVEL[part] <= LEVEL[own]] == []
    if own not in ("_cli", "__main__"):
        called = {ast.unparse(node.func) for node in nodes_of(path) if isinstance(node, ast.Call)}
        assert not called & {"print", "exit", "sys.exit"}


def test_the_tests_do_not_import_the_benchmark():
    names = {name for path in (TOP / "tests").rglob("*.py") for name in imports_of(path)}
    assert "subtangle.solve" in names
    assert [name for name in names if name.split(".")[0] == "bench"] == []
