"""Counts the steps of slow solutions without taking them. It shares no code with the product.

A step is one look at one cell or row. A search stops at the first winning move that it finds. All
but the last of these solutions cut the sequence at its first repeat.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np


def before_first_repeat(sequence):
    _, firsts = np.unique(sequence, return_index=True)
    return sequence[: np.count_nonzero(np.sort(firsts) == np.arange(len(firsts)))]


class Staircase(NamedTuple):
    """Its steps from the top. The rows rise, and the columns fall."""

    rows: np.ndarray
    columns: np.ndarray

    def beyond(self, earlier):
        """For each step of `earlier`, the start and the stop of the steps that may follow it."""
        start = np.searchsorted(self.rows, earlier.rows, "right")
        return start, np.maximum(start, np.searchsorted(-self.columns, -earlier.columns))


class Staircases:
    """Entry 0 of each list is the start of the game, as a step outside the board."""

    def __init__(self, sequence, matrix):
        values = before_first_repeat(sequence)
        turn_of = np.full(max(matrix.max(), values.max()) + 1, len(values))
        turn_of[values] = range(len(values))
        # A step is the last of its value in its row, and lies right of all that are further down.
        last = np.full((len(matrix) + 1, len(values) + 1), -1)
        for row, turns in enumerate(turn_of[matrix]):
            np.maximum.at(last[row], turns, np.arange(len(turns)))
        is_step = last[:-1] > np.maximum.accumulate(last[::-1])[-2::-1]
        is_step[:, -1] = False  # the values that are not in the sequence, as a turn with no move
        self.all = [Staircase(np.array([-1]), np.array([-1]))]
        self.all += [
            Staircase(rows, last[rows, turn])
            for turn, rows in enumerate(map(np.flatnonzero, is_step.T))
        ]
        self.spans = [later.beyond(earlier) for earlier, later in pairwise(self.all)]
        self.wins = [np.zeros(0, bool)]
        for start, stop in reversed(self.spans):
            self.wins.insert(0, _sums(self.wins[0], start, stop) == 0)

    @property
    def sizes(self):
        return np.array([len(each) for each in self.wins[1:-1]])

    @property
    def winning(self):
        return np.array([each.sum() for each in self.wins[1:-1]])

    def needed(self):
        return np.array([len(each.rows) for each in self.needed_steps()])

    def needed_steps(self):
        """For each turn, the steps that alone win in some position that the loser can force."""
        reached = np.ones(1, bool)
        for turn, (start, stop) in enumerate(self.spans):
            wins, is_winners_turn = self.wins[turn + 1], turn % 2 == self.wins[0][0]
            if is_winners_turn:
                reached &= _sums(wins, start, stop) == 1
            reached = _covered(start[reached], stop[reached], len(wins))
            if is_winners_turn:
                reached &= wins
            yield Staircase(*(each[reached & is_winners_turn] for each in self.all[turn + 1]))

    def search(self, has_memo):
        """The positions and the steps of a search that goes through each staircase from the top."""
        visits, positions, steps = np.ones(1), 0, 0
        for (start, stop), wins in zip(self.spans, self.wins[1:], strict=True):
            winners = np.append(np.flatnonzero(wins), len(wins))
            first = winners[np.searchsorted(winners, start)]
            positions += visits.sum()
            steps += visits @ np.where(first < stop, first + 1, len(wins))
            stop = np.minimum(stop, first + 1)
            if has_memo:
                visits = _covered(start[visits > 0], stop[visits > 0], len(wins)).astype(float)
            else:
                at = np.arange(len(wins))[:, np.newaxis]
                visits = ((start <= at) & (at < stop)) @ visits
        return positions, steps


def _sums(values, start, stop):
    before = np.append(0, np.cumsum(values))
    return before[stop] - before[start]


def _covered(start, stop, size):
    changes = np.bincount(start, minlength=size + 1) - np.bincount(stop, minlength=size + 1)
    return np.cumsum(changes)[:-1] > 0


class Cells:
    """For solutions that look at every cell of a value, row by row. It takes O(n·m) a turn.

    The board gets a first row and column, so that the start of the game is its cell (0, 0).
    """

    def __init__(self, sequence, matrix):
        board = np.pad(matrix, (1, 0), constant_values=-1)
        start = np.zeros(board.shape, bool)
        start[0, 0] = True
        self.all = [start, *(board == value for value in before_first_repeat(sequence))]
        self.wins = [self.all[-1]]
        for cells in reversed(self.all[:-1]):
            self.wins.insert(0, cells & ~_of_beyond(np.logical_or, self.wins[0], False))

    @property
    def sizes(self):
        return np.array([np.count_nonzero(each) for each in self.all[1:]], np.int64)

    @property
    def winning(self):
        return np.array([np.count_nonzero(each) for each in self.wins[1:]], np.int64)

    def steps_with_memo(self, is_backward):
        """Of a search that goes through a list of the value's cells, and through the rectangle."""
        visited, in_list, in_rectangle = self.all[0], 0, 0
        rows, columns = visited.shape
        for cells, order, first in self._turns(is_backward):
            found, (row, column) = first[visited], np.nonzero(visited)
            in_list += np.searchsorted(np.sort(order[cells]), found, "right").sum()
            height, width = rows - 1 - row, columns - 1 - column
            down, across = np.divmod(found, columns)
            if not is_backward:
                down, across = down - row - 1, across - column - 1
            looks = np.where(found < order.size, down * width + across + 1, height * width)
            in_rectangle += looks.sum()
            furthest = _of_beyond(np.maximum, np.where(visited, first, -1)[::-1, ::-1], -1)
            visited = cells & (order <= furthest[::-1, ::-1])
        return in_list, in_rectangle

    def positions_without_memo(self, is_backward):
        rows, columns, visits, positions = np.zeros(1, int), np.zeros(1, int), np.ones(1), 1
        for cells, order, first in self._turns(is_backward):
            down, across = np.nonzero(cells)
            is_open = down > rows.min(initial=len(cells))  # Leaving out the rest saves memory.
            down, across = down[is_open], across[is_open]
            is_tried = np.greater.outer(down, rows) & np.greater.outer(across, columns)
            is_tried &= np.less_equal.outer(order[down, across], first[rows, columns])
            rows, columns, visits = down, across, is_tried @ visits
            positions += visits.sum()
        return positions

    def _turns(self, is_backward):
        """Each with the rank of every cell in the search, and that of the first winning reply."""
        size, shape = self.all[0].size, self.all[0].shape
        order = np.arange(size, dtype=np.int32)[:: -1 if is_backward else 1].reshape(shape)
        for cells, wins in zip(self.all[1:], self.wins[1:], strict=True):
            yield cells, order, _of_beyond(np.minimum, np.where(wins, order, size), size)


class Uncut(NamedTuple):
    """For solutions that never cut the sequence, and find each turn's winners from the next's."""

    winning_steps: int
    steps_by_steps: int  # each step against each winning step of the next turn
    cells_by_steps: int
    winners_by_lower_cells: int  # each winning cell against the next turn's in lower rows
    rows_downward: int  # each cell against the rows below it, until one holds a winning reply
    rows_upward: int  # the same, from the last row
    until_the_last_column: int  # the cells from the bottom right, until one wins in that column


def without_the_cut(sequence, matrix):
    known, total = {}, np.zeros(len(Uncut._fields), np.int64)
    replies = (0,) * len(matrix), (0,) * len(matrix), 0
    for value in sequence[::-1].tolist():
        if (value, replies) not in known:  # Most turns are like an earlier one.
            known[value, replies] = _uncut_turn(matrix == value, *replies)
        counts, replies = known[value, replies]
        total += counts
    return Uncut(*total.tolist())


def _uncut_turn(cells, reply_ends, replies_by_row, reply_steps):
    """Its counts, and what the turn before needs: the last three arguments, for this turn."""
    rows, columns = cells.shape
    row = np.arange(rows, dtype=np.int16)[:, np.newaxis]
    end = np.arange(1, columns + 1, dtype=np.int16)  # one past each column
    has_reply = np.greater.outer(np.int16(reply_ends), end)  # in a row, to a move in a column
    nearest = _below(np.minimum, np.where(has_reply, row, rows), rows)
    lowest = _below(np.maximum, has_reply * row, 0)
    wins = cells & (nearest == rows)
    ends, winning_ends = ((x * end).max(axis=1) for x in (cells, wins))
    is_step = ends > _below(np.maximum, ends, 0)
    winning_steps = np.count_nonzero(is_step & (winning_ends == ends))
    stop = np.flatnonzero(wins[:, -1]).max(initial=-1)
    counts = Uncut(
        winning_steps,
        is_step.sum() * reply_steps,
        cells.sum() * reply_steps,
        wins.sum(axis=1) @ _below(np.add, np.array(replies_by_row), 0),
        (np.minimum(nearest, rows - 1) - row)[cells].sum(),
        (rows - np.maximum(lowest, row + 1))[cells].sum(),
        cells[stop + 1 :].sum() + (stop >= 0),
    )
    return counts, (tuple(winning_ends), tuple(wins.sum(axis=1)), winning_steps)


def _below(operation, table, outside):
    """For each entry, the operation over those in the rows below it and over `outside`."""
    result = np.full_like(table, outside)
    for row in range(len(table) - 1, 0, -1):  # NumPy's accumulate is far slower down columns.
        result[row - 1] = operation(result[row], table[row])
    return result


def _of_beyond(operation, table, outside):
    """For each cell, the operation over the entries that are below and right of it."""
    result = np.full_like(table, outside)
    result[:, -2::-1] = operation.accumulate(table[:, :0:-1], axis=1)
    return _below(operation, result, outside)
