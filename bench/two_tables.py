"""The published two-table scan in plain Python, as a contestant could submit it."""

import sys


def first_player_wins(sequence, matrix):
    index_of = {}
    for value in sequence:
        if value in index_of:
            break
        index_of[value] = len(index_of)

    # The least marked even and odd index in each suffix rectangle, one row at a time.
    none, columns = len(sequence) + 3, len(matrix[0])
    even, odd = [none] * (columns + 1), [none] * (columns + 1)
    for row in reversed(matrix):
        even_below, odd_below = even[:], odd[:]
        least_even = least_odd = none
        for c in range(columns - 1, -1, -1):
            p = index_of.get(row[c])
            if p is not None:
                if p % 2 == 0:
                    if p + 3 <= odd_below[c + 1] and p < least_even:
                        least_even = p
                elif p + 3 <= even_below[c + 1] and p < least_odd:
                    least_odd = p
            if least_even < even[c]:
                even[c] = least_even
            if least_odd < odd[c]:
                odd[c] = least_odd
    return even[0] == 0


def main():
    def read_line():
        return list(map(int, sys.stdin.buffer.readline().split()))

    for _ in range(read_line()[0]):
        _, rows, _ = read_line()
        sequence = read_line()
        matrix = [read_line() for _ in range(rows)]
        print("T" if first_player_wins(sequence, matrix) else "N")


if __name__ == "__main__":
    main()
