/* Writing a number as decimal digits, eight at a time and without a loop. That makes
 * `write_games` about 1.7 times as fast as it is with a loop over the digits. */
#ifndef SUBTANGLE_DIGITS_H
#define SUBTANGLE_DIGITS_H

#include "platform.h"

enum { LONGEST_NUMBER = 11 }; /* -2147483648 */

/* Requires value < 10^8. Each step splits every field of the word in two. It divides by
 * multiplying, with constants that are exact for such small numbers.
 *
 *     value                         12345
 *     fours               1          2345
 *     pairs         0     1      23    45
 *     digits     0  0  0  1    2  3  4  5     the first digit is the lowest byte
 */
INLINE uint64_t eight_digits(uint32_t value) {
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (pairs * 103 >> 10) & 0x000F000F000F000F;
    return tens | (pairs - 10 * tens) << 8;
}

/* Writes a word's digits from the `skipped`th on, and returns their end. It stores eight bytes. */
INLINE uint8_t *put_digits(uint8_t *out, uint64_t digits, int skipped) {
    store_word(out, (digits | 0x3030303030303030) >> 8 * skipped);
    return out + 8 - skipped;
}

/* Requires room for LONGEST_NUMBER bytes, however short the number is. Returns its end. */
INLINE uint8_t *put_number(uint8_t *out, int32_t number) {
    const uint32_t nine_digits = 100000000;
    uint32_t size = number < 0 ? 0u - (uint32_t)number : (uint32_t)number;
    if (number < 0) *out++ = '-';
    uint64_t first = eight_digits(size < nine_digits ? size : size / nine_digits);
    /* Leading zeros are skipped, but never the last digit, since the number may be 0. */
    out = put_digits(out, first, lowest_bit(first | 1ULL << 56) / 8);
    return size < nine_digits ? out : put_digits(out, eight_digits(size % nine_digits), 0);
}

#endif
