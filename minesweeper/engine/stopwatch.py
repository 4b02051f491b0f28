"""The game's clock."""

from collections.abc import Callable

# A function that gives the seconds since any fixed moment.
Clock = Callable[[], float]


class Stopwatch:
    """Adds up the seconds for which it has been running."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._running = False
        # The reading that the stopwatch was last set to, and what the clock said at that moment.
        self._set_to = 0.0
        self._set_at = 0.0

    @property
    def seconds(self) -> float:
        if not self._running:
            return self._set_to
        return self._set_to + (self._clock() - self._set_at)

    def set(self, seconds: float) -> None:
        self._set_to = seconds
        self._set_at = self._clock()

    def set_running(self, running: bool) -> None:
        """Start or stop, from the present reading."""
        if running != self._running:
            self.set(self.seconds)
            self._running = running
