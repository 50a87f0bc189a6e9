# Reading a matrix of any integer type and strides in place.
#
# The core takes a matrix as its bytes, `cells[row, column, byte]`, aligned and in native order.
# Only equality matters to the game, so every cell is read as unsigned.

cdef enum:
    LONGEST_RUN = 2048
    CELLS_BETWEEN_SIGNALS = 1 << 23

ctypedef const uint8_t[:, :, :] Cells

cdef struct Board:
    const char* origin
    Py_ssize_t rows, columns, row_stride, column_stride, cell_size
    Py_ssize_t cells_unchecked

cdef union Scratch:
    uint32_t narrow[LONGEST_RUN]
    uint64_t wide[LONGEST_RUN]


cdef Board board_of(Cells cells) except *:
    if cells.shape[0] == 0 or cells.shape[1] == 0 or cells.shape[2] not in (1, 2, 4, 8):
        raise ValueError("cells must have rows, columns, and 1, 2, 4 or 8 bytes each")
    return Board(
        origin=<const char*>&cells[0, 0, 0],
        rows=cells.shape[0],
        columns=cells.shape[1],
        row_stride=cells.strides[0],
        column_stride=cells.strides[1],
        cell_size=cells.shape[2],
        cells_unchecked=0,
    )


cdef inline Run read_run(
    const Board* board, Py_ssize_t row, Py_ssize_t column, Scratch* scratch
) noexcept nogil:
    """The cells of a row from `column` on: in place if they are laid out as a run, else copied.

    Requires a row and a column that are on the board.
    """
    cdef Py_ssize_t c, step = board.column_stride
    cdef Py_ssize_t count = min(<Py_ssize_t>LONGEST_RUN, board.columns - column)
    cdef const char* first = board.origin + row * board.row_stride + column * step
    if step == board.cell_size and board.cell_size >= 4:
        return Run(first, count, board.cell_size == 8, board.row_stride)
    if board.cell_size == 1:
        for c in range(count):
            scratch.narrow[c] = (<const uint8_t*>(first + c * step))[0]
    elif board.cell_size == 2:
        for c in range(count):
            scratch.narrow[c] = (<const uint16_t*>(first + c * step))[0]
    elif board.cell_size == 4:
        for c in range(count):
            scratch.narrow[c] = (<const uint32_t*>(first + c * step))[0]
    else:
        for c in range(count):
            scratch.wide[c] = (<const uint64_t*>(first + c * step))[0]
    return Run(<const char*>scratch, count, board.cell_size == 8, 0)


cdef inline int allow_interrupt(Py_ssize_t* cells_unchecked, Py_ssize_t cells_done) except -1 nogil:
    """Count cells, and now and then let Python run its signal handlers, so that Ctrl-C works."""
    cells_unchecked[0] += cells_done
    if cells_unchecked[0] >= CELLS_BETWEEN_SIGNALS:
        cells_unchecked[0] = 0
        with gil:
            PyErr_CheckSignals()
    return 0


cdef void* allocate(Py_ssize_t count, size_t size) except NULL:
    # NumPy can view one number as 2^59 cells, and then `count * size` would overflow.
    cdef void* memory = PyMem_Malloc(count * size) if <size_t>count < <size_t>-1 // size else NULL
    if memory == NULL:
        raise MemoryError
    return memory
