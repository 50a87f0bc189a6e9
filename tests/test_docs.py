"""The `pycon` and `console` blocks of the README and docs, run as they stand."""

import doctest
import os
import re
import shutil
import subprocess

import pytest
from helpers import TOP, has_sanitizers, posix_only

PAGES = [TOP / "README.md", TOP / "CHANGELOG.md", *sorted((TOP / "docs").glob("*.md"))]


def pages_with(language):
    blocks = {
        page.name: "\n".join(re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S))
        for page in PAGES
    }
    return [pytest.param(text, id=name) for name, text in blocks.items() if text]


@pytest.fixture(autouse=True)
def beside_the_docs(tmp_path, monkeypatch):
    shutil.copytree(TOP / "docs", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", pages_with("pycon"))
def test_python_examples(text):
    examples = doctest.DocTestParser().get_doctest(text, {}, "page", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0
    assert tried > 0


@posix_only
@pytest.mark.parametrize("text", pages_with("console"))
def test_shell_examples(text):
    if "--plot" in text:
        pytest.importorskip("matplotlib", reason="needs the plot extra")
    if ".cpp" in text and not has_sanitizers():
        pytest.skip("needs a C++ compiler with sanitizers")
    for example in re.split(r"^\$ ", text, flags=re.M)[1:]:
        line, _, expected = example.partition("\n")
        done = subprocess.run(
            line,
            shell=True,
            env=os.environ | {"COLUMNS": "80", "FORCE_COLOR": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        # In an example, … stands for what differs from machine to machine.
        pattern = re.escape(expected.rstrip()).replace("…", ".*")
        assert re.fullmatch(pattern, done.stdout.rstrip()), done


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
