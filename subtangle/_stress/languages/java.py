"""Java: the judge's settings for the JVM, the name that javac wants, and the class to start."""

import codecs
import os
import re
import shutil
from collections.abc import Iterator
from typing import NamedTuple

from subtangle._stress.building import Build, Builder, Tool
from subtangle._stress.program import MB

NOTE_ON_OPTIONS = r"(NOTE: )?Picked up \w*JAVA\w*OPTIONS: "  # It is printed at every start.
_OPTION_VARIABLES = ("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")
_COMMENT_OR_LITERAL = re.compile(
    r'''
      // [^\n]*                 # a comment to the end of the line
    | /\* .*? \*/               # a block comment
    | """ .*? """               # a text block
    | " (\\. | [^"\\])* "       # a string
    | ' (\\. | [^'\\])* '       # a character
    ''',
    re.VERBOSE | re.DOTALL,
)
_PUBLIC_CLASS = r"\bpublic\s+(?:\w+\s+)*?(?:class|enum|interface|record)\s+(?P<name>[\w$]+)"
# A class file lists each name that it uses as the byte 1, a two-byte length, and the name.
_MAIN_IN_A_CLASS_FILE = b"\x01\x00\x04main"
_MAIN_AS_JAVAP_LISTS_IT = r" void main\((java\.lang\.String(\[\]|\.\.\.))?\)"
_USUAL_CLASS = "Main"
# A package becomes a folder, and a solution that looks for a file of that name must not find it.
_CLASSES = "classes"
_LEAST_HEAP = 8  # in MB. The heap starts at this size.
_LARGEST_HEAP = 2**20  # in MB. With far more, the JVM refuses to start.
_JUDGES_FIRST_HEAP = "-Xms8M"
# A command gets this instead. It starts the heap as small, but gives way to a size such as -Xmn64m,
# even in a file of options or a script.
_SMALLEST_FIRST_HEAP = "-XX:InitialRAMPercentage=0"
_JUDGES_COLLECTOR = "-XX:+UseSerialGC"


class _Conflict(NamedTuple):
    """An option that a command gets from us, and that can keep the JVM from starting."""

    our_option: str
    complaint: str  # a pattern for the JVM's words
    advice: str  # {heap} becomes the options that give the judge's heap.


_CONFLICTS = (
    _Conflict(
        _JUDGES_COLLECTOR,
        complaint="Multiple garbage collectors|Conflicting collector",
        advice="stress cannot see a collector that a script or an @file chooses. Write that "
        "option, such as -XX:+UseG1GC, in the command too, and stress leaves out its own.",
    ),
    _Conflict(
        "-Xmx",
        complaint="larger value than the maximum heap|minimum and maximum heap|-Xms too large",
        advice="stress cannot see an -Xms in a script or an @file, or under another name such as "
        "-XX:InitialHeapSize. Write -Xms with that size in the command too, and stress leaves out "
        "its -Xmx.",
    ),
    _Conflict(
        _SMALLEST_FIRST_HEAP,
        complaint="InitialRAMPercentage|-Xms too small",  # from JDK 9, and from OpenJ9
        advice="Write {heap} in the command, and stress leaves out -XX:InitialRAMPercentage.",
    ),
)


def pinned(tool: Tool, builder: Builder) -> Tool:
    """The javac in the folder of the JDK that answered the probe, or `tool` if there is none."""
    for home in re.findall(r"(?m)^ +java\.home = (.*?)\r?$", tool.description):
        home_in_jdk_8 = os.path.dirname(home)  # Its java.home is the folder jre inside it.
        folders = [os.path.join(home, "bin"), os.path.join(home_in_jdk_8, "bin")]
        if javac := shutil.which("javac", path=os.pathsep.join(folders)):
            return tool._replace(command=[javac])
    return tool


def build(builder: Builder) -> Build:
    text = builder.source.read_bytes()
    public = _public_class(text) or _USUAL_CLASS
    # javac wants the file to be named after its public class, and refuses the byte-order mark that
    # some Windows editors write.
    mark = len(codecs.BOM_UTF8) if text.startswith(codecs.BOM_UTF8) else 0
    builder.copy_source(f"{public}.java", skip=mark)
    builder.make_folder(_CLASSES)  # The javac of JDK 8 does not make it.
    builder.compile(["-encoding", "UTF-8", "-d", _CLASSES, f"{public}.java"])
    main = _main_class(builder, preferred=[builder.source.stem, public, _USUAL_CLASS])
    options = _judge_options(builder.memory_limit, _JUDGES_FIRST_HEAP)
    return builder.finish([_beside_javac("java", builder), *options, "-cp", _CLASSES, main])


def command_environment(command: list[str], memory_limit: int) -> dict[str, str]:
    """The judge's settings for any JVM that a command starts. JDK 8 ignores them."""
    settings = [os.environ.get(name, "") for name in _OPTION_VARIABLES]
    chosen = " ".join([*command, *settings])
    ours = _judge_options(memory_limit, _SMALLEST_FIRST_HEAP, chosen)
    users = os.environ.get("JDK_JAVA_OPTIONS", "")
    return {"JDK_JAVA_OPTIONS": " ".join([*ours, users]).strip()}


def advice_on_our_options(environment: dict[str, str], complaint: str) -> Iterator[str]:
    """For a JVM that did not start: what we gave it, and how to do without what it objects to."""
    users = os.environ.get("JDK_JAVA_OPTIONS", "").strip()
    ours = environment.get("JDK_JAVA_OPTIONS", "").removesuffix(users).strip()
    if not ours:  # A source gets its options in another way, and has no command to change.
        return
    yield f"To run Java as the judge does, stress put these into JDK_JAVA_OPTIONS: {ours}"
    heap = " ".join([_JUDGES_FIRST_HEAP, *re.findall(r"-Xmx\S+", ours)])
    for conflict in _CONFLICTS:
        if conflict.our_option in ours and re.search(conflict.complaint, complaint):
            yield conflict.advice.format(heap=heap)
            yield (
                "If the command runs a script, begin it like this, with your options in place of "
                'the dots: subtangle stress -- env JAVA_TOOL_OPTIONS="..."'
            )


def is_started_by(command: list[str], stderr: bytes) -> bool:
    """Whether a command names Java, or its standard error shows that a JVM took our settings.

    Neither is enough alone: a script hides the name, and a redirection hides the JVM's note.
    """
    return any("java" in word for word in command) or b"Picked up JDK_JAVA_OPTIONS" in stderr


def _judge_options(memory_limit: int, first_heap: str, chosen: str = "") -> list[str]:
    """The judge's options, without those that might conflict with what the user has `chosen`.

    Left alone, the JVM sizes its heap from the machine's memory, and then a right solution can
    exceed the limit with garbage alone.
    """
    options = []
    if not re.search(r"-XX:\+Use\w+GC\b", chosen):
        options += [_JUDGES_COLLECTOR, "-XX:NewRatio=5"]
    if "-XX:TieredStopAtLevel" not in chosen:
        options.append("-XX:TieredStopAtLevel=1")
    if not re.search(r"-Xms\d", chosen):
        options.append(first_heap)
    if not re.search(r"-Xm[sx]\d", chosen):  # The JVM refuses an -Xmx below the user's -Xms.
        heap = min(max(_LEAST_HEAP, memory_limit // MB), _LARGEST_HEAP)
        options.append(f"-Xmx{heap}M")
    if "-Xss" not in chosen:
        options.append("-Xss64M")
    if "-DONLINE_JUDGE" not in chosen:
        options.append("-DONLINE_JUDGE=true")
    return options


def _public_class(source: bytes) -> str | None:
    """The name of the public class that stands inside no other, if there is one."""
    code = _COMMENT_OR_LITERAL.sub(" ", source.decode(errors="replace"))
    for declaration in re.finditer(_PUBLIC_CLASS, code):
        before = code[: declaration.start()]
        if before.count("{") == before.count("}"):
            return declaration["name"]
    return None


def _main_class(builder: Builder, preferred: list[str]) -> str:
    """The full name of the class to start: a preferred one if it has a main, or the only one."""
    names = _classes_with_a_main(builder)
    for wanted in preferred:
        for name in names:
            without_package = name.rpartition(".")[2]
            if without_package == wanted:
                return name
    # A nested class has a $ in its name. Beside an outer one, it is only a helper.
    if outer := [name for name in names if "$" not in name]:
        names = outer
    if not names:
        raise OSError(f"{builder.source.name} has no class with a main method")
    if len(names) > 1:
        raise OSError(
            f"{builder.source.name} has several classes with a main method ({', '.join(names)}); "
            "make the one to start public, or name the file after it"
        )
    return names[0]


def _classes_with_a_main(builder: Builder) -> list[str]:
    classes = builder.folder / _CLASSES
    names = [
        ".".join(path.relative_to(classes).with_suffix("").parts)
        for path in sorted(classes.rglob("*.class"))
        if _MAIN_IN_A_CLASS_FILE in path.read_bytes()
    ]
    if len(names) <= 1:
        return names
    # The name also occurs in a class that calls a main, or is declared inside one. javap tells
    # which have their own, but takes time to start.
    listing = builder.output_of([_beside_javac("javap", builder), "-cp", _CLASSES, *names])
    bodies = re.findall(r"(?s)\{.*?\}", listing)
    return [
        name
        for name, body in zip(names, bodies, strict=True)
        if re.search(_MAIN_AS_JAVAP_LISTS_IT, body)
    ]


def _beside_javac(name: str, builder: Builder) -> str:
    """A tool of the compiler's own JDK, which is new enough for its output."""
    return shutil.which(name, path=os.path.dirname(builder.tool.command[0])) or name
