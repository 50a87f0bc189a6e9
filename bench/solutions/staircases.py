"""Right answers from each value's staircase, slowly. The argument names the method."""

import sys


def staircases(sequence, rows):
    turn_of = {}
    for value in sequence:
        if value in turn_of:
            break
        turn_of[value] = len(turn_of)
    stairs = [[] for _ in turn_of]
    for row in range(rows):
        for column, value in enumerate(map(int, sys.stdin.readline().split())):
            if value in turn_of:
                steps = stairs[turn_of[value]]
                while steps and steps[-1][1] <= column:
                    steps.pop()
                steps.append((row, column))
    return [*stairs, []]


def by_pairs(stairs):
    replies = []
    for steps in reversed(stairs):
        replies = [(r, c) for r, c in steps if not any(i > r and j > c for i, j in replies)]
    return bool(replies)


def by_search(stairs):
    known = [{} for _ in stairs]

    def mover_wins(turn, row, column):
        if row not in known[turn]:  # A staircase has one step in a row.
            moves = ((r, c) for r, c in stairs[turn] if r > row and c > column)
            known[turn][row] = any(not mover_wins(turn + 1, r, c) for r, c in moves)
        return known[turn][row]

    return mover_wins(0, -1, -1)


sys.setrecursionlimit(10_000)
method = {"pairs": by_pairs, "memo": by_search}[sys.argv[1]]
for _ in range(int(input())):
    _, rows, _ = map(int, input().split())
    print("T" if method(staircases(map(int, input().split()), rows)) else "N")
