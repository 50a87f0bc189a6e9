# Exact analysis, proved in docs/algorithm.md. The mover on turn k, confined to rows from r and
# columns from c, wins exactly when c < frontier[r, k]. With e one past the last column of row r
# that holds turn k's value:
#
#     frontier[r, k] = max(frontier[r+1, k], e if e >= frontier[r+1, k+1] else 0)
#
# The table has a row and a column of zeros at its end.


def fill_frontier(Cells cells, list values, list indices, int32_t[:, ::1] frontier):
    """Fill the table, where turn k needs values[indices[k]].

    Requires a table of zeros, distinct values that a cell can hold, and under 2^31 columns.
    """
    cdef Board board = board_of(cells)
    cdef Table table = Table(values, len(values), board.cell_size)
    cdef Py_ssize_t row, turn, turns = len(indices), distinct = len(values)
    check_shape(&board, turns, frontier)
    if not all([0 <= index < distinct for index in indices]):
        raise ValueError("an index is out of range")

    cdef int32_t* index_of_turn = <int32_t*>allocate(turns + distinct + 1, sizeof(int32_t))
    cdef int32_t* ends = index_of_turn + turns
    cdef int32_t end
    try:
        for turn in range(turns):
            index_of_turn[turn] = indices[turn]
        with nogil:
            for row in range(board.rows - 1, -1, -1):
                find_ends(&board, &table.lookup, row, ends)
                for turn in range(turns):
                    end = ends[index_of_turn[turn]]
                    end *= end >= frontier[row + 1, turn + 1]
                    frontier[row, turn] = max(frontier[row + 1, turn], end)
    finally:
        PyMem_Free(index_of_turn)


cdef int find_ends(
    Board* board, const Lookup* shared, Py_ssize_t row, int32_t* ends
) except -1 nogil:
    """Set ends[i] to one past the last column that holds value i, or to 0 if none does.

    Requires room for `count + 1` entries. All other values are written to the last, to spare a
    branch.
    """
    cdef Lookup lookup = shared[0]  # The compiler can keep a local copy in registers.
    cdef Py_ssize_t c, start = 0
    cdef Scratch scratch
    cdef Run run
    memset(ends, 0, lookup.count * sizeof(int32_t))
    while start < board.columns:
        run = read_run(board, row, start, &scratch)
        for c in range(run.count):
            ends[index_of(&lookup, cell_at(run.cells, run.wide, c))] = <int32_t>(start + c + 1)
        allow_interrupt(&board.cells_unchecked, run.count)
        start += run.count
    return 0


def best_line(
    Cells cells, list values, const int32_t[:, ::1] frontier, tuple position, Py_ssize_t most_moves
):
    """From a `position` (turn, first open row, first open column), where turn k needs values[k].

    Requires the table that `fill_frontier` made for the same game.

    Each move is the first in row-major order that wins, or else the first that is legal. A search
    starts below the row where the last one ended, so the whole line reads a cell once at most.
    """
    cdef Board board = board_of(cells)
    cdef Py_ssize_t turn, top, left, row, column
    cdef uint64_t value
    cdef bint wins
    turn, top, left = position
    check_shape(&board, len(values), frontier)
    if min(turn, top, left) < 0 or top > board.rows:
        raise ValueError("the position is off the board")

    line = []
    while turn < len(values) and len(line) < most_moves:
        value = bits_of_value(values[turn], board.cell_size)
        wins = left < frontier[top, turn]
        row, column = top, board.columns
        with nogil:
            for row in range(top, board.rows):
                column = max(left, frontier[row + 1, turn + 1] - 1) if wins else left
                column = find_value(&board, row, column, value)
                if column < board.columns:
                    break
        if column >= board.columns:
            break
        line.append((row, column))
        turn, top, left = turn + 1, row + 1, column + 1
    return line


cdef Py_ssize_t find_value(
    Board* board, Py_ssize_t row, Py_ssize_t start, uint64_t value
) except -1 nogil:
    """The first column from `start` >= 0 that holds the value, or else the number of columns."""
    cdef Py_ssize_t c
    cdef Scratch scratch
    cdef Run run
    while start < board.columns:
        run = read_run(board, row, start, &scratch)
        for c in range(run.count):
            if cell_at(run.cells, run.wide, c) == value:
                return start + c
        allow_interrupt(&board.cells_unchecked, run.count)
        start += run.count
    return board.columns


cdef check_shape(const Board* board, Py_ssize_t turns, const int32_t[:, ::1] frontier):
    if frontier.shape[0] != board.rows + 1 or frontier.shape[1] != turns + 1:
        raise ValueError("the table does not fit the game")
