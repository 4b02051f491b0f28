"""CPU time, with the two sides of a comparison taking turns so that both meet the same machine."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median
from typing import NamedTuple

MSWEEP = [sys.executable, "-m", "minesweeper"]
# A child's peak memory starts from its parent's, so a small launcher stands between.
LAUNCHER = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0.0


def process(command, stdin="", **variables):
    """A job that runs a whole process, with its input from a file and its output thrown away."""

    def job():
        unusual = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
        environment = {name: value for name, value in os.environ.items() if name not in unusual}
        with tempfile.TemporaryFile("w+") as file:
            file.write(stdin)
            file.seek(0)
            launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
            status, seconds, peak = subprocess.check_output(
                launch, stdin=file, env=environment | variables
            ).split()
        assert int(status) == 0, command
        return Cost(float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6)

    return job


def call(function, *arguments):
    """A job that calls a function in this process."""

    def job():
        start = time.process_time()
        function(*arguments)
        return Cost(time.process_time() - start)

    return job


def middle(costs):
    return Cost(*map(median, zip(*costs, strict=True)))


def side_by_side(jobs, rounds):
    """The median cost of each job, after one round to warm up."""
    costs = [[job() for job in jobs] for _ in range(rounds + 1)][1:]
    return [middle(column) for column in zip(*costs, strict=True)]
