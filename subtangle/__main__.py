"""`subtangle` and `python -m subtangle`."""

import gc
import sys

from subtangle._cli.streams import report_failure


def main() -> int:
    """Run the command line and return its exit status."""
    gc.freeze()  # Spares the run a search for cycles among all that Python loaded at start.
    try:
        if len(sys.argv) == 1:  # The judge's way. Importing argparse takes as long as solving.
            from subtangle._cli.solve import run

            return run()
        from subtangle._cli.parser import run_arguments

        return run_arguments(sys.argv[1:])
    except (OSError, ValueError, ImportError, MemoryError, KeyboardInterrupt) as error:
        return report_failure(error)
    finally:
        gc.freeze()  # And spares the exit one among all that was imported since.


if __name__ == "__main__":
    sys.exit(main())
