# The one-row scan, proved in docs/algorithm.md. With p the index of the value in cell (r, c):
#
#     least(r, c) = min(least(r+1, c), least(r, c+1), p if p + 2 <= least(r+1, c+1))
#
# Both entry points require that `values`, the sequence, has no repeats.


def scan(Cells cells, list values):
    """Whether the first player wins. Requires that a cell can hold each of the values."""
    cdef Board board = board_of(cells)
    cdef Table table = Table(values, min(board.rows, board.columns), board.cell_size)
    cdef uint32_t* least
    cdef bint wins

    # The game is symmetric, so let rows run the way that memory does.
    if board.columns == 1 or (board.rows > 1 and abs(board.row_stride) < abs(board.column_stride)):
        board.rows, board.columns = board.columns, board.rows
        board.row_stride, board.column_stride = board.column_stride, board.row_stride

    least = <uint32_t*>allocate(board.columns + 1, sizeof(uint32_t))
    try:
        with nogil:
            wins = scan_rows(&board, &table.lookup, least)
    finally:
        PyMem_Free(least)
    return wins


def scan_lists(rows, list values):
    """The same on lists, or None unless they are plain. Requires that the values fit int64.

    Each row is scanned as soon as it is copied, so the matrix is never stored.
    """
    if not is_row(rows):
        return None
    cdef tuple kept = tuple(rows)
    cdef Py_ssize_t c, columns = width_of(kept)
    cdef Table table = Table(values, min(len(kept), columns), sizeof(int64_t))
    cdef int64_t* cells = <int64_t*>allocate(columns + 1, sizeof(int64_t) + sizeof(uint32_t))
    cdef uint32_t* least = <uint32_t*>(cells + columns)
    cdef Run run = Run(<const char*>cells, columns, True, 0)
    cdef Py_ssize_t cells_unchecked = 0
    cdef bint wins = False
    try:
        for c in range(columns + 1):
            least[c] = infinity_for(&table.lookup)
        for row in reversed(kept):
            if not copy_row(row, columns, cells):  # Even after a win, a bad row is an error.
                return None
            wins = wins or marks_index_0(&table.lookup, &run, least, 0)
            allow_interrupt(&cells_unchecked, columns)
    finally:
        PyMem_Free(cells)
    return wins


cdef inline uint32_t infinity_for(const Lookup* lookup) noexcept nogil:
    """Great enough to let the last index be marked, but not `count`, which means "absent"."""
    return lookup.count + 1


cdef int scan_rows(Board* board, const Lookup* lookup, uint32_t* least) except -1 nogil:
    """Requires room for `board.columns + 1` entries in `least`."""
    cdef Py_ssize_t row, start, c
    cdef Run run
    cdef Scratch scratch
    for row in range(board.rows - 1, -1, -1):
        start = 0
        while start < board.columns:
            run = read_run(board, row, start, &scratch)
            # `least` is filled a run at a time, so that Ctrl-C need not wait on a very long row.
            if row == board.rows - 1:
                for c in range(start, start + run.count + 1):
                    least[c] = infinity_for(lookup)
            if marks_index_0(lookup, &run, least, start):
                return True
            allow_interrupt(&board.cells_unchecked, run.count)
            start += run.count
    return False


cdef inline bint marks_index_0(
    const Lookup* lookup, const Run* run, uint32_t* least, Py_ssize_t start
) noexcept nogil:
    """Update `least` in place from a run that begins in column `start`.

    Requires that `least` is up to date left of `start`, and belongs to the row below from there
    on. A marked cell changes only its own column and those to the left. So going from left to
    right, least[c + 1] still belongs to the row below when cell c needs it.
    """
    cdef Py_ssize_t c, at = 0
    cdef uint32_t index
    while at < run.count:
        at = next_block_to_mark(lookup, run, least + start, at)
        for c in range(at, min(at + <Py_ssize_t>BLOCK, run.count)):
            index = index_of(lookup, cell_at(run.cells, run.wide, c))
            if index + 2 <= least[start + c + 1]:
                if index == 0:
                    return True
                lower(least, start + c, index)
        at += BLOCK
    return False


cdef inline void lower(uint32_t* least, Py_ssize_t column, uint32_t index) noexcept nogil:
    """Make the entries up to `column` at most `index`. Requires that they never fall to the right.

    An entry is lowered at most once for each index, and there are at most min(n, m) indices. So
    all calls together take O(n m).
    """
    cdef int c
    # If the entry before a block is too great then all in it are, and they are set together.
    while column >= BLOCK and least[column - BLOCK] > index:
        column -= BLOCK
        for c in range(BLOCK):
            least[column + 1 + c] = index
    while column >= 0 and least[column] > index:
        least[column] = index
        column -= 1
