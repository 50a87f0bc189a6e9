"""The user's environment variables that a source must not see, because the judge has none of them.

Those that only say where a tool or a library is are kept.
"""

import os
import re

_CHANGE_BEHAVIOUR = (
    # The C library, the loader and `stdbuf`, which lie beneath every language.
    r"MALLOC_\w+|Malloc\w+|GLIBC_TUNABLES|LD_(PRELOAD|AUDIT|DEBUG\w*|SHOW_AUXV|TRACE_\w+)",
    r"DYLD_INSERT_LIBRARIES|_?STDBUF\w*",
    # C and C++. The last three add to a compiler's options, or make it write a file.
    r"GLIBCXX_\w+|[A-Z]+SAN_OPTIONS|CCC_OVERRIDE_OPTIONS|DEPENDENCIES_OUTPUT|SUNPRO_DEPENDENCIES",
    # Go's runtime, and what its compiler builds.
    r"GO(GC|MEMLIMIT|DEBUG|MAXPROCS|TRACEBACK|RACE)",
    r"GO(FLAGS|EXPERIMENT|FIPS140|OS|ARCH|386|AMD64|ARM|ARM64)",
    # Java. A class on the user's class path could take the place of one of Java's own.
    r"\w*JAVA\w*_OPTIONS|_JAVA_\w+|CLASSPATH",
    # Python adds variables with each version, so all are dropped but those in _FIND_THINGS.
    r"PYTHON\w+",
    r"PYPY_(GC|JIT|DISABLE)\w*|PYPYLOG|FORCE_COLOR",
    # Rust.
    r"RUST_(MIN_STACK|BACKTRACE|LIB_BACKTRACE)|RUSTC_BOOTSTRAP",
)
_FIND_THINGS = {
    "PYTHONEXECUTABLE",
    "PYTHONHOME",
    "PYTHONNOUSERSITE",
    "PYTHONPATH",
    "PYTHONPLATLIBDIR",
    "PYTHONPYCACHEPREFIX",
    "PYTHONUSERBASE",
    # Python does not read these, but a script that starts it may.
    *(f"PYTHON{end}" for end in ("BIN", "DIR", "ROOT", "VERSION")),
    *(f"PYTHON_{end}" for end in ("BIN", "DIR", "ROOT", "VERSION")),
}
_SEARCH_PATHS = ("PYTHONPATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


def variables_to_unset() -> tuple[str, ...]:
    pattern = re.compile("|".join(_CHANGE_BEHAVIOUR))
    return tuple(
        name for name in os.environ if pattern.fullmatch(name) and name not in _FIND_THINGS
    )


def absolute_search_paths(names: tuple[str, ...] = _SEARCH_PATHS) -> dict[str, str]:
    """New values for those of these variables that list a relative folder.

    A source runs in another folder, where such an entry would mean something else.
    """
    changed = {}
    for name in names:
        if not os.environ.get(name):
            continue
        entries = os.environ[name].split(os.pathsep)
        if not all(map(os.path.isabs, entries)):
            changed[name] = os.pathsep.join(_absolute(entry, name) for entry in entries)
    return changed


def _absolute(entry: str, variable: str) -> str:
    if variable == "PATH" and entry.startswith("~"):  # bash reads this as a home folder.
        return entry
    return os.path.abspath(entry)
