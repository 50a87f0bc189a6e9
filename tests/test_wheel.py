"""What an installed wheel can lack. cibuildwheel runs this beside the tests of the core."""

import shutil
import subprocess
from importlib.resources import files

import pytest
from helpers import SAMPLE_TEXT, TOP


@pytest.mark.parametrize(
    "name",
    [
        "py.typed",
        "_core/compiled.pyi",
        "_stress/languages/include/bits/stdc++.h",
        "_stress/languages/sanitizer_hooks.c",
    ],
)
def test_a_file_that_is_no_module_is_packaged(name):
    assert files("subtangle").joinpath(name).is_file()


def test_both_commands_solve_the_sample(command):
    script = subprocess.run([shutil.which("subtangle")], input=SAMPLE_TEXT, capture_output=True)
    assert script.stdout == command(text=SAMPLE_TEXT).stdout == b"N\nT\nN\n"


def test_a_picture(command, tmp_path):
    pytest.importorskip("matplotlib", reason="needs the plot extra")
    assert command("explain", "--case=2", "--plot=game.png", text=SAMPLE_TEXT).returncode == 0
    assert (tmp_path / "game.png").read_bytes().startswith(b"\x89PNG")


def test_stress_on_a_python_source(stress):
    done = stress([TOP / "tests" / "right" / "frontier.py"], "--rounds=3")
    assert done.out.startswith("Passed 3 rounds"), done.out + done.err
