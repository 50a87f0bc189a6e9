/* The scan's accelerator: find the next block of a row in which a cell may change `least`.
 *
 * Few cells do change it, and compiled.pyx applies the recurrence to any block that might. So a
 * test here may raise a false alarm, but may never miss a cell.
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

#include "lookup.h"

enum {
    BLOCK = 32, /* cells tested together */
    FEW = 4,    /* values that are quicker to compare one by one than to look up */
    LONGEST_SKIP = 1 << 16, /* cells passed in one call, so that Ctrl-C need not wait on a row */
};

/* One row of the board. Strides are in bytes, and cells are aligned for their size. */
typedef struct {
    const void *first;
    ptrdiff_t count, cell_size, stride, stride_of_rows;
} Row;

/* The tests read cells that follow each other in memory: 64-bit ones if `wide`, else 32-bit. */
typedef union {
    uint32_t narrow[BLOCK];
    uint64_t wide[BLOCK];
} Block;

INLINE uint64_t cell_at(const void *block, int wide, int at) {
    return wide ? ((const uint64_t *)block)[at] : ((const uint32_t *)block)[at];
}

/* Copies a block whose cells are smaller than that, or lie apart. */
INLINE void gather(const char *from, Row row, int wide, Block *to) {
#define GATHER(field, type) \
    for (int c = 0; c < BLOCK; c++) to->field[c] = *(const type *)(from + c * row.stride)
    if (wide) GATHER(wide, uint64_t);
    else if (row.cell_size == 4) GATHER(narrow, uint32_t);
    else if (row.cell_size == 2) GATHER(narrow, uint16_t);
    else GATHER(narrow, uint8_t);
#undef GATHER
}

/* Only an index below this can change `least` in the block that starts at that entry.
 *
 * It is the two conditions above for the block's last column, where the entries are greatest. The
 * first alone rules out nothing in a row's last block, whose least[BLOCK] lies off the board and
 * stays infinite. With few distinct values, that would make narrow boards ten times as slow. */
INLINE uint32_t bound_of_block(const uint32_t *least) {
    return smaller(least[BLOCK - 1], least[BLOCK] - 1);
}

/* Requires BLOCK cells, and BLOCK + 1 entries of `least` from the block's first column. */
typedef int (*BlockTest)(const Lookup *, const void *block, int wide, const uint32_t *least);

/* Does some cell have an index p < min(least[c], least[c + 1] - 1)?
 *
 * That is the two conditions above in one, since p + 2 <= x is the same as p < x - 1. No cell is
 * missed: the subtraction cannot wrap around, as x >= 1, and neither rough_bound nor index_bound
 * ever exceeds p. The first comparison is the same test made rougher and cheaper, and few cells get
 * past it. */
INLINE int by_hash(const Lookup *lookup, const void *block, int wide, const uint32_t *least) {
    const uint32_t bound = bound_of_block(least);
    UNROLLED for (int c = 0; c < BLOCK; c++) {
        uint64_t value = cell_at(block, wide, c);
        if (RARELY(rough_bound(lookup, value) < bound) &&
            index_bound(lookup, value) < smaller(least[c], least[c + 1] - 1))
            return 1;
    }
    return 0;
}

/* The first of `at`, `at + BLOCK`, ... whose block may need the recurrence, or the row's end.
 *
 * Requires a row of BLOCK cells or more, a lookup with its filter, and `row.count + 1` entries of
 * `least`, each from 1 to `lookup.count + 1`. A 0 never occurs, because it ends the scan. */
INLINE ptrdiff_t find_block(Lookup lookup, Row row, int wide, int in_place, const uint32_t *least,
                            ptrdiff_t at, BlockTest by_compare) {
    const int width = wide ? 8 : 4;
    const ptrdiff_t stop = row.count - at > LONGEST_SKIP ? at + LONGEST_SKIP : row.count;
    Block copy;
    /* The entries of 1 come first in a row, and nothing can be marked among them. In a short game
     * that is most of the board, so they are passed in long strides. */
    for (ptrdiff_t leap = 16 * BLOCK; leap >= BLOCK; leap /= 4)
        while (at + leap < stop && least[at + leap] == 1) at += leap;
    for (; at < stop; at += BLOCK) {
        /* The last block of a row overlaps the one before it, so that it is whole. */
        ptrdiff_t first = at < row.count - BLOCK ? at : row.count - BLOCK;
        const char *block = (const char *)row.first + first * (in_place ? width : row.stride);
        uint32_t bound = bound_of_block(least + first);
        if (bound == 0) continue;
        /* Rows are read last to first, which the processor does not foresee. */
        for (int line = 0; line < BLOCK * width; line += 64)
            prefetch((uintptr_t)block + line - row.stride_of_rows);
        if (!in_place) {
            gather(block, row, wide, &copy);
            block = (const char *)&copy;
        }
        if (bound <= FEW ? by_compare(&lookup, block, wide, least + first)
                         : by_hash(&lookup, block, wide, least + first))
            return at;
    }
    return stop;
}

/* Four calls, so that each is compiled for one width and one way to reach the cells. */
INLINE ptrdiff_t next_block_with(const Lookup *lookup, const Row *row, const uint32_t *least,
                                 ptrdiff_t at, BlockTest test) {
    if (row->cell_size == 8)
        return row->stride == 8 ? find_block(*lookup, *row, 1, 1, least, at, test)
                                : find_block(*lookup, *row, 1, 0, least, at, test);
    return row->cell_size == 4 && row->stride == 4
               ? find_block(*lookup, *row, 0, 1, least, at, test)
               : find_block(*lookup, *row, 0, 0, least, at, test);
}

/* Many processors cannot compare 64 bits in a vector, and comparing these 32 instead is three times
 * as fast. The top half counts twice, so that values with equal halves or one empty half differ. */
INLINE uint32_t folded(uint64_t value) { return (uint32_t)value + 2 * (uint32_t)(value >> 32); }

/* Does some cell hold one of the values whose index is below the block's bound?
 *
 * Requires that these are from 1 to FEW values. So that compilers vectorise the loop, it always
 * makes FEW compares, and repeats the last value if there are fewer. */
INLINE int compare_portable(const Lookup *lookup, const void *block, int wide,
                            const uint32_t *least) {
    uint32_t wanted[FEW], found = 0;
    for (uint32_t k = 0; k < FEW; k++) {
        uint64_t value = lookup->values[smaller(k, bound_of_block(least) - 1)];
        wanted[k] = wide ? folded(value) : (uint32_t)value;
    }
    for (int c = 0; c < BLOCK; c++)
        for (int k = 0; k < FEW; k++) found |= 0u - (folded(cell_at(block, wide, c)) == wanted[k]);
    /* Different values can fold alike, so the hash has the last word on 64-bit ones. */
    return found && (!wide || by_hash(lookup, block, wide, least));
}

static ptrdiff_t next_block_portable(const Lookup *lookup, const Row *row, const uint32_t *least,
                                     ptrdiff_t at) {
    return next_block_with(lookup, row, least, at, compare_portable);
}

#endif
