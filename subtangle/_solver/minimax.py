"""A search straight from the rules: a move wins if it leaves the opponent no winning move."""

from collections import defaultdict
from collections.abc import Iterator

from subtangle._arrays import Integers

State = tuple[int, int, int]  # the turn, and the first row and column that are still open


def minimax_wins(sequence: Integers, matrix: Integers) -> bool:
    """Whether the first player wins. Time O(n m + l k^2), if a value fills up to k cells."""
    values: list[int] = sequence[: min(matrix.shape)].tolist()
    cells_with = defaultdict(list)
    for row, line in enumerate(matrix.tolist()):
        for column, value in enumerate(line):
            cells_with[value].append((row, column))

    def successors(turn: int, top: int, left: int) -> Iterator[State]:
        # The last cells are tried first, because they leave the opponent the least room.
        for row, column in reversed(cells_with[values[turn]] if turn < len(values) else []):
            if row < top:
                return
            if column >= left:
                yield turn + 1, row + 1, column + 1

    # The search keeps its own stack, since a deep game would exceed Python's recursion limit.
    wins: dict[State, bool] = {}
    line = [((0, 0, 0), successors(0, 0, 0))]
    while line:
        state, untried = line[-1]
        after = next((after for after in untried if not wins.get(after)), None)
        if after is None:
            wins[state] = False
            line.pop()
            if line:  # The mover here loses, so the move that led here wins for the opponent.
                wins[line.pop()[0]] = True
        elif after in wins:
            wins[state] = True
            line.pop()
        else:
            line.append((after, successors(*after)))
    return wins[0, 0, 0]
