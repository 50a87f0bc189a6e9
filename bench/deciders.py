"""Where in a suite's games the winner has only one winning move, so that missing it must show."""

from collections import defaultdict

import numpy as np

from bench.suites import inputs_of
from bench.timing import print_table
from subtangle import analyze, read_games
from subtangle._limits import LIMITS

ZONES_ACROSS = 10


def measure(folder, seed):
    for limits in LIMITS:
        side, seen = LIMITS[limits].side, defaultdict(set)
        for path in inputs_of(folder, limits, seed):
            for case, game in enumerate(read_games(path)):
                for position, move in only_winning_moves(analyze(*game)):
                    for what, number in {"case": case, **_facts(position, move, side)}.items():
                        seen[what].add(int(number))
        rows = []
        for what, numbers in seen.items():
            possible = ZONES_ACROSS**2 if what == "zone" else side
            rows.append(
                {"from 0": what, "greatest": max(numbers)}
                | {"seen": sum(number < possible for number in numbers), "of the first": possible}
            )
        print_table(f"Only winning moves in the {limits} suite, seed {seed}", rows)


def only_winning_moves(opening):
    """Each position and move that the winner cannot do without, whatever the loser does."""
    waiting, visited = [opening], set()
    while waiting:
        position = waiting.pop()
        if position.to_move == position.winner:
            moves = position.winning_moves()
            if len(moves) > 1:
                continue
            yield position, moves[0]
        else:
            moves = _staircase(position.legal_moves())
        for row, column in moves.tolist():
            if (position.turn, row, column) not in visited:
                visited.add((position.turn, row, column))
                waiting.append(position.play(row, column))


def _staircase(moves):
    """Of moves in row-major order, those with no other below or right of them."""
    from_the_end = moves[::-1]
    furthest_right = np.maximum.accumulate(from_the_end[:, 1])
    return from_the_end[np.diff(furthest_right, prepend=-1) > 0]


def _facts(position, move, side):
    legal, (row, column) = position.legal_moves(), move
    [rank] = np.flatnonzero((legal == move).all(axis=1))
    last_row, last_column = position.moves[-1] if position.moves else (-1, -1)
    zone_down, zone_across = move * ZONES_ACROSS // side
    return {
        "turn": position.turn,
        "row": row,
        "column": column,
        "rank among the legal moves": rank,
        "rank from their end": len(legal) - 1 - rank,
        "rank from the nearer end": min(rank, len(legal) - 1 - rank),
        "rows skipped": row - last_row - 1,
        "columns skipped": column - last_column - 1,
        "zone": zone_down * ZONES_ACROSS + zone_across,
    }
