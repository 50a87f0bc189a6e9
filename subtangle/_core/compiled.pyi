from typing import ClassVar, final

import numpy as np
from _typeshed import ReadableBuffer
from numpy.typing import NDArray

KERNELS: tuple[str, ...]

def kernel_in_use() -> str: ...
def use_kernel(name: str) -> None: ...
def scan(cells: memoryview, values: list[int]) -> bool: ...
def fill_frontier(
    cells: memoryview, values: list[int], indices: list[int], frontier: NDArray[np.int32]
) -> None: ...
def best_line(
    cells: memoryview,
    values: list[int],
    frontier: NDArray[np.int32],
    position: tuple[int, int, int],
    most_moves: int,
) -> list[tuple[int, int]]: ...

@final
class NumberReader:
    longest_token: ClassVar[int]
    @property
    def line(self) -> int: ...
    @property
    def bad_token(self) -> bytes | None: ...
    def feed(self, block: ReadableBuffer) -> None: ...
    def read(self, numbers: bytearray, count: int) -> bool: ...
