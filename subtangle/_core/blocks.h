/* The scan's inner loop: find the next block of a row in which a cell may change `least`.
 *
 * Few cells do change it, and scan.pxi applies the recurrence to any block that might. So a test
 * here may raise a false alarm, but may never miss a cell.
 *
 * A cell in column c with index p changes `least` exactly when both of these hold:
 *
 *     p + 2 <= least[c + 1]     it is marked
 *     p < least[c]              it is less than the entry that is there
 *
 * The entries further left need no test: `least` never falls from left to right, so they are at
 * most least[c], and a cell that leaves least[c] alone leaves them alone too.
 */
#ifndef SUBTANGLE_BLOCKS_H
#define SUBTANGLE_BLOCKS_H

#include "board.h"
#include "lookup.h"

enum {
    BLOCK = 32, /* cells tested together */
    FEW = 4,    /* values that are quicker to compare one by one than to look up */
};

/* Requires BLOCK cells, and BLOCK + 1 entries of `least` from the block's first column. */
typedef int (*BlockTest)(const Lookup *, const void *block, int wide, const uint32_t *least);

/* Does some cell have an index p < min(least[c], least[c + 1] - 1)?
 *
 * That is the two conditions above in one, since p + 2 <= x is the same as p < x - 1. No cell is
 * missed: the subtraction cannot wrap around, as x >= 1, and neither bound ever exceeds p. The
 * first `if` is the same test made rougher and cheaper, and few cells get past it. */
INLINE int by_hash(const Lookup *lookup, const void *block, int wide, const uint32_t *least) {
    const uint32_t markable = least[BLOCK] - 1;
    UNROLLED for (int c = 0; c < BLOCK; c++) {
        uint64_t value = cell_at(block, wide, c);
        if (RARELY(rough_bound(lookup, value) < markable) &&
            index_bound(lookup, value) < smaller(least[c], least[c + 1] - 1))
            return 1;
    }
    return 0;
}

/* The first of `at`, `at + BLOCK`, ... whose block needs the recurrence, or the run's end.
 *
 * Requires `run.count + 1` entries of `least` from the run's first column, each from 1 to
 * `lookup.count + 1`. A 0 never occurs, because it ends the scan. */
INLINE ptrdiff_t next_block(Lookup lookup, Run run, int wide, const uint32_t *least, ptrdiff_t at,
                            BlockTest by_compare) {
    if (run.count < BLOCK) return at;
    for (; at < run.count; at += BLOCK) {
        /* The last block of a run overlaps the one before it, so that it is whole. */
        ptrdiff_t first = at < run.count - BLOCK ? at : run.count - BLOCK;
        const char *block = run.cells + first * (wide ? 8 : 4);
        /* The block's greatest entry is its last, so only indices below this can be marked. */
        uint32_t markable = least[first + BLOCK] - 1;
        if (markable == 0) continue;
        /* Rows are read last to first, which the processor does not foresee. */
        for (int line = 0; line < BLOCK * (wide ? 8 : 4); line += 64)
            prefetch((uintptr_t)block + line - run.row_stride);
        if (markable <= FEW ? by_compare(&lookup, block, wide, least + first)
                            : by_hash(&lookup, block, wide, least + first))
            return at;
    }
    return run.count;
}

/* Does some cell hold one of values[0], ..., values[least[BLOCK] - 2]? No other can be marked.
 *
 * Requires that these are from 1 to FEW values. So that compilers vectorise the loop, it always
 * makes FEW compares, and repeats the last value if there are fewer. */
INLINE int compare_portable(const Lookup *lookup, const void *block, int wide,
                            const uint32_t *least) {
    uint64_t wanted[FEW];
    uint32_t found = 0;
    for (uint32_t k = 0; k < FEW; k++) wanted[k] = lookup->values[smaller(k, least[BLOCK] - 2)];
    for (int c = 0; c < BLOCK; c++)
        for (int k = 0; k < FEW; k++)
            found |= 0u - (wide ? cell_at(block, 1, c) == wanted[k]
                                : ((const uint32_t *)block)[c] == (uint32_t)wanted[k]);
    return found != 0;
}

static ptrdiff_t next_block_portable(const Lookup *lookup, const Run *run, const uint32_t *least,
                                     ptrdiff_t at) {
    /* Two calls, so that each is compiled for one width. */
    return run->wide ? next_block(*lookup, *run, 1, least, at, compare_portable)
                     : next_block(*lookup, *run, 0, least, at, compare_portable);
}

#endif
