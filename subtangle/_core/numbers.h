/* What the two kernels of the number reader share. */
#ifndef SUBTANGLE_NUMBERS_H
#define SUBTANGLE_NUMBERS_H

#include "platform.h"

enum { MARGIN = 8 }; /* readable bytes before `text` and after `text_end` */

typedef struct {
    const uint8_t *text, *text_end; /* `text` is never inside a number */
    int32_t *out, *out_end;
    int64_t line;
} Cursor;

/* Converts the digits that `text` starts with, seven at most, and returns how many they are.
 *
 *     text       1  2  3  4  5  _  9  9
 *     shifted    0  0  0  1  2  3  4  5
 *     pairs         0     1    23    45
 *     fours               1        2345
 *     all                         12345
 */
INLINE int leading_digits(const uint8_t *text, uint64_t *value) {
    uint64_t word = load_word(text) ^ 0x3030303030303030;
    /* A byte above 9 sets its top bit. Its carry spoils only later bytes, which do not count. */
    uint64_t others = (word | (word + 0x7676767676767676)) & 0x8080808080808080;
    int length = lowest_bit(others | 0x8000000000000000) / 8;
    word = word << 8 << (56 - 8 * length);
    word = (word * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    word = (word * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    *value = word * (10000ULL << 32 | 1) >> 32;
    return length;
}

#endif
