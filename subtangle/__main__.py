"""`subtangle` and `python -m subtangle`."""

import gc
import sys

from subtangle._cli import commands


def main() -> int:
    """Run the command line and return its exit status."""
    # Frozen objects are left out of the garbage collector's searches. The first call covers what
    # Python loaded at its start, and the second makes the exit quicker.
    gc.freeze()
    try:
        return commands.main(sys.argv[1:])
    finally:
        gc.freeze()


if __name__ == "__main__":
    # `python -m` looks in the current folder first, where a solution may be called random.py.
    if not sys.flags.safe_path:
        current_folder = sys.path.pop(0)
        sys.path.append(current_folder)
    sys.exit(main())
