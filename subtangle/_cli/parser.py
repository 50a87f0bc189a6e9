"""What the parsers of all commands share, and the help that belongs to none."""

import argparse
from typing import NoReturn

from subtangle import __version__
from subtangle._cli.messages import UsageError
from subtangle._cli.streams import open_output
from subtangle._core import compiled

_HELP = """\
usage: subtangle [-h] [--version] COMMAND ...

The Subtangle Game (Codeforces 2005 E1 and E2). The default command is solve.

commands:
{commands}

examples:
  subtangle < input.txt
  subtangle explain input.txt
  subtangle stress solution.cpp
  subtangle generate --help
"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise usage_error(self.prog, message)


def usage_error(command: str, message: str) -> UsageError:
    return UsageError(f"{message} (see {command} --help)")


def for_command(name: str, summary: str, examples: list[str]) -> argparse.ArgumentParser:
    return _Parser(
        prog=f"subtangle {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog="examples:\n" + "\n".join(f"  subtangle {name} {line}" for line in examples),
        # To find the terminal's width, argparse would import shutil on every run.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=80),
        allow_abbrev=False,  # A new option could make an abbreviation in a script ambiguous.
    )


def show_help(summaries: dict[str, str]) -> int:
    commands = "\n".join(f"  {name:10}{summary}" for name, summary in summaries.items())
    return _show(_HELP.format(commands=commands))


def show_version() -> int:
    return _show(f"subtangle {__version__} ({compiled.kernel_in_use()} kernel)\n")


def _show(text: str) -> int:
    with open_output() as output:
        output.write(text.encode())
    return 0
