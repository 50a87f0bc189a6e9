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


def load(name: str) -> "Module":
    return import_module(f"subtangle._cli.{name}")


def main(arguments: list[str]) -> int:
    """Run the command that the arguments name, or else `solve`, and return the exit status."""
    try:
        return _dispatch(arguments)
    except (OSError, ValueError, ImportError, MemoryError, KeyboardInterrupt) as error:
        from subtangle._cli.messages import report_failure

        return report_failure(error)


def _dispatch(arguments: list[str]) -> int:
    named = bool(arguments) and arguments[0] in COMMANDS
    name, rest = (arguments[0], arguments[1:]) if named else ("solve", arguments)
    starts_with_a_word = bool(rest) and not rest[0].startswith("-")
    if name == "solve" and (
        not rest or (len(rest) == 1 and starts_with_a_word and os.path.exists(rest[0]))
    ):
        # There is nothing to parse, and importing argparse takes as long as solving 22 MB.
        from subtangle._cli.streams import open_input, print_winners
        from subtangle._solver.scan import scan_text

        with open_input(rest[0] if rest else "-") as source:
            print_winners(scan_text(source))
        return 0

    import _thread

    from subtangle._cli import parser
    from subtangle._signals import stopping_cleanly

    # By default a thread reserves all that `ulimit -s` allows, which may be more than there is.
    # So ours get a fixed size, and NumPy starts none of its own, which no command would use.
    _thread.stack_size(8 << 20)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    if not named and rest[0] in ("-h", "--help"):
        return parser.show_help({name: load(name).SUMMARY for name in COMMANDS})
    if not named and rest[0] == "--version":
        return parser.show_version()
    if not named and starts_with_a_word and not os.path.exists(rest[0]):
        message = f"'{rest[0]}' is neither a command ({', '.join(COMMANDS)}) nor a file"
        raise parser.usage_error("subtangle", message)
    module = load(name)
    with stopping_cleanly():
        return module.main(parser.for_command(name, module.SUMMARY, module.EXAMPLES), rest)
