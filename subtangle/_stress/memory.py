"""The memory that counts against the limit.

Codeforces counts all that a program allocates, touched or not. Only Windows tells that figure, so
several lower bounds are gathered, and none of them may be over the limit.
"""

from typing import NamedTuple


class Memory(NamedTuple):
    """All that is known of one run's memory, in bytes."""

    measured: int = 0  # by the system, as `Outcome.peak`
    static: int = 0  # the code and the global arrays of a native program
    heap: int | None = None  # the peak of `new` and `malloc`, which only a sanitized build counts
    refused: int = 0  # one request that AddressSanitizer refused, which ended the run
    recursion_block: int = 0  # what PyPy allocates for the recursion limit

    @property
    def counted(self) -> int:
        """The greatest of the bounds, apart from `recursion_block`, which `search.py` judges.

        Codeforces would count a refused request just as if it had been granted. Nothing is added to
        what the system has measured, because that may include a part of any other figure.
        """
        requested = max(self.heap or 0, self.refused)
        return max(self.measured, self.static + requested)
