# Building the cuckoo table that lookup.h describes.

cdef enum:
    MOST_EVICTIONS = 64
    ATTEMPTS_PER_SIZE = 8


@cython.final
@cython.internal
cdef class Table:
    """The index of each of some distinct values, as cells of `cell_size` bytes would hold them."""

    cdef Lookup lookup

    def __cinit__(self, list values, int cell_size):
        cdef Lookup* lookup = &self.lookup
        cdef uint64_t seed = 0
        cdef uint32_t index
        lookup.values = <uint64_t*>allocate(len(values) + 1, sizeof(uint64_t))
        lookup.count = min(len(values), INT32_MAX)
        for index in range(lookup.count):
            lookup.values[index] = bits_of_value(values[index], cell_size)
        lookup.values[lookup.count] = 0

        # Under 40% full a first attempt nearly always works; the 2 keeps an empty slot, all ones,
        # above every index.
        for bits in range((len(values) * 5 // 4 + 2).bit_length(), 32):
            lookup.bits = bits
            PyMem_Free(lookup.slots[0])
            lookup.slots[0] = NULL
            lookup.slots[0] = <uint32_t*>allocate(<Py_ssize_t>2 << lookup.bits, sizeof(uint32_t))
            lookup.slots[1] = lookup.slots[0] + (<size_t>1 << lookup.bits)
            for _ in range(ATTEMPTS_PER_SIZE):
                lookup.multiplier = next_odd(&seed) << (0 if cell_size == 8 else 32)
                lookup.remix = <uint32_t>next_odd(&seed)
                if place_all(lookup):
                    return
        raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.lookup.values)
        PyMem_Free(self.lookup.slots[0])


cdef inline uint64_t bits_of_value(object value, Py_ssize_t cell_size) except? 0:
    """Two's complement, cut to the size of a cell."""
    return PyLong_AsUnsignedLongLongMask(value) & (<uint64_t>-1 >> (64 - 8 * cell_size))


cdef uint64_t next_odd(uint64_t* seed) noexcept nogil:
    seed[0] = seed[0] * 6364136223846793005ULL + 1442695040888963407ULL
    return (seed[0] ^ seed[0] >> 32) | 1


cdef bint place_all(Lookup* lookup) noexcept nogil:
    """Give each value one of its two slots, moving the tenant to its other one."""
    cdef uint32_t empty = (<uint32_t>1 << lookup.bits) - 1
    cdef uint32_t index, homeless, hashed
    cdef uint32_t* slot
    cdef size_t at
    cdef int eviction
    for at in range(<size_t>2 << lookup.bits):
        lookup.slots[0][at] = empty
    for index in range(lookup.count):
        homeless = index
        for eviction in range(MOST_EVICTIONS):
            hashed = hash_of(lookup, eviction & 1, lookup.values[homeless])
            slot = &lookup.slots[eviction & 1][hashed >> (32 - lookup.bits)]
            homeless, slot[0] = slot[0] & empty, hashed << lookup.bits | homeless
            if homeless == empty:
                break
        else:
            return False
    return True
