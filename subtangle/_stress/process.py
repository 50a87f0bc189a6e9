"""Running programs, by way of a supervisor: a small process of its own that starts each one.

There are two reasons for it. On Linux a child's peak memory starts at its parent's peak, and this
process holds large games. And the supervisor ends its child however this process dies.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from subtangle._stress.run import Allowance, Outcome, Program

# The supervisor gets this process's import path, so that both run the same subtangle.
_SERVE = (
    "import sys; sys.path[:] = sys.argv[1:]; import subtangle._stress.supervisor as s; s.serve()"
)


class Runner:
    """Runs one program at a time. `folder` is a temporary place to build and run in."""

    def __init__(self, supervisor: "subprocess.Popen[bytes]", scratch: Path) -> None:
        self._supervisor = supervisor
        self._input = scratch / "input"
        self.folder = scratch / "build"
        self.folder.mkdir()

    def run(self, program: Program, text: bytes, allowance: Allowance) -> Outcome:
        """`text` is given as a real file, because solutions may seek in or map their input."""
        requests, replies = self._supervisor.stdin, self._supervisor.stdout
        assert requests is not None
        assert replies is not None
        self._input.write_bytes(text)
        try:
            pickle.dump((program, os.fspath(self._input), allowance), requests)
            requests.flush()
            reply: Outcome | OSError = pickle.load(replies)
        except (OSError, EOFError) as error:
            raise OSError("the process that supervises the solution was ended") from error
        if isinstance(reply, OSError):
            raise OSError(
                f"cannot run '{program.command[0]}': {reply.strerror}; give a source file, or a "
                "program and its arguments as separate words, like ./a.out or python3 solution.py"
            ) from reply
        return reply


@contextmanager
def open_runner() -> Iterator[Runner]:
    """When the block ends, all that it started has ended too, and its files are gone."""
    # The supervisor is kept from the terminal's signals, so that it lives to clean up.
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        flags = 0
    with tempfile.TemporaryDirectory(prefix="subtangle-", ignore_cleanup_errors=True) as scratch:
        supervisor = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=flags,
        )
        try:
            yield Runner(supervisor, Path(scratch).resolve())
        finally:
            with suppress(OSError):
                supervisor.communicate()  # The end of its input tells it to stop.
