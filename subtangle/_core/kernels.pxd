# All of the C that the core calls. Each header states what its functions require.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "platform.h" nogil:
    bint cpu_has_avx2()
    void ask_for_huge_pages(const char* memory, size_t size)

# From a value to its index in the sequence.
cdef extern from "lookup.h" nogil:
    ctypedef struct Lookup:
        uint64_t* values
        uint32_t count
        int bits
        uint64_t multiplier
        uint32_t remix
        uint32_t* slots[2]
        int filter_bits
        uint16_t* filter

    uint32_t hash_of(const Lookup* lookup, int side, uint64_t value)
    uint32_t index_of(const Lookup* lookup, uint64_t value)
    uint32_t index_bound(const Lookup* lookup, uint64_t value)
    bint may_be_below(const Lookup* lookup, uint64_t value, uint32_t bound)

# The test that lets the scan skip a block of cells.
cdef extern from "blocks.h" nogil:
    enum: BLOCK

    ctypedef struct Row:
        const void* first
        Py_ssize_t count
        Py_ssize_t cell_size
        Py_ssize_t stride
        Py_ssize_t stride_of_rows

# From digits to integers.
cdef extern from "numbers.h" nogil:
    enum: MARGIN

    ctypedef struct Cursor:
        const uint8_t* text
        const uint8_t* text_end
        int32_t* out
        int32_t* out_end
        int64_t line

# From integers to digits.
cdef extern from "digits.h" nogil:
    enum: LONGEST_NUMBER
    uint8_t* put_number(uint8_t* out, int32_t number)

# The two functions that have both a portable and an AVX2 form.
cdef extern from "kernels.h" nogil:
    bint avx2_in_use
    Py_ssize_t next_block(
        const Lookup* lookup, const Row* row, const uint32_t* least, Py_ssize_t start
    )
    void read_plain(Cursor* cursor)
