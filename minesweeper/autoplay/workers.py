"""Numbered jobs, shared among worker processes. No worker outlives the process that started it."""

import os
import signal
import threading
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from multiprocessing import Pipe, Process
from typing import Any, Protocol, TypeVar

from minesweeper import platforms
from minesweeper.child import Cancelled
from minesweeper.engine.errors import MinesweeperError

Result = TypeVar("Result", covariant=True)
# One end of a ``Pipe``. Its class differs between platforms.
Connection = Any


class Work(Protocol[Result]):
    """Jobs that can be done in any process, given only their numbers."""

    def do(self, number: int) -> Result:
        """Do one job."""

    def finish(self) -> None:
        """End whatever the jobs started."""

    def abort(self) -> None:
        """End it all at once, and start nothing more. Another thread may call this."""


def results_of(
    make_work: Callable[[], Work[Result]], total: int, processes: int
) -> Generator[Result, None, None]:
    """Yield the results of jobs 0 to ``total - 1``, in order.

    The jobs are dealt to the processes in turn, and each process makes its own work.
    """
    processes = min(processes, total)
    if processes == 1:
        yield from _do_all(make_work(), range(total))
        return
    pipes: list[Connection] = []
    workers: list[Process] = []
    try:
        for first_job in range(processes):
            our_end, their_end = Pipe()
            pipes.append(our_end)
            numbers = range(first_job, total, processes)
            worker = Process(target=_serve, args=(make_work, numbers, their_end, pipes))
            workers.append(worker)
            worker.start()
            their_end.close()
        for number in range(total):
            yield _receive(pipes[number % processes])
        for worker in workers:
            worker.join()
    finally:
        # A worker exits as soon as its pipe is closed.
        for pipe in pipes:
            pipe.close()
        for worker in workers:
            if worker.is_alive():
                worker.join()


def _do_all(work: Work[Result], numbers: range) -> Generator[Result, None, None]:
    """Yield the result of each job, and leave nothing running however that ends."""
    try:
        for number in numbers:
            yield work.do(number)
        work.finish()
    finally:
        work.abort()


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


def _serve(
    make_work: Callable[[], Work[object]],
    numbers: range,
    pipe: Connection,
    parents_ends: list[Connection],
) -> None:
    """Run in a worker: do the jobs, and send each result to the parent."""
    # Ctrl-C is left to the parent, which then closes the pipes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    platforms.exit_on_hang_up()
    # A forked worker has copies of the parent's ends, which would keep the pipes open.
    for end in parents_ends:
        end.close()
    work = make_work()
    threading.Thread(target=_exit_when_closed, args=(pipe, work), daemon=True).start()

    with suppress(OSError, Cancelled), closing(_do_all(work, numbers)) as results:
        try:
            for result in results:
                pipe.send(result)
        except MinesweeperError as error:
            pipe.send(error)


def _exit_when_closed(pipe: Connection, work: Work[object]) -> None:
    """End this worker, even in the middle of a job, once the parent closes the pipe or dies."""
    # The parent never sends anything, so this waits for the pipe to close.
    with suppress(EOFError, OSError):
        pipe.recv()
    work.abort()
    os._exit(0)
