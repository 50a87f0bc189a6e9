"""Each of E2's decisions to mark a cell, and the moves on which an editorial's tables mislead."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rich.text import Text

from subtangle._arrays import NO_INDEX, Integers
from subtangle._player import player_of
from subtangle._show.editorial import Editorial, table_name
from subtangle._solver.parity import LEAST_GAP
from subtangle._solver.position import Cell, analyze, frontier_of, move_wins
from subtangle._wording import cell_name, counted

_MOST_SHOWN_WHOLE = 150
_MOST_OF_A_LINE, _KEPT_AT_ITS_END = 19, 6


class Trace:
    """Its words count rows, columns and turns from `origin`."""

    def __init__(self, editorial: Editorial, origin: int) -> None:
        self._editorial, self._origin = editorial, origin
        self._columns: int = editorial.matrix.shape[1]
        turns = editorial.turns.ravel()
        # The cells that have a turn, as places in row-major order, grouped by their turn.
        places = np.flatnonzero(turns != NO_INDEX)
        self._places = places[np.argsort(turns[places], kind="stable")]
        self._turns = turns[self._places]

    def decisions(self, width: int) -> Iterator[Text]:
        total, first_turn = len(self._places), self._origin
        if total <= _MOST_SHOWN_WHOLE:
            cells = sorted(map(self._cell_at, self._places), reverse=True)
            yield Text(f"It makes {counted(total, 'decision')}{':' if total else '.'}")
        elif cells := self._line_of_play()[::-1]:
            yield Text(
                f"Of its {total:,} decisions, these lead to the answer. They follow one line of "
                f"play, from its last move back to turn {first_turn}:"
            )
        else:
            yield Text(f"None of its {total:,} decisions matters: no cell holds turn {first_turn}.")
        lines = [self._decision(cell, briefly=False) for cell in cells]
        if any(len(line) > width for line in lines):
            lines = [self._decision(cell, briefly=True) for cell in cells]
        if total > _MOST_SHOWN_WHOLE and len(lines) > _MOST_OF_A_LINE:
            left_out = slice(_KEPT_AT_ITS_END, _KEPT_AT_ITS_END + 1 - _MOST_OF_A_LINE)
            lines[left_out] = [f"... {len(lines[left_out]):,} more ..."]
        yield from map(Text, lines)

    def caveat_on_the_cut(self) -> Iterator[Text]:
        """Names the earliest legal move whose outcome the cut changes, if any."""
        editorial = self._editorial
        rows, columns = divmod(self._legal_places(), self._columns)
        wins = self._wins(editorial.uncut, rows, columns)
        differing = np.flatnonzero(wins != self._wins(editorial.sequence, rows, columns))
        if not len(differing):
            return
        cell = int(rows[differing[0]]), int(columns[differing[0]])
        whole, cut = ("wins", "loses") if wins[differing[0]] else ("loses", "wins")
        yield Text()
        yield Text.assemble(
            ("The layers are those of the cut game.", "bold"),
            f" Taking {self._name(cell)} on turn {editorial.turns[cell] + self._origin} {cut} "
            f"that game, but {whole} the real one. So the layers give the answer, but cannot "
            "judge single moves.",
        )

    def caveat_on_marks(self) -> Iterator[Text]:
        """Names the earliest legal move whose mark does not tell whether it wins, if any."""
        editorial, origin = self._editorial, self._origin
        rows, columns = divmod(self._legal_places(), self._columns)
        wins = self._wins(editorial.uncut, rows, columns)  # The real game has the uncut sequence.
        differing = np.flatnonzero(wins != editorial.marked[rows, columns])
        if not len(differing):
            return
        row, column = int(rows[differing[0]]), int(columns[differing[0]])
        turn, is_marked = int(editorial.turns[row, column]), editorial.marked[row, column]
        if is_marked:
            later = editorial.uncut[turn + 1 :][: self._columns]  # No game is longer than that.
            down, right = analyze(later, editorial.matrix[row + 1 :, column + 1 :]).best_line()[0]
            reply = self._name((row + 1 + down, column + 1 + right))
            heading = "Marked does not mean winning."
            how = f"is marked, yet taking it on turn {turn + origin} loses to {reply}."
        else:
            heading = "Unmarked does not mean losing."
            how = f"is not marked, yet taking it on turn {turn + origin} wins."
        if editorial.is_cut and self._wins(editorial.sequence, row, column) == is_marked:
            outcome = "win" if is_marked else "lose"
            how += f" Only the cut causes this: on the cut sequence the move would {outcome}."
        if opening := self._lowest_marked(0, beyond=(-1, -1)):
            why = f"the lowest marked cell of turn {origin} always wins: here {self._name(opening)}"
        else:
            why = (
                f"no cell of turn {origin} is marked, so there are marked cells of turn "
                f"{origin + 1} below and right of any opening, and the lowest of them always wins"
            )
        yield Text()
        yield Text.assemble(
            (heading, "bold"),
            f" {self._name((row, column))} {how} The answer is right all the same, because {why}.",
        )

    def _legal_places(self) -> NDArray[np.intp]:
        """The cells that legal play can reach on their own turn, the earliest turn first."""
        shape, legal = self._editorial.matrix.shape, []
        # For each row, the leftmost column that some move of the turn before leaves open.
        first_open = np.zeros(shape[0] + 1, np.intp)
        for turn in range(min(len(self._editorial.sequence), *shape)):
            places = self._places_beyond(turn, (-1, -1))
            rows, columns = divmod(places, self._columns)
            is_open = columns >= first_open[rows]
            legal.append(places[is_open])
            first_open.fill(self._columns)
            np.minimum.at(first_open, rows[is_open] + 1, columns[is_open] + 1)
            np.minimum.accumulate(first_open, out=first_open)
        return np.concatenate(legal)

    def _wins(self, sequence: Integers, rows: Any, columns: Any) -> Any:
        """Whether taking a cell on its turn wins the game of `sequence`. Also for arrays."""
        matrix, turns = self._editorial.matrix, self._editorial.turns[rows, columns]
        frontier = frontier_of(sequence[: min(matrix.shape)].tolist(), matrix)
        return move_wins(columns, frontier[rows + 1, turns + 1])

    def _line_of_play(self) -> list[Cell]:
        """The winner takes marked cells. Each reply is unmarked because of the winner's next."""
        line: list[Cell] = []
        winner = 0 if self._editorial.tables[0, 0, 0] == 0 else 1
        while True:
            turn, last = len(line), line[-1] if line else (-1, -1)
            if turn % 2 == winner:
                move = self._lowest_marked(turn, last)
            else:
                move = next(map(self._cell_at, self._places_beyond(turn, last)), None)
            if move is None:
                return line
            line.append(move)

    def _lowest_marked(self, turn: int, beyond: Cell) -> Cell | None:
        places = self._places_beyond(turn, beyond)
        marked = places[self._editorial.marked.flat[places]]
        return self._cell_at(marked[-1]) if len(marked) else None

    def _places_beyond(self, turn: int, cell: Cell) -> NDArray[np.intp]:
        start, stop = self._turns.searchsorted(np.array([turn, turn + 1], np.int32))
        places = self._places[start:stop]
        rows, columns = divmod(places, self._columns)
        return np.compress((rows > cell[0]) & (columns > cell[1]), places)

    def _decision(self, cell: Cell, briefly: bool) -> str:
        """The brief form is for numbers that make the sentence too long for a line."""
        editorial, origin = self._editorial, self._origin
        turn, (row, column) = int(editorial.turns[cell]), (cell[0] + 1, cell[1] + 1)
        other, table = player_of(turn + 1), editorial.tables[(turn + 1) % 2]
        beyond = self._name((row, column))
        if row == len(table) or column == table.shape[1]:
            reason = f"{beyond} is off the board"
        else:
            entry, bound = int(table[row, column]) + origin, turn + origin + LEAST_GAP
            found, comparison = str(entry), f"{entry} {'<' if entry < bound else '>='} {bound}"
            if table[row, column] == NO_INDEX:
                found, comparison = "none", ""
            if briefly:
                reason = f"{table_name(other, origin)}[{row + origin}][{column + origin}] is "
                reason += comparison or found
            else:
                reason = f"{other.name.title()}'s table has {found} at {beyond}"
                reason += f", and {comparison}" if comparison else ""
        outcome = "marked" if editorial.marked[cell] else "not marked"
        return f"{self._name(cell)} holds turn {turn + origin}. {reason}: {outcome}."

    def _cell_at(self, place: np.intp) -> Cell:
        return divmod(int(place), self._columns)

    def _name(self, cell: Cell) -> str:
        return cell_name(cell, self._origin)
