"""The block of memory that PyPy allocates when a solution raises its recursion limit.

The block is hardly ever touched, so only Windows measures it. Linux's VmData shows it, but mixed up
with the stacks of threads, and only while the run lasts. So PyPy itself is made to note the limit.
"""

import os
from pathlib import Path

from subtangle._stress.program import Program

# A 64-bit PyPy wants 163,840 words for each 1,000 of the limit (pypy/module/sys/vm.py).
_BYTES_FOR_A_THOUSAND = 163_840 * 8
_HIGHEST_LIMIT = 10**6  # PyPy 7 lowers any higher limit to this one.

_FOLDER = "recursion-hook"  # It lies in the folder in which the program runs.
_NOTES = "limits"

# Python imports a module called sitecustomize at its start. So the solution needs no launcher,
# which would show in every traceback. This code also runs under Python 2.
_HOOK = f"""
import os, sys

folder = os.path.dirname(os.path.abspath(__file__))
set_the_limit = sys.setrecursionlimit
noted = []

def note_the_limit():
    noted.append(sys.getrecursionlimit())
    with open(os.path.join(folder, "{_NOTES}"), "a") as notes:
        notes.write("%d " % noted[-1])

def setrecursionlimit(*arguments, **named):
    set_the_limit(*arguments, **named)
    if sys.getrecursionlimit() > noted[-1]:  # A lower limit gives no memory back.
        note_the_limit()

if "__pypy__" in sys.builtin_module_names:  # The solution may start a CPython.
    note_the_limit()
    sys.setrecursionlimit = setrecursionlimit

# The user may have a sitecustomize too, so this one steps aside and imports that. If there is none,
# the import fails, which Python ignores.
sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != folder]
del sys.modules["sitecustomize"]
import sitecustomize
"""


def block_size(limit: int) -> int:
    """The bytes that PyPy allocates for a recursion limit."""
    return min(limit, _HIGHEST_LIMIT) * _BYTES_FOR_A_THOUSAND // 1000


def write_hook(build_folder: Path) -> None:
    (build_folder / _FOLDER).mkdir()
    (build_folder / _FOLDER / "sitecustomize.py").write_text(_HOOK)


def with_hook(program: Program) -> Program:
    """The same program, with the hook on its search path."""
    # The path is relative, because a full one might hold the character that separates entries.
    entries = [_FOLDER]
    if users := program.whole_environment.get("PYTHONPATH"):
        entries.append(users)
    environment = program.environment | {"PYTHONPATH": os.pathsep.join(entries)}
    return program._replace(environment=environment)


def take_block_size(program: Program) -> int:
    """The block of the last run. The notes are deleted, so that the next run starts afresh."""
    assert program.folder is not None
    notes = Path(program.folder, _FOLDER, _NOTES)
    if not notes.exists():  # An option such as -I keeps PyPy from importing the hook.
        return 0
    highest_limit = max(map(int, notes.read_text().split()), default=0)
    notes.unlink()
    return block_size(highest_limit)
