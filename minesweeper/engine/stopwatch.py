"""The game's clock."""

from collections.abc import Callable

Clock = Callable[[], float]  # seconds since any fixed moment


class Stopwatch:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._banked = 0.0
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else self._clock() - self._since)

    def set(self, seconds: float) -> None:
        self._banked = seconds
        if self._since is not None:
            self._since = self._clock()

    def run(self, running: bool) -> None:
        """Start or stop; a watch that is that way already is left alone."""
        if running != (self._since is not None):
            self._banked = self.seconds
            self._since = self._clock() if running else None
