"""What each input of the plan is built to catch. docs/building-tests.md says the same."""

_LOGIC = "mistakes of logic"
_NO_MEMO = "searches with no memo"
_MANY_REPLIES = "code that tries many replies for each move"
_NO_CUT = "code that is slow because it does not cut the sequence before its first repeated value"

# Each key is the start of an input's name.
_PURPOSES = {
    "samples": _LOGIC,
    "traps": _LOGIC,
    "exhaustive": _LOGIC,
    "mix": _LOGIC,
    "many": "mistakes of logic, and slow clearing between cases",
    "chain": "limited depth and greedy choices",
    "choice": "code that tries only some of the moves",
    "repeats": "mishandled repeats",
    "dense": "slow searches",
    "near-miss": "off-by-one errors",
    "thin": "code that mistakes rows for columns",
    "extreme": "narrow types and weak hashing",
    "random": "mishandled values that are not on the board",
    "largest": "small arrays and slow code",
    "long-sequences": "a length kept in too few bits",
    "stale": "arrays that are not cleared between cases",
    "own-replies": "slow searches, and code that forgets some winning moves",
    "forks": _NO_MEMO,
    "winners-last": _NO_MEMO,
    "reply": _MANY_REPLIES,
    "side-by-side": _MANY_REPLIES,
    "oblong": "mistakes on tall or wide boards",
    "one-value": _NO_CUT,
    "few-values": _NO_CUT,
    "diagonal": _NO_CUT,
    "two-corners": _NO_CUT,
    "every-other-turn": _NO_CUT,
    "colliding-mod": "hash tables with their default hash",
    "full-board": "a list of one value's cells that is one place too short",
}


def purpose_of(name: str) -> str:
    [purpose] = (purpose for start, purpose in _PURPOSES.items() if name.startswith(start))
    return purpose
