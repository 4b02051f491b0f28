"""``python -m minesweeper`` is ``msweep``."""

from minesweeper.cli.main import main

if __name__ == "__main__":
    main(prog_name="msweep")
