"""Starts a worker process, and trades messages with it."""

import json
import os
import sys
import threading
from pathlib import Path

from minesweeper.child import Child, Ended, TimedOut
from minesweeper.classroom.students.messages import Action, Limits, Reply, Request
from minesweeper.classroom.students.outcomes import Outcome
from minesweeper.engine.errors import MinesweeperError
from minesweeper.files import os_cause
from minesweeper.text import show_name

# The worker takes msweep from the folder that it is given, even if another is installed. It takes
# nothing else from there, nor from the current folder.
_WORKER_SCRIPT = f"""
import importlib.machinery, importlib.util, sys
del sys.path[0]
spec = importlib.machinery.PathFinder.find_spec("minesweeper", [sys.argv.pop()])
sys.modules["minesweeper"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["minesweeper"])
from {__package__}.worker import main
main()
"""


def marker_error(cause: str) -> MinesweeperError:
    """The error for a failure of our own, which must never turn into a student's 0."""
    return MinesweeperError(
        "file_error",
        f"msweep cannot run students' code here ({cause}). No student is to blame; "
        "check this machine's limits on memory, processes and files",
    )


def start_worker(folder: str, cancelled: threading.Event | None) -> Child:
    """Start a worker process that runs in ``folder``. Setting ``cancelled`` ends a wait for it."""
    # Settings such as PYTHONPATH are left out, so that they cannot change a mark.
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
    }
    # A set then has the same order on every run.
    environment["PYTHONHASHSEED"] = "0"
    # The folder that holds the package, of which this is classroom/students/launching.py.
    installed_in = str(Path(__file__).parents[3])
    # -s leaves out the user's own packages, and "-W ignore" silences warnings.
    command = [sys.executable, "-s", "-W", "ignore", "-c", _WORKER_SCRIPT, installed_in]
    try:
        return Child(command, cwd=folder, env=environment, cancelled=cancelled)
    except OSError as error:
        raise marker_error(f"Python does not start: {os_cause(error)}") from None


def check_worker(worker: Child, limits: Limits) -> None:
    """Check that a new worker answers. No student's code has run yet, so a failure is ours."""
    try:
        answer = exchange(worker, Request(Action.SELF_TEST, limits)).answer
    except TimedOut:
        raise marker_error("Python does not start in time") from None
    except Ended:
        complaints = worker.take_stderr().strip().splitlines()
        cause = show_name(complaints[-1]) if complaints else "Python ends at once"
        raise marker_error(cause) from None
    if answer.outcome is not Outcome.DONE:
        raise marker_error(f"Python {answer.error}")


def exchange(worker: Child, request: Request) -> Reply:
    """Send a request, and return the reply. Raises ``TimedOut`` or ``Ended``."""
    line = worker.ask(json.dumps(request), request.limits.seconds)
    try:
        return Reply.from_json(line)
    except ValueError:
        # The worker died in the middle of the line.
        raise Ended from None
