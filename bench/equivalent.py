"""The mutants that give the right answer on every valid input, each with the reason."""

import re

_SIDES = "t|l|n|m|k|r|c|turns"

# For each solution, a pattern that the mutated line starts with, and why that changes nothing.
_REASONS = {
    "layers": {
        rf"(for \()?short ({_SIDES}|a|b|v)\b": "It holds at most 301.",
        r"(for \()?unsigned char (a|b|v|turns)\b": "It holds at most 8.",
        r"for \(unsigned char k = 0; k <= turns": "There are at most 7 turns.",
        r"for \(int v = 0;": "It also clears seen[0], which no value uses.",
        r"for \(.*min\((7|turns), ": "The bound is at most 7 anyway.",
        r"for \(.*<= min\([nm], 299\)": "Row and column 300 are never set, so they need no reset.",
    },
    "two_tables": {
        rf"(for \()?short ({_SIDES}|p|none|side|turn_of|least)\b": "It holds at most 1,503.",
        r"for \(unsigned char side": "It holds at most 2.",
        r"for \(.*min\(2, ": "The bound is 2 anyway.",
        r"for \(int k = 0;.*turn_of": "a[0] is 0, so it sets turn_of[0] to the 0 that it holds.",
        r"for \(int [rc] = 0;.*= none": "It also fills row or column 0, which is never read.",
        r"int none = l \+ 4": "Any number from l + 3 on stands for infinity.",
        r"if \(p > 0 && p \+ 2 <=": "The other table never holds p + 2, which has p's parity.",
        r"for \(.*min\(l, 1499\); \+\+k\) turn_of": "No case can follow one with l = 1500.",
    },
    "frontier": {
        rf"(for \()?short ({_SIDES}|end|after|here)\b": "It holds at most 1,500.",
        r"memset\(seen, 0, \(cells \+ 1\)\);": "A bool is one byte.",
        r"int turns = 1": "It cuts at the first repeat or later, which gives the same winner.",
        r"memset\(here, 0, \(n \+ 0\)": "here[n] is not read in this case.",
        r"int end = \(cell - 1\) % m \+ 2": "All ends grow by 1, and compare as before.",
    },
}


def why_equivalent(name, mutant):
    reasons = _REASONS[name].items()
    return next((reason for pattern, reason in reasons if re.match(pattern, mutant.line)), None)
