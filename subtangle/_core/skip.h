/* The scan's inner loop: pass over the blocks of a row that cannot change `least`.
 *
 * Few cells do change it, and scan.pxi applies the recurrence to any block that might. So a test
 * here may raise a false alarm, but may never miss a cell.
 */
#ifndef SUBTANGLE_SKIP_H
#define SUBTANGLE_SKIP_H

#include "lookup.h"

enum { BLOCK = 32, FEW = 4 };

typedef int (*BlockTest)(const Lookup *, const void *block, int wide, const uint32_t *least);

/* The first of `at`, `at + BLOCK`, ... whose block needs the recurrence, or `end`. */
INLINE ptrdiff_t skip_blocks(const Lookup *lookup, const char *run, int wide, const uint32_t *least,
                             ptrdiff_t at, ptrdiff_t end, BlockTest by_compare, BlockTest by_hash) {
    if (end < BLOCK) return at;
    for (; at < end; at += BLOCK) {
        ptrdiff_t first = at < end - BLOCK ? at : end - BLOCK; /* the last block overlaps */
        const char *block = run + first * (wide ? 8 : 4);
        /* `least` never falls to the right, so no index past `beyond - 2` can be marked here. */
        uint32_t beyond = least[first + BLOCK];
        if (beyond < 2) continue;
        if (beyond - 2 < FEW ? by_compare(lookup, block, wide, least + first)
                             : by_hash(lookup, block, wide, least + first))
            return at;
    }
    return end;
}

/* Written so that compilers vectorise it: all FEW compares are made, some of them twice. */
INLINE int compare_portable(const Lookup *lookup, const void *block, int wide,
                            const uint32_t *least) {
    uint64_t wanted[FEW];
    uint32_t found = 0;
    for (uint32_t k = 0; k < FEW; k++) wanted[k] = lookup->values[smaller(k, least[BLOCK] - 2)];
    for (int c = 0; c < BLOCK; c++)
        for (int k = 0; k < FEW; k++)
            found |= 0u - (wide ? cell_of(block, 1, c) == wanted[k]
                                : ((const uint32_t *)block)[c] == (uint32_t)wanted[k]);
    return found != 0;
}

INLINE int hash_portable(const Lookup *lookup, const void *block, int wide, const uint32_t *least) {
    for (int c = 0; c < BLOCK; c++)
        if (index_bound(lookup, cell_of(block, wide, c)) < smaller(least[c], least[c + 1] - 1))
            return 1;
    return 0;
}

static ptrdiff_t skip_portable(const Lookup *lookup, const char *run, int wide,
                               const uint32_t *least, ptrdiff_t at, ptrdiff_t end) {
    return wide ? skip_blocks(lookup, run, 1, least, at, end, compare_portable, hash_portable)
                : skip_blocks(lookup, run, 0, least, at, end, compare_portable, hash_portable);
}

#endif
