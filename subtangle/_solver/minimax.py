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
        """The state after each legal move."""
        if turn == len(values):
            return
        # The last cells are tried first, because they leave the opponent the least room.
        for row, column in reversed(cells_with[values[turn]]):
            if row < top:
                return
            if column >= left:
                yield turn + 1, row + 1, column + 1

    # This is the recursion `wins(state) = any(not wins(after) for after in successors(state))`,
    # with a memo. It keeps its own stack, since a deep game would exceed Python's limit.
    opening = (0, 0, 0)
    mover_wins: dict[State, bool] = {}
    stack = [(opening, successors(*opening))]
    while stack:
        state, untried = stack[-1]
        # A move is no use if the opponent is known to win after it.
        after = next((after for after in untried if not mover_wins.get(after)), None)
        if after is None:
            # No move is left. The mover loses, and so the player who moved here wins.
            mover_wins[state] = False
            stack.pop()
            if stack:
                before, _ = stack.pop()
                mover_wins[before] = True
        elif after in mover_wins:
            # The opponent is known to lose after this move.
            mover_wins[state] = True
            stack.pop()
        else:
            # Nothing is known of this move yet, so the search goes on from there.
            stack.append((after, successors(*after)))
    return mover_wins[opening]
