import os
import signal
import sys
import threading
import tracemalloc
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from minesweeper import child as child_module
from minesweeper.child import Cancelled, Child, Ended, Ending, TimedOut
from tests.support import is_running, wait_for

AMPLE = 30
ECHO = "for line in sys.stdin: print(line.strip(), flush=True)"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it is about Unix, and reads /proc")


@contextmanager
def running(code, **options):
    child = Child([sys.executable, "-S", "-c", f"import os, sys, time\n{code}"], **options)
    try:
        yield child
    finally:
        child.stop()


def test_each_question_gets_the_next_line_however_long():
    with running(ECHO) as child:
        for line in ("one", "", "x" * 3_000_000, "two"):
            assert child.ask(line, AMPLE) == line


def test_a_child_runs_in_the_given_folder_and_environment():
    Path("room").mkdir()
    code = "print(os.path.basename(os.getcwd()), os.environ['WORD'])"
    with running(code, cwd="room", env=os.environ | {"WORD": "given"}) as child:
        assert child.ask("", AMPLE) == "room given"


def test_the_rest_of_an_overlong_answer_is_not_taken_for_the_next():
    with running(ECHO, longest_answer=5) as child:
        assert child.ask("abcdefgh" * 50_000, AMPLE) == "abcde"
        assert child.ask("next", AMPLE) == "next"


def test_a_last_line_needs_no_line_ending_and_then_the_exit_code_is_known():
    with running("print('last', end=''); sys.exit(3)") as child:
        assert child.ask("", AMPLE) == "last"
        with pytest.raises(Ended):
            child.ask("", AMPLE)
        assert child.stop(AMPLE) == Ending(exit_code=3, unread_output="")


def test_output_that_was_not_asked_for_is_there_at_the_end():
    with running(f"{ECHO}\nprint('bye')") as child:
        child.ask("one", AMPLE)
        assert child.stop(AMPLE).unread_output.strip() == "bye"


def test_a_peek_shows_output_and_leaves_it_to_be_the_next_answer():
    with running(f"print('early', flush=True)\n{ECHO}") as child:
        wait_for(lambda: child.peek().strip() == "early")
        assert child.ask("one", AMPLE) == "early"


def test_a_child_that_floods_its_output_is_not_given_its_time_of_grace():
    with running("while True: os.write(1, b'y\\n' * 9999)") as child:
        ending = child.stop(grace=3600)
    assert ending.exit_code is None
    assert 0 < len(ending.unread_output) < 200_000


def test_stderr_is_taken_a_part_at_a_time_and_only_its_end_is_kept():
    with running("for line in sys.stdin: os.write(2, line.encode()); print(flush=True)") as child:
        child.ask("one", AMPLE)
        wait_for(lambda: child.take_stderr() == "one\n")
        child.ask("x" * 200_000 + "two", AMPLE)
        child.stop(AMPLE)
        assert child.take_stderr() == "x" * 4092 + "two\n"


def test_a_silent_child_times_out_and_has_no_exit_code_of_its_own():
    with running("time.sleep(99)") as child:
        with pytest.raises(TimedOut) as caught:
            child.ask("", 0.05)
        assert not caught.value.input_is_full
        assert child.stop().exit_code is None


@pytest.mark.parametrize("flood", ["1, b'y\\n'", "1, b'y'", "2, b'y'"])
def test_a_child_that_floods_and_never_reads_times_out_in_bounded_memory(flood):
    code = f"print(flush=True)\nwhile True: os.write({flood} * 9999)"
    with running(code, longest_answer=1000) as child:
        child.ask("", AMPLE)
        tracemalloc.start()
        with pytest.raises(TimedOut) as caught:
            while True:
                child.tell("x" * 100_000, 0.1)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert caught.value.input_is_full
    assert peak < 2_000_000


def test_another_thread_can_cancel_a_wait():
    cancelled = threading.Event()
    with running("time.sleep(99)", cancelled=cancelled) as child, pytest.raises(Cancelled):
        threading.Timer(0.01, cancelled.set).start()
        child.ask("", AMPLE)


def test_another_thread_can_kill_a_child():
    with running("time.sleep(99)") as child, pytest.raises(Ended):
        threading.Timer(0.01, child.kill).start()
        child.ask("", AMPLE)


def test_time_spent_suspended_is_not_counted(monkeypatch):
    hours = iter(range(0, 10**9, 3600))
    monkeypatch.setattr(child_module, "time", SimpleNamespace(monotonic=lambda: next(hours)))
    with running(f"time.sleep(0.1)\n{ECHO}") as child:
        assert child.ask("still here", AMPLE) == "still here"


@on_linux
def test_the_limit_holds_though_a_process_that_left_the_session_keeps_the_pipes_open():
    code = "if not os.fork(): os.setsid(); print(os.getpid(), flush=True)\ntime.sleep(99)"
    with running(code) as child:
        grandchild = int(child.ask("", AMPLE))
        with pytest.raises(TimedOut):
            child.ask("", 0.05)
    assert is_running(grandchild)
    os.kill(grandchild, signal.SIGKILL)


@on_linux
def test_stopping_a_child_ends_a_process_that_left_its_group():
    code = "if not os.fork(): os.setpgid(0, 0); print(os.getpid(), flush=True)\ntime.sleep(99)"
    with running(code) as child:
        grandchild = int(child.ask("", AMPLE))
    wait_for(lambda: not is_running(grandchild))
