"""Child processes, as they differ between systems: starting, limiting and ending them."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from io import RawIOBase
from subprocess import Popen
from typing import IO, Any

# Numbers from the headers of Windows and Linux.
_CREATE_SUSPENDED = 0x4
_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000
_PR_SET_PDEATHSIG = 1

# On Windows, the handle of each running child's job.
_jobs: dict[Popen[bytes], int] = {}


def cores() -> int:
    """The number of processor cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_in_own_group(command: list[str], **options: Any) -> Popen[bytes]:
    """Start a child that Ctrl-C does not reach, and that ``kill_group`` can end.

    The options are those of ``Popen``.
    """
    if sys.platform != "win32":
        return Popen(command, start_new_session=True, **options)
    return _start_in_job(command, **options)


def _start_in_job(command: list[str], **options: Any) -> Popen[bytes]:
    """On Windows, start a child in a job of its own, which also holds all that the child starts."""
    if sys.platform != "win32":
        raise NotImplementedError("only Windows has jobs")
    import ctypes

    # The child stays suspended until it is in its job, so that nothing it starts is left out.
    flags = subprocess.CREATE_NEW_PROCESS_GROUP | _CREATE_SUSPENDED
    child = Popen(command, creationflags=flags, **options)
    # ``Popen`` has no public way to get the handle.
    process_handle = int(vars(child)["_handle"])
    job = _create_job()
    _jobs[child] = job
    ctypes.windll.kernel32.AssignProcessToJobObject(job, process_handle)
    ctypes.windll.ntdll.NtResumeProcess(process_handle)
    return child


def _create_job() -> int:
    """On Windows, make a job that ends its processes when it is closed, and return its handle."""
    if sys.platform != "win32":
        raise NotImplementedError("only Windows has jobs")
    import ctypes

    # The limits are a JOBOBJECT_EXTENDED_LIMIT_INFORMATION, as 32-bit words. All are 0 but one.
    is_64_bit = sys.maxsize > 2**32
    word_count = 36 if is_64_bit else 28
    limits = (ctypes.c_uint32 * word_count)()
    limit_flags_index = 4
    limits[limit_flags_index] = _JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE

    kernel = ctypes.windll.kernel32
    job: int = kernel.CreateJobObjectW(None, None)
    kernel.SetInformationJobObject(
        job, _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, limits, ctypes.sizeof(limits)
    )
    return job


def kill_group(child: Popen[bytes]) -> None:
    """End a child of ``start_in_own_group`` and all that it started, and wait for the child."""
    if sys.platform == "win32":
        import ctypes

        # Closing the child's job ends every process in it.
        job = _jobs.pop(child, None)
        if job:
            ctypes.windll.kernel32.CloseHandle(job)
    else:
        # The group may have ended already.
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
        # Programs such as ``timeout`` leave the group, but stay in the child's session.
        for pid in _running_pids():
            with suppress(OSError):
                if os.getsid(pid) == child.pid:
                    os.kill(pid, signal.SIGKILL)
    # If all that missed the child itself, the wait would never end.
    child.kill()
    child.wait()


def _running_pids() -> list[int]:
    """The ids of all processes, or none on a system that does not list them as Linux does."""
    if not os.path.isdir("/proc"):
        return []
    return [int(name) for name in os.listdir("/proc") if name.isdigit()]


def without_blocking(pipe: IO[bytes] | None) -> RawIOBase:
    """Turn a child's unbuffered pipe into one that never blocks, and that ``select`` can wait for.

    Windows can do that only with a socket, so there a socket stands in for the pipe.
    """
    assert isinstance(pipe, RawIOBase)
    if sys.platform != "win32":
        os.set_blocking(pipe.fileno(), False)
        return pipe
    return _socket_in_place_of(pipe)


def _socket_in_place_of(pipe: RawIOBase) -> RawIOBase:
    """A socket that never blocks, as a file. A thread copies data between it and the pipe."""
    import socket
    import threading

    ours, theirs = socket.socketpair()
    # Each socket outlives this block, and closes when the file that is made from it does.
    with ours, theirs:
        ours.setblocking(False)
        our_end = ours.makefile("rwb", buffering=0)
        their_end = theirs.makefile("rwb", buffering=0)
    source: RawIOBase
    target: RawIOBase
    if pipe.readable():
        source, target = pipe, their_end
    else:
        source, target = their_end, pipe
    threading.Thread(target=_copy_until_closed, args=(source, target), daemon=True).start()
    return our_end


def _copy_until_closed(source: RawIOBase, target: RawIOBase) -> None:
    """Copy from source to target until either one ends, and then close both."""
    with suppress(OSError), source, target:
        while data := source.read(2**16):
            # A write may take only a part of the data.
            while data:
                written = target.write(data)
                data = data[written:]


def die_with_parent() -> None:
    """On Linux, have this process killed when the thread that started it ends, however it ends."""
    if sys.platform == "linux":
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
