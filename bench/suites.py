"""Writing a suite, and running a program on it as a judge does."""

import resource
import subprocess

from bench.commands import OURS
from tests.wrong.catalogue import is_built_for_a_purpose


def inputs_of(folder, limits, seed):
    suite = folder / f"{limits}-{seed}"
    if not suite.exists():
        arguments = ["suite", suite, f"--limits={limits}", f"--seed={seed}"]
        subprocess.run([*OURS, *arguments], check=True, capture_output=True)
    return sorted(suite.glob("*.in"))


def inputs_built_for_a_purpose(folder, limits, seed):
    inputs = inputs_of(folder, limits, seed)
    return [path for path in inputs if is_built_for_a_purpose(path.stem.partition("-")[2])]


def passes(command, path, seconds=60):
    """Whether it gives the right answers. None if it is stopped after so many seconds."""
    with open(path, "rb") as file:
        try:
            done = subprocess.run(command, stdin=file, capture_output=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            return None
    return done.returncode == 0 and done.stdout == path.with_suffix(".out").read_bytes()


def first_failure(command, inputs, seconds=60):
    return next((path.stem for path in inputs if not passes(command, path, seconds)), None)


def cpu_seconds_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
