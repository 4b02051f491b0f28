"""All that differs between Linux, macOS and Windows. Any layer may import this."""

import os
import sys

WINDOWS = sys.platform == "win32"


def exit_on_hang_up() -> None:
    """Leave through ``finally`` blocks when the terminal closes or the process is told to end."""
    import signal

    for name in ("SIGHUP", "SIGTERM"):
        if (
            hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL
        ):  # not under nohup
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))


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
