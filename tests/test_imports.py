import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import tictactoe

PACKAGE = Path(tictactoe.__file__).parent
ORDER = [
    *("version", "portable", "errors", "results", "phrases", "work"),
    *("rules", "formats", "solvers", "engine", "player", "proofs", "coach", "lab"),
    *("oracle", "api", "worker", "site", "cli", "__init__", "__main__"),
]
NOTEBOOK_PICTURE = ("rules/position.py", "formats")


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        for name in names:
            if name.startswith("tictactoe."):
                yield part if (part := name.split(".")[1]) in ORDER else "__init__"
            assert not name.startswith(("page.", "benchmarks.")), f"{path} imports {name}"


def test_a_part_imports_only_the_parts_before_it():
    upward = {
        (path.relative_to(PACKAGE).as_posix(), part)
        for path in PACKAGE.rglob("*.py")
        for part in imported_parts(path)
        if ORDER.index(part) > ORDER.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
    }
    assert upward == {NOTEBOOK_PICTURE}


def import_graph(folder):
    """For each module of a package, those of the package that it imports: at any depth, and for mypy too."""
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in folder.rglob("*.py")
    }
    graph = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                wholes = [f"{node.module}.{alias.name}" for alias in node.names]
                graph[name] |= {whole if whole in paths else node.module for whole in wholes}
    return {name: imported & paths.keys() for name, imported in graph.items()}


@pytest.mark.parametrize("folder", [PACKAGE.parent / "page", PACKAGE / "worker"], ids=["page", "worker"])
def test_the_modules_import_one_way(folder):
    graph = import_graph(folder)
    assert any(graph.values())
    TopologicalSorter(graph).prepare()  # Raises CycleError, which names the modules.
