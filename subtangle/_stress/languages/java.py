"""Java: the judge's settings for the JVM, the name that javac wants, and the class to start."""

import codecs
import os
import re
import shutil

from subtangle._stress.building import Build, Tool, Workshop
from subtangle._stress.program import MB

_OPTION_VARIABLES = ("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")
_COMMENT_OR_LITERAL = r'''(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*[']'''
_PUBLIC_CLASS = r"\bpublic\s+(?:\w+\s+)*?(?:class|enum|interface|record)\s+([\w$]+)"
_USUAL_CLASS = "Main"
# A package becomes a folder, and a solution that looks for a file of that name must not find it.
_CLASSES = "classes"
_LEAST_HEAP = 8  # in MB. The heap starts at this size.
_LARGEST_HEAP = 2**20  # in MB. With far more, the JVM refuses to start.
_JUDGES_FIRST_HEAP = "-Xms8M"
# A command gets this instead. It starts the heap as small, but gives way to a size such as -Xmn64m,
# even in a file of options or a script. JDK 9 refuses it, as it came with JDK 10.
_SMALLEST_FIRST_HEAP = "-XX:InitialRAMPercentage=0"


def pinned(tool: Tool, workshop: Workshop) -> Tool:
    """The compiler in the JDK's own folder. The Java home of JDK 8 lies one folder deeper."""
    for home in re.findall(r"(?m)^ +java\.home = (.*?)\r?$", tool.description):
        folders = (os.path.join(each, "bin") for each in (home, os.path.dirname(home)))
        if found := shutil.which("javac", path=os.pathsep.join(folders)):
            return tool._replace(words=[found])
    return tool


def build(workshop: Workshop) -> Build:
    text = workshop.source.read_bytes()
    public = _public_class(text) or _USUAL_CLASS
    # javac refuses the byte-order mark that some Windows editors write.
    workshop.copy_source(f"{public}.java", len(text) - len(text.removeprefix(codecs.BOM_UTF8)))
    workshop.make_folder(_CLASSES)  # The javac of JDK 8 does not make it.
    workshop.compile(["-encoding", "UTF-8", "-d", _CLASSES, f"{public}.java"])
    main = _main_class(workshop, preferred=[workshop.source.stem, public, _USUAL_CLASS])
    options = [*_judge_options(workshop.memory, _JUDGES_FIRST_HEAP), "-cp", _CLASSES]
    return workshop.finish([_beside_javac("java", workshop), *options, main], {})


def command_environment(words: list[str], memory: int) -> dict[str, str]:
    """The judge's settings for any JVM that a command starts. JDK 8 ignores them."""
    chosen = " ".join([*words, *(os.environ.get(name, "") for name in _OPTION_VARIABLES)])
    ours = _judge_options(memory, _SMALLEST_FIRST_HEAP, chosen)
    users = os.environ.get("JDK_JAVA_OPTIONS", "")
    return {"JDK_JAVA_OPTIONS": " ".join([*ours, users]).strip()}


def is_started_by(command: list[str], errors: bytes) -> bool:
    """Whether a command names Java, or its standard error shows that a JVM took our settings.

    Neither is enough alone: a script hides the name, and a redirection hides the JVM's note.
    """
    return any("java" in word for word in command) or b"Picked up JDK_JAVA_OPTIONS" in errors


def _judge_options(memory: int, first_heap: str, chosen: str = "") -> list[str]:
    """The judge's options, without those that might conflict with what the user has `chosen`.

    Left alone, the JVM sizes its heap from the machine's memory, and then a right solution can
    exceed the limit with garbage alone.
    """
    options = []
    if not re.search(r"-XX:\+Use\w+GC\b", chosen):
        options += ["-XX:+UseSerialGC", "-XX:NewRatio=5"]
    if "-XX:TieredStopAtLevel" not in chosen:
        options.append("-XX:TieredStopAtLevel=1")
    if not re.search(r"-Xms\d", chosen):
        options.append(first_heap)
    if not re.search(r"-Xm[sx]\d", chosen):  # The JVM refuses an -Xmx below the user's -Xms.
        heap = min(max(_LEAST_HEAP, memory // MB), _LARGEST_HEAP)
        options.append(f"-Xmx{heap}M")
    if "-Xss" not in chosen:
        options.append("-Xss64M")
    if "-DONLINE_JUDGE" not in chosen:
        options.append("-DONLINE_JUDGE=true")
    return options


def _public_class(source: bytes) -> str | None:
    code = re.sub(_COMMENT_OR_LITERAL, " ", source.decode(errors="replace"))
    for found in re.finditer(_PUBLIC_CLASS, code):
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start()):
            return found[1]
    return None


def _main_class(workshop: Workshop, preferred: list[str]) -> str:
    classes = workshop.folder / _CLASSES
    # A class file lists each name that it uses as the byte 1, a two-byte length, and the name.
    names = [
        ".".join(path.relative_to(classes).with_suffix("").parts)
        for path in sorted(classes.rglob("*.class"))
        if b"\x01\x00\x04main" in path.read_bytes()
    ]
    if len(names) > 1:  # Some may only call a main, or stand inside one.
        listing = workshop.ask([_beside_javac("javap", workshop), "-cp", _CLASSES, *names])
        main = r" void main\((java\.lang\.String(\[\]|\.\.\.))?\)"
        bodies = re.findall(r"(?s)\{.*?\}", listing)
        names = [name for name, body in zip(names, bodies, strict=True) if re.search(main, body)]
    for wanted in preferred:
        for name in names:
            if name.rpartition(".")[2] == wanted:
                return name
    names = [name for name in names if "$" not in name] or names  # A nested class is a helper.
    if not names:
        raise OSError(f"{workshop.source.name} has no class with a main method")
    if len(names) > 1:
        raise OSError(
            f"{workshop.source.name} has several classes with a main method ({', '.join(names)}); "
            "make the one to start public, or name the file after it"
        )
    return names[0]


def _beside_javac(name: str, workshop: Workshop) -> str:
    """A tool of the compiler's own JDK, which is new enough for its output."""
    return shutil.which(name, path=os.path.dirname(workshop.tool.words[0])) or name
