# Turning integers into digits.

cdef extern from "digits.h" nogil:
    enum: LONGEST_NUMBER
    uint8_t* put_number(uint8_t* out, int32_t number)


def text_of_rows(const int32_t[:, ::1] rows, bint ends_lines):
    """Each number and a space. With `ends_lines`, a row's last number gets a newline instead.

    It reserves 12 bytes a number, so give it a large matrix in pieces.
    """
    cdef Py_ssize_t r, c, columns = rows.shape[1]
    cdef uint8_t* text = <uint8_t*>allocate(rows.shape[0] * columns, LONGEST_NUMBER + 1)
    cdef uint8_t* end = text
    cdef const int32_t* row
    try:
        with nogil:
            for r in range(rows.shape[0] if columns else 0):
                row = &rows[r, 0]
                for c in range(columns):
                    end = put_number(end, row[c])
                    end[0] = c" "
                    end += 1
                if ends_lines:
                    (end - 1)[0] = c"\n"
        return text[:end - text]
    finally:
        PyMem_Free(text)
