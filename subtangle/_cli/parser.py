"""The one parser. A command is a function in `options` and a module here of the same name."""

import argparse
import os
from importlib import import_module

from subtangle import __version__
from subtangle._cli import options
from subtangle._cli.streams import BAD_USAGE
from subtangle._core import compiled
from subtangle._wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# A summary, then examples.
_COMMANDS = {
    "solve": (
        "print each case's winner: T for Tsovak, N for Narek",
        "input.txt",
        "input.txt --method layers",
        "saved-by-powershell.txt --encoding utf-16",
    ),
    "explain": (
        "show who wins and why, from the opening or after your own moves",
        "input.txt",
        "input.txt --case 2 --move 1,1 --plot game.png",
        "input.txt --json",
    ),
    "generate": (
        "write a random input that is valid under the contest's limits",
        "--seed 1 --cases 3 --max-size 5",
        "--family largest -o big.txt",
    ),
    "suite": (
        "write a ready test set, with answers",
        "test --seed 1",
        "problem --limits easy --layout icpc",
    ),
    "validate": (
        "check an input's exact layout and every limit",
        "input.txt --limits easy",
        "--exit-codes icpc < input.txt",
    ),
    "stress": (
        "judge a solution as Codeforces would, and shrink any input that it fails",
        "solution.cpp",
        "--limits easy --save failing.txt solution.py",
        "--input rejected.txt -- ./a.out",
    ),
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, examples: list[str], **settings: "Any") -> None:
        super().__init__(
            epilog="examples:\n" + "\n".join(f"  subtangle {line}" for line in examples),
            # To find the terminal's width, argparse would import shutil on every run.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=80),
            allow_abbrev=False,  # A new option must not break a script that abbreviates.
            **settings,
        )

    def error(self, message: str) -> "NoReturn":
        self.exit(BAD_USAGE, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def run_arguments(arguments: list[str]) -> int:
    # The messages are all English, and searching for translations takes a tenth of Python's start.
    vars(argparse)["_"] = lambda message: message
    first = arguments[0]
    if first in ("-h", "--help", "--version"):
        parser = _build(list(_COMMANDS))
    elif first in _COMMANDS:
        parser = _build([first])
    else:
        parser, arguments = _build(["solve"]), ["solve", *arguments]
        if not first.startswith("-") and not os.path.exists(first):
            parser.error(f"'{first}' is neither a command ({', '.join(_COMMANDS)}) nor a file")
    given = vars(parser.parse_args(arguments))
    module = import_module(f"subtangle._cli.{given.pop('name')}")
    if hasattr(module, "Options"):
        from subtangle._cli.signals import stopping_cleanly

        with stopping_cleanly():
            return int(module.run(module.Options(**given)))
    status: int = module.run(**given)
    return status


def _build(names: list[str]) -> _Parser:
    """With these commands only, since each costs start-up time."""
    parser = _Parser(
        ["< input.txt", "explain input.txt", "stress solution.cpp", "generate --help"],
        prog="subtangle",
        description="The Subtangle Game (Codeforces 2005 E1 and E2). The default command is solve.",
    )
    version = f"subtangle {__version__} ({compiled.kernel_in_use()} kernel)"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(dest="name", title="commands", metavar="COMMAND")
    for name in names:
        summary, *examples = _COMMANDS[name]
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            examples=[f"{name} {example}" for example in examples],
        )
        getattr(options, name)(command)
    return parser
