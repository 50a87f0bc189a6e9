import compileall
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from types import SimpleNamespace

import pytest
from helpers import has_sanitizers, works
from hypothesis import HealthCheck, settings

import subtangle
from subtangle._cli.commands import main
from subtangle._core import compiled

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Commands that the tests start find the installation that is being tested.
os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
# Otherwise NumPy starts a thread for each core in each of them, and reserves memory for it.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# A shell's background job ignores Ctrl-C and passes that on, so the tests that send it would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)
# So does nohup with SIGHUP. A handler that does nothing serves as well, and is not passed on.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

_TIME_WITHOUT_SLEEP = SimpleNamespace(
    time=time.time, monotonic=time.monotonic, sleep=lambda _: None
)


@pytest.fixture(scope="session", autouse=True)
def bytecode():
    """Hundreds of tests start the command, which would compile itself anew if it may write none."""
    compileall.compile_dir(subtangle.__path__[0], quiet=2)


@pytest.fixture(params=compiled.KERNELS)
def kernel(request):
    before = compiled.kernel_in_use()
    compiled.use_kernel(request.param)
    yield request.param
    compiled.use_kernel(before)


@pytest.fixture
def temporary_folder(tmp_path_factory):
    """The environment that gives a command a temporary folder of its own."""
    return {"TMPDIR": str(tmp_path_factory.mktemp("temporary"))}


@pytest.fixture
def show_if_it_fails(request):
    """Adds a command's status and standard error to what pytest shows for a failed test."""

    def show(status, errors):
        request.node.add_report_section("call", "command", f"status {status}\n{errors}")

    return show


@pytest.fixture
def command(tmp_path, temporary_folder, show_if_it_fails):
    """Runs `python -m subtangle` in an empty folder. `out` and `err` are its output as text."""

    def run(*arguments, text=b"", env=None, **options):
        if "stdin" not in options:
            options["input"] = text.encode() if isinstance(text, str) else text
        done = subprocess.run(
            [sys.executable, "-m", "subtangle", *map(str, arguments)],
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120} | options,
            cwd=tmp_path,
            env=os.environ | temporary_folder | (env or {}),
        )
        done.out, done.err = (
            (stream or b"").decode().replace("\r\n", "\n") for stream in (done.stdout, done.stderr)
        )
        show_if_it_fails(done.returncode, done.err)
        assert "Traceback" not in done.err
        return done

    return run


@pytest.fixture
def stress(command, tmp_path, temporary_folder, capfd, show_if_it_fails):
    """Like `command`, but in this process, since starting one would take most of a test's time.

    It gets its own if it needs more than an environment, or with `own_process`.
    """

    def run(solution, *options, env=None, own_process=False, **more):
        arguments = ["stress", "--seed=1", "--timeout=20", *options, "--", *solution]
        if own_process or more:
            return command(*arguments, env=env, **more)
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(tmp_path)
            for name, value in (temporary_folder | (env or {})).items():
                patch.setenv(name, value)
            patch.setattr(tempfile, "tempdir", None)  # It remembers the first that it finds.
            # A failure is confirmed at once and with one run. test_decisions.py tests the wait and
            # the full number of runs, on made-up programs.
            patch.setattr("subtangle._stress.investigation.time", _TIME_WITHOUT_SLEEP)
            patch.setattr("subtangle._stress.investigation._LAST_REPEATS", 1)
            capfd.readouterr()
            status = main(list(map(str, arguments)))
        out, err = (text.replace("\r\n", "\n") for text in capfd.readouterr())
        show_if_it_fails(status, err)
        assert "Traceback" not in err
        return SimpleNamespace(returncode=status, out=out, err=err)

    return run


@pytest.fixture
def sanitizers():
    if sys.platform != "linux" or not has_sanitizers():
        pytest.skip("needs GCC's sanitizers")


@pytest.fixture(scope="session")
def java_classes(tmp_path_factory):
    """Compiles some code, and gives the environment in which a `java` command finds its classes."""
    version = subprocess.run(["java", "-version"], capture_output=True, text=True).stderr
    if int(re.search(r'version "(\d+)', version)[1]) < 10:
        pytest.skip("needs JDK 10 or later")

    def compiled_from(code):
        folder = tmp_path_factory.mktemp("classes")
        (folder / "Classes.java").write_text(code)
        subprocess.run(["javac", "Classes.java"], cwd=folder, check=True)
        return {"CLASSPATH": str(folder)}

    return compiled_from


@pytest.fixture
def closed_pipe():
    """The writing end of a pipe whose reader went away."""
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.fixture(scope="session")
def hard_suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    subprocess.run(
        [sys.executable, "-m", "subtangle", "suite", ".", "--seed=1"], cwd=folder, check=True
    )
    yield folder
    shutil.rmtree(folder)  # pytest would keep all of these files


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        if not works(*mark.args):
            pytest.skip(f"needs {' '.join(mark.args)}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SUBTANGLE_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"{report.longrepr[2]}, but SUBTANGLE_NO_SKIPS is set"
    return report


@pytest.fixture
def stress_source(stress, tmp_path):
    def run(name, text, *options, **more):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return stress([name], *options, **more)

    return run


@pytest.fixture
def smallest(tmp_path):
    """The options for one round on the smallest game, so that there is nothing to shrink."""
    (tmp_path / "in.txt").write_text("1 1 1 1 1 1")
    return "--input=in.txt", "--rounds=1"


@pytest.fixture
def compiler(tmp_path):
    """The environment for a g++ that first runs some lines of shell."""

    def wrapped(lines):
        (tmp_path / "cxx").write_text(f'#!/bin/sh\n{lines}\nexec g++ "$@"')
        (tmp_path / "cxx").chmod(0o755)
        return {"CXX": "./cxx"}

    return wrapped
