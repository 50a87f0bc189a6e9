"""The public names: their help, their types, and the lists of choices that must agree."""

import doctest
import inspect
import re
from typing import get_args

import pytest
from helpers import TOP

import subtangle
from subtangle._cli import messages
from subtangle._cli.commands import COMMANDS, load
from subtangle._cli.parser import for_command
from subtangle._cli.validate import EXIT_CODES
from subtangle._limits import LIMITS, LimitsName
from subtangle._solver.methods import FUNCTIONS
from subtangle._solver.solve import METHODS
from subtangle._testdata.families import FAMILIES, FamilyName

REFERENCE, GUIDE = (
    (TOP / "docs" / f"{name}.md").read_text("utf-8") for name in ("reference", "building-tests")
)


def test_the_example_in_the_packages_help():
    assert doctest.testmod(subtangle)[:2] == (0, 4)


@pytest.mark.parametrize("name", [name for name in subtangle.__all__ if name.islower()])
def test_a_function_has_a_short_signature_and_is_in_the_reference(name):
    assert len(str(inspect.signature(getattr(subtangle, name)))) < 260
    assert f"`{name}(" in REFERENCE


def test_the_choices_agree():
    assert list(METHODS) == list(FUNCTIONS)
    assert list(get_args(LimitsName)) == list(LIMITS)
    assert list(get_args(FamilyName)) == list(FAMILIES)
    assert re.findall(r'(?m)^ +"(\S+)" ', subtangle.generate.__doc__) == list(FAMILIES)
    assert all(f'"{name}"' in subtangle.solve.__doc__ for name in METHODS)


def test_the_pages_list_the_choices():
    assert all(f'| `method="{name}"`' in REFERENCE for name in METHODS)
    assert all(f"| `{name}` " in GUIDE for name in [*FAMILIES, *LIMITS])
    assert all(f"| `{name}` | {a} | {b} |" in GUIDE for name, (a, b) in EXIT_CODES.items())
    statuses = messages.BAD_INPUT, messages.BAD_USAGE, messages.INTERRUPTED, messages.PIPE_CLOSED
    assert all(f"\n| {status} |" in REFERENCE for status in statuses)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_options_are_those_that_it_declares_and_documents(name):
    module, parser = load(name), for_command(name, "summary", [])
    with pytest.raises(messages.UsageError):
        module.main(parser, ["--unknown"])
    parsed = parser.parse_args(["word"] if name in ("suite", "stress") else [])
    assert set(vars(parsed)) == set(module.Options.__annotations__)
    synopsis = re.search(rf"(?ms)^subtangle \[?{name}.*?(?=^subtangle|^```)", REFERENCE)[0]
    flags = r"\[(--?[a-z-]+)"
    assert set(re.findall(flags, synopsis)) == set(re.findall(flags, parser.format_usage())) - {
        "-h"
    }
