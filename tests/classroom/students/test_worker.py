"""A mark does not depend on the machine, and no worker outlives the marker."""

import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import minesweeper
from minesweeper.classroom.advice.diagnosis import first_wrong
from minesweeper.classroom.calls import Call
from minesweeper.classroom.cases import HALF, expected
from minesweeper.classroom.faults import Kind
from minesweeper.classroom.students import student as limits
from minesweeper.classroom.students.student import Student
from minesweeper.platforms import processes
from tests.classroom.downloads import QUICK
from tests.classroom.styles import GIVEN, STYLES
from tests.classroom.work import CASES, RIGHT, hand_in, marks_of
from tests.support import MSWEEP, hear_signals, invoke, is_running, msweep, wait_for

EMPTY_BOARD = Call("reveal", ["." * 5] * 5, (2, 2))
FLAGS = "def available_flags(grid):"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux itself")


def with_accident(body):
    """The right file, with code that runs on just one public case of available_flags."""
    return RIGHT.replace(
        FLAGS, f"def accident():\n    {body}\n\n{FLAGS}\n    if len(grid) == 4: accident()"
    )


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("while True: pass", Kind.TOO_MANY_LINES),
        ("while True: print('x' * 9999)", Kind.TOO_MANY_LINES),
        ("any(n < 0 for n in __import__('itertools').count())", Kind.TOO_MANY_LINES),
        (
            "while True:\n        try:\n            while True: pass\n        except: pass",
            Kind.TOO_MANY_LINES,
        ),
        ("import sys; sys.exit()", Kind.EXITED),
        ("import os; os._exit(0)", Kind.DIED),
        ("input()", Kind.ASKED_FOR_INPUT),
        pytest.param("bytearray(2**31)", Kind.OUT_OF_MEMORY, marks=linux_only),
    ],
)
def test_an_accident_costs_only_the_cases_that_it_touches(body, kind, monkeypatch, request):
    if kind is Kind.TOO_MANY_LINES:
        # It is the meter that stops these, and not the process.
        request.getfixturevalue("in_process")
    monkeypatch.setattr(limits, "LINES", 200_000)
    marks = marks_of(with_accident(body), "available_flags", "has_revealed_mine").tasks
    assert (marks["available_flags"].public, marks["has_revealed_mine"].passed) == (4, 10)
    assert marks["available_flags"].failure.answer.fault_kind is kind


def test_the_clock_ends_a_call_that_never_returns(monkeypatch):
    source = with_accident("import threading; threading.Event().wait()")
    with Student(source.encode()) as student:
        with monkeypatch.context() as patch:
            patch.setattr(limits, "SECONDS", 0.3)
            assert student.call(Call("available_flags", ["."] * 4)).fault_kind is Kind.OUT_OF_TIME
        assert student.call(Call("has_revealed_mine", ["@"])).value == "True"


@pytest.mark.parametrize(("rounds", "kind"), [(997, None), (998, Kind.TOO_MANY_LINES)])
@pytest.mark.usefixtures("in_process")
def test_the_limit_is_an_exact_count_of_lines(rounds, kind, monkeypatch):
    monkeypatch.setattr(limits, "LINES", 1000)
    source = f"{FLAGS}\n    n = 0\n    for _ in range({rounds}):\n        n += 1\n    return n"
    with Student(source.encode()) as student:
        assert student.call(Call("available_flags", ["."])).fault_kind is kind


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.usefixtures("in_process")
def test_a_right_answer_needs_under_a_hundredth_of_the_limit(style, monkeypatch):
    monkeypatch.setattr(limits, "LINES", limits.LINES // 100)
    with Student((GIVEN + RIGHT + STYLES[style]).encode()) as student:
        for cases in CASES.values():
            case_with_large_grids = cases[HALF - 1]
            assert first_wrong(student, case_with_large_grids) is None


@pytest.mark.parametrize(
    "extra",
    [
        "import copy; copy.deepcopy(grid)",
        "import pprint; pprint.pprint(grid)",
        "import threading; grid[2][2].revealed or threading.Event().wait(0.1)",
        "import sys, time; sys.stdout.reconfigure(encoding='utf-8'); time.sleep(99)",
    ],
    ids=["deepcopy", "pprint", "a wait", "sleep"],
)
def test_slow_work_outside_the_students_lines_costs_no_marks(extra, monkeypatch):
    # The board is small, so the limit is cut to match.
    monkeypatch.setattr(limits, "LINES", 100_000)
    with Student(RIGHT.replace('"Flood."', extra).encode()) as student:
        assert student.call(EMPTY_BOARD).same(expected(EMPTY_BOARD))


def test_chance_and_the_order_of_a_set_are_the_same_in_every_run():
    source = f"import random\n{FLAGS}\n    return random.random(), list(set('abcdefghij'))".encode()
    with Student(source) as student:
        first = student.call(Call("available_flags", ["."]))
        student.forget()
        assert first.value != ""
        assert student.call(Call("available_flags", ["."])) == first


def test_a_worker_that_is_killed_is_run_again():
    body = """import os
    if not os.path.exists("killed"):
        os.mkdir("killed")
        os.kill(os.getpid(), 9)"""
    assert marks_of(with_accident(body), "available_flags").passed == 10


@linux_only
def test_a_statement_that_fills_the_memory_leaves_room_for_the_functions():
    hoarding = "hoard = []\nwhile True: hoard.append(bytes(2**24))\n"
    marks = marks_of(hoarding + with_accident("bytes(2**26)"), "available_flags")
    assert marks.passed == 10
    assert "runs out of memory" in marks.notes[0]


@linux_only
def test_a_large_limit_on_the_stack_costs_no_marks():
    command = shlex.join([*MSWEEP, "lab", "check", hand_in(), *QUICK])
    done = subprocess.run(f"ulimit -s 524288; {command}", shell=True, capture_output=True)
    assert b"10 of 10 cases pass" in done.stdout


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("sys.executable", "no such python", "Python does not start"),
        (f"{limits.__name__}._WORKER_SCRIPT", "raise OSError('no room')", "OSError: no room"),
        (f"{limits.__name__}.SECONDS", 0, "does not start in time"),
        ("tempfile.tempdir", "no such folder", "no scratch folder"),
    ],
)
def test_a_failure_of_the_markers_own_is_an_error_and_no_mark(name, value, cause, monkeypatch):
    monkeypatch.setattr(name, value)
    result = invoke("lab", "check", hand_in(), "--csv", "marks.csv")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
    assert not Path("marks.csv").exists()


def test_the_worker_is_of_the_msweep_that_started_it_even_if_another_is_installed():
    # Wine lacks the call by which the usual copy keeps a file's dates.
    shutil.copytree(Path(minesweeper.__file__).parent, "minesweeper", copy_function=shutil.copyfile)
    with open("minesweeper/classroom/students/worker.py", "a") as worker:
        worker.write("raise OSError('this is the checkout')")
    assert "this is the checkout" in msweep("lab", "check", hand_in(), *QUICK).stderr


@linux_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGINT", "SIGKILL"])
def test_no_worker_outlives_the_marker(name, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    stuck = "import itertools, os; os.mkdir(str(os.getpid())); sum(itertools.count())"
    command = [*MSWEEP, "lab", "check", hand_in('"Flood."', stuck), "--task", "reveal"]
    number = getattr(signal, name)

    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=hear_signals) as marker:
        wait_for(lambda: list(tmp_path.glob("msweep-*/work/*")))
        (named_for_pid,) = tmp_path.glob("msweep-*/work/*")
        marker.send_signal(number)
        assert marker.communicate(timeout=20) == (None, b"")
    wait_for(lambda: not is_running(named_for_pid.name))
    if name != "SIGKILL":
        assert list(tmp_path.glob("msweep-*")) == []


@linux_only
def test_ctrl_c_stops_the_marking_whichever_thread_it_reaches(monkeypatch):
    were_cancelled = []

    def interrupted_mark(row, cases, tasks, explain, cancelled):
        # Let the main thread begin its wait.
        time.sleep(0.1)
        signal.pthread_kill(threading.get_ident(), signal.SIGINT)
        were_cancelled.append(cancelled.wait(5))

    monkeypatch.setattr("minesweeper.classroom.marker.mark", interrupted_mark)
    usual_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert invoke("lab", "check", hand_in()).exit_code == 130
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    assert were_cancelled == [True]


def test_killing_a_group_ends_what_the_child_started():
    grandchild = "print(flush=True); import time; time.sleep(600)"
    child = (
        f"import subprocess, sys; subprocess.run([sys.executable, '-c', {grandchild!r}], stdout=1)"
    )
    with processes.start_in_own_group(
        [sys.executable, "-c", child], stdout=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        processes.kill_group(process)
        assert process.communicate(timeout=30)[0] == b""  # the pipe ends only when both are gone
