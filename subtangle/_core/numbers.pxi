# Turning digits into integers. The portable kernel reads anything and alone finds faults;
# numbers_avx2.h runs ahead of it through plain text.

cdef enum:
    LONGEST_TOKEN = 4096  # bounds what is carried from block to block, and endless tokens
    PORTABLE_STRETCH = 256  # bytes read before the vector kernel gets another try
    MOST_AHEAD = 1 << 22  # numbers reserved beyond the text at hand


@cython.final
cdef class NumberReader:
    """Reads signed 32-bit numbers from text that arrives in blocks cut anywhere."""

    cdef bytes text  # the unread text, between two margins
    cdef Py_ssize_t position
    cdef bytearray numbers
    cdef readonly Py_ssize_t held
    cdef readonly int64_t line
    cdef readonly bytes bad_token

    longest_token = LONGEST_TOKEN

    def __cinit__(self):
        self.text = bytes(2 * MARGIN)
        self.position = MARGIN
        self.numbers = bytearray()
        self.line = 1

    def feed(self, block):
        """Add text. A token counts only once white space follows, so end the input with some."""
        unread = self.text[self.position - MARGIN:len(self.text) - MARGIN]
        self.text = b"".join((unread, block, bytes(MARGIN)))
        self.position = MARGIN

    def read(self, Py_ssize_t count):
        """The next `count` numbers as the bytes of int32s, or None if only `held` are there yet.

        Then either `bad_token` is set and `line` is its line, or: feed, and call again.
        """
        cdef const uint8_t* text = self.text
        cdef Py_ssize_t end = len(self.text) - MARGIN
        cdef Py_ssize_t at_hand = (end - self.position) // 2 + 1  # two bytes a number at least
        cdef Py_ssize_t room = max(self.held, min(count, self.held + at_hand))
        cdef int32_t* out = self.reserve(room, count)
        cdef Cursor cursor = Cursor(
            text + self.position, text + end, out + self.held, out + room, self.line
        )
        cdef Py_ssize_t bad_length
        with nogil:
            bad_length = read_numbers(&cursor)
        self.held, self.position, self.line = cursor.out - out, cursor.text - text, cursor.line
        self.bad_token = cursor.text[:bad_length] if bad_length else None
        if self.held < count:
            return None
        numbers, self.numbers, self.held = self.numbers, bytearray(), 0
        return numbers

    def read_counts(self, int count):
        """Up to `count` of the next numbers, as a list. It is a shortcut for `read`.

        It stops before anything but a positive number that is at hand, and leaves that to `read`.
        Requires that no `read` is waiting for more text.
        """
        cdef const uint8_t* text = self.text
        cdef const uint8_t* end = text + len(self.text) - MARGIN
        cdef int32_t number = 0
        cdef Cursor cursor
        counts = []
        for _ in range(count):
            cursor = Cursor(text + self.position, end, &number, &number + 1, self.line)
            read_portable(&cursor, cursor.text_end)
            if cursor.out != cursor.out_end or number < 1:
                break
            self.position, self.line = cursor.text - text, cursor.line
            counts.append(number)
        return counts

    cdef int32_t* reserve(self, Py_ssize_t room, Py_ssize_t count) except NULL:
        """Memory follows the numbers really read, a bounded step ahead, and not the count."""
        if 4 * room > len(self.numbers):
            room = min(count, room + min(256 * self.held, <Py_ssize_t>MOST_AHEAD))
            PyByteArray_Resize(self.numbers, 4 * room)
            if room == count:  # Sooner, the advice would make each later resize a copy.
                ask_for_huge_pages(PyByteArray_AS_STRING(self.numbers), 4 * room)
        return <int32_t*>PyByteArray_AS_STRING(self.numbers)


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
