"""Games whose values all land in one bucket of a hash table that hashes an integer to itself."""

import numpy as np

from subtangle._game import Game
from subtangle._player import Player
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice

# The number of buckets that common tables have when they hold about a thousand keys.
BUCKET_COUNTS = (
    1109,  # std::unordered_map in current libstdc++
    2357,  # the same, with more than 1,109 keys
    1613,  # the same, after reserve(1500)
    1493,  # in the libstdc++ of GCC 7
    1741,  # in that of GCC 5
    1597,  # in libc++
    2048,  # in tables that mask the low bits, such as gp_hash_table
)


def fits(budget: Budget) -> bool:
    """Whether there is room for enough keys to make a table grow to those sizes."""
    top = min(budget.limits.value, budget.cells, budget.side**2)
    return min(budget.length, top // max(BUCKET_COUNTS)) >= 900


def colliding(buckets: int, dice: Dice, budget: Budget) -> Game:
    """Nearly every cell holds one small value, and to look it up is to walk the whole bucket."""
    shape = budget.shape(dice)
    common = dice.between(1, 9)
    others = range(common + buckets, budget.limits.top_value(*shape) + 1, buckets)
    # No more keys than buckets, or the table would grow and scatter them.
    keys = dice.sample(others, min(len(others), buckets - 2, budget.length - 1, *shape))
    # A chained table puts a new key first, so the slowest to find is an early one. A missing key
    # would not do, since `table[key]` inserts it. An open table is slowest for a missing key.
    is_open_table = buckets.bit_count() == 1
    early = keys[-1] if is_open_table else common
    # Keys in other buckets make the table grow to this many buckets, and no further.
    padding = range(10, 10 + min(budget.length, buckets - 1) - len(keys) - 1)
    sequence = [keys[0], early, *padding, *keys[1 : len(keys) - is_open_table]]
    sequence += sequence[-1:] * (budget.length - len(sequence))

    # The first and last rows hold the keys too, for a table that is filled from the board.
    matrix = np.full(shape, common, np.int32)
    matrix[0, 1 : len(keys)] = matrix[-1, : len(keys) - 1] = keys[1:]
    if budget.winner == Player.TSOVAK:
        matrix[0, -1] = keys[0]
    return Game(np.array(sequence, np.int32), matrix)
