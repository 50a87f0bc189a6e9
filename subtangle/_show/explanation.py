"""Why a position is won, in ASCII. Long lists are cut short."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from itertools import pairwise, starmap

from rich.console import Console
from rich.text import Text

from subtangle._player import player_of
from subtangle._show.board import board_text
from subtangle._show.editorial import Editorial, TableName
from subtangle._show.names import name_of, tag_of
from subtangle._show.tables import TableText
from subtangle._solver.position import Cell, Position, check_position, history, moves_in_pieces
from subtangle._wording import and_more, cell_name, counted

_MOST_LISTED = 6  # of the moves that win, or of those that lose
# A best line of more moves than this is shown only by its first moves and its last.
_LONGEST_LINE_SHOWN_WHOLE = 12
_FIRST_MOVES_SHOWN = 6
_LAST_MOVES_SHOWN = 4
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
    """The lines, broken to the console's width."""
    width = console.width
    for line in lines:
        if len(line) <= width:  # Rich would be slow to find that out.
            yield line
        else:
            yield from line.wrap(console, width)


class Explanation:
    """The text of `explain` for one position. Rows, columns and turns count from `origin`."""

    def __init__(self, position: Position, width: int, origin: int) -> None:
        self._position = position
        self._width = width
        self._origin = origin
        self._line = position.best_line()
        self._board, self._window = board_text(position, self._line, width, origin)

    def lines(self, title: str = "", editorial: Editorial | None = None) -> Iterator[Text]:
        position = self._position
        heading = f"{title}: " if title else ""
        yield Text.assemble((heading, "bold"), self._who_wins())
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

    def _who_wins(self) -> Text:
        winner = name_of(self._position.winner)
        played = counted(self._position.turn, "move")
        if not self._position.turn:
            return winner.append(" wins.")
        if not self._line:
            return winner.append(f" has won: the game is over after {played}.")
        return winner.append(f" wins with best play from here, {played} into the game.")

    def _sequence(self) -> Text:
        """One line with as many of its values as fit."""
        values = self._position.sequence
        start = "Sequence: "
        text = start + " ".join(map(str, values[: self._width]))
        if len(text) <= self._width:
            return Text(text)
        end = f" ... ({counted(len(values), 'value')})"
        room = max(self._width - len(end), len(start))
        whole_numbers, _, _ = text[:room].rpartition(" ")
        return Text(whole_numbers + end)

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
        """The mover's winning moves, or if there are none, the reply to each legal one."""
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
            reply = self._best_move(position.play(*move))
            yield Text(f"  {self._name(move)} is refuted by {reply}")
        if losses > _MOST_LISTED:
            yield Text(f"  ... and {losses - _MOST_LISTED:,} more, each refuted too")

    def _count_moves(self, win: bool) -> tuple[int, list[Cell]]:
        """How many moves win, or lose, and the first few of them."""
        total = 0
        first: list[Cell] = []
        for cells in moves_in_pieces(self._position, win):
            total += len(cells)
            still_wanted = _MOST_LISTED - len(first)
            first += [(row, column) for row, column in cells[:still_wanted].tolist()]
        return total, first

    def _best_line(self) -> Iterator[Text]:
        yield Text(f"Best line, {counted(len(self._line), 'move')}:")
        moves = list(enumerate(self._line, start=self._position.turn))
        if len(moves) <= _LONGEST_LINE_SHOWN_WHOLE:
            yield from starmap(self._move, moves)
            return
        yield from starmap(self._move, moves[:_FIRST_MOVES_SHOWN])
        yield Text(f"  ... {len(moves) - _FIRST_MOVES_SHOWN - _LAST_MOVES_SHOWN:,} more moves ...")
        yield from starmap(self._move, moves[-_LAST_MOVES_SHOWN:])

    def _ending(self) -> Text:
        """Who cannot move at the end of the best line, and why."""
        sequence = self._position.sequence
        moves = [*self._position.moves, *self._line]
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
