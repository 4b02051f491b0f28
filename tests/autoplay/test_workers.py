"""Several processes give the results of one, and leave nothing running."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.autoplay.support import SMALL, autoplay, bot
from tests.support import MSWEEP, hear_signals, is_running, json_lines, msweep, wait_for

# msweep as its installed script starts it, with the current folder left off the module path.
SCRIPT = """
import multiprocessing, sys
from minesweeper.cli.main import main
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv.pop(1))
    main()
"""


def test_results_and_warnings_do_not_depend_on_the_jobs():
    hinter = bot("say('hint' if reply['line'] == 1 else first_closed())", exit="say('bye')")
    arguments = [hinter, bot("sys.exit(1)", name="broken.py"), *SMALL, "--games=17"]
    one = autoplay(*arguments, "--save-losses=one")
    three = msweep("autoplay", *arguments, "--save-losses=three", "--jobs=3", "--json", "--log=log")
    assert [standing["games"] for standing in one.standings] == [17, 10]
    assert json_lines(three.stdout) == one.standings
    assert json_lines(Path("log").read_text()) == one.log
    assert "'bye'" in one.warnings
    assert three.stderr == one.warnings
    assert sorted(os.listdir("three")) == sorted(os.listdir("one"))


def test_a_module_in_the_current_folder_does_not_replace_pythons_own_in_a_worker():
    Path("bin").mkdir()
    Path("bin", "start.py").write_text(SCRIPT)
    Path("signal.py").write_text("raise SystemExit('the wrong signal.py')")
    method = "spawn" if sys.platform == "win32" else "forkserver"
    arguments = ["autoplay", bot("say('quit')"), *SMALL, "--jobs=2", "--save-losses=lost"]
    command = [sys.executable, "bin/start.py", method, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(os.listdir("lost")) == 3


def test_a_command_that_cannot_be_started_is_one_error_from_any_number_of_workers():
    one = autoplay("--bot=no-such-bot --fast")
    two = msweep("autoplay", "--bot=no-such-bot --fast", "--jobs=2")
    assert (one.exit_code, one.standings) == (1, [])
    assert one.warnings.startswith("Error: no-such-bot --fast: cannot be started")
    assert (two.returncode, two.stdout, two.stderr) == (1, "", one.warnings)


@pytest.mark.skipif(sys.platform != "linux", reason="it is about Unix's signals, and reads /proc")
@pytest.mark.parametrize(
    ("jobs", "victim", "signal_name", "exit_code"),
    [
        (1, "runner", "SIGINT", 130),
        (2, "runner", "SIGINT", 130),
        (1, "runner", "SIGTERM", 143),
        (2, "runner", "SIGKILL", -9),
        (2, "workers", "SIGTERM", 1),
    ],
)
def test_no_bot_or_worker_is_left_running(jobs, victim, signal_name, exit_code):
    stuck = bot("open(f'{os.getpid()}.{os.getppid()}.pid', 'w'); hang()")
    command = [*MSWEEP, "autoplay", stuck, "--timeout=99", f"--jobs={jobs}"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, preexec_fn=hear_signals) as runner:
        wait_for(lambda: len(list(Path().glob("*.pid"))) == jobs)
        bots, workers = [], []
        for path in Path().glob("*.pid"):
            bot_pid, worker_pid = path.stem.split(".")
            bots.append(int(bot_pid))
            workers.append(int(worker_pid))
        for pid in workers if victim == "workers" else [runner.pid]:
            os.kill(pid, getattr(signal, signal_name))
        complaint = runner.stderr.read()
    assert runner.returncode == exit_code
    if victim == "workers":
        assert "worker process was killed" in complaint
    else:
        assert complaint == ""
    wait_for(lambda: not any(is_running(pid) for pid in bots + workers))
