/* The portable kernel of the number reader, and what the AVX2 kernel shares with it.
 *
 * A kernel reads plain text for as long as it can. It stops before anything else, which
 * numbers.pxi then reads or reports. */
#ifndef SUBTANGLE_NUMBERS_H
#define SUBTANGLE_NUMBERS_H

#include "platform.h"

enum { MARGIN = 8 }; /* readable bytes before `text` and after `text_end` */

typedef struct {
    const uint8_t *text, *text_end; /* `text` is never inside a number */
    int32_t *out, *out_end;
    int64_t line;
} Cursor;

/* The number that a word's eight digits make. Each byte holds a digit's value, the first lowest.
 *
 *     digits     0  0  0  1  2  3  4  5
 *     pairs         0     1    23    45
 *     fours               1        2345
 *     all                         12345
 */
INLINE uint32_t value_of(uint64_t digits) {
    uint64_t pairs = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    uint64_t fours = (pairs * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    return (uint32_t)(fours * (10000ULL << 32 | 1) >> 32);
}

/* Reads one-digit numbers with a space after each, 32 at a time. All of E1 looks like that.
 * The inner loop is written so that compilers vectorise it. */
INLINE void read_single_digits(Cursor *cursor) {
    while (cursor->text_end - cursor->text >= 64 && cursor->out_end - cursor->out >= 32) {
        const uint8_t *__restrict text = cursor->text;
        int32_t *__restrict out = cursor->out;
        uint16_t all_bits = 0;
        if (text[1] != ' ') return;
        for (int i = 0; i < 32; i++) {
            uint16_t digit = (uint16_t)((text[2 * i] | text[2 * i + 1] << 8) - (' ' << 8 | '0'));
            all_bits |= digit | (uint16_t)(digit + 6); /* Both are under 16 for 0 to 9 only. */
            out[i] = digit;
        }
        if (all_bits >= 16) return;
        cursor->text += 64, cursor->out += 32;
    }
}

/* Reads numbers of up to seven digits, each with a space after it. It stops before all else. */
INLINE void read_spaced(Cursor *cursor) {
    const uint8_t *text = cursor->text;
    int32_t *out = cursor->out;
    for (; out < cursor->out_end; out++) {
        /* A digit becomes its value, and a space or the margin gets the bit 0x10. */
        uint64_t word = load_word(text) ^ 0x3030303030303030;
        uint64_t ends = word & 0x1010101010101010;
        if (!ends) break;
        unsigned length = (unsigned)lowest_bit(ends) / 8;
        if (!length || text[length] != ' ') break;
        uint64_t digits = word << (64 - 8 * length);
        /* Adding 0x76 sets the top bit of a byte above 9, unless that byte had it already. */
        if ((digits | (digits + 0x7676767676767676)) & 0x8080808080808080) break;
        *out = (int32_t)value_of(digits);
        text += length + 1;
    }
    cursor->text = text, cursor->out = out;
}

static void read_plain_portable(Cursor *cursor) {
    read_single_digits(cursor);
    read_spaced(cursor);
}

#endif
