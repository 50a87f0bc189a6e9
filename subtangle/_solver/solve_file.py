"""`solve_file`, which reads and solves one case at a time, without NumPy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subtangle._player import WINNER_IF, Player
from subtangle._solver.scan import scan_wins
from subtangle._text.reader import read_cases

if TYPE_CHECKING:
    from subtangle._text.source import Source


def solve_file(source: Source) -> list[Player]:
    """The winner of each case of judge text in a path or an open file. Raises InputError."""
    return [WINNER_IF[scan_wins(*case)] for case in read_cases(source)]
