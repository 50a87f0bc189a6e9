"""Each of E2's decisions to mark a cell, and the moves on which an editorial's tables mislead."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.text import Text

from subtangle._arrays import NO_INDEX, Integers
from subtangle._player import WINNER_IF, player_of
from subtangle._show.editorial import Editorial, table_name
from subtangle._solver.parity import LEAST_GAP
from subtangle._solver.position import Cell, analyze, frontier_of, move_wins
from subtangle._wording import cell_name, counted

_MOST_SHOWN_WHOLE = 150
# Of a long line of play, only the first and the last decisions are shown.
_FIRST_SHOWN = 6
_LAST_SHOWN = 12
_BEFORE_THE_OPENING = (-1, -1)  # Every cell lies beyond this one.


class Trace:
    """Puts E2's decisions into words, and finds a move on which an editorial's tables mislead.

    The words count rows, columns and turns from `origin`.

    Inside, a *place* is a cell's number in row-major order, which NumPy handles faster than a pair.
    """

    def __init__(self, editorial: Editorial, origin: int) -> None:
        self._editorial = editorial
        self._origin = origin
        self._columns: int = editorial.matrix.shape[1]
        turns = editorial.turns.ravel()
        # The places of the cells that have a turn, sorted by that turn, and then their turns.
        places = np.flatnonzero(turns != NO_INDEX)
        self._places = places[np.argsort(turns[places], kind="stable")]
        self._turns = turns[self._places]

    def decisions(self, width: int) -> Iterator[Text]:
        """A line for each decision, or if there are many, for those that lead to the answer."""
        total = len(self._places)
        first_turn = self._origin
        shows_all = total <= _MOST_SHOWN_WHOLE
        if shows_all:
            cells = sorted(map(self._cell_at, self._places), reverse=True)
            yield Text(f"It makes {counted(total, 'decision')}{':' if total else '.'}")
        elif line_of_play := self._line_of_play():
            cells = list(reversed(line_of_play))
            yield Text(
                f"Of its {total:,} decisions, these lead to the answer. They follow one line of "
                f"play, from its last move back to turn {first_turn}:"
            )
        else:
            yield Text(f"None of its {total:,} decisions matters: no cell holds turn {first_turn}.")
            return
        lines = [self._decision(cell, briefly=False) for cell in cells]
        if any(len(line) > width for line in lines):
            lines = [self._decision(cell, briefly=True) for cell in cells]
        left_out = len(lines) - _FIRST_SHOWN - _LAST_SHOWN
        if not shows_all and left_out > 1:
            lines = [*lines[:_FIRST_SHOWN], f"... {left_out:,} more ...", *lines[-_LAST_SHOWN:]]
        yield from map(Text, lines)

    def caveat_on_the_cut(self) -> Iterator[Text]:
        """A paragraph on the earliest legal move whose outcome the cut changes, if there is one."""
        editorial = self._editorial
        rows, columns = divmod(self._legal_places(), self._columns)
        wins = self._wins(editorial.uncut, rows, columns)
        wins_if_cut = self._wins(editorial.sequence, rows, columns)
        differing = np.flatnonzero(wins != wins_if_cut)
        if not len(differing):
            return
        first = differing[0]
        cell = int(rows[first]), int(columns[first])
        in_real_game = "wins" if wins[first] else "loses"
        in_cut_game = "wins" if wins_if_cut[first] else "loses"
        turn = editorial.turns[cell] + self._origin
        yield Text()
        yield Text.assemble(
            ("The layers are those of the cut game.", "bold"),
            f" Taking {self._name(cell)} on turn {turn} {in_cut_game} that game, but "
            f"{in_real_game} the real one. So the layers give the answer, but cannot judge single "
            "moves.",
        )

    def caveat_on_marks(self) -> Iterator[Text]:
        """A paragraph on the earliest legal move whose mark belies its outcome, if there is one."""
        editorial = self._editorial
        rows, columns = divmod(self._legal_places(), self._columns)
        wins = self._wins(editorial.uncut, rows, columns)  # The real game has the uncut sequence.
        differing = np.flatnonzero(wins != editorial.marked[rows, columns])
        if not len(differing):
            return
        cell = int(rows[differing[0]]), int(columns[differing[0]])
        turn = int(editorial.turns[cell]) + self._origin
        is_marked = editorial.marked[cell]
        if is_marked:
            reply = self._name(self._refutation_of(cell))
            heading = "Marked does not mean winning."
            how = f"is marked, yet taking it on turn {turn} loses to {reply}."
        else:
            heading = "Unmarked does not mean losing."
            how = f"is not marked, yet taking it on turn {turn} wins."
        if editorial.is_cut and self._wins(editorial.sequence, *cell) == is_marked:
            outcome = "win" if is_marked else "lose"
            how += f" Only the cut causes this: on the cut sequence the move would {outcome}."
        yield Text()
        yield Text.assemble(
            (heading, "bold"),
            f" {self._name(cell)} {how} The answer is right all the same, because "
            f"{self._why_the_answer_is_right()}.",
        )

    def _refutation_of(self, cell: Cell) -> Cell:
        """The winning reply to a losing move, in the real game."""
        row, column = cell
        next_turn = int(self._editorial.turns[cell]) + 1
        # No game has more moves than the board has columns.
        rest = self._editorial.uncut[next_turn : next_turn + self._columns]
        beyond = self._editorial.matrix[row + 1 :, column + 1 :]
        down, right = analyze(rest, beyond).best_line()[0]
        return row + 1 + down, column + 1 + right

    def _why_the_answer_is_right(self) -> str:
        first_turn = self._origin
        if opening := self._lowest_marked(turn=0, beyond=_BEFORE_THE_OPENING):
            name = self._name(opening)
            return f"the lowest marked cell of turn {first_turn} always wins: here {name}"
        return (
            f"no cell of turn {first_turn} is marked, so there are marked cells of turn "
            f"{first_turn + 1} below and right of any opening, and the lowest of them always wins"
        )

    def _legal_places(self) -> NDArray[np.intp]:
        """The cells that legal play can reach on their own turn, the earliest turn first."""
        shape = self._editorial.matrix.shape
        legal = []
        # For each row, the leftmost column that some move of the turn before leaves open.
        first_open = np.zeros(shape[0] + 1, np.intp)
        for turn in range(min(len(self._editorial.sequence), *shape)):
            places = self._places_of(turn, beyond=_BEFORE_THE_OPENING)
            rows, columns = divmod(places, self._columns)
            is_open = columns >= first_open[rows]
            legal.append(places[is_open])
            # Each of these moves opens the next row from the next column on, and all rows below.
            first_open.fill(self._columns)
            np.minimum.at(first_open, rows[is_open] + 1, columns[is_open] + 1)
            np.minimum.accumulate(first_open, out=first_open)
        return np.concatenate(legal)

    def _wins(self, sequence: Integers, rows: Any, columns: Any) -> Any:
        """Whether taking a cell on its turn wins the game of `sequence`. Also for arrays."""
        matrix = self._editorial.matrix
        turns = self._editorial.turns[rows, columns]
        frontier = frontier_of(sequence[: min(matrix.shape)].tolist(), matrix)
        return move_wins(columns, frontier[rows + 1, turns + 1])

    def _line_of_play(self) -> list[Cell]:
        """A game in which the winner takes the lowest marked cell, and the loser any legal one.

        Each of the loser's moves is unmarked, because of the winner's next.
        """
        winner = WINNER_IF[self._editorial.corner_of_tsovaks_table == 0]
        line: list[Cell] = []
        while True:
            turn = len(line)
            last = line[-1] if line else _BEFORE_THE_OPENING
            if player_of(turn) == winner:
                move = self._lowest_marked(turn, beyond=last)
            else:
                legal = self._places_of(turn, beyond=last)
                move = self._cell_at(legal[0]) if len(legal) else None
            if move is None:
                return line
            line.append(move)

    def _lowest_marked(self, turn: int, beyond: Cell) -> Cell | None:
        places = self._places_of(turn, beyond)
        marked = places[self._editorial.marked.flat[places]]
        return self._cell_at(marked[-1]) if len(marked) else None

    def _places_of(self, turn: int, beyond: Cell) -> NDArray[np.intp]:
        """The cells of a turn that lie below and right of a cell, in row-major order."""
        start, stop = self._turns.searchsorted(np.array([turn, turn + 1], np.int32))
        places = self._places[start:stop]
        rows, columns = divmod(places, self._columns)
        return np.compress((rows > beyond[0]) & (columns > beyond[1]), places)

    def _decision(self, cell: Cell, briefly: bool) -> str:
        """Why a cell is marked or not. The brief form is for numbers that make a line too long."""
        turn = int(self._editorial.turns[cell])
        reason = self._reason(turn, cell[0] + 1, cell[1] + 1, briefly)
        outcome = "marked" if self._editorial.marked[cell] else "not marked"
        return f"{self._name(cell)} holds turn {turn + self._origin}. {reason}: {outcome}."

    def _reason(self, turn: int, row: int, column: int, briefly: bool) -> str:
        """What the opponent's table has at this row and column, and how that compares."""
        origin = self._origin
        opponent = player_of(turn + 1)
        table = self._editorial.tables[(turn + 1) % 2]
        name = self._name((row, column))
        if row == table.shape[0] or column == table.shape[1]:
            return f"{name} is off the board"

        if table[row, column] == NO_INDEX:
            short_form = "none"
            long_form = f"none at {name}"
        else:
            entry = int(table[row, column]) + origin
            bound = turn + origin + LEAST_GAP
            short_form = f"{entry} {'<' if entry < bound else '>='} {bound}"
            long_form = f"{entry} at {name}, and {short_form}"
        if briefly:
            element = f"{table_name(opponent, origin)}[{row + origin}][{column + origin}]"
            return f"{element} is {short_form}"
        return f"{opponent.name.title()}'s table has {long_form}"

    def _cell_at(self, place: np.intp) -> Cell:
        return divmod(int(place), self._columns)

    def _name(self, cell: Cell) -> str:
        return cell_name(cell, self._origin)
