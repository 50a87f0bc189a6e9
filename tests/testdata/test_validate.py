"""`validate`."""

import io
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from helpers import SAMPLE_TEXT, RawTrickle, posix_only, text_of

from subtangle import InputError, read_games, solve, validate
from subtangle._cli.commands import main

GOOD = b"1\n2 2 3\n1 2\n1 3 6\n4 6 2\n"


def message_for(text, limits="hard"):
    try:
        validate(io.BytesIO(text), limits=limits)
    except InputError as error:
        return str(error)
    return "valid"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (GOOD, b"", "line 1: expected t, found an empty input"),
        (GOOD, b"0\n", "line 1: expected t (1 to 1500), found '0', which is out of range"),
        (GOOD, b"\xef\xbb\xbf" + GOOD, "line 1: expected t (1 to 1500), found a byte-order mark"),
        (GOOD, GOOD.decode().encode("utf-16"), "the file must be ASCII text"),
        (GOOD, b"2" + GOOD[1:], "line 6, case 2: expected l, found the end of the input"),
        (GOOD, GOOD + b"\n", "line 6: expected the end of the input after 1 case, found a blank"),
        (GOOD, GOOD + b"7\n", "line 6: expected the end of the input after 1 case, found '7'"),
        (GOOD, GOOD[:-1], "line 5, case 1: expected a final newline"),
        (b"2 2 3", b"2 2", "line 2, case 1: expected m, found the end of the line"),
        (
            b"\n1 2\n",
            b"\n1 7\n",
            "line 3, case 1: expected value 2 of the sequence (1 to 6), found",
        ),
        (
            b"\n1 2\n",
            b"\n\n1 2\n",
            "line 3, case 1: expected value 1 of the sequence (1 to 6), fou",
        ),
        (b"4 6", b"04 6", "line 5, case 1: expected row 2, column 1 (1 to 6), found '04', which"),
        (b"4 6", b"4 06", "has a leading zero"),
        (b"4 6", b"4 0", "found '0', which is out of range"),
        (b"4 6", b"4 -1", "found '-1', which is out of range"),
        (b"4 6", b"4 +6", "found '+6', which is not plain digits"),
        (b"4 6", b"4 4294967297", "out of range"),
        (b"4 6", b"4  6", "row 2, column 2 (1 to 6), found an extra space"),
        (b"4 6 2", b" 6 2", "row 2, column 1 (1 to 6), found an extra space"),
        (b"4 6", b"4\t6", "found a tab"),
        (b"4 6", b"4\xc2\xa06", "found a no-break space"),
        (
            b"3 6\n",
            b"3 6 \n",
            "line 4, case 1: expected the end of the line after 3 numbers, found a",
        ),
        (b"3 6\n", b"3 6\r\n", "found a carriage return; lines must end with LF alone"),
        (
            b"6\n4 ",
            b"6 4\n",
            "line 4, case 1: expected the end of the line after 3 numbers, found '4'",
        ),
        (b" 6\n4", b"\n6 4", "line 4, case 1: expected row 1, column 3, found the end of the line"),
    ],
)
def test_messages(kernel, old, new, message):
    assert message_for(GOOD) == "valid"
    assert message in message_for(GOOD.replace(old, new))


def ones(length, rows, columns, value=1):
    return [value] * length, np.ones((rows, columns), np.int8)


@pytest.mark.parametrize(
    ("limits", "side", "cells"), [("easy", 300, (100, 100)), ("hard", 1500, (500, 1500))]
)
def test_each_limit_at_its_edge(limits, side, cells):
    tiny = ones(1, 1, 1)
    top = 7 if limits == "easy" else 12
    for allowed, refused, cause in [
        ([tiny] * side, [tiny] * (side + 1), f"t (1 to {side})"),
        ([ones(side, 1, 1)], [ones(side + 1, 1, 1)], f"l (1 to {side})"),
        ([ones(1, side, 1)], [ones(1, side + 1, 1)], f"n (1 to {side})"),
        ([ones(1, 1, side)], [ones(1, 1, side + 1)], f"m (1 to {side})"),
        ([ones(1, 3, 4, top)], [ones(1, 3, 4, top + 1)], f"(1 to {top})"),
        ([ones(1, 2, 2, 4)], [ones(1, 2, 2, 5)], "(1 to 4)"),
        ([ones(side - 1, 1, 1), tiny], [ones(side, 1, 1), tiny], "case 2: expected the sum of l"),
        (full := [ones(1, side, side), ones(1, *cells)], [*full, tiny], "the sum of n*m"),
    ]:
        assert message_for(text_of(*allowed), limits) == "valid"
        assert cause in message_for(text_of(*refused), limits)


@pytest.mark.parametrize(
    ("option", "valid", "invalid"),
    [([], 0, 1), (["--exit-codes=testlib"], 0, 3), (["--exit-codes=icpc"], 42, 43)],
)
def test_exit_codes(command, option, valid, invalid):
    assert command("validate", *option, text=SAMPLE_TEXT).returncode == valid
    assert command("validate", "absent.txt", *option).returncode == invalid
    done = command("validate", "--limits=easy", *option, text=SAMPLE_TEXT)
    assert (done.returncode, done.out) == (invalid, "")
    assert "line 14, case 3: expected row 3, column 2 (1 to 7), found '8'" in done.err


def test_several_files_and_folders(command, tmp_path):
    (tmp_path / "set" / "b").mkdir(parents=True)
    texts = {"set/a.in": SAMPLE_TEXT, "set/b/c.in": b"0\n", "set/c.in": b"x\n", "set/a.out": b"N"}
    for name, text in {**texts, "-one": SAMPLE_TEXT}.items():
        (tmp_path / name).write_bytes(text)
    done = command("validate", "set", "--exit-codes=icpc", "absent", "-", text=SAMPLE_TEXT)
    assert (done.returncode, done.out) == (
        43,
        "5 files: 2 valid under the hard limits, 3 invalid\n",
    )
    lines = [line.replace("\\", "/").split(": ")[1:3] for line in done.err.splitlines()]
    assert lines[:2] == [["set/b/c.in", "line 1"], ["set/c.in", "line 1"]]
    assert [name for name, _ in lines[2:]] == ["absent"]
    done = command("validate", "--", "-one", "set/a.in")
    assert (done.returncode, done.err) == (0, "")
    assert done.out == "2 files: 2 valid under the hard limits, 0 invalid\n"


ONE_PATH_LEFT = (
    "1 file: 1 valid under the hard limits, 0 invalid; 1 other path gave no input to check\n"
)


def test_a_folder_without_inputs_is_invalid(command, tmp_path):
    (tmp_path / "empty").mkdir()
    done = command("validate", "empty", "-", "--exit-codes=testlib", text=SAMPLE_TEXT)
    assert (done.returncode, done.err) == (3, "subtangle: empty: the folder holds no .in file\n")
    assert done.out == ONE_PATH_LEFT


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "set").mkdir()
    (tmp_path / "set" / "good.in").write_bytes(SAMPLE_TEXT)
    return tmp_path / "set"


@posix_only
def test_links_are_followed_without_looping(command, folder):
    (folder.parent / "elsewhere").mkdir()
    (folder.parent / "elsewhere" / "bad.in").write_text("x")
    (folder / "linked").symlink_to("../elsewhere")
    (folder / "linked" / "back").symlink_to("../set")
    done = command("validate", "set")
    assert (done.returncode, done.out) == (1, "2 files: 1 valid under the hard limits, 1 invalid\n")
    assert done.err.startswith("subtangle: set/linked/bad.in: line 1")
    assert command("validate", "elsewhere/back/linked/bad.in").err.startswith("subtangle: line 1")


@posix_only
@pytest.mark.parametrize("target", ["absent", "more"])
def test_a_link_that_leads_nowhere_is_a_failure(command, folder, target):
    (folder / "more").symlink_to(target)
    done = command("validate", "set")
    assert (done.returncode, done.out, done.err[:21]) == (1, ONE_PATH_LEFT, "subtangle: set/more: ")
    assert command("stress", "--input=set", "absent.py").err[:21] == "subtangle: set/more: "


def test_a_folder_that_cannot_be_read_is_a_failure(folder, monkeypatch, capfd):
    def iterdir(path, real=Path.iterdir):  # A stand-in, since root can read any folder.
        if path.name == "locked":
            raise PermissionError(13, "Permission denied", str(path))
        return real(path)

    (folder / "locked").mkdir()
    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert main(["validate", str(folder)]) == 1
    out, err = capfd.readouterr()
    assert (out, err.strip()) == (
        ONE_PATH_LEFT,
        f"subtangle: {folder / 'locked'}: Permission denied",
    )


def test_hidden_files_are_skipped_and_that_is_said(command, folder):
    for name in ("__MACOSX/._good.in", ".old/bad.in", ".DS_Store"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("x")
    done = command("validate", "set")
    assert (done.returncode, done.out) == (0, "valid under the hard limits\n")
    assert done.err == f"subtangle: skipped what is hidden: {Path('set/.old')} and 1 more\n"


def test_a_lone_file_of_a_folder_is_named(command, folder):
    done = command("validate", "set", "--limits=easy")
    assert done.err.startswith(f"subtangle: {Path('set/good.in')}: line 14")


def test_a_suffix_in_capitals(command, folder):
    (folder / "B.IN").write_text("x")
    done = command("validate", "set")
    assert (done.returncode, done.out) == (1, "2 files: 1 valid under the hard limits, 1 invalid\n")


@pytest.mark.parametrize(
    ("text", "encoding", "fault"),
    [
        (SAMPLE_TEXT.replace(b"\n", b"\r\n"), "utf-8", "a carriage return"),
        (SAMPLE_TEXT.replace(b"\n", b"\r"), "utf-8", "a carriage return"),
        (b"\xef\xbb\xbf" + SAMPLE_TEXT, "utf-8-sig", "a byte-order mark"),
        (SAMPLE_TEXT.decode().encode("utf-16"), "utf-16", "line 1"),
    ],
    ids=["CRLF", "CR", "BOM", "UTF-16"],
)
def test_a_text_file_hides_nothing(tmp_path, text, encoding, fault):
    (tmp_path / "in").write_bytes(text)
    with open(tmp_path / "in", encoding=encoding) as file, pytest.raises(InputError, match=fault):
        validate(file)


@contextmanager
def opened(kind, text, folder):
    if kind == "spooled":
        with tempfile.SpooledTemporaryFile(mode="w+") as file:
            file._file.buffer.write(text)  # Writing text would change its line ends on Windows.
            file.seek(0)
            yield file
        return
    (folder / "in").write_bytes(text)
    pipe = io.BufferedReader(RawTrickle(text, [8192]))
    with open(folder / "in") if kind == "file" else io.TextIOWrapper(pipe) as file:
        yield file


LONGER_THAN_IS_READ_AHEAD = text_of(ones(1, 100, 100))
WAYS_TO_SKIP = {"readline": lambda file: file.readline(), "next": lambda file: next(iter(file))}


@pytest.mark.parametrize("kind", ["file", "pipe", "spooled"])
@pytest.mark.parametrize("skip", WAYS_TO_SKIP)
@pytest.mark.parametrize("text", [SAMPLE_TEXT, LONGER_THAN_IS_READ_AHEAD], ids=["short", "long"])
def test_a_text_file_is_checked_from_where_it_stands(tmp_path, kind, skip, text):
    with opened(kind, b"a title\n" + text, tmp_path) as file:
        WAYS_TO_SKIP[skip](file)
        validate(file)
        assert file.read() == ""
    for faulty in (text.replace(b"\n", b"\r\n"), text[:-1] + b"\r\n", text.replace(b"\n", b"\r")):
        with opened(kind, b"a title\n" + faulty, tmp_path) as file:
            WAYS_TO_SKIP[skip](file)
            with pytest.raises(InputError, match="a carriage return"):
                validate(file)


@pytest.mark.parametrize("kind", ["file", "pipe", "spooled"])
@pytest.mark.parametrize("text", [SAMPLE_TEXT, LONGER_THAN_IS_READ_AHEAD], ids=["short", "long"])
def test_a_text_file_is_checked_from_the_middle_of_a_line(tmp_path, kind, text):
    with opened(kind, b"a title\nt: " + text, tmp_path) as file:
        assert (next(iter(file)), file.read(3)) == ("a title\n", "t: ")
        validate(file)
        assert file.read() == ""


def test_a_line_that_was_skipped_in_a_file_does_not_count(tmp_path):
    with opened("file", b"a title\r\n" + SAMPLE_TEXT + b"\r\n", tmp_path) as file:
        file.readline()
        with pytest.raises(InputError, match="line 16: expected the end of the input"):
            validate(file)


def test_a_pipe_that_has_not_been_read_hides_nothing(tmp_path):
    text, message = GOOD.replace(b"3 6\n", b"3 6\r\n"), r"line 4, .* a carriage return"
    with opened("pipe", text, tmp_path) as file, pytest.raises(InputError, match=message):
        validate(file)


def test_a_spooled_text_file_is_read(tmp_path):
    with opened("spooled", SAMPLE_TEXT, tmp_path) as file:
        assert [solve(*game) for game in read_games(file)] == ["N", "T", "N"]
