"""The limits of Codeforces 2005 E1 and E2."""

from typing import Literal, NamedTuple

LimitsName = Literal["easy", "hard"]


class Limits(NamedTuple):
    """The most that one input may have of each thing."""

    cases: int
    side: int  # bounds each of l, n and m
    value: int
    total_length: int
    total_cells: int

    @property
    def most_numbers(self) -> int:
        """In one input: t, then l, n and m for each case, and all the values."""
        return 1 + 3 * self.cases + self.total_length + self.total_cells

    def side_within(self, max_size: int | None) -> int:
        return self.side if max_size is None else min(self.side, max_size)

    def top_value(self, rows: int, columns: int) -> int:
        """The greatest value that a game on such a board may hold."""
        return min(self.value, rows * columns)


LIMITS = {
    "easy": Limits(cases=300, side=300, value=7, total_length=300, total_cells=10**5),
    "hard": Limits(cases=1500, side=1500, value=1500**2, total_length=1500, total_cells=3 * 10**6),
}


def limits_named(name: str) -> Limits:
    if name not in LIMITS:
        raise ValueError(f"limits must be one of {', '.join(LIMITS)}, not {name!r}")
    return LIMITS[name]
