"""All that differs between systems and consoles. Any layer may import this.

A game must start quickly, so a module that only some functions need is imported inside them.
"""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import RawIOBase, StringIO
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    from subprocess import Popen

WINDOWS = sys.platform == "win32"
END_OF_INPUT = "Ctrl-Z, then Enter" if WINDOWS else "Ctrl-D"
_STDIN = 0

# Numbers from the headers of Windows and Linux.
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4
_CREATE_SUSPENDED = 0x4
_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000
_PR_SET_PDEATHSIG = 1

# On Windows, the handle of each running child's job.
_jobs: "dict[Popen[bytes], int]" = {}


def exit_on_hang_up() -> None:
    """Exit through ``finally`` blocks when the terminal closes or the process is told to end."""

    def leave(signal_number: int, _frame: object) -> None:
        ignore_hang_up()
        # A shell reports death by a signal with this exit code.
        sys.exit(128 + signal_number)

    _on_hang_up(leave)


def ignore_hang_up() -> None:
    """Protect the last work before an exit, since a closing window can send several signals."""
    _on_hang_up(lambda _signal_number, _frame: None)


def _on_hang_up(handler: Callable[[int, object], None]) -> None:
    """Handle SIGTERM and SIGHUP. One that is being ignored, as under nohup, stays ignored."""
    import signal

    signals = [signal.SIGTERM]
    if sys.platform != "win32":
        signals.append(signal.SIGHUP)
    for number in signals:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, handler)


def wake_prompt_on_hang_up() -> None:
    """Make sure that the handler for a hang-up runs, even while the program is at a prompt.

    At a prompt, Python runs a handler only if the signal interrupts a wait for a key. But libedit,
    which macOS has in place of readline, spins on a closed terminal and never waits. So a thread
    swaps standard input for a pipe that stays silent, and sends the signal again.
    """
    if sys.platform == "win32":
        return
    import signal
    import threading
    import time

    main_thread = threading.get_ident()
    silent_input, _never_written = os.pipe()
    # Python writes the number of each signal that arrives to this pipe, as one byte.
    signal_reader, signal_writer = os.pipe()
    os.set_blocking(signal_writer, False)
    signal.set_wakeup_fd(signal_writer)

    def listen() -> None:
        while True:
            signal_number = ord(os.read(signal_reader, 1))
            if signal_number in (signal.SIGHUP, signal.SIGTERM):
                # Usually the program ends during this pause, and needs no help.
                time.sleep(0.2)
                os.dup2(silent_input, _STDIN)
                signal.pthread_kill(main_thread, signal_number)

    threading.Thread(target=listen, daemon=True).start()


@contextmanager
def after_suspension(redraw: Callable[[], None]) -> Iterator[None]:
    """After Ctrl-Z and ``fg`` in this block, restore the terminal's modes and call ``redraw``."""
    if sys.platform == "win32":
        yield
        return
    import signal
    import termios

    def suspend(_signal_number: int, _frame: object) -> None:
        modes = termios.tcgetattr(_STDIN) if os.isatty(_STDIN) else None
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        # The process stops in this call, and returns from it after ``fg``.
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        if modes:
            termios.tcsetattr(_STDIN, termios.TCSANOW, modes)
        redraw()

    earlier_handler = signal.signal(signal.SIGTSTP, suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, earlier_handler)


def enable_escapes(descriptor: int) -> bool:
    """Ask a terminal to obey escapes, such as colours, and return whether it will.

    Only the classic console of Windows needs asking.
    """
    if sys.platform != "win32":
        return True
    import ctypes
    import msvcrt

    kernel = ctypes.windll.kernel32
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
    mode = ctypes.c_ulong()
    is_console = kernel.GetConsoleMode(handle, ctypes.byref(mode))
    if not is_console:
        return False
    return bool(kernel.SetConsoleMode(handle, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING))


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because the reader has gone."""
    return isinstance(error, BrokenPipeError) or (WINDOWS and error.errno == errno.EINVAL)


def in_notebook() -> bool:
    """Whether Jupyter started this process. It gives one a terminal that nobody can type into."""
    return "JPY_PARENT_PID" in os.environ


def data_folder() -> str:
    """The folder where programs keep their data. ``click.get_app_dir`` is for settings instead."""
    if WINDOWS:
        return os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    if sys.platform == "darwin":
        return "~/Library/Application Support"
    folder = os.environ.get("XDG_DATA_HOME", "")
    return folder if os.path.isabs(folder) else "~/.local/share"


def cores() -> int:
    """The number of processor cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_in_own_group(command: list[str], **options: Any) -> "Popen[bytes]":
    """Start a child that Ctrl-C does not reach, and that ``kill_group`` can end.

    The options are those of ``Popen``.
    """
    import subprocess

    if sys.platform != "win32":
        return subprocess.Popen(command, start_new_session=True, **options)
    import ctypes

    # On Windows a job holds a process and all that it starts, and ends them when it is closed.
    # These limits are a JOBOBJECT_EXTENDED_LIMIT_INFORMATION, as 32-bit words.
    is_64_bit = sys.maxsize > 2**32
    word_count = 36 if is_64_bit else 28
    limits = (ctypes.c_uint32 * word_count)()
    limit_flags_index = 4
    limits[limit_flags_index] = _JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE

    # The child stays suspended until it is in its job, so that nothing it starts is left out.
    flags = subprocess.CREATE_NEW_PROCESS_GROUP | _CREATE_SUSPENDED
    child = subprocess.Popen(command, creationflags=flags, **options)
    process_handle = int(vars(child)["_handle"])
    kernel = ctypes.windll.kernel32
    job = kernel.CreateJobObjectW(None, None)
    _jobs[child] = job
    kernel.SetInformationJobObject(
        job, _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, limits, ctypes.sizeof(limits)
    )
    kernel.AssignProcessToJobObject(job, process_handle)
    ctypes.windll.ntdll.NtResumeProcess(process_handle)
    return child


def kill_group(child: "Popen[bytes]") -> None:
    """End a child of ``start_in_own_group`` and all that it started, and wait for the child."""
    if sys.platform == "win32":
        import ctypes

        job = _jobs.pop(child, None)
        if job:
            ctypes.windll.kernel32.CloseHandle(job)
    else:
        import signal

        # The group may have ended already.
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
        # Programs such as ``timeout`` leave the group, but stay in the child's session.
        for pid in _running_pids():
            with suppress(OSError):
                if os.getsid(pid) == child.pid:
                    os.kill(pid, signal.SIGKILL)
    child.kill()
    child.wait()


def _running_pids() -> list[int]:
    """The ids of all processes, or none on a system that does not list them as Linux does."""
    if not os.path.isdir("/proc"):
        return []
    return [int(name) for name in os.listdir("/proc") if name.isdigit()]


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
    """On Linux, have this process killed when the thread that started it ends, however it ends."""
    if sys.platform == "linux":
        import signal

        # Python can be built without ctypes.
        with suppress(ImportError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def limit_memory(size: int) -> None:
    """On Linux, limit this process to ``size`` bytes of memory, and let it dump no core."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # This fails if a lower limit is in force already.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def quote_path(path: str) -> str:
    """Write a path as it must be typed in a command, in the user's shell."""
    import shlex

    # Without a folder before it, such a path would be taken for an option.
    if path.startswith("-"):
        path = os.path.join(os.curdir, path)
    if not WINDOWS:
        return shlex.quote(path)
    is_plain = all(char.isalnum() or char in "_-.:/\\" for char in path)
    return path if is_plain else f'"{path}"'


def split_command(command: str) -> list[str]:
    """Split a command into words, as a shell would. Raises ``ValueError`` for an open quote.

    On Windows a backslash escapes nothing, and an apostrophe is a quote only in a word that starts
    with one, because paths have both.
    """
    import shlex

    if not WINDOWS:
        return shlex.split(command)
    words = []
    rest = command.strip()
    while rest:
        unread = StringIO(rest)
        lexer = shlex.shlex(unread, posix=True)
        lexer.whitespace_split = True
        lexer.commenters = ""
        lexer.escape = ""
        if not rest.startswith("'"):
            lexer.quotes = '"'
        words.append(next(lexer))
        rest = unread.read().strip()
    return words
