"""All that differs between systems and consoles. Any layer may import this.

Every game does, so a module that only some functions need is imported in them.
"""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import RawIOBase
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    from subprocess import Popen

WINDOWS = sys.platform == "win32"
END_OF_INPUT = "Ctrl-Z, then Enter" if WINDOWS else "Ctrl-D"
_jobs: "dict[Popen[bytes], int]" = {}  # on Windows, the handle of each child's job


def exit_on_hang_up() -> None:
    """Leave through ``finally`` blocks when the terminal closes or the process is told to end."""

    def leave(number: int, _: object) -> None:
        ignore_hang_up()
        sys.exit(128 + number)

    _on_hang_up(leave)


def ignore_hang_up() -> None:
    """For the last work before leaving: a closing window can send several signals."""
    _on_hang_up(lambda *_: None)


def _on_hang_up(handler: Callable[[int, object], None]) -> None:
    import signal

    for number in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, handler)


def wake_prompt_on_hang_up() -> None:
    """Python runs a signal's handler at a prompt only if the signal interrupts a wait for a key.

    libedit, which macOS has in place of readline, spins on a terminal that has closed and never waits. So a
    thread gives it an input that stays silent, and sends the signal again.
    """
    if sys.platform == "win32":
        return
    import signal
    import threading
    import time

    (heard, told), (silent, _), main = os.pipe(), os.pipe(), threading.get_ident()
    os.set_blocking(told, False)
    signal.set_wakeup_fd(told)

    def listen() -> None:
        while True:
            if (number := os.read(heard, 1)[0]) in (signal.SIGHUP, signal.SIGTERM):
                time.sleep(0.2)  # as a rule, the program has ended by then
                os.dup2(silent, 0)
                signal.pthread_kill(main, number)

    threading.Thread(target=listen, daemon=True).start()


@contextmanager
def after_suspension(redraw: Callable[[], None]) -> Iterator[None]:
    """After Ctrl-Z and ``fg`` in this block, set the terminal as it was, and call ``redraw``."""
    if sys.platform == "win32":
        yield
        return
    import signal
    import termios

    def suspend(*_: object) -> None:
        modes = termios.tcgetattr(0) if os.isatty(0) else None
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        if modes:
            termios.tcsetattr(0, termios.TCSANOW, modes)
        redraw()

    earlier = signal.signal(signal.SIGTSTP, suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, earlier)


def enable_escapes(descriptor: int) -> bool:
    """Whether a terminal obeys escapes, as for colour. Windows' classic console must be asked to."""
    if sys.platform != "win32":
        return True
    import ctypes
    import msvcrt

    virtual_terminal_processing = 4
    kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
    is_console = kernel.GetConsoleMode(handle, ctypes.byref(mode))
    return bool(
        is_console and kernel.SetConsoleMode(handle, mode.value | virtual_terminal_processing)
    )


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (WINDOWS and error.errno == errno.EINVAL)


def in_notebook() -> bool:
    """Jupyter gives a command a terminal that nobody can type into."""
    return "JPY_PARENT_PID" in os.environ


def data_folder() -> str:
    """Where programs keep their data. ``click.get_app_dir`` gives the folder for settings instead."""
    if WINDOWS:
        return os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    if sys.platform == "darwin":
        return "~/Library/Application Support"
    folder = os.environ.get("XDG_DATA_HOME", "")
    return folder if os.path.isabs(folder) else "~/.local/share"


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_in_own_group(command: list[str], **options: Any) -> "Popen[bytes]":
    """Start a child that Ctrl-C does not reach, and that ``kill_group`` can end. Options go to ``Popen``."""
    import subprocess

    if sys.platform != "win32":
        return subprocess.Popen(command, start_new_session=True, **options)
    import ctypes

    # On Windows a job holds all that a process starts, and ends it all when its handle is closed.
    suspended, extended_limits, kill_on_close = 0x4, 9, 0x2000
    child = subprocess.Popen(
        command, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | suspended, **options
    )
    kernel, process = ctypes.windll.kernel32, int(vars(child)["_handle"])
    limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))(0, 0, 0, 0, kill_on_close)
    job = _jobs[child] = kernel.CreateJobObjectW(None, None)
    kernel.SetInformationJobObject(job, extended_limits, limits, ctypes.sizeof(limits))
    kernel.AssignProcessToJobObject(job, process)
    ctypes.windll.ntdll.NtResumeProcess(process)
    return child


def kill_group(child: "Popen[bytes]") -> None:
    """End a child of ``start_in_own_group`` and all that it started, and wait until the child is gone."""
    if sys.platform != "win32":
        import signal

        with suppress(OSError):  # it may have ended already
            os.killpg(child.pid, signal.SIGKILL)
    elif job := _jobs.pop(child, 0):
        import ctypes

        ctypes.windll.kernel32.CloseHandle(job)
    child.kill()
    child.wait()


def without_blocking(pipe: IO[bytes] | None) -> RawIOBase:
    """Turn a child's unbuffered pipe into one that never blocks, and that ``select`` can wait for.

    Windows can do that only with a socket, so there a thread copies between the pipe and one.
    """
    assert isinstance(pipe, RawIOBase)
    if sys.platform != "win32":
        os.set_blocking(pipe.fileno(), False)
        return pipe
    import socket
    import threading

    ours, theirs = socket.socketpair()
    # A socket stays open until the file that is made from it is closed too.
    with ours, theirs:
        ours.setblocking(False)
        our_end = ours.makefile("rwb", buffering=0)
        their_end = theirs.makefile("rwb", buffering=0)
    source, target = (pipe, their_end) if pipe.readable() else (their_end, pipe)
    threading.Thread(target=_copy_until_closed, args=(source, target), daemon=True).start()
    return our_end


def _copy_until_closed(source: RawIOBase, target: RawIOBase) -> None:
    with suppress(OSError), source, target:
        while data := source.read(2**16):
            while data:
                data = data[target.write(data) :]


def die_with_parent() -> None:
    """Have this process killed when the thread that started it ends, however it ends. Only Linux can."""
    if sys.platform == "linux":
        import signal

        with suppress(ImportError):  # Python can be built without it
            import ctypes

            set_parent_death_signal = 1
            ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


def limit_memory(size: int) -> None:
    """Hold this process to so many bytes, and let it dump no core. Only Linux keeps such a limit."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # a lower limit is in force already
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def quote_path(path: str) -> str:
    """A path as it must be typed in a command, in the user's shell."""
    import shlex

    if path.startswith("-"):  # or it would be taken for an option
        path = os.path.join(os.curdir, path)
    if not WINDOWS:
        return shlex.quote(path)
    return path if all(char.isalnum() or char in "_-.:/\\" for char in path) else f'"{path}"'


def split_command(command: str) -> list[str]:
    """Into words, as a shell would. Raises ``ValueError`` for a quote that is never closed."""
    import shlex

    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if WINDOWS:
        words.escape = ""  # there a backslash parts folders
    return list(words)
