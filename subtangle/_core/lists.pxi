# Reading Python lists without NumPy. Only the plainest are taken: a list or tuple of exact ints
# that fit 64 signed bits. For anything else the answer is None, and Python looks more closely.
#
# Another thread or a signal handler may change a list between two steps here. So the rows
# are first kept in a tuple. Each row's length is checked again while the row is locked, and no
# Python code runs until it is copied.
#
# This file takes Memory and new_row from support.pxi.

cimport cython
from cpython.list cimport PyList_CheckExact
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact
from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_CheckExact
from libc.stdint cimport int64_t, uint32_t, uint64_t


cdef extern from "Python.h":
    PyObject** PySequence_Fast_ITEMS(object row)
    Py_ssize_t PySequence_Fast_GET_SIZE(object row)


def plain_values(row):
    """A copy of a plain row as a list, or None."""
    if not is_row(row):
        return None
    cdef list values = list(row)
    cdef int overflow = 0
    for value in values:
        if not PyLong_CheckExact(value):
            return None
        PyLong_AsLongLongAndOverflow(value, &overflow)
        if overflow:
            return None
    return values


def pack(rows):
    """An int64 view of a copy of the rows, or None unless they are plain, alike and not empty."""
    if not is_row(rows):
        return None
    cdef tuple kept = tuple(rows)
    cdef Py_ssize_t row, columns = width_of(kept)
    # A ragged matrix may have a long first row, so memory is taken only if all rows are alike.
    if columns == 0 or not all([is_row(each) and len(each) == columns for each in kept]):
        return None
    # One long row may be listed many times, so the number of cells can overflow in C. The cast to
    # <object> makes Python multiply, and a product that is too large then raises an error.
    cdef Memory packed = new_row(<object>len(kept) * columns, sizeof(int64_t), b"q")
    cdef uint64_t* cells = <uint64_t*>packed.start
    for row in range(len(kept)):
        if not copy_row(kept[row], columns, cells + row * columns):
            return None
    code = "l" if sizeof(long) == 8 else "q"  # NumPy then gives its usual int64.
    return memoryview(packed).cast("B").cast(code, (len(kept), columns))


cdef inline bint is_row(row) noexcept:
    return PyList_CheckExact(row) or PyTuple_CheckExact(row)


cdef Py_ssize_t width_of(tuple rows) except -1:
    """The length of the first row, or 0 if there is none or it cannot be plain."""
    return len(rows[0]) if rows and is_row(rows[0]) else 0


cdef bint copy_row(row, Py_ssize_t columns, uint64_t* out) noexcept:
    """Whether the row is plain and `columns` long. Requires room for that many in `out`."""
    cdef PyObject** items
    cdef Py_ssize_t c
    if not is_row(row):
        return False
    with cython.critical_section(row):
        if PySequence_Fast_GET_SIZE(row) != columns:
            return False
        items = PySequence_Fast_ITEMS(row)
        try:
            for c in range(columns):
                if not PyLong_CheckExact(<object>items[c]):
                    return False
                out[c] = <int64_t><object>items[c]
        except OverflowError:
            return False
    return True


@cython.final
@cython.internal
cdef class Workspace:
    """A board of one row to copy into, and a row of `least`."""

    cdef uint64_t[:, :] board
    cdef uint32_t[::1] least

    def __cinit__(self, Py_ssize_t columns):
        self.board = new_row(columns, sizeof(uint64_t), b"Q", dimensions=2)
        self.least = new_row(columns + 1, sizeof(uint32_t), b"I")


# Making the two memoryviews would add a third to the time of a 3 x 3 game, so small ones are kept.
# A workspace is not in this list while it is in use, so no two threads share one.
cdef list spare_workspaces = []
cdef enum:
    SPARE_COLUMNS = 64


cdef Workspace take_workspace(Py_ssize_t columns):
    try:
        return spare_workspaces.pop() if columns <= SPARE_COLUMNS else Workspace(columns)
    except IndexError:
        return Workspace(SPARE_COLUMNS)


cdef leave_workspace(Workspace space):
    if space.board.shape[1] == SPARE_COLUMNS:
        spare_workspaces.append(space)
