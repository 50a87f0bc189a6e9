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
_LARGEST_HEAP = 2**20  # in MB. With far more, the JVM refuses to start.
_HEAP_UNDER_8_MB = r"-Xmx([1-7][mM]|\d{4}[kK]|\d{7})\b"
_SIZES_THE_FIRST_HEAP = r"-Xm[sn]\d|-XX:(New|Old|MinHeap|InitialHeap)Size|-XX:\+AggressiveHeap"
# If -Xmx comes with a file of options or goes to a wrapper, those may size the first heap unseen.
_MAY_SIZE_IT_UNSEEN = r"^(?s:(?=.*-Xmx)(.* @|.*OptionsFile|.*X:Flags|(?!(.*[/\\])?java(.exe)? )))"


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
    options = [*_judge_options(workshop.memory), "-cp", _CLASSES]
    return workshop.finish([_beside_javac("java", workshop), *options, main], {})


def command_environment(words: list[str], memory: int) -> dict[str, str]:
    """The judge's settings for any JVM that a command starts. JDK 8 ignores them."""
    chosen = " ".join([*words, *(os.environ.get(name, "") for name in _OPTION_VARIABLES)])
    options = [*_judge_options(memory, chosen), os.environ.get("JDK_JAVA_OPTIONS", "")]
    return {"JDK_JAVA_OPTIONS": " ".join(options).strip()}


def _judge_options(memory: int, chosen: str = "") -> list[str]:
    """An option is left out if the user has `chosen` one of its kind, as the two might conflict.

    Left alone, the JVM sizes its heap from the machine's memory, and then a right solution can
    exceed the limit with garbage alone.
    """
    by_kind = {
        r"-XX:\+Use\w+GC\b": ["-XX:+UseSerialGC", "-XX:NewRatio=5"],
        r"-XX:TieredStopAtLevel": ["-XX:TieredStopAtLevel=1"],
        rf"{_HEAP_UNDER_8_MB}|{_SIZES_THE_FIRST_HEAP}|{_MAY_SIZE_IT_UNSEEN}": ["-Xms8M"],
        r"-Xm[sx]\d": [f"-Xmx{min(max(8, memory // MB), _LARGEST_HEAP)}M"],
        r"-Xss": ["-Xss64M"],
        r"-DONLINE_JUDGE": ["-DONLINE_JUDGE=true"],
    }
    return [option for kind in by_kind if not re.search(kind, chosen) for option in by_kind[kind]]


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
