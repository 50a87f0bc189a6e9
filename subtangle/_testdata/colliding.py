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
_LEAST_KEYS = 900  # in one bucket, for the look-ups to be too slow
_GREATEST_DIGIT = 9  # Most cells hold one digit, which keeps the file small.


def fits(budget: Budget) -> bool:
    """Whether there is room for enough keys to make a table grow to those sizes."""
    top = min(budget.limits.value, budget.cells, budget.side**2)
    keys_in_a_bucket = top // max(BUCKET_COUNTS)
    return min(budget.length, keys_in_a_bucket) >= _LEAST_KEYS


def colliding(buckets: int, dice: Dice, budget: Budget) -> Game:
    """Nearly every cell holds one small value, and to look it up is to walk the whole bucket."""
    shape = budget.shape(dice)
    common = dice.between(1, _GREATEST_DIGIT)
    same_bucket = range(common + buckets, budget.limits.top_value(*shape) + 1, buckets)
    # No more keys than buckets, or the table would grow and scatter them.
    count = min(len(same_bucket), buckets - 2, budget.length - 1, *shape)
    keys = dice.sample(same_bucket, count)

    # Keys in other buckets make the table grow to this many buckets, and no further.
    padding_size = min(budget.length, buckets - 1) - count - 1
    padding = range(_GREATEST_DIGIT + 1, _GREATEST_DIGIT + 1 + padding_size)
    is_power_of_two = buckets.bit_count() == 1
    if is_power_of_two:
        # Such a table probes slot after slot, and is slowest for a key that it lacks.
        sequence = [keys[0], keys[-1], *padding, *keys[1:-1]]
    else:
        # Such a table has a list for each bucket, with new keys in front, so an early key is the
        # slowest to find. A key that it lacks would not do, since `table[key]` inserts that.
        sequence = [keys[0], common, *padding, *keys[1:]]
    sequence += [sequence[-1]] * (budget.length - len(sequence))

    # The first and last rows hold the keys too, for a table that is filled from the board.
    matrix = np.full(shape, common, np.int32)
    matrix[0, 1:count] = keys[1:]
    matrix[-1, : count - 1] = keys[1:]
    if budget.winner == Player.TSOVAK:
        matrix[0, -1] = keys[0]
    return Game(np.array(sequence, np.int32), matrix)
