"""A limit on work, counted in steps and not in seconds, so that results repeat."""


class OverBudget(Exception):
    pass


class Budget:
    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        """Pay before the work is done. What is refused is not taken, so a smaller job may still fit."""
        if steps > self.steps:
            raise OverBudget
        self.steps -= steps
