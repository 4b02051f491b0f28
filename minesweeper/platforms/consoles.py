"""Terminals, as they differ between systems: hanging up, suspending, escapes and closed pipes.

A game must start quickly, so a module that only some functions need is imported inside them.
"""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minesweeper.platforms import WINDOWS

END_OF_INPUT = "Ctrl-Z, then Enter" if WINDOWS else "Ctrl-D"
_STDIN = 0
# A number from the headers of Windows.
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4


def exit_on_hang_up() -> None:
    """Exit through ``finally`` blocks when the terminal closes or the process is told to end."""

    def leave(signal_number: int, _frame: object) -> None:
        ignore_hang_up()
        # A shell reports death by a signal with this exit code.
        sys.exit(128 + signal_number)

    _on_hang_up(leave)


def ignore_hang_up() -> None:
    """Ignore hang-up signals. A closing window can send several, which would stop the clean-up."""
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
    # Reading this pipe waits for ever, since nothing is written to it.
    silent_input, _never_written = os.pipe()
    # Python writes the number of each signal that arrives to this pipe, as one byte.
    signal_reader, signal_writer = os.pipe()
    os.set_blocking(signal_writer, False)
    signal.set_wakeup_fd(signal_writer)

    def listen() -> None:
        """After each hang-up signal, silence standard input and send the signal again."""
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
        # Send Ctrl-Z's signal again with its default handler, which stops the process.
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        # The process goes on from here after ``fg``.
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
    if isinstance(error, BrokenPipeError):
        return True
    # Windows may report a closed pipe as an invalid argument.
    return WINDOWS and error.errno == errno.EINVAL


def in_notebook() -> bool:
    """Whether Jupyter started this process. If so, nobody can type into its terminal."""
    return "JPY_PARENT_PID" in os.environ
