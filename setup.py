"""Builds the compiled core. Everything else is declared in pyproject.toml."""

import os
from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("SUBTANGLE_CHECKED") == "1"  # Restores Cython's bounds checks.


class OptimisedBuild(build_ext):
    def build_extension(self, extension: Extension) -> None:
        # Python's own flags may ask for -O2 or less, but the portable loops are vectorised at -O3.
        # A short loop that straddles two cache lines can take 1.4 times as long. Unless loops are
        # aligned, any edit to the core decides by chance which of them do.
        if self.compiler.compiler_type != "msvc":
            debug = "-g1" if CHECKED else "-g0"  # A sanitizer's report needs only line numbers.
            extension.extra_compile_args = ["-O3", "-falign-loops=64", debug]
        super().build_extension(extension)


core = Extension(
    "subtangle._core.compiled",
    sources=["subtangle/_core/compiled.pyx"],
    include_dirs=["subtangle/_core"],
    depends=sorted(glob("subtangle/_core/*.h")),
)

setup(
    cmdclass={"build_ext": OptimisedBuild},
    ext_modules=cythonize(
        core,
        build_dir="build/checked" if CHECKED else "build",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "show_performance_hints": not CHECKED,  # They would object to each check.
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "autotestdict": False,
            "freethreading_compatible": True,
        },
    ),
)
