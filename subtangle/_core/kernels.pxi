# The C that the core calls, and the choice between the portable and the AVX2 kernel.

cdef extern from "platform.h" nogil:
    bint cpu_has_avx2()
    void ask_for_huge_pages(const char* memory, size_t size)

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

cdef extern from "board.h" nogil:
    ctypedef struct Run:
        const char* cells
        Py_ssize_t count
        bint wide
        Py_ssize_t row_stride

    uint64_t cell_at(const void* cells, bint wide, Py_ssize_t at)

cdef extern from "numbers.h" nogil:
    enum: MARGIN

    ctypedef struct Cursor:
        const uint8_t* text
        const uint8_t* text_end
        int32_t* out
        int32_t* out_end
        int64_t line

ctypedef ptrdiff_t (*NextBlock)(
    const Lookup*, const Run*, const uint32_t*, ptrdiff_t
) noexcept nogil
ctypedef void (*ReadPlain)(Cursor*) noexcept nogil

cdef extern from "blocks_avx2.h":
    enum: BLOCK
    NextBlock next_block_portable
    NextBlock next_block_avx2

cdef extern from "numbers_avx2.h":
    ReadPlain read_plain_portable
    ReadPlain read_plain_avx2

cdef NextBlock next_block_to_mark = next_block_portable
cdef ReadPlain read_plain = read_plain_portable

KERNELS = ("portable", "avx2") if cpu_has_avx2() else ("portable",)


def kernel_in_use():
    return "portable" if read_plain == read_plain_portable else "avx2"


def use_kernel(name):
    """Switch to one of KERNELS. Not to be called while another thread is in the core."""
    global next_block_to_mark, read_plain
    if name not in KERNELS:
        raise ValueError(f"no kernel {name!r}")
    if name == "avx2":
        next_block_to_mark, read_plain = next_block_avx2, read_plain_avx2
    else:
        next_block_to_mark, read_plain = next_block_portable, read_plain_portable


use_kernel(KERNELS[len(KERNELS) - 1])
