# Turning digits into integers. The portable kernel reads anything and alone finds faults;
# numbers_avx2.h runs ahead of it through plain text.

cdef enum:
    LONGEST_TOKEN = 4096  # bounds what is carried from block to block, and endless tokens
    PORTABLE_STRETCH = 256  # bytes read before the vector kernel gets another try


@cython.final
cdef class NumberReader:
    """Reads signed 32-bit numbers from text that arrives in blocks cut anywhere."""

    cdef bytes text  # the unread text, between two margins
    cdef Py_ssize_t position
    cdef readonly int64_t line
    cdef readonly bytes bad_token

    longest_token = LONGEST_TOKEN

    def __cinit__(self):
        self.text = bytes(2 * MARGIN)
        self.position = MARGIN
        self.line = 1

    def feed(self, block):
        """Add text. A token counts only once white space follows, so end the input with some."""
        unread = self.text[self.position - MARGIN:len(self.text) - MARGIN]
        self.text = b"".join((unread, block, bytes(MARGIN)))
        self.position = MARGIN

    def read(self, bytearray numbers not None, Py_ssize_t count):
        """Append to the int32 `numbers` until they are `count`, and say whether they are.

        If not, either the text ran out or `bad_token` is set and `line` is its line.
        """
        cdef const uint8_t* text = self.text
        cdef Py_ssize_t end = len(self.text) - MARGIN
        cdef Py_ssize_t held = len(numbers) // 4
        # Memory follows the text at hand, two bytes a number at least, and not the count.
        cdef Py_ssize_t room = max(held, min(count, held + (end - self.position) // 2 + 1))
        PyByteArray_Resize(numbers, 4 * room)
        cdef int32_t* out = <int32_t*>PyByteArray_AS_STRING(numbers)
        cdef Cursor cursor = Cursor(
            text + self.position, text + end, out + held, out + room, self.line
        )
        cdef Py_ssize_t bad_length
        with nogil:
            bad_length = read_numbers(&cursor)
        held = cursor.out - out
        self.position, self.line = cursor.text - text, cursor.line
        self.bad_token = cursor.text[:bad_length] if bad_length else None
        PyByteArray_Resize(numbers, 4 * held)
        return held == count


cdef Py_ssize_t read_numbers(Cursor* cursor) noexcept nogil:
    """Read until the output is full or the text is spent. Return the length of a bad token."""
    cdef Py_ssize_t stretch
    while cursor.out < cursor.out_end and cursor.text < cursor.text_end:
        stretch = cursor.text_end - cursor.text
        if read_plain != NULL:
            read_plain(cursor)
            stretch = min(<Py_ssize_t>PORTABLE_STRETCH, cursor.text_end - cursor.text)
        if not read_portable(cursor, cursor.text + stretch):
            return finished_token_length(cursor.text, cursor.text_end)
    return 0


cdef bint read_portable(Cursor* cursor, const uint8_t* stop) noexcept nogil:
    """Read what starts before `stop`. Return False at a token that is bad or unfinished."""
    cdef Cursor at = cursor[0]  # a local copy stays in registers
    cdef const uint8_t* digits
    cdef const uint8_t* end
    cdef uint64_t size
    cdef bint negative, sound = True
    while at.text < stop and at.out < at.out_end:
        if at.text[0] == c" ":
            at.text += 1
        elif space_length(at.text):
            at.line += at.text[0] == c"\r" or (at.text[0] == c"\n" and (at.text - 1)[0] != c"\r")
            at.text += space_length(at.text)
            continue
        digits, negative = at.text, False
        if digits[0] < c"0" or digits[0] > c"9":
            if space_length(digits):
                continue
            negative = digits[0] == c"-"
            digits += negative or digits[0] == c"+"
        end = digits + leading_digits(digits, &size)
        while c"0" <= end[0] <= c"9" and size <= INT32_MAX:
            size = size * 10 + (end[0] - c"0")
            end += 1
        sound = (
            end > digits
            and space_length(end)
            and end - at.text <= LONGEST_TOKEN
            and size <= <uint64_t>INT32_MAX + negative
        )
        if not sound:
            break
        at.out[0] = <int32_t>(-<int64_t>size if negative else <int64_t>size)
        at.out += 1
        at.text = end
    cursor[0] = at
    return sound


cdef inline int space_length(const uint8_t* text) noexcept nogil:
    """1 at ASCII white space, 2 at a UTF-8 no-break space, else 0. The margin is none of them."""
    if text[0] == c" " or c"\t" <= text[0] <= c"\r":
        return 1
    return 2 if text[0] == 0xC2 and text[1] == 0xA0 else 0


cdef Py_ssize_t finished_token_length(const uint8_t* token, const uint8_t* end) noexcept nogil:
    """0 while more text could change the token, so that no error depends on where blocks end."""
    cdef Py_ssize_t length
    for length in range(end - token):
        if length > LONGEST_TOKEN or space_length(token + length):
            return length
    return 0
