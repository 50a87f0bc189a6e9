# The one-row scan, proved in docs/algorithm.md. With p the index of the value in cell (r, c):
#
#     least(r, c) = min(least(r+1, c), least(r, c+1), p if p + 2 <= least(r+1, c+1))


def scan(Cells cells, list values):
    """Whether the first player wins. `values` is the sequence: distinct, and each fits a cell."""
    cdef Board board = board_of(cells)
    cdef Table table = Table(values, board.cell_size)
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


cdef int scan_rows(Board* board, const Lookup* lookup, uint32_t* least) except -1 nogil:
    cdef uint32_t infinity = lookup.count + 1  # lets every index be marked, but no absent value
    cdef Py_ssize_t row, start, c
    cdef Run run
    cdef Scratch scratch
    for row in range(board.rows - 1, -1, -1):
        start = 0
        while start < board.columns:
            run = read_run(board, row, start, &scratch)
            if row == board.rows - 1:  # filled as it is reached, so that Ctrl-C need not wait
                for c in range(start, start + run.count + 1):
                    least[c] = infinity
            if marks_index_0(lookup, &run, least, start):
                return True
            allow_interrupt(board, run.count)
            start += run.count
    return False


cdef inline bint marks_index_0(
    const Lookup* lookup, const Run* run, uint32_t* least, Py_ssize_t start
) noexcept nogil:
    """Update `least` in place from a run that begins in column `start`.

    A marked cell changes only its own column and those to the left, so going left to right,
    least[c + 1] still belongs to the row below when cell c needs it.
    """
    cdef Py_ssize_t c, at = 0
    cdef uint32_t index
    while at < run.count:
        at = skip(lookup, run, least + start, at)
        for c in range(at, min(at + <Py_ssize_t>BLOCK, run.count)):
            index = index_of(lookup, cell_of(run.cells, run.wide, c))
            if index + 2 <= least[start + c + 1]:
                if index == 0:
                    return True
                lower(least, start + c, index)
        at += BLOCK
    return False


cdef inline void lower(uint32_t* least, Py_ssize_t column, uint32_t index) noexcept nogil:
    # An entry falls at most once for each index, so all calls together take O(n m).
    while column >= 0 and least[column] > index:
        least[column] = index
        column -= 1
