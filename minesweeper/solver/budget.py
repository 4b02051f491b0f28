"""A limit on work. It is counted in steps and not in seconds, so that results repeat."""


class OverBudget(Exception):
    """A job needs more steps than its budget has left."""


class Budget:
    """The steps of work that are left to spend."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        """Pay for work before doing it, or raise ``OverBudget``.

        A refusal takes nothing from the budget, so a smaller job may still fit.
        """
        if steps > self.steps:
            raise OverBudget
        self.steps -= steps
