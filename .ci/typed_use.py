"""Calls that a user's mypy must accept. `.ci/run` checks this file, and nothing runs it."""

import numpy as np

import subtangle


def use(name: str) -> None:
    position = subtangle.analyze([1], [[1]]).play(np.int64(0), np.int64(0))
    subtangle.explain(position, table=name).splitlines()
    subtangle.solve([1], [[1]], method=name)
    subtangle.validate("input.txt", limits=name)
    subtangle.generate(seed=np.int64(1), limits=name, family=name, full=True)
    subtangle.plot(position, table=name).figure.savefig("tables.png")
