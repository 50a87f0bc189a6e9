"""Right answers to E1, slowly: a memo over turn, row and column, without the cut."""

import sys
from functools import cache


def first_player_wins(sequence, matrix):
    @cache
    def wins(turn, row, column):
        if turn == len(sequence) or row == len(matrix) or column == len(matrix[0]):
            return False
        if matrix[row][column] == sequence[turn] and not wins(turn + 1, row + 1, column + 1):
            return True
        return wins(turn, row + 1, column) or wins(turn, row, column + 1)

    return wins(0, 0, 0)


sys.setrecursionlimit(10_000)
for _ in range(int(input())):
    _, rows, _ = map(int, input().split())
    game = input().split(), [input().split() for _ in range(rows)]
    print("T" if first_player_wins(*game) else "N")
