# Turning digits into integers. A kernel runs through plain text. `read_token` reads
# anything, and it alone finds faults, so that no error depends on the kernel.
#
# This file takes nothing from the others.

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t
from libc.string cimport memmove, memset

from subtangle._core.kernels cimport MARGIN, Cursor, ask_for_huge_pages, read_plain


# Not every version of Cython declares that a failed resize raises, so these are declared here.
cdef extern from "Python.h":
    char* PyByteArray_AS_STRING(object array)
    int PyByteArray_Resize(object array, Py_ssize_t size) except -1

cdef enum:
    LONGEST_TOKEN = 4096  # so that an endless token is refused, and not stored
    MOST_TOKENS_BETWEEN_TRIES = 64
    # Room is reserved for numbers whose text has not come yet, so that a large matrix needs few
    # resizes. It grows with the numbers that have come, so a header alone gets none.
    AHEAD_FOR_EACH_HELD = 256
    MOST_AHEAD = 1 << 22


@cython.final
cdef class NumberReader:
    """Reads signed 32-bit numbers from text that arrives in blocks cut anywhere."""

    # A kernel reads whole words, and so may look up to MARGIN bytes past each end of the text.
    #
    #     | spare | MARGIN earlier bytes | unread text | MARGIN zeros | spare |
    #                                    ^ position    ^ end
    #
    # Each new block goes to the same place, which leaves room before it for the longest token.
    # What is still unread of the last block is first moved into that room.
    cdef bytearray text
    cdef Py_ssize_t position, end
    cdef bytearray numbers  # the int32s for the present `read`, of which `held` have come so far
    cdef object view  # of `numbers` as int32s, or None. It is kept because it is slow to make.
    cdef readonly Py_ssize_t held
    cdef readonly int64_t line
    cdef readonly bytes bad_token

    longest_token = LONGEST_TOKEN

    def __cinit__(self):
        self.text = bytearray(2 * MARGIN)
        self.position = self.end = MARGIN
        self.numbers = bytearray()
        self.line = 1

    def feed(self, const uint8_t[::1] block):
        """Add text. A token counts only once white space follows, so end the input with some."""
        cdef Py_ssize_t size = len(block)
        cdef char* place = self.make_room(size)
        if size and place != <const char*>&block[0]:
            memmove(place, &block[0], size)
        memset(place + size, 0, MARGIN)
        self.end += size

    def place_for_block(self, Py_ssize_t size):
        """Where `feed` will put the next block. One that is read straight into it needs no copy.

        Once it has been written to, `feed` must come before the next `read`.
        """
        self.make_room(size)
        return memoryview(self.text)[self.end:self.end + size]

    cdef char* make_room(self, Py_ssize_t size) except NULL:
        """Move the unread text, which is at most a cut token, to just before the block's place."""
        cdef Py_ssize_t unread = self.end - self.position
        cdef Py_ssize_t place = MARGIN + max(unread, <Py_ssize_t>LONGEST_TOKEN)
        cdef bytearray old = self.text, new = self.text
        if len(old) < place + size + MARGIN:
            new = bytearray()
            PyByteArray_Resize(new, place + size + MARGIN)
        memmove(
            PyByteArray_AS_STRING(new) + place - unread - MARGIN,
            PyByteArray_AS_STRING(old) + self.position - MARGIN,
            MARGIN + unread + MARGIN,
        )
        self.text, self.position, self.end = new, place - unread, place
        return PyByteArray_AS_STRING(new) + place

    def read(self, Py_ssize_t count):
        """The next `count` numbers as a view of int32s, or None if fewer have arrived.

        After None, `held` says how many have. If `bad_token` is set, the text is bad, and `line` is
        that token's line. Otherwise the caller can feed more and ask again for the same count.
        The next call may overwrite the numbers that this one returns.
        """
        cdef const uint8_t* text = self.text
        # A number and its space take two bytes at least, so the text holds no more than this.
        cdef Py_ssize_t at_hand = (self.end - self.position) // 2 + 1
        cdef Py_ssize_t room = max(self.held, min(count, self.held + at_hand))
        cdef int32_t* out = self.reserve(room, count)
        cdef Cursor cursor = Cursor(
            text + self.position, text + self.end, out + self.held, out + room, self.line
        )
        cdef Py_ssize_t bad_length
        with nogil:
            bad_length = read_numbers(&cursor)
        self.held, self.position, self.line = cursor.out - out, cursor.text - text, cursor.line
        self.bad_token = cursor.text[:bad_length] if bad_length else None
        if self.held < count:
            return None
        self.held = 0
        if self.view is None:
            self.view = memoryview(self.numbers).cast("i")
        return self.view[:count]

    cdef int32_t* reserve(self, Py_ssize_t room, Py_ssize_t count) except NULL:
        """Make room for `room` of the `count` numbers, and for a bounded number more.

        A header may promise billions of numbers that never come, so `count` is not trusted.
        """
        # Memory is used again, since touching new pages takes as long as reading numbers into them.
        # But it cannot be resized while the caller may still have a view of it.
        if self.held == 0 and 4 * count > len(self.numbers):
            self.numbers = bytearray()
        if 4 * room > len(self.numbers):
            room = min(count, room + min(AHEAD_FOR_EACH_HELD * self.held, <Py_ssize_t>MOST_AHEAD))
            self.view = None
            PyByteArray_Resize(self.numbers, 4 * room)
            if room == count:  # Asked for earlier, huge pages would make each resize a copy.
                ask_for_huge_pages(PyByteArray_AS_STRING(self.numbers), 4 * room)
        return <int32_t*>PyByteArray_AS_STRING(self.numbers)


cdef Py_ssize_t read_numbers(Cursor* cursor) noexcept nogil:
    """Read until the output is full or the text is spent. Return the length of a bad token."""
    cdef const uint8_t* before
    cdef int tokens = 1
    while True:
        before = cursor.text
        read_plain(cursor)
        # Where the kernel gets nowhere, it is tried less and less often.
        tokens = 1 if cursor.text > before else min(2 * tokens, <int>MOST_TOKENS_BETWEEN_TRIES)
        for _ in range(tokens):
            if cursor.out == cursor.out_end:
                return 0
            if not read_token(cursor):
                return finished_token_length(cursor.text, cursor.text_end)
        if cursor.out < cursor.out_end:
            skip_space(cursor)


cdef inline bint read_token(Cursor* cursor) noexcept nogil:
    """Read white space and one number of any form. Requires room for it.

    Return False, with the cursor at its start, if the token is bad or may not have ended yet.
    """
    skip_space(cursor)
    cdef bint negative = cursor.text[0] == c"-"
    cdef const uint8_t* digits = cursor.text + (negative or cursor.text[0] == c"+")
    cdef const uint8_t* end = digits
    cdef int64_t size = 0
    while c"0" <= end[0] <= c"9" and size <= INT32_MAX:
        size = size * 10 + (end[0] - c"0")
        end += 1
    if end == digits or not space_length(end):
        return False
    if end - cursor.text > LONGEST_TOKEN or size > <int64_t>INT32_MAX + negative:
        return False
    cursor.out[0] = <int32_t>(-size if negative else size)
    cursor.out += 1
    cursor.text = end
    return True


cdef inline void skip_space(Cursor* cursor) noexcept nogil:
    cdef const uint8_t* text = cursor.text
    while space_length(text):
        cursor.line += text[0] == c"\r" or (text[0] == c"\n" and (text - 1)[0] != c"\r")
        text += space_length(text)
    cursor.text = text


cdef inline int space_length(const uint8_t* text) noexcept nogil:
    """1 at ASCII white space, 2 at a UTF-8 no-break space, and 0 at all else, the margin too."""
    if text[0] == c" " or c"\t" <= text[0] <= c"\r":
        return 1
    return 2 if text[0] == 0xC2 and text[1] == 0xA0 else 0


cdef Py_ssize_t finished_token_length(const uint8_t* token, const uint8_t* end) noexcept nogil:
    """The length of a refused token, or 0 if it runs to the end and more text could change it.

    So no error depends on where the blocks of the input end.
    """
    cdef Py_ssize_t length
    for length in range(end - token):
        if length > LONGEST_TOKEN or space_length(token + length):
            return length
    return 0
