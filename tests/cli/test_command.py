"""`subtangle solve`, and what all commands share."""

import os
import select
import shutil
import subprocess
import sys
import threading
import time

import pytest
from helpers import SAMPLE_TEXT, diagonal_game, posix_only, terminal, text_of

import subtangle
from subtangle._cli.commands import COMMANDS
from subtangle._core import compiled


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "-",
        "solve",
        "in.txt",
        "solve in.txt",
        "--method layers in.txt",
        "in.txt --method minimax",
        "in.txt --method parity",
        "solve - --method scan",
    ],
)
def test_ways_to_solve(command, tmp_path, arguments):
    (tmp_path / "in.txt").write_bytes(SAMPLE_TEXT)
    done = command(*arguments.split(), text=b"" if "in.txt" in arguments else SAMPLE_TEXT)
    assert (done.returncode, done.stdout, done.err) == (0, b"N\nT\nN\n", "")


def test_a_file_named_like_a_command(command, tmp_path):
    (tmp_path / "solve").write_bytes(SAMPLE_TEXT)
    assert command("solve", "solve").out == "N\nT\nN\n"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "cp1252", "utf-8"])
def test_encodings(command, encoding):
    text = SAMPLE_TEXT.decode().replace("\n", "\r\n").replace(" ", "\xa0").encode(encoding)
    assert command("--encoding", encoding, text=text).out == "N\nT\nN\n"


@pytest.mark.parametrize(
    ("arguments", "text", "status", "message"),
    [
        ("", SAMPLE_TEXT[:-2], 1, "line 15, case 3: expected row 4, column 2 of the 4 x 2"),
        ("--method layers", SAMPLE_TEXT + b"1", 1, "line 16: expected the end of the input"),
        ("", "1".encode("utf-16"), 1, "--encoding"),
        ("--encoding ascii", b"1\n\xff", 1, "line 2, case 1: "),
        ("--encoding utf-16", SAMPLE_TEXT, 1, "does not fit the encoding"),
        ("solve absent\x1b.txt", b"", 1, "absent\\x1b.txt: "),
        ("slove", b"", 2, "'slove' is neither a command (solve"),
        ("--method quick", b"", 2, "invalid choice"),
        ("--encoding hex", b"", 2, "'hex' is not a text encoding"),
        ("- \x1b[2J", b"", 2, "unrecognized arguments: \\x1b[2J"),
    ],
)
def test_one_message_and_no_verdict(command, arguments, text, status, message):
    done = command(*arguments.split(), text=text)
    assert (done.returncode, done.out, done.err.count("\n")) == (status, "", 1)
    assert message in done.err


def test_help(command):
    for arguments in [["--help"], *([name, "-h"] for name in COMMANDS)]:
        done = command(*arguments)
        assert done.returncode == 0
        assert "examples:\n  subtangle " in done.out
        assert "None" not in done.out


@pytest.mark.parametrize("name", compiled.KERNELS)
def test_forcing_a_kernel(command, name):
    done = command("--version", env={"SUBTANGLE_KERNEL": name})
    assert done.out == f"subtangle {subtangle.__version__} ({name} kernel)\n"


def test_an_unknown_kernel(command):
    done = command(text=SAMPLE_TEXT, env={"SUBTANGLE_KERNEL": "mmx"})
    assert (done.returncode, done.out) == (2, "")
    assert "SUBTANGLE_KERNEL='mmx' is not a kernel" in done.err


@pytest.mark.parametrize(
    "arguments", [[], ["solve"], ["in.txt"], ["solve", "in.txt"], ["--encoding=ascii"]]
)
def test_solving_imports_little(command, tmp_path, arguments):
    def imported(report):
        return {line.split("|")[-1].strip() for line in report.splitlines()[1:]}

    (tmp_path / "in.txt").write_bytes(SAMPLE_TEXT)
    bare = subprocess.run(
        [sys.executable, "-Ximporttime", "-c", ""], capture_output=True, text=True
    )
    done = command(*arguments, text=SAMPLE_TEXT, env={"PYTHONPROFILEIMPORTTIME": "1"})
    added = imported(done.err) - imported(bare.stderr)
    packages = {name.split(".")[0] for name in added}
    # The last is Jython's, which some standard modules try to import.
    assert packages - sys.stdlib_module_names - {"org"} == {"subtangle"}
    assert not any(part in name for name in added for part in ("_show", "_testdata", "_stress"))
    if "--encoding=ascii" not in arguments:
        assert not packages & {"argparse", "dataclasses", "enum", "re", "typing"}


def test_solve_file_needs_no_numpy(tmp_path):
    code = "import sys, subtangle; print(*subtangle.solve_file(sys.stdin), 'numpy' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], input=SAMPLE_TEXT, cwd=tmp_path)
    assert printed.split() == [b"N", b"T", b"N", b"False"]


def test_a_checkout_that_hides_the_installed_core(command, tmp_path):
    unbuilt = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(subtangle.__path__[0], tmp_path / "subtangle", ignore=unbuilt)
    done = command(text=SAMPLE_TEXT)
    assert done.returncode == 2
    assert "pip install -e ." in done.err


def test_public_names():
    assert all(getattr(subtangle, name).__name__ == name for name in subtangle.__all__)
    assert set(subtangle.__all__) <= set(dir(subtangle))
    assert not hasattr(subtangle, "absent")


@posix_only
def test_a_closed_pipe_ends_quietly(command, closed_pipe):
    done = command(text=SAMPLE_TEXT, stdout=closed_pipe)
    assert (done.returncode, done.err) == (141, "")


@posix_only
@pytest.mark.parametrize("arguments", [[], ["--encoding=ascii"]])
def test_a_pause_in_a_non_blocking_pipe_is_not_its_end(command, arguments):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)

    def send_with_a_pause():
        with open(writing, "wb", buffering=0) as pipe:
            pipe.write(b"1\n1 1 1\n1\n1")
            while select.select([reading], [], [], 0)[0]:
                time.sleep(0.01)
            time.sleep(0.2)
            pipe.write(b"2\n")

    sender = threading.Thread(target=send_with_a_pause, daemon=True)
    sender.start()
    assert command(*arguments, stdin=reading).out == "N\n"
    sender.join()
    assert not os.get_blocking(reading)
    os.close(reading)


@posix_only
@pytest.mark.parametrize(
    ("method", "moves", "warns"),
    [("layers", 500, True), ("minimax", 99, True), ("minimax", 3, False), ("parity", 500, False)],
)
def test_a_slow_method_says_so_on_a_terminal(command, method, moves, warns):
    text = text_of(diagonal_game(moves))
    with terminal() as (device, shown):
        command(f"--method={method}", text=text, stderr=device)
    assert shown.count(b"scan and parity are quick") == warns
    assert command(f"--method={method}", text=text).err == ""


@posix_only
def test_typing_at_a_terminal(command):
    keyboard, device = os.openpty()
    os.write(keyboard, SAMPLE_TEXT + b"\x04")
    done = command(stdin=device)
    os.close(keyboard)
    os.close(device)
    assert done.out == "N\nT\nN\n"
    assert "reading the input from the terminal; end it with Ctrl-D" in done.err
