"""Damages generated inputs, and compares both kernels' readings with the oracle's.

Run it under the sanitizers: ./dev .ci/sanitize python tests/fuzz.py --seconds 600
"""

import argparse
import collections
import itertools
import random
import time

import oracle
from helpers import BAD, GOOD, SPACES, Trickle, reading_of, text_of

from subtangle import InputError, generate, solve_file, validate
from subtangle._core import compiled


def damaged(text, rng):
    text = bytearray(text)
    for _ in range(rng.choice([0, 1, 1, 1, 2, 3, 12])):
        at = rng.randint(0, len(text))
        space = max(0, text.find(b" ", at))
        match rng.randrange(9):
            case 0:
                text[at : at + 1] = rng.randbytes(1)
            case 1:
                text[at:at] = rng.choice(BAD + GOOD + SPACES) * rng.choice([1, 1, 1, 70, 4100])
            case 2:
                del text[at : at + rng.choice([1, 1, 8, 64, len(text)])]
            case 3:
                text[at:at] = text[rng.randint(0, len(text)) :][: rng.randint(1, 200)]
            case 4:
                text[at : at + 1] = b"%d" % rng.randrange(10)
            # The rest keep the count of numbers, so that the reader gets to the end.
            case 5:
                text[space : space + 1] = rng.choice(SPACES) * rng.choice([1, 2, 63, 64, 65])
            case 6:
                text[space + 1 : text.find(b" ", space + 1)] = rng.choice(GOOD)
            case 7:
                text[space + 1 : space + 1] = rng.choice([b"-", b"+", b"0" * rng.randint(1, 9)])
            case 8:
                text[at:] = text[at:].replace(rng.choice([b" ", b"\n"]), rng.choice(SPACES))
    return bytes(text)


def validation_of(text, limits, sizes):
    try:
        return validate(Trickle(text, sizes), limits=limits), None
    except InputError as error:
        return (error.line, error.case), str(error)


def check_one(seed):
    """Raises if anything disagrees. Returns whether the input was readable, and whether valid."""
    rng = random.Random(seed)
    limits, size = rng.choice(["easy", "hard"]), rng.choice([3, 12, 45])
    games = generate(seed=seed, limits=limits, cases=rng.randint(1, 3), max_size=size)
    scale = rng.choice([1, 1, 1, 997, 49_999])  # for long numbers on small boards
    text = damaged(text_of(*((a * scale, b * scale) for a, b in games)), rng)
    lenient, strict = oracle.read_leniently(text), oracle.read_strictly(text, limits)

    results, before = [], compiled.kernel_in_use()
    for kernel in compiled.KERNELS:
        compiled.use_kernel(kernel)
        for sizes in ([1 << 20], [rng.randint(1, rng.choice([9, 99, 999])) for _ in range(5)]):
            results.append((reading_of(text, sizes), validation_of(text, limits, sizes)))
        if lenient[0] == "ok":
            winners = [oracle.winner(*game) for game in lenient[1]]
            assert solve_file(Trickle(text, [1 << 20])) == winners, (seed, kernel, text)
    compiled.use_kernel(before)
    assert all(result == results[0] for result in results), (seed, text)
    assert [found for found, _ in results[0]] == [lenient, strict], (seed, limits, text)
    return lenient[0] == "ok", strict is None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=random.randrange(10**12))
    options = parser.parse_args()
    print(f"seeds from {options.seed}", flush=True)
    deadline = time.monotonic() + options.seconds
    seeds = itertools.takewhile(
        lambda _: time.monotonic() < deadline, itertools.count(options.seed)
    )
    tally = collections.Counter(map(check_one, seeds))
    print(
        f"{tally.total()} inputs agreed: {tally[True, True]} valid, "
        f"{tally[True, False]} only readable, {tally[False, False]} unreadable"
    )
