"""The game's clock."""

from collections.abc import Callable

Clock = Callable[[], float]  # seconds since any fixed moment


class Stopwatch:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._banked = self._since = (
            0.0  # the time that it showed when it was last set, and when that was
        )
        self.running = False

    @property
    def seconds(self) -> float:
        return self._banked + (self._clock() - self._since if self.running else 0)

    def set(self, seconds: float) -> None:
        self._banked, self._since = seconds, self._clock()

    def run(self, running: bool) -> None:
        self.set(self.seconds)
        self.running = running
