"""Games shared among worker processes. No worker outlives the process that started it.

``concurrent.futures`` would not do: it is slower for short games, and its helper process imports
from the user's folder.
"""

import os
import signal
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from multiprocessing import Pipe, Process
from queue import SimpleQueue
from typing import Any

from minesweeper.autoplay.conversation import ExtraOutput
from minesweeper.autoplay.runner import Outcome, Plan, Round, Runner
from minesweeper.child import Cancelled
from minesweeper.engine.errors import MinesweeperError
from minesweeper.platforms import consoles

# One end of a ``Pipe``. Its class differs between platforms.
Connection = Any
# What a worker is sent: a round to play, or None to finish.
Request = Round | None


class Workers:
    """Does what a ``Runner`` does, in several processes that each have a ``Runner``."""

    def __init__(self, plan: Plan, count: int) -> None:
        """Start ``count`` workers. If one cannot be started, the others are ended."""
        self._pipes: list[Connection] = []
        self._processes: list[Process] = []
        # A new Python looks for modules in its current folder, where a user's signal.py would hide
        # the real one. So workers start in Python's own library, and then go to the user's folder.
        users_folder = os.getcwd()
        os.chdir(sysconfig.get_path("stdlib"))
        try:
            for _ in range(count):
                self._start_worker(plan, users_folder)
        except BaseException:
            self.close()
            raise
        finally:
            os.chdir(users_folder)

    def play(self, games: Round) -> Iterator[dict[int, Outcome]]:
        """Play a round, and yield each board's outcomes in order.

        The workers take turns: of three workers, worker 1 plays games 1, 4, 7 and so on.
        """
        worker_count = len(self._pipes)
        # Send each worker its whole share. The round's first few games each start one share.
        for first in games.numbers[:worker_count]:
            share = range(first, games.numbers.stop, worker_count)
            _send(self._pipes[first % worker_count], Round(share, games.players))
        # Collect each game from the worker that plays it.
        for number in games.numbers:
            yield _receive(self._pipes[number % worker_count])

    def finish(self) -> dict[int, ExtraOutput]:
        """Let the bots exit, and return the extra output of each player that had any."""
        for pipe in self._pipes:
            # None asks a worker to finish.
            _send(pipe, None)
        extra_outputs: dict[int, ExtraOutput] = {}
        for pipe in self._pipes:
            extra_outputs.update(_receive(pipe))
        return extra_outputs

    def close(self) -> None:
        """End the workers and their bots. A worker exits as soon as its pipe is closed."""
        for pipe in self._pipes:
            pipe.close()
        for process in self._processes:
            process.join()

    def _start_worker(self, plan: Plan, folder: str) -> None:
        """Start a process that will work in ``folder``, and keep a pipe to it."""
        our_end, their_end = Pipe()
        self._pipes.append(our_end)
        process = Process(target=_serve, args=(plan, folder, their_end, self._pipes))
        process.start()
        self._processes.append(process)
        # With only the worker holding its end, the pipe closes if the worker dies.
        their_end.close()


def _send(pipe: Connection, request: Request) -> None:
    """Send a request to a worker. If the worker is gone, the next ``_receive`` reports that."""
    with suppress(OSError):
        pipe.send(request)


def _receive(pipe: Connection) -> Any:
    """Return a worker's next result, or raise the error that it sent instead."""
    try:
        result = pipe.recv()
    except (EOFError, OSError):
        raise MinesweeperError(
            "file_error",
            "a worker process was killed, perhaps for want of memory; try again with fewer --jobs",
        ) from None
    if isinstance(result, MinesweeperError):
        raise result
    return result


def _serve(plan: Plan, folder: str, pipe: Connection, parents_ends: list[Connection]) -> None:
    """Be a worker: set up this process in ``folder``, and then serve the parent over ``pipe``."""
    # Ctrl-C is left to the parent, which then closes the pipes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    consoles.exit_on_hang_up()
    os.chdir(folder)
    # A forked worker has copies of the parent's ends, which would keep the pipes open.
    for end in parents_ends:
        end.close()

    # A thread reads the pipe, so that its closing is noticed even during a game.
    runner = Runner(plan)
    requests: SimpleQueue[Request] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, requests, runner), daemon=True).start()

    # Either exception means that the parent does not want the results.
    with suppress(OSError, Cancelled), closing(runner):
        _carry_out(requests, runner, pipe)


def _carry_out(requests: SimpleQueue[Request], runner: Runner, pipe: Connection) -> None:
    """Play each round that is requested, until None comes. Send back the results, or an error."""
    try:
        while games := requests.get():
            for outcomes in runner.play(games):
                pipe.send(outcomes)
        pipe.send(runner.finish())
    except MinesweeperError as error:
        pipe.send(error)


def _listen(pipe: Connection, requests: SimpleQueue[Request], runner: Runner) -> None:
    """Pass on requests until the pipe closes. Then end the worker, even in the middle of a game."""
    with suppress(EOFError, OSError):
        while True:
            requests.put(pipe.recv())
    runner.abort()
    # In a thread, ``sys.exit`` would end only the thread.
    os._exit(0)
