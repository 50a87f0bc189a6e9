"""Judge text to and from `Game`s."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from subtangle._arguments import game_arrays
from subtangle._arrays import Integers, tiles
from subtangle._core import compiled
from subtangle._files import replacing
from subtangle._game import Game
from subtangle._text.errors import InputError
from subtangle._text.reader import MOST_CELLS, read_cases

if TYPE_CHECKING:
    from subtangle._text.reader import Source

_Arrays = tuple[Integers, Integers]

_VALUES_PER_PIECE = 1 << 14


def read_games(source: Source) -> Iterator[Game]:
    """The games in a path or an open file, read one at a time.

    An InputError comes when the fault is reached, which may be after the last game.
    """
    return starmap(_copied_game, read_cases(source))


def write_games(
    games: Iterable[tuple[ArrayLike, ArrayLike]],
    target: str | os.PathLike[str] | IO[bytes] | IO[str],
) -> None:
    """Write `(sequence, matrix)` pairs as judge text: ASCII, LF, and a final newline.

    Nothing is written if `read_games` would refuse the result. A path is replaced only once the
    new file is whole.
    """
    # Every game is checked before any is written. By then a generator may have refilled its
    # array, so its games are copied.
    copy = not isinstance(games, list | tuple)
    checked = [_writable(pair, case, copy) for case, pair in enumerate(games, 1)]
    if isinstance(target, str | os.PathLike):
        with replacing(target) as file:
            file.writelines(_pieces(checked))
    elif hasattr(target, "write"):
        _write_to_open_file(_pieces(checked), target)
    else:
        raise TypeError(f"target must be a path or an open file, not {type(target).__name__}")


def _write_to_open_file(pieces: Iterable[bytes], target: Any) -> None:
    file = target
    # A text file would turn each LF into CRLF on Windows, so the bytes go to the file beneath it.
    if hasattr(target, "buffer"):
        target.flush()
        file = target.buffer
    for piece in pieces:
        if isinstance(file, io.RawIOBase):  # An unbuffered file may take only a part of a piece.
            while piece:
                written = file.write(piece)
                piece = piece[written:]
        elif hasattr(file, "encoding"):  # It takes text and has no bytes beneath, as a StringIO.
            file.write(piece.decode())
        else:
            file.write(piece)


def judge_text(games: list[Game]) -> bytes:
    """The text of games that are known to be writable."""
    return b"".join(_pieces(games))


def _copied_game(sequence: memoryview, cells: memoryview) -> Game:
    return Game(np.array(sequence, np.int32), np.asarray(cells).view(np.int32).copy())


def _writable(pair: tuple[ArrayLike, ArrayLike], case: int, copy: bool) -> _Arrays:
    """The arrays of one game. It raises if `read_games` would refuse their text."""
    try:
        first, second = pair
    except (TypeError, ValueError) as error:
        raise TypeError(f"games must be (sequence, matrix) pairs; case {case} is not") from error
    sequence, matrix = game_arrays(first, second)
    for name, array in (("sequence", sequence), ("matrix", matrix)):
        if not 1 <= array.size <= MOST_CELLS:
            message = f"expected 1 to {MOST_CELLS:,} values in the {name}, found {array.size:,}"
            raise InputError(message, case=case)
        if np.can_cast(array.dtype, np.int32):
            continue
        for value in (int(array.min()), int(array.max())):
            if not -(2**31) <= value < 2**31:
                message = f"expected signed 32-bit values in the {name}, found {value}"
                raise InputError(message, case=case)
    return (sequence.copy(), matrix.copy()) if copy else (sequence, matrix)


def _pieces(games: Sequence[_Arrays]) -> Iterator[bytes]:
    """The judge text, in pieces of bounded size."""
    yield b"%d\n" % len(games)
    for sequence, matrix in games:
        yield b"%d %d %d\n" % (len(sequence), *matrix.shape)
        yield from _lines(sequence[np.newaxis])
        yield from _lines(matrix)


def _lines(matrix: Integers) -> Iterator[bytes]:
    for rows, columns in tiles(matrix.shape, _VALUES_PER_PIECE):
        piece = np.ascontiguousarray(matrix[rows, columns], np.int32)
        ends_lines = columns.stop == matrix.shape[1]
        yield compiled.text_of_rows(piece, ends_lines)
