"""The layers, and what each may import. Imports inside functions count like any other."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import minesweeper

PACKAGE = Path(minesweeper.__file__).parent
SHARED = ["words", "platforms", "child", "text", "files", "starter"]
LAYERS = [
    "engine",
    "solver",
    "referee",
    "formats",
    "storage",
    "display",
    "tracing",
    "repl",
    "autoplay",
    "classroom",
    "cli",
]
# All of the engine that the solver may know. Nothing here holds a mine.
OPEN_TO_THE_SOLVER = {f"engine.{name}" for name in ("cells", "errors", "position", "symbols")}


def name_of(path):
    """Such as "engine.game". The package itself is ""."""
    parts = path.relative_to(PACKAGE).with_suffix("").parts
    return ".".join(part for part in parts if part != "__init__")


MODULES = {name_of(path): path for path in PACKAGE.rglob("*.py")}


def imports_in(source):
    """The modules that some source imports: ours by their short names, and the others' packages."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            for alias in node.names:
                full_name = f"{node.module}.{alias.name}"
                is_module = full_name.removeprefix("minesweeper.") in MODULES
                names.add(full_name if is_module else node.module)
    packages = {name.split(".")[0] for name in names}
    ours = {name.partition(".")[2] for name in names if name.split(".")[0] == "minesweeper"}
    return ours, packages - {"minesweeper"}


@cache
def imports_of(module):
    return imports_in(MODULES[module].read_text(encoding="utf-8"))


def imports_under(package):
    """What all the modules of a package import, as ``imports_in`` gives it."""
    modules = [module for module in MODULES if f"{module}.".startswith(f"{package}.")]
    ours, others = zip(*map(imports_of, modules), strict=True)
    return set().union(*ours), set().union(*others)


def forbidden_to_the_solver(imported):
    allowed = {name for name in imported if name.startswith("solver")} | {"words"}
    return imported - allowed - OPEN_TO_THE_SOLVER


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_only_up_the_list_of_layers(layer):
    ours, others = imports_under(layer)
    allowed = {*SHARED, *LAYERS[: LAYERS.index(layer) + 1]}
    if layer == "cli":
        # It reads the version from the package itself.
        allowed.add("")
    assert {name.split(".")[0] for name in ours} <= allowed
    assert others - sys.stdlib_module_names <= ({"click"} if layer in ("display", "cli") else set())


def test_every_package_but_platforms_is_a_layer():
    assert {name.split(".")[0] for name in MODULES if "." in name} == {*LAYERS, "platforms"}


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: imports_of(module)[0] for module in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


def test_an_import_inside_a_function_is_seen():
    ours, _ = imports_in("def late():\n    from minesweeper.referee import advice")
    assert ours == {"referee.advice"}


def test_the_engine_does_no_io():
    ours, others = imports_under("engine")
    assert not others & {"os", "sys", "io", "pathlib"}
    assert {name for name in ours if not name.startswith("engine")} == {"words"}


def test_the_solver_cannot_reach_the_mines():
    ours, _ = imports_under("solver")
    assert not forbidden_to_the_solver(ours)


@pytest.mark.parametrize(
    "line",
    [
        "from minesweeper.engine import Board, Game, Layout",
        "from minesweeper.engine import board",
        "from minesweeper import Game",
        "import minesweeper.engine.layout",
    ],
)
def test_no_way_of_importing_the_mines_would_get_past_that(line):
    ours, _ = imports_in(line)
    assert forbidden_to_the_solver(ours)


def test_only_the_engine_knows_how_cells_are_packed():
    for layer in LAYERS[1:]:
        assert "engine.grid" not in imports_under(layer)[0]


def loaded_by(*arguments, typed):
    """The modules that have been imported by the end of a run of the program."""
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n"
    script += "from minesweeper.__main__ import run; run()"
    command = [sys.executable, "-c", script, *arguments]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines()[-1].split())


def test_a_plain_game_imports_neither_solver_nor_store_nor_classroom():
    loaded = loaded_by("play", "--quiet", typed="r 1 1")
    assert "minesweeper.engine.game" in loaded
    assert not loaded & {"minesweeper.solver", "minesweeper.classroom", "sqlite3", "readline"}


def test_a_game_at_a_terminal_reaches_its_prompt_without_the_solver_or_hashlib():
    loaded = loaded_by("play", "--easy", "--logic", "deep", "--interactive", typed="f 1 1\n")
    assert "minesweeper.referee.umpire" in loaded
    assert not loaded & {"minesweeper.solver", "hashlib"}


def test_every_export_is_there_and_nothing_else_is_invented():
    assert all(getattr(minesweeper, name) for name in minesweeper.__all__)
    assert set(minesweeper.__all__) <= set(dir(minesweeper))
    assert not hasattr(minesweeper, "solve")


def test_no_test_file_imports_another():
    for path in Path(__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("tests"):
                names = [node.module.rpartition(".")[2], *(alias.name for alias in node.names)]
                assert not any(name.startswith("test_") for name in names), path


def test_only_the_entry_point_touches_the_garbage_collector():
    assert [module for module in MODULES if "gc" in imports_of(module)[1]] == ["__main__"]
