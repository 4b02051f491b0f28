"""Numbered jobs in several processes, none of which outlives the one that asked, however that ends."""

import os
import signal
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from multiprocessing import Pipe, Process
from typing import Any, Protocol, TypeVar

from minesweeper import platforms
from minesweeper.engine.errors import MinesweeperError

T_co = TypeVar("T_co", covariant=True)
Connection = Any  # its class differs between platforms


class Work(Protocol[T_co]):
    def do(self, number: int) -> T_co: ...

    def finish(self) -> None:
        """End whatever the jobs started."""

    def abort(self) -> None:
        """The same at once, from another thread, and start nothing more."""


def results_of(work: Work[T_co], total: int, processes: int) -> Generator[T_co, None, None]:
    """The results of jobs 0 to ``total - 1``, in order. Each process has its own copy of ``work``."""
    processes = min(processes, total)
    if processes == 1:
        yield from _do_all(work, range(total))
        return
    pipes: list[Connection] = []
    workers = []
    try:
        for first in range(processes):
            ours, theirs = Pipe()
            pipes.append(ours)
            workers.append(
                Process(target=_serve, args=(work, range(first, total, processes), theirs, pipes))
            )
            workers[-1].start()
            theirs.close()
        for number in range(total):
            yield _receive(pipes[number % processes])
        for worker in workers:
            worker.join()
    finally:
        for pipe in pipes:
            pipe.close()
        for worker in filter(Process.is_alive, workers):
            worker.join()


def _do_all(work: Work[T_co], numbers: range) -> Generator[T_co, None, None]:
    try:
        yield from map(work.do, numbers)
        work.finish()
    finally:
        work.abort()


def _receive(pipe: Connection) -> Any:
    try:
        result = pipe.recv()
    except (EOFError, OSError):
        cause = (
            "a worker process was killed, perhaps for want of memory; try again with fewer --jobs"
        )
        raise MinesweeperError("file_error", cause) from None
    if isinstance(result, MinesweeperError):
        raise result
    return result


def _serve(
    work: Work[object], numbers: range, pipe: Connection, parents_ends: list[Connection]
) -> None:
    def leave_when_the_pipe_closes() -> None:
        with suppress(EOFError, OSError):
            pipe.recv()
        work.abort()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and closes the pipes
    platforms.exit_on_hang_up()
    for end in parents_ends:  # a forked child holds them too, and would keep them from closing
        end.close()
    threading.Thread(target=leave_when_the_pipe_closes, daemon=True).start()
    results = _do_all(work, numbers)
    with suppress(OSError), closing(results):
        try:
            for result in results:
                pipe.send(result)
        except MinesweeperError as error:
            pipe.send(error)
