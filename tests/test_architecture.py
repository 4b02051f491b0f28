import ast
import subprocess
import sys
from pathlib import Path

import pytest

import minesweeper

PACKAGE = Path(minesweeper.__file__).parent
LAYERS = [
    "engine",
    "solver",
    "referee",
    "storage",
    "display",
    "classroom",
    "repl",
    "autoplay",
    "cli",
]


def imports_of(layer):
    nodes = [
        node
        for path in (PACKAGE / layer).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
    ]
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {node.module for node in nodes if isinstance(node, ast.ImportFrom)}


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_only_up_the_list_of_layers(layer):
    ours = {name.split(".")[1] for name in imports_of(layer) if name.startswith("minesweeper.")}
    assert ours <= {
        "platforms",
        "text",
        "words",
        "tracing",
        "child",
        *LAYERS[: LAYERS.index(layer) + 1],
    }
    others = (
        {name.split(".")[0] for name in imports_of(layer)}
        - sys.stdlib_module_names
        - {"minesweeper"}
    )
    assert others <= ({"click"} if layer == "cli" else set())


def test_the_engine_does_no_io_and_the_solver_cannot_reach_the_mines():
    assert not imports_of("engine") & {"os", "sys", "io", "pathlib"}
    assert not imports_of("solver") & {
        f"minesweeper.engine.{name}" for name in ("board", "game", "layout", "dealing")
    }


def test_a_plain_game_imports_neither_solver_nor_store_nor_classroom():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n"
    script += "from minesweeper.cli.main import main; main(['play', '--quiet'])"
    done = subprocess.run(
        [sys.executable, "-c", script], input="r 1 1", capture_output=True, text=True, check=True
    )
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "minesweeper.engine.game" in loaded
    assert not loaded & {
        "minesweeper.solver",
        "minesweeper.classroom",
        "sqlite3",
        "json",
        "readline",
    }


def test_every_export_is_there_and_nothing_else_is_invented():
    assert all(getattr(minesweeper, name) for name in minesweeper.__all__)
    assert set(minesweeper.__all__) <= set(dir(minesweeper)) and not hasattr(minesweeper, "solve")


def test_only_the_engine_knows_how_cells_are_packed():
    assert not any("minesweeper.engine.grid" in imports_of(layer) for layer in LAYERS[1:])


@pytest.mark.parametrize(("one", "other"), [("demo", "lab"), ("lab", "demo")])
def test_the_demos_and_the_lab_do_not_import_each_other(one, other):
    assert not any(
        name.startswith(f"minesweeper.classroom.{other}") for name in imports_of(f"classroom/{one}")
    )
