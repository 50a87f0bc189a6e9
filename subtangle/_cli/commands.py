"""The commands, and the way from the arguments to one of them.

A command is one module here. Its `main` adds its options to a parser, parses, and does the work.
Modules are imported only when they are needed, since start-up is most of the time of solving.
"""

import os
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser
    from typing import Protocol

    class Module(Protocol):
        SUMMARY: str
        EXAMPLES: list[str]

        def main(self, parser: ArgumentParser, arguments: list[str]) -> int: ...


COMMANDS = ("solve", "explain", "generate", "suite", "validate", "stress")

_THREAD_STACK = 8 * 2**20  # in bytes


def load(name: str) -> "Module":
    return import_module(f"subtangle._cli.{name}")


def main(arguments: list[str]) -> int:
    """Run the command that the arguments name, or else `solve`, and return the exit status."""
    try:
        return _dispatch(arguments)
    except (OSError, ValueError, ImportError, MemoryError, KeyboardInterrupt) as error:
        from subtangle._cli.messages import BAD_INPUT, say_what_failed, status_for

        say_what_failed(error)
        return status_for(error, otherwise=BAD_INPUT)


def _dispatch(arguments: list[str]) -> int:
    names_a_command = bool(arguments) and arguments[0] in COMMANDS
    name = arguments[0] if names_a_command else "solve"
    rest = arguments[1:] if names_a_command else arguments
    if name == "solve" and _is_at_most_a_file(rest):
        return _solve_without_parsing(rest[0] if rest else "-")

    _keep_threads_small()
    from subtangle._cli import parser
    from subtangle._signals import stopping_cleanly

    if not names_a_command:
        first = arguments[0]
        if first in ("-h", "--help"):
            return parser.show_help({command: load(command).SUMMARY for command in COMMANDS})
        if first == "--version":
            return parser.show_version()
        if not first.startswith("-") and not os.path.exists(first):
            message = f"'{first}' is neither a command ({', '.join(COMMANDS)}) nor a file"
            raise parser.usage_error("subtangle", message)
    module = load(name)
    with stopping_cleanly():
        return module.main(parser.for_command(name, module.SUMMARY, module.EXAMPLES), rest)


def _is_at_most_a_file(arguments: list[str]) -> bool:
    if len(arguments) == 1:
        return not arguments[0].startswith("-") and os.path.exists(arguments[0])
    return not arguments


def _solve_without_parsing(path: str) -> int:
    """The usual call has no options, and importing argparse takes as long as solving 22 MB."""
    from subtangle._cli.streams import open_input, print_winners
    from subtangle._solver.scan import scan_text

    with open_input(path) as source:
        print_winners(scan_text(source))
    return 0


def _keep_threads_small() -> None:
    """Give our threads a fixed stack, and keep NumPy from starting any, as no command uses those.

    By default a thread reserves all that `ulimit -s` allows, which may be more than there is.
    """
    import _thread

    _thread.stack_size(_THREAD_STACK)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
