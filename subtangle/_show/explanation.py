"""Why a position is won, in ASCII. Long lists are cut short."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rich.console import Console
from rich.text import Text

from subtangle._player import player_of
from subtangle._show.board import board_text
from subtangle._show.editorial import Editorial, TableName
from subtangle._show.names import name_of, tag_of
from subtangle._show.tables import TableText
from subtangle._solver.position import Cell, Position, check_position, history, moves_in_pieces
from subtangle._wording import and_more, cell_name, counted

_MOST_LISTED = 6
_MOST_IN_LINE = 12
_KEPT_AT_END_OF_LINE = 4
_PLAIN_WIDTH = 80


def explain(position: Position, *, table: TableName | str | None = None) -> str:
    """The board, the moves made, the winning moves and the best line, as `subtangle explain` shows.

    `table` adds how an editorial solves the opening: "layers" for E1's, or "parity" for E2's.
    The text is plain and 80 columns wide. Rows, columns and turns count from 0.
    """
    check_position(position)
    editorial = None if table is None else Editorial(position, table)
    console = Console(file=io.StringIO(), width=_PLAIN_WIDTH, force_jupyter=False)
    lines = Explanation(position, _PLAIN_WIDTH, origin=0).lines(editorial=editorial)
    return "\n".join(line.plain.rstrip() for line in wrapped(lines, console))


def wrapped(lines: Iterable[Text], console: Console) -> Iterator[Text]:
    """Rich is slow to find that a line already fits, so it gets only those that do not."""
    width = console.width
    for line in lines:
        yield from [line] if len(line) <= width else line.wrap(console, width)


class Explanation:
    """Rows, columns and turns count from `origin`."""

    def __init__(self, position: Position, width: int, origin: int) -> None:
        self._position, self._width, self._origin = position, width, origin
        self._line = position.best_line()
        self._board, self._window = board_text(position, self._line, width, origin)

    def lines(self, title: str = "", editorial: Editorial | None = None) -> Iterator[Text]:
        position = self._position
        yield Text.assemble((f"{title}: " if title else "", "bold"), self._verdict())
        yield self._sequence()
        yield from self._board
        yield Text()
        if position.turn:
            yield Text("Your line:")
            for before, after in pairwise(history(position)):
                move = self._move(before.turn, after.moves[-1])
                yield move.append(self._judgement(before, after))
        if self._line:
            yield from self._choices()
            yield from self._best_line()
        yield self._ending()
        if editorial:
            yield from TableText(editorial, self._window, self._width, self._origin).lines()

    def _verdict(self) -> Text:
        winner, played = name_of(self._position.winner), counted(self._position.turn, "move")
        if not self._position.turn:
            return winner.append(" wins.")
        if not self._line:
            return winner.append(f" has won: the game is over after {played}.")
        return winner.append(f" wins with best play from here, {played} into the game.")

    def _sequence(self) -> Text:
        values, start = self._position.sequence, "Sequence: "
        text = start + " ".join(map(str, values[: self._width]))
        if len(text) > self._width:
            rest = f" ... ({counted(len(values), 'value')})"
            text = text[: max(self._width - len(rest), len(start))].rpartition(" ")[0] + rest
        return Text(text)

    def _move(self, turn: int, cell: Cell) -> Text:
        taken = f" takes the {self._position.sequence[turn]} at {self._name(cell)}"
        return Text.assemble(f"  {tag_of(turn, self._origin)}  ", name_of(player_of(turn)), taken)

    def _judgement(self, before: Position, after: Position) -> str:
        if before.winner != before.to_move:
            return ": already lost."
        if after.winner == before.to_move:
            return ": keeps the win."
        return f": throws the win away; {self._best_move(before)} wins."

    def _choices(self) -> Iterator[Text]:
        position = self._position
        wins, first_winning = self._count_moves(win=True)
        losses, first_losing = self._count_moves(win=False)
        choices = name_of(position.to_move).append(f" has {counted(wins + losses, 'legal move')}")
        if wins:
            cells = ", ".join(map(self._name, first_winning))
            if wins > _MOST_LISTED:
                cells += and_more(wins - _MOST_LISTED)
            yield choices.append(f" and {counted(wins, 'winning move')}: {cells}.")
            return
        yield choices.append(" and no winning one:")
        for move in first_losing:
            yield Text(
                f"  {self._name(move)} is refuted by {self._best_move(position.play(*move))}"
            )
        if losses > _MOST_LISTED:
            yield Text(f"  ... and {losses - _MOST_LISTED:,} more, each refuted too")

    def _count_moves(self, win: bool) -> tuple[int, list[Cell]]:
        """How many moves win, or lose, and the first few of them."""
        total, first = 0, list[Cell]()
        for cells in moves_in_pieces(self._position, win):
            total += len(cells)
            first += map(tuple, cells[: _MOST_LISTED - len(first)].tolist())
        return total, first

    def _best_line(self) -> Iterator[Text]:
        yield Text(f"Best line, {counted(len(self._line), 'move')}:")
        turns = list(enumerate(self._line, self._position.turn))
        if len(turns) > _MOST_IN_LINE:
            yield from (self._move(*turn) for turn in turns[:_MOST_LISTED])
            yield Text(f"  ... {len(turns) - _MOST_LISTED - _KEPT_AT_END_OF_LINE:,} more moves ...")
            turns = turns[-_KEPT_AT_END_OF_LINE:]
        yield from (self._move(*turn) for turn in turns)

    def _ending(self) -> Text:
        sequence, moves = self._position.sequence, [*self._position.moves, *self._line]
        if len(moves) == len(sequence):
            why = "the sequence has run out"
        elif moves:
            why = f"no {sequence[len(moves)]} is left below and right of {self._name(moves[-1])}"
        else:
            why = f"there is no {sequence[0]} on the board"
        return name_of(player_of(len(moves))).append(f" cannot move: {why}.")

    def _best_move(self, position: Position) -> str:
        move = position.best_move()
        assert move is not None
        return self._name(move)

    def _name(self, cell: Cell) -> str:
        return cell_name(cell, self._origin)
