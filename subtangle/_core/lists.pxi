# Reading Python lists without NumPy. Only the plainest are taken: a list or tuple of exact ints
# that fit 64 signed bits. For anything else the answer is None, and Python looks more closely.
#
# Another thread or a signal handler may change a list between two steps here. So the rows
# are first kept in a tuple. Each row's length is checked again while the row is locked, and no
# Python code runs until it is copied.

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
    cdef bytearray packed = bytearray()
    PyByteArray_Resize(packed, <object>len(kept) * columns * sizeof(int64_t))
    cdef int64_t* cells = <int64_t*>PyByteArray_AS_STRING(packed)
    for row in range(len(kept)):
        if not copy_row(kept[row], columns, cells + row * columns):
            return None
    return memoryview(packed).cast("l" if sizeof(long) == 8 else "q", (len(kept), columns))


cdef inline bint is_row(row) noexcept:
    return PyList_CheckExact(row) or PyTuple_CheckExact(row)


cdef Py_ssize_t width_of(tuple rows) except -1:
    """The length of the first row, or 0 if there is none or it cannot be plain."""
    return len(rows[0]) if rows and is_row(rows[0]) else 0


cdef bint copy_row(row, Py_ssize_t columns, int64_t* out) noexcept:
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
                out[c] = <object>items[c]
        except OverflowError:
            return False
    return True
