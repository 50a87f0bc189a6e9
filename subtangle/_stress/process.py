"""Running a program that may hang, flood its output or leave children behind."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from typing import IO, NamedTuple

MOST_OUTPUT = 1 << 20
_KEPT_ERRORS = 1 << 12


class Outcome(NamedTuple):
    status: int | None  # None if it ran out of time
    output: bytes  # longer than MOST_OUTPUT if it was stopped for that
    errors: bytes  # the end of its standard error


def run_program(command: Sequence[str], text: bytes, timeout: float) -> Outcome:
    """Run without a shell, on a real file, because solutions may seek in or map their input."""
    output, errors = bytearray(), bytearray()
    process = _start(command, text)

    def keep_start(pipe: IO[bytes]) -> None:
        with pipe:
            while block := pipe.read(1 << 16):
                output.extend(block)
                if len(output) > MOST_OUTPUT:
                    _end_group(process)
                    break

    def keep_end(pipe: IO[bytes]) -> None:
        with pipe:
            while block := pipe.read(1 << 16):
                errors[:] = (errors + block)[-_KEPT_ERRORS:]

    readers = [
        Thread(target=keep_start, args=[process.stdout], daemon=True),
        Thread(target=keep_end, args=[process.stderr], daemon=True),
    ]
    status = None
    try:
        for reader in readers:
            reader.start()
        with suppress(subprocess.TimeoutExpired):
            status = process.wait(timeout)
    finally:
        _end_group(process)
        process.wait()
    for reader in readers:
        reader.join(1)  # A child that left the group may hold the pipe open for ever.
    return Outcome(status, bytes(output), bytes(errors))


def _start(command: Sequence[str], text: bytes) -> "subprocess.Popen[bytes]":
    with tempfile.TemporaryFile() as file:
        file.write(text)
        file.seek(0)
        try:
            return subprocess.Popen(
                command,
                bufsize=0,
                stdin=file,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,  # A group of its own. Windows ignores this.
            )
        except OSError as error:
            raise OSError(
                f"cannot run '{command[0]}': {error.strerror}; give a program and its arguments "
                "as separate words, like ./a.out or python3 solution.py"
            ) from error


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        if process.poll() is None:  # taskkill finds the children through their live parent.
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies.
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
