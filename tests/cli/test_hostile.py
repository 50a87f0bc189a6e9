"""Hostile files and full disks, with 1 GB of memory and 10 s of CPU time."""

import random
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest
from helpers import SAMPLE_TEXT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and devices")

READERS = {
    "solve {}": 1,
    "explain {}": 1,
    "validate {}": 1,
    "stress --input {} -- true": 2,
}
FILES = {
    "huge header": (lambda: b"1\n1 46000 46000\n", "case 1"),
    "huger header": (lambda: b"1\n1 2000000000 2000000000\n", "case 1"),
    "many promised cases": (lambda: b"2000000000\n1 1 1\n1\n1\n", "2000000000"),
    "100 MB number": (lambda: b"9" * 10**8, "out of range"),
    "100 MB of white space": (lambda: b" \n" * (10**8 // 2), "expected t"),
    "random bytes": (lambda: random.Random(0).randbytes(10**6), "expected t"),
}


def capped(file_size=None):
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    if file_size is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))


@pytest.fixture
def refused(command):
    def check(arguments, status, message, limit=capped, **options):
        done = command(*arguments.split(), preexec_fn=limit, **options)
        assert (done.returncode, done.out) == (status, ""), done.err
        assert done.err.removesuffix("\n").isprintable()
        assert message in done.err
        assert len(done.err) < 400

    return check


@contextmanager
def endless(start):
    script = 'printf "$0"; exec yes "1 1 1 1 1 1 1 1"'
    with subprocess.Popen(["sh", "-c", script, start], stdout=subprocess.PIPE) as process:
        yield process.stdout


@pytest.mark.parametrize("name", FILES)
def test_hostile_files(refused, tmp_path, name):
    content, message = FILES[name]
    (tmp_path / "in.txt").write_bytes(content())
    for arguments, status in READERS.items():
        refused(arguments.format("in.txt"), status, message)
    (tmp_path / "in.txt").unlink()


@pytest.mark.parametrize(("arguments", "status"), READERS.items())
def test_endless_and_unreadable_sources(refused, arguments, status):
    refused(arguments.format("/dev/zero"), status, r"\x00")
    takes_folders = arguments.startswith(("stress", "validate"))
    refused(arguments.format("."), status, ".in file" if takes_folders else ".: Is a directory")
    # Not even root may read this one.
    refused(arguments.format("/proc/sys/vm/drop_caches"), status, "Permission denied")
    with endless(SAMPLE_TEXT.decode()) as numbers:
        refused(arguments.format("-"), status, "expected the end of the input", stdin=numbers)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("arguments", "status"), READERS.items())
def test_a_real_matrix_too_large_for_memory(refused, arguments, status):
    message = "expected n (1 to 1500)" if "validate" in arguments else "not enough memory"
    with endless("1\n1 40000 40000\n") as numbers:
        refused(arguments.format("-"), status, message, stdin=numbers)


def test_the_library_raises_memory_error():
    code = """if True:
        import sys, numpy, pytest, subtangle
        pytest.raises(MemoryError, subtangle.solve_file, sys.stdin)
        pytest.raises(MemoryError, subtangle.analyze, [1], numpy.broadcast_to(1, (40000, 40000)))
        pytest.raises(MemoryError, subtangle.solve, [1], numpy.broadcast_to(1, (1, 2**59)))
    """
    with endless("1\n1 40000 40000\n") as numbers:
        options = {"stdin": numbers, "preexec_fn": capped}
        assert subprocess.run([sys.executable, "-c", code], **options).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("solve", 1),
        ("explain", 1),
        ("explain --json", 1),
        ("validate", 1),
        ("generate --seed 1", 1),
        ("stress --seed 1 --rounds 1 -- echo N T N", 2),
        ("stress --seed 1 -- true", 1),
    ],
)
def test_standard_output_on_a_full_disk(refused, arguments, status):
    with open("/dev/full", "wb") as full:
        refused(arguments, status, "No space left on device", text=SAMPLE_TEXT, stdout=full)


def files_in(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ("generate --seed 1 -o {}", "good.txt"),
        ("suite new --seed 1", "good.txt"),
        *(("explain --case 1 --plot {}", f"good.{kind}") for kind in ("png", "svg", "pdf", "jpg")),
    ],
)
def test_a_failed_write_leaves_the_good_file(refused, tmp_path, arguments, name):
    if "--plot" in arguments:  # This also fills the font cache, which the limit would prevent.
        pytest.importorskip("matplotlib.font_manager", reason="needs the plot extra")
    (tmp_path / name).write_text("good")
    limit = partial(capped, file_size=500)  # A PDF is then cut inside a compressed stream.
    refused(arguments.format(name), 1, "File too large", limit=limit, text=SAMPLE_TEXT)
    assert files_in(tmp_path) == {name: "good"}


def test_a_disk_that_fills_up_while_stress_runs_leaves_the_good_file(command, tmp_path):
    """A limit from the start would stop the search, whose own files are as large as this one."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(
        """import resource, sys
def fill_the_disk(event, arguments):
    if event == "shutil.rmtree":  # The search is over, and removes its folder.
        resource.setrlimit(resource.RLIMIT_FSIZE, (5, 5))
sys.addaudithook(fill_the_disk)"""
    )
    (folder := tmp_path / "saved").mkdir()
    (folder / "good.txt").write_text("good")
    arguments = "stress", "--seed=1", "--save=saved/good.txt", "--", "true"
    done = command(*arguments, env={"PYTHONPATH": "site"})
    assert (done.returncode, done.err) == (1, "subtangle: saved/good.txt: File too large\n")
    assert files_in(folder) == {"good.txt": "good"}


def test_write_games_leaves_the_good_file(tmp_path):
    (tmp_path / "good.txt").write_text("good")
    code = "import subtangle; subtangle.write_games([([1], [[1]])], 'good.txt')"
    limit = partial(capped, file_size=5)
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, preexec_fn=limit, capture_output=True
    )
    assert done.stderr.endswith(b"File too large: 'good.txt'\n")
    assert files_in(tmp_path) == {"good.txt": "good"}


def test_stress_on_a_full_disk(command, refused):
    refused("stress --seed 1 -- true", 2, "File too large", limit=lambda: capped(file_size=9))
    done = command("stress", "--seed=1", "--save=/dev/full", "--", "true")
    assert (done.returncode, done.err) == (1, "subtangle: /dev/full: No space left on device\n")
    assert "Input:\n1\n1 1 1\n1\n1\n" in done.out


def test_a_failed_save_is_reported_though_nobody_reads_the_report(command, closed_pipe):
    done = command("stress", "--seed=1", "--save=/dev/full", "--", "true", stdout=closed_pipe)
    assert done.err == "subtangle: /dev/full: No space left on device\n"


def test_ctrl_c_ends_an_endless_read():
    with subprocess.Popen(
        [sys.executable, "-m", "subtangle"], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdin.write(b" " * 10**6)  # more than a pipe holds, so it has started to read
        process.stdin.flush()
        process.send_signal(2)
        assert (process.wait(60), process.stderr.read()) == (130, b"")
