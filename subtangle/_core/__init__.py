"""The compiled core, with its kernel chosen. It knows buffers and integers only."""

import os

try:
    from subtangle._core import compiled
except ImportError as error:
    raise ImportError(
        "subtangle's compiled core is missing. A source checkout in the current folder hides an "
        "installed copy: change folder, or build in place with `pip install -e .`"
    ) from error

if _forced := os.environ.get("SUBTANGLE_KERNEL"):
    if _forced not in compiled.KERNELS:
        raise ImportError(
            f"SUBTANGLE_KERNEL={_forced!a} is not a kernel that this machine runs; "
            f"choose from: {', '.join(compiled.KERNELS)}"
        )
    compiled.use_kernel(_forced)

__all__ = ["compiled"]
