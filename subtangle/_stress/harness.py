"""The temporary folder, the supervisors and the threads that a stress test works with."""

import errno
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from subtangle._stress.supervisor_client import Supervisor


class Harness:
    """What one stress test works with.

    The caller's thread builds and runs the plain program. Beside it, `input_maker` writes the
    inputs, and `sanitizer` builds and runs the sanitized program. Each of these two threads does
    its tasks one by one and in order, so no result depends on the timing.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.input_maker = ThreadPoolExecutor(max_workers=1)
        self.sanitizer = ThreadPoolExecutor(max_workers=1)
        self._supervisors: list[Supervisor] = []
        self.supervisor = self.add_supervisor()

    def add_supervisor(self) -> Supervisor:
        self._supervisors.append(Supervisor(self.folder))
        return self._supervisors[-1]

    def wait_until_quiet(self) -> None:
        """Wait until both threads have done all their tasks, by giving each an empty last one."""
        for thread in (self.input_maker, self.sanitizer):
            thread.submit(lambda: None).result()

    def close(self) -> None:
        for thread in (self.input_maker, self.sanitizer):
            thread.shutdown(wait=False, cancel_futures=True)
        for supervisor in self._supervisors:  # Stop all first, as closing one removes the folder.
            supervisor.stop()
        for supervisor in self._supervisors:
            supervisor.close()
        for thread in (self.input_maker, self.sanitizer):
            thread.shutdown()


@contextmanager
def open_harness() -> Iterator[Harness]:
    """A harness in a new folder. When the block ends, its processes and its files are gone."""
    with tempfile.TemporaryDirectory(prefix="subtangle-", ignore_cleanup_errors=True) as folder:
        harness = Harness(Path(folder).resolve())
        try:
            yield harness
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            advice = "make room there, or name another with TMPDIR"
            raise OSError(
                f"the temporary folder {Path(folder).parent} is full; {advice}"
            ) from error
        finally:
            harness.close()
