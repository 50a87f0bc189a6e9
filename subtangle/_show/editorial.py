"""What the two editorials compute for a game's opening. The text, JSON and pictures all read it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from subtangle._arrays import NO_INDEX
from subtangle._player import Player, player_of
from subtangle._solver.layers import before_first_repeat
from subtangle._solver.parity import LEAST_GAP, least_marked, turns_of
from subtangle._solver.position import Position, frontier_of

TableName = Literal["layers", "parity"]
TABLES: tuple[TableName, ...] = get_args(TableName)

_LAYERS_OF_A_SMALL_BOARD = 7  # all that E1 can have
_LAYERS_OF_A_LARGE_BOARD = 3


def table_name(player: Player, origin: int) -> str:
    """dp0 or dp1, by the parity of the player's turns when they are counted from `origin`."""
    first_turn = origin if player == Player.TSOVAK else origin + 1
    return f"dp{first_turn % 2}"


class Layer(NamedTuple):
    """One turn's table in E1's method. It is a staircase, so one number a row describes it."""

    turn: int
    value: int
    widths: NDArray[np.int32]  # Row r has 1 in its first widths[r] columns, and 0 in the rest.
    next_widths: NDArray[np.int32]  # those of the next layer, from one row down

    @property
    def player(self) -> Player:
        return player_of(self.turn)


class Editorial:
    """The editorial whose `table` is asked for. Each part is computed when it is first wanted."""

    def __init__(self, position: Position, table: str) -> None:
        if table not in TABLES:
            raise ValueError(f"table must be one of {', '.join(TABLES)}, not {table!r}")
        self.kind = table  # "layers" or "parity"
        self.matrix = position.matrix
        self.uncut = position.sequence
        self.sequence = before_first_repeat(self.uncut)
        self.is_cut = len(self.sequence) < len(self.uncut)
        self.has_tables = self.matrix.size > 0 and len(self.sequence) > 0

    def layers(self) -> Iterator[Layer]:
        """Each turn's layer in order. They are computed in groups, so the first come at once."""
        longest_game = min(self.matrix.shape)
        at_a_time = longest_game + _LAYERS_OF_A_SMALL_BOARD
        for first in range(0, len(self.sequence), at_a_time):
            # No layer depends on a turn that is more than the longest game away.
            values = self.sequence[first : first + at_a_time + longest_game].tolist()
            frontier = frontier_of(values, self.matrix)
            for index, value in enumerate(values[:at_a_time]):
                widths = frontier[:-1, index]
                next_widths = frontier[1:, index + 1]
                yield Layer(first + index, value, widths, next_widths)

    def first_layers(self, board_is_small: bool) -> list[Layer]:
        """As many as are worth showing."""
        most = _LAYERS_OF_A_SMALL_BOARD if board_is_small else _LAYERS_OF_A_LARGE_BOARD
        return list(islice(self.layers(), most))

    @cached_property
    def turns(self) -> NDArray[np.int32]:
        """The board with each value replaced by its turn, or by NO_INDEX."""
        return turns_of(self.sequence, self.matrix)

    @cached_property
    def tables(self) -> NDArray[np.int32]:
        """E2's two tables, Tsovak's first."""
        return least_marked(self.turns)

    @property
    def corner_of_tsovaks_table(self) -> int:
        """Its top left entry. Tsovak wins exactly when that is 0."""
        tsovak, _ = self.tables
        return int(tsovak[0, 0])

    @cached_property
    def marked(self) -> NDArray[np.bool_]:
        """Which cells E2's method marks."""
        # Nothing lies beyond the last row and column, so there any cell with a turn is marked.
        marked: NDArray[np.bool_] = self.turns != NO_INDEX
        turns = self.turns[:-1, :-1]
        tsovak_beyond, narek_beyond = self.tables[:, 1:, 1:]
        other_beyond = np.where(turns % 2 == 1, tsovak_beyond, narek_beyond)
        marked[:-1, :-1] &= turns <= other_beyond - LEAST_GAP
        return marked
