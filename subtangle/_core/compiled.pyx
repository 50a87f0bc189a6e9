"""The compiled core: the scan, the frontier and the best line. docs/algorithm.md proves them.

A board is a typed memoryview with any strides. Only equality matters to the game, so four unsigned
types serve every integer type. `index_of` gives a value's place in the sequence.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from subtangle._core.kernels cimport BLOCK, Lookup, Row, index_of, may_be_below, next_block

# The core is one extension module, because each module adds to start-up.
include "support.pxi"  # gives new_row, allow_interrupt and CELLS_BETWEEN_SIGNALS
include "lookup.pxi"  # gives Table, which owns a Lookup, and bits_of_value
include "lists.pxi"  # gives is_row, width_of, copy_row and Workspace
include "numbers.pxi"  # turns digits into integers; nothing here uses it
include "digits.pxi"  # turns integers into digits; nothing here uses it

ctypedef fused cell:
    uint8_t
    uint16_t
    uint32_t
    uint64_t

cdef enum:
    BAND = 128  # rows of a tall board that are tested together, and so stay in the cache
    FEW_COLUMNS = 8  # columns that are quicker to test one by one than as a block of each row


# ---- The scan ------------------------------------------------------------------------------------

cdef bint marks_index_0(
    const cell[:, :] board, const Lookup* lookup, uint32_t[::1] least
) except -1 nogil:
    """Whether a cell of index 0 is marked, which is when the first player wins.

    A cell (r, c) of index p is marked if p + 2 <= least(r+1, c+1), and

        least(r, c) = min(least(r+1, c), least(r, c+1), p if the cell is marked)

    `least` holds one row of that table, at first the one below the board. A marked cell changes
    only its own column and those to its left. So going from left to right, least[column + 1] still
    belongs to the row below when the cell needs it.
    """
    cdef Py_ssize_t row, column, start, stop, columns = board.shape[1], unchecked = 0
    cdef uint32_t index
    for row in reversed(range(board.shape[0])):
        stop = 0
        while stop < columns:
            # This is only an accelerator. With `start = stop` the answers are the same.
            start = skip_idle_cells(board, row, stop, lookup, least)
            allow_interrupt(&unchecked, start - stop + BLOCK)
            stop = min(start + <Py_ssize_t>BLOCK, columns)

            for column in range(start, stop):
                index = index_of(lookup, board[row, column])
                if index + 2 <= least[column + 1]:
                    if index == 0:
                        return True
                    lower(least, column, index)
    return False


cdef inline int lower(uint32_t[::1] least, Py_ssize_t column, uint32_t index) except -1 nogil:
    """Make the entries up to `column` at most `index`. They never fall from left to right.

    An entry is lowered at most once for each index, and there are at most min(n, m) indices. So
    all calls together take O(n m).
    """
    cdef int step
    # Setting a whole block at once makes the scan of a deep game up to 1.15 times as fast.
    while column >= BLOCK and least[column - BLOCK] > index:
        column -= BLOCK
        for step in range(BLOCK):
            least[column + 1 + step] = index
    while column >= 0 and least[column] > index:
        least[column] = index
        column -= 1
    return 0


cdef inline Py_ssize_t skip_idle_cells(
    const cell[:, :] board, Py_ssize_t row, Py_ssize_t start, const Lookup* lookup,
    uint32_t[::1] least,
) except -1 nogil:
    """A column from `start` on, before which no cell changes `least`. blocks.h finds it."""
    if board.shape[1] < BLOCK:
        return start
    cdef Row cells = Row(
        first=&board[row, 0], count=board.shape[1], cell_size=sizeof(cell),
        stride=board.strides[1], stride_of_rows=board.strides[0],
    )
    return next_block(lookup, &cells, &least[0], start)


cdef bint scan_tall(
    const cell[:, :] board, const Lookup* lookup, uint32_t[::1] least
) except -1 nogil:
    """`marks_index_0`, a band of rows at a time. On a narrow board it is 3 times as fast or more.

    If rows are shorter than a block, or only their last few columns can still change `least`, it
    tests the band column by column, by the condition in blocks.h. The rows below the first cell
    that may change `least` are skipped, and that cell's row gets the recurrence.
    """
    cdef Lookup local = lookup[0]  # The compiler can keep a local copy in registers.
    cdef Py_ssize_t row, column, top, stop, bottom = board.shape[0], unchecked = 0
    cdef Py_ssize_t first = 0 if board.shape[1] < BLOCK else board.shape[1] - FEW_COLUMNS
    cdef uint32_t bound
    while bottom > 0:
        # The rows from `top` to before `stop` get the recurrence. At first that is the whole band.
        top, stop = max(0, bottom - BAND), bottom
        if first == 0 or least[first] == 1:  # No cell left of an entry of 1 can be marked.
            # `top` moves down to the lowest row in which a cell may change `least`. If there is
            # none, it stays at the band's first row, which is not tested here.
            for column in range(first, board.shape[1]):
                bound = min(least[column], least[column + 1] - 1)
                for row in reversed(range(top + 1, bottom if bound else 0)):
                    if may_be_below(&local, board[row, column], bound):
                        top = row
                        break
            stop = top + 1  # Only that row gets the recurrence, and the next band ends above it.
        if marks_index_0(board[top:stop], lookup, least):
            return True
        allow_interrupt(&unchecked, (bottom - top) * board.shape[1])
        bottom = top
    return False


cdef int fill_with_infinity(uint32_t[::1] least, const Lookup* lookup) except -1 nogil:
    """Set every entry to count + 1.

    Any real index can then be marked, but a value that is absent, whose index is `count`, cannot.
    """
    cdef Py_ssize_t column, unchecked = 0
    for column in range(least.shape[0]):
        least[column] = lookup.count + 1
        allow_interrupt(&unchecked, 1)
    return 0


cdef bint scan_board(const cell[:, :] board, list values) except -1:
    cdef Py_ssize_t rows = board.shape[0], columns = board.shape[1]
    # The game is symmetric, so let rows run the way that memory does.
    if columns == 1 or (rows > 1 and abs(board.strides[0]) < abs(board.strides[1])):
        board, rows, columns = board.T, columns, rows
    cdef bint is_tall = rows >= BAND
    cdef Table table = Table(values, min(rows, columns), sizeof(cell), is_tall or columns >= BLOCK)
    cdef uint32_t[::1] least = new_row(columns + 1, sizeof(uint32_t), b"I")
    with nogil:
        fill_with_infinity(least, &table.lookup)
        if is_tall:
            return scan_tall(board, &table.lookup, least)
        return marks_index_0(board, &table.lookup, least)


def scan_lists(rows, list values):
    """`scan` on lists, or None unless they are plain. Requires that the values fit int64.

    Each row is scanned as a board of its own as soon as it is copied, so no matrix is stored.
    """
    cdef tuple kept = tuple(rows) if is_row(rows) else ()
    cdef Py_ssize_t columns = width_of(kept), unchecked = 0
    if columns == 0:
        return None
    cdef Table table = Table(values, min(len(kept), columns), sizeof(uint64_t), columns >= BLOCK)
    cdef Workspace space = take_workspace(columns)
    cdef uint32_t[::1] least = space.least[:columns + 1]
    cdef uint64_t[:, :] board = space.board[:, :columns]
    cdef bint wins = False
    fill_with_infinity(least, &table.lookup)
    for row in reversed(kept):
        if not copy_row(row, columns, &board[0, 0]):  # Even after a win, a bad row is an error.
            return None
        wins = wins or marks_index_0[uint64_t](board, &table.lookup, least)
        allow_interrupt(&unchecked, columns)
    leave_workspace(space)
    return wins


# ---- The frontier and the best line --------------------------------------------------------------

cdef fill_frontier_of(
    const cell[:, :] board, list values, const int32_t[::1] index_at, int32_t[:, ::1] frontier
):
    """Fill a table of zeros, which has a last row and a last column that stay so.

    The mover on turn k, confined to rows from r and columns from c, wins exactly when
    c < frontier[r, k]. With e one past the last column of row r that holds turn k's value:

        frontier[r, k] = max(frontier[r+1, k], e if e >= frontier[r+1, k+1] else 0)
    """
    cdef Table table = Table(values, len(values), sizeof(cell), False)
    cdef Lookup lookup = table.lookup  # The compiler can keep a local copy in registers.
    # By index, the e of the present row. The cells of all other values write to ends[lookup.count],
    # which spares a branch, and the entry after that stays 0.
    cdef int32_t[::1] ends = new_row(lookup.count + 2, sizeof(int32_t), b"i")
    cdef Py_ssize_t row, column, start, stop, turn, index, columns = board.shape[1], unchecked = 0
    cdef int32_t end
    with nogil:
        for row in reversed(range(board.shape[0])):
            for index in range(ends.shape[0]):
                ends[index] = 0
            stop = 0
            while stop < columns:  # A very long row is read in pieces, for the sake of Ctrl-C.
                start, stop = stop, min(stop + <Py_ssize_t>CELLS_BETWEEN_SIGNALS, columns)
                for column in range(start, stop):
                    ends[index_of(&lookup, board[row, column])] = <int32_t>(column + 1)
                allow_interrupt(&unchecked, stop - start)
            for turn in range(index_at.shape[0]):
                end = ends[index_at[turn]]
                end *= end >= frontier[row + 1, turn + 1]
                frontier[row, turn] = max(frontier[row + 1, turn], end)


cdef list best_line_on(
    const cell[:, :] board, list values, const int32_t[:, ::1] frontier, tuple position,
    Py_ssize_t most_moves,
):
    """Each move is the first in row-major order that wins, or else the first that is legal.

    A search starts below the row where the last one ended, so the line reads a cell once at most.
    """
    cdef Py_ssize_t turn, top, left, row, column, columns = board.shape[1], unchecked = 0
    cdef cell value
    cdef bint wins
    turn, top, left = position
    line = []
    while turn < len(values) and len(line) < most_moves:
        value = <cell>bits_of_value(values[turn], sizeof(cell))
        wins = left < frontier[top, turn]
        with nogil:
            row, column = top, columns
            for row in range(top, board.shape[0]):
                # A move wins if the opponent's corner, one step down and right, is off the stairs.
                column = max(left, frontier[row + 1, turn + 1] - 1) if wins else left
                while column < columns and board[row, column] != value:
                    column += 1
                    allow_interrupt(&unchecked, 1)
                if column < columns:
                    break
        if column >= columns:
            break
        line.append((row, column))
        turn, top, left = turn + 1, row + 1, column + 1
    return line


# ---- What Python calls ---------------------------------------------------------------------------
# `cells` is an aligned matrix of unsigned integers in native order. Each function chooses the cell
# type itself, since Cython's own dispatch is slow and imports NumPy.

def scan(cells, list values):
    """Whether the first player wins. Requires distinct values that a cell can hold."""
    cdef int size = cells.itemsize
    if size == 1:
        return scan_board[uint8_t](cells, values)
    if size == 2:
        return scan_board[uint16_t](cells, values)
    if size == 4:
        return scan_board[uint32_t](cells, values)
    return scan_board[uint64_t](cells, values)


def fill_frontier(cells, list values, const int32_t[::1] index_at, int32_t[:, ::1] frontier):
    """Turn k needs values[index_at[k]]. The index len(values) + 1 is for a value that no cell has.

    Requires distinct values that a cell can hold, and under 2^31 columns.
    """
    cdef int size = cells.itemsize
    cdef Py_ssize_t turn
    check_shape(frontier, len(cells), index_at.shape[0])
    for turn in range(index_at.shape[0]):
        if not 0 <= index_at[turn] <= len(values) + 1:
            raise ValueError("an index is out of range")
    if size == 1:
        fill_frontier_of[uint8_t](cells, values, index_at, frontier)
    elif size == 2:
        fill_frontier_of[uint16_t](cells, values, index_at, frontier)
    elif size == 4:
        fill_frontier_of[uint32_t](cells, values, index_at, frontier)
    else:
        fill_frontier_of[uint64_t](cells, values, index_at, frontier)


def best_line(cells, list values, const int32_t[:, ::1] frontier, tuple position, most_moves):
    """From a `position` (turn, first open row, first open column), where turn k needs values[k]."""
    cdef int size = cells.itemsize
    check_shape(frontier, len(cells), len(values))
    if min(position) < 0 or position[1] > len(cells):
        raise ValueError("the position is off the board")
    if size == 1:
        return best_line_on[uint8_t](cells, values, frontier, position, most_moves)
    if size == 2:
        return best_line_on[uint16_t](cells, values, frontier, position, most_moves)
    if size == 4:
        return best_line_on[uint32_t](cells, values, frontier, position, most_moves)
    return best_line_on[uint64_t](cells, values, frontier, position, most_moves)


cdef check_shape(const int32_t[:, ::1] frontier, Py_ssize_t rows, Py_ssize_t turns):
    if frontier.shape[0] != rows + 1 or frontier.shape[1] != turns + 1:
        raise ValueError("the table does not fit the game")
