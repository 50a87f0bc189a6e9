"""No command loses a file, leaves a part of one, or lets a failed message change its status."""

import os
import signal
import subprocess
import sys
import time

import pytest
from helpers import RIGHT, SAMPLE_TEXT, linux_only, posix_only, python

from subtangle._cli.commands import main

GENERATE = ["generate", "--seed=1", "--cases=1", "--max-size=1"]
ONE_GAME = "1\n1 1 1\n1\n1\n"


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link", "log"])
def test_standard_output_by_any_name_is_added_to(command, tmp_path, name):
    (tmp_path / "link").symlink_to("/dev/stdout")
    (tmp_path / "log").write_text("precious\n")
    with open(tmp_path / "log", "ab") as log:
        assert command(*GENERATE, "-o", name, stdout=log).returncode == 0
    assert (tmp_path / "log").read_text() == "precious\n" + ONE_GAME


@posix_only
def test_another_descriptor_is_added_to(command, tmp_path):
    (tmp_path / "log").write_text("precious\n")
    with open(tmp_path / "log", "ab") as log:
        command(*GENERATE, "-o", f"/dev/fd/{log.fileno()}", pass_fds=[log.fileno()])
    assert (tmp_path / "log").read_text() == "precious\n" + ONE_GAME


@posix_only
def test_saving_to_standard_output_keeps_the_report(stress, tmp_path):
    with open(tmp_path / "report", "wb") as report:
        stress(python("print('N ' * t)"), "--save=/dev/stdout", stdout=report)
    assert (tmp_path / "report").read_text().startswith(ONE_GAME + "Wrong answer in round 1")


@pytest.mark.parametrize("name", ["new/", "new/.", "old", "file/"])
def test_a_folder_is_no_name_for_a_file(command, stress, tmp_path, name):
    (tmp_path / "old").mkdir()
    (tmp_path / "file").write_text("precious")
    for done, status in ((command(*GENERATE, "-o", name), 1), (stress(RIGHT, "--save", name), 2)):
        assert done.returncode == status
        assert "name a file" in done.err
    assert sorted(os.listdir(tmp_path)) == ["file", "old"]
    assert (tmp_path / "file").read_text() == "precious"


@linux_only
def test_saving_needs_a_folder_that_can_be_written(stress):
    done = stress(RIGHT, "--save=/proc/self/comm")  # The file can be written, even by root.
    assert done.returncode == 2
    assert "--save cannot write there" in done.err


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch, capfd):
    (path := tmp_path / "kept.txt").write_text("precious")
    monkeypatch.setattr(os, "access", lambda *_: False)  # A stand-in, since root may write to any.
    assert main([*GENERATE, "-o", str(path)]) == 1
    assert (path.read_text(), os.listdir(tmp_path)) == ("precious", ["kept.txt"])
    assert "kept.txt: Permission denied" in capfd.readouterr().err


def once_written(folder, arguments, pattern, **options):
    process = subprocess.Popen([sys.executable, *arguments], cwd=folder, **options)
    while not any(folder.glob(pattern)):
        assert process.poll() is None
        time.sleep(0.005)
    return process


# Writing is too quick to be hit by a signal, so this command waits in the middle of it.
SLOW_GENERATE = """
import sys, time, subtangle.__main__, subtangle._text.games as games
games._lines = lambda matrix: iter(lambda: time.sleep(0.01) or b"", None)
sys.exit(subtangle.__main__.main())
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize(
    ("arguments", "pattern"),
    [
        (["-m", "subtangle", "suite", "new/test", "--seed=1"], "new/test/02*"),
        (["-c", SLOW_GENERATE, *GENERATE, "-o", "out.txt"], ".subtangle-*"),
    ],
    ids=["suite", "generate"],
)
def test_a_signal_leaves_nothing(tmp_path, name, arguments, pattern):
    process = once_written(tmp_path, arguments, pattern)
    process.send_signal(signal.Signals[name])
    assert process.wait() == 128 + signal.Signals[name]
    assert os.listdir(tmp_path) == []


@posix_only
def test_an_ignored_signal_stays_ignored(tmp_path):
    process = once_written(
        tmp_path,
        ["-m", "subtangle", "suite", "test", "--limits=easy", "--seed=1"],
        "test/02*",
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
    )
    process.send_signal(signal.SIGHUP)
    assert process.wait() == 0


@linux_only
@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["validate", "--exit-codes=icpc"], 43),
        (["stress", "--rounds=1", "--", *RIGHT], 0),
        (["generate", "--max-size=1"], 0),
        (["suite", "test", "--limits=easy"], 0),
        (["--unknown"], 2),
    ],
)
def test_a_message_that_cannot_be_written(command, closed_pipe, arguments, status):
    with open("/dev/full", "wb") as full:
        for broken in [full] if "suite" in arguments else [full, closed_pipe]:
            assert command(*arguments, stderr=broken).returncode == status


def test_the_null_device_is_no_terminal(command):
    done = command(stdin=subprocess.DEVNULL)
    assert done.err.count("\n") == 1
    assert "found an empty input" in done.err


@posix_only
def test_a_non_blocking_output_gets_everything(tmp_path):
    (tmp_path / "in.txt").write_text("200000" + " 1 1 1 1 1" * 200_000)
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with subprocess.Popen(
        [sys.executable, "-m", "subtangle", "in.txt"], cwd=tmp_path, stdout=writing
    ):
        os.close(writing)
        with open(reading, "rb") as pipe:
            assert pipe.read() == b"T\n" * 200_000


def test_main_takes_its_arguments(tmp_path, capfd):
    (tmp_path / "in.txt").write_bytes(SAMPLE_TEXT)
    assert main(["validate", str(tmp_path / "in.txt"), "--exit-codes=icpc"]) == 42
    assert capfd.readouterr().out == "valid under the hard limits\n"
