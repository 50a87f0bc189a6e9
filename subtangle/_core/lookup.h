/* Reading the table that gives a value's index, without a branch. lookup.pxi builds it.
 *
 * It is a cuckoo table: a value lives in one of two slots, so no choice of values slows a read.
 * The top bits of a hash choose the slot, and the slot keeps the other bits beside the index:
 *
 *     hash                  | slot number |        rest        |
 *     slot                  |        rest        |    index    |
 *     slot ^ hash << bits   |         0          |    index    |   for the value stored there
 *                           |       not 0        |      ?      |   for another hash: too large
 *
 * No two 32-bit values have the same hash, so a probe is exact. Two 64-bit values can share
 * one, so `index_of` compares the value too.
 */
#ifndef SUBTANGLE_LOOKUP_H
#define SUBTANGLE_LOOKUP_H

#include "platform.h"

typedef struct {
    uint64_t *values; /* `count` distinct values, and a spare that `index_of` may read */
    uint32_t count;
    int bits;
    uint64_t multiplier; /* odd, or for 32-bit values an odd number times 2^32 */
    uint32_t remix;      /* odd; turns the first side's hash into the second's */
    uint32_t *slots[2];
    int filter_bits;
    uint16_t *filter; /* by the top bits of a hash, the least index of any value that has them */
} Lookup;

/* Here and below, `side` is 0 or 1, and the top half of a 32-bit value must be 0. */
INLINE uint32_t hash_of(const Lookup *lookup, int side, uint64_t value) {
    uint32_t hash = (uint32_t)(value * lookup->multiplier >> 32);
    return side ? hash * lookup->remix : hash;
}

/* The value's index if it lives on this side, and otherwise nearly always more than `count`. */
INLINE uint32_t probe(const Lookup *lookup, int side, uint64_t value) {
    uint64_t split = (uint64_t)hash_of(lookup, side, value) << lookup->bits;
    return lookup->slots[side][split >> 32] ^ (uint32_t)split;
}

/* Never more than the value's index. The filter is sparse, so it is usually equal, and 65535 for
 * a value without one. This single read spares most cells the two probes, which makes the scan of a
 * deep game about 1.5 times as fast. */
INLINE uint32_t rough_bound(const Lookup *lookup, uint64_t value) {
    return lookup->filter[value * lookup->multiplier >> (64 - lookup->filter_bits)];
}

/* Never more than the value's index, and nearly always equal to it. */
INLINE uint32_t index_bound(const Lookup *lookup, uint64_t value) {
    return smaller(probe(lookup, 0, value), probe(lookup, 1, value));
}

/* True if the value's index is less than `bound`, and nearly never otherwise. */
INLINE int may_be_below(const Lookup *lookup, uint64_t value, uint32_t bound) {
    return RARELY(rough_bound(lookup, value) < bound) && index_bound(lookup, value) < bound;
}

/* The value's index, or `count` if it has none. */
INLINE uint32_t index_of(const Lookup *lookup, uint64_t value) {
    uint32_t found = lookup->count;
    for (int side = 0; side < 2; side++) {
        uint32_t index = smaller(probe(lookup, side, value), lookup->count);
        /* The index becomes all ones if it belongs to another value. */
        found = smaller(found, index | (0u - (lookup->values[index] != value)));
    }
    return found;
}

#endif
