"""The program's entry point: ``msweep``, and ``python -m minesweeper``.

Only this file touches the garbage collector, which belongs to the whole process.
"""

import gc


def run() -> None:
    # Imports and games make many objects and few cycles, so collecting often would only slow them.
    gc.set_threshold(1_000_000)
    # This import comes second so as to gain from that.
    from minesweeper.cli.main import main

    try:
        # On Windows Click would expand * and ~ itself, which spoils --mine-symbol *.
        main(prog_name="msweep", windows_expand_args=False)
    finally:
        # Spare Python a last look at every object as it exits, which is a tenth of a short run.
        gc.freeze()


if __name__ == "__main__":
    run()
