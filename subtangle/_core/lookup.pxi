# Building the cuckoo table that lookup.h describes.
#
# This file takes Memory and new_row from support.pxi.

import os

cimport cython
from cpython.long cimport PyLong_AsUnsignedLongLongMask
from libc.stdint cimport INT32_MAX, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from subtangle._core.kernels cimport Lookup, hash_of, index_bound


cdef enum:
    MOST_EVICTIONS = 64
    ATTEMPTS_PER_SIZE = 8
    FILTER_EXTRA_BITS = 6  # so 64 entries for each slot of one side
    MOST_FILTER_BITS = 20

# For any known multipliers, there are values that collide under all of them. So they are drawn
# from a seed that differs from process to process.
cdef uint64_t hash_seed = int.from_bytes(os.urandom(8))


def use_hash_seed(uint64_t seed):
    """For tests, which need to know which values collide. Returns the seed before."""
    global hash_seed
    before, hash_seed = hash_seed, seed
    return before


@cython.final
cdef class Table:
    """The index of each of the first `most` values, as cells of `cell_size` bytes hold them.

    Requires that those are distinct, and that `cell_size` is 1, 2, 4 or 8. Only the tests of
    blocks and of bands read the filter, so it is built on request.
    """

    cdef Lookup lookup
    cdef Memory values, slots, filter  # the memory that `lookup` points to

    def __cinit__(self, list values, Py_ssize_t most, int cell_size, bint with_filter):
        cdef Lookup* lookup = &self.lookup
        cdef uint64_t seed = hash_seed
        cdef uint32_t index
        lookup.count = min(len(values), most, INT32_MAX)
        self.values = new_row(lookup.count + 1, sizeof(uint64_t))
        lookup.values = <uint64_t*>self.values.start
        for index in range(lookup.count):
            lookup.values[index] = bits_of_value(values[index], cell_size)
        lookup.values[lookup.count] = 0

        # With the two sides together under 40% full, a first attempt nearly always works. The + 2
        # keeps the index of an empty slot, which is all ones, above every real index.
        lookup.bits = 1
        while <uint64_t>1 << lookup.bits <= <uint64_t>lookup.count * 5 // 4 + 2:
            lookup.bits += 1
        while lookup.bits < 32:
            self.slots = new_row(<Py_ssize_t>2 << lookup.bits, sizeof(uint32_t))
            lookup.slots[0] = <uint32_t*>self.slots.start
            lookup.slots[1] = lookup.slots[0] + (<size_t>1 << lookup.bits)
            for _ in range(ATTEMPTS_PER_SIZE):
                lookup.multiplier = next_odd(&seed) << (0 if cell_size == 8 else 32)
                lookup.remix = <uint32_t>next_odd(&seed)
                if place_all(lookup):
                    if with_filter:
                        self.filter = build_filter(lookup)
                    return
            lookup.bits += 1
        raise MemoryError

    @property
    def multiplier(self):
        return self.lookup.multiplier

    def index_by_hash(self, uint64_t value):
        """The index that the hash alone gives. With it a test can prove that values collide."""
        return index_bound(&self.lookup, value)


cdef inline uint64_t bits_of_value(object value, Py_ssize_t cell_size) except? 0:
    """Two's complement, cut to the size of a cell."""
    return PyLong_AsUnsignedLongLongMask(value) & (<uint64_t>-1 >> (64 - 8 * cell_size))


cdef uint64_t next_odd(uint64_t* seed) noexcept nogil:
    """A random odd number, from a linear congruential generator."""
    seed[0] = seed[0] * 6364136223846793005ULL + 1442695040888963407ULL
    return (seed[0] ^ seed[0] >> 32) | 1


cdef Memory build_filter(Lookup* lookup):
    """Returns the filter's memory. Requires the final multiplier."""
    cdef Py_ssize_t index
    cdef uint64_t at
    lookup.filter_bits = min(lookup.bits + FILTER_EXTRA_BITS, <int>MOST_FILTER_BITS)
    cdef Memory memory = new_row(1 << lookup.filter_bits, sizeof(uint16_t))
    lookup.filter = <uint16_t*>memory.start
    memset(lookup.filter, 0xFF, sizeof(uint16_t) << lookup.filter_bits)
    for index in range(lookup.count):
        at = lookup.values[index] * lookup.multiplier >> (64 - lookup.filter_bits)
        lookup.filter[at] = min(lookup.filter[at], index)
    return memory


cdef bint place_all(Lookup* lookup) noexcept nogil:
    """Put each value in one of its two slots. A value that was there moves to its other one.

    Return False if that goes on for too long, which calls for other multipliers.
    """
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
