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
    # Python adds variables with each version, so all are dropped but those that find things.
    r"PYTHON(?!(PATH|HOME|USERBASE|NOUSERSITE|PLATLIBDIR|PYCACHEPREFIX|EXECUTABLE)$)"
    r"(?!_?(BIN|DIR|ROOT|VERSION)$)\w+",  # These four are no settings of Python's, but of wrappers.
    r"PYPY_(GC|JIT|DISABLE)\w*|PYPYLOG|FORCE_COLOR",
    # Rust.
    r"RUST_(MIN_STACK|BACKTRACE|LIB_BACKTRACE)|RUSTC_BOOTSTRAP",
)
_SEARCH_PATHS = ("PYTHONPATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


def variables_to_unset() -> tuple[str, ...]:
    return tuple(name for name in os.environ if re.fullmatch("|".join(_CHANGE_BEHAVIOUR), name))


def absolute_search_paths(names: tuple[str, ...] = _SEARCH_PATHS) -> dict[str, str]:
    """The user's settings that would mean something else in another folder."""
    paths = {name: os.environ[name].split(os.pathsep) for name in names if os.getenv(name)}
    return {  # bash reads a leading ~ in PATH as a home folder, so that is left as it is.
        name: os.pathsep.join(x if name + x[:1] == "PATH~" else os.path.abspath(x) for x in entries)
        for name, entries in paths.items()
        if not all(map(os.path.isabs, entries))
    }
