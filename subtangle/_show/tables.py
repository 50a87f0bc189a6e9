"""The editorials' tables as text.

Each sign has one meaning in all that `explain` prints: * is a winning move now, # a marked cell,
+ a cell that sets its entry in a layer, and < the answer.
"""

from collections.abc import Callable, Iterator
from functools import partial

from rich.text import Text

from subtangle._arrays import NO_INDEX
from subtangle._player import WINNER_IF, Player, player_of
from subtangle._show.editorial import Editorial, Layer, table_name
from subtangle._show.grid import Entry, Grid, Window
from subtangle._show.names import STYLES, name_of
from subtangle._show.trace import Trace
from subtangle._solver.position import move_wins
from subtangle._wording import cell_name, counted


class TableText:
    """Shows the part of each table that is in `window`, counting from `origin`."""

    def __init__(self, editorial: Editorial, window: Window, width: int, origin: int) -> None:
        self._editorial = editorial
        self._window = window
        self._width = width
        self._origin = origin
        self._corner = cell_name((0, 0), origin)

    def lines(self) -> Iterator[Text]:
        yield Text()
        if not self._editorial.has_tables:
            yield Text("The game is empty, so there are no tables to show.")
        elif self._editorial.kind == "layers":
            yield from self._layers()
        else:
            yield from self._parity()

    def _layers(self) -> Iterator[Text]:
        origin = self._origin
        matrix = self._editorial.matrix
        count = len(self._editorial.sequence)
        layers = self._editorial.first_layers(board_is_small=self._window.is_whole(matrix.shape))
        yield Text("The opening's layers, dp[turn][row][column]", "bold")
        yield self._cut()
        game = " the cut game" if self._editorial.is_cut else ""
        yield Text(
            f"An entry is 1 if the mover wins{game} with rows and columns open from there on."
        )
        yield Text(
            "+ is a cell that sets its entry: it holds the turn's value, and the next layer has no "
            "1 one step down and right."
        )
        for layer in layers:
            title = Text.assemble(
                f"Turn {layer.turn + origin}, ", name_of(layer.player), f" needs {layer.value}"
            )
            yield from self._grid(title, partial(self._entry_of_layer, layer))
        if count > len(layers):
            yield Text(f"... and {counted(count - len(layers), 'more layer')}.")
        tsovak_wins = bool(layers[0].widths[0] > 0)
        entry = 1 if tsovak_wins else 0
        yield Text()
        yield self._answer(f"turn {origin} has {entry} at {self._corner}", tsovak_wins)
        if count > 2:  # With fewer layers, two tables would save nothing.
            yield Text(
                f"A layer for each turn takes {count * matrix.size:,} entries here. E2's two "
                f"tables take {2 * matrix.size:,}, however many turns there are."
            )
        if self._editorial.is_cut:
            yield from Trace(self._editorial, origin).caveat_on_the_cut()

    def _parity(self) -> Iterator[Text]:
        origin = self._origin
        trace = Trace(self._editorial, origin)
        names = " and ".join(table_name(player, origin) for player in Player)
        language = "C++" if origin == 1 else "Python"  # That is how the two editorials count.
        yield Text(f"The opening's two tables, {names} in E2's {language} editorial", "bold")
        yield self._cut()
        yield from self._grid(Text("The board by turn, with a dot for no turn"), self._turn_at)
        yield Text()
        yield Text(
            "The pass goes up the rows, each from right to left. An entry is the least marked turn "
            "of its player from that row and column on. A cell of turn p is marked if the other "
            "table has at least p + 3, or none, one step down and right."
        )
        yield Text(
            "Why p + 3? The opponent's next turns are p + 1 and p + 3, so the rule asks that he "
            "has no marked cell of turn p + 1 or earlier below and right of our cell. A marked "
            "cell of turn p + 1 would be his reply. Now suppose that a cell down there is marked "
            "for an earlier turn. The open part of the board only shrinks, so everything down "
            "there was already open on that turn. Roughly speaking, a player could then have won "
            "there before turn p, so best play can do without our cell."
        )
        yield from trace.decisions(self._width)
        for first_turn, player in enumerate(Player):
            parity = "odd" if (first_turn + origin) % 2 else "even"
            name = table_name(player, origin)
            title = name_of(player).append(f"'s table, {name}, of the {parity} turns")
            yield from self._grid(title, partial(self._entry_of_table, first_turn))
        yield Text("# is a marked cell of that player; - is none.")
        tsovak_wins = self._editorial.corner_of_tsovaks_table == 0
        has = "has" if tsovak_wins else "does not have"
        yield Text()
        yield self._answer(f"Tsovak's table {has} {origin} at {self._corner}", tsovak_wins)
        yield from trace.caveat_on_marks()

    def _entry_of_layer(self, layer: Layer, row: int, column: int) -> Entry:
        holds_value = self._editorial.matrix.item(row, column) == layer.value
        sets_it = holds_value and move_wins(column, layer.next_widths[row])
        number = "1" if column < layer.widths.item(row) else "0"
        return _signed(number, "+" if sets_it else "", layer.turn, row, column)

    def _entry_of_table(self, first_turn: int, row: int, column: int) -> Entry:
        """An entry in the table of the player whose first turn is 0, or 1."""
        editorial = self._editorial
        entry = editorial.tables.item(first_turn, row, column)
        is_his = editorial.turns.item(row, column) % 2 == first_turn
        is_marked = is_his and editorial.marked.item(row, column)
        number = "-" if entry == NO_INDEX else str(entry + self._origin)
        return _signed(number, "#" if is_marked else "", first_turn, row, column)

    def _turn_at(self, row: int, column: int) -> Entry:
        turn = self._editorial.turns.item(row, column)
        if turn == NO_INDEX:
            return ".", "", ""
        return str(turn + self._origin), "", STYLES[player_of(turn)]

    def _grid(self, title: Text, entry_at: Callable[[int, int], Entry]) -> Iterator[Text]:
        grid = Grid(self._window, self._window.columns[0], entry_at, self._origin)
        gap = 2 if grid.window(self._width, gap=2) == self._window else 1
        window = grid.window(self._width, gap)
        yield Text()
        yield title.append(window.caption(self._editorial.matrix.shape, self._origin) + ":")
        yield from grid.lines(window, gap)

    def _cut(self) -> Text:
        """A paragraph on where the sequence is cut, and why it may be."""
        if not self._editorial.is_cut:
            return Text("No value repeats, so the sequence is not cut.")
        kept = self._editorial.sequence
        value = self._editorial.uncut.item(len(kept))
        repeat = len(kept) + self._origin
        first_use = kept.tolist().index(value) + self._origin
        return Text(
            f"The sequence is cut after turn {repeat - 1}, because turn {repeat} repeats the "
            f"{value} of turn {first_use}. Whoever takes a value "
            "may as well take a copy that has no other copy below and right of it, as that leaves "
            "the opponent less room. Then no copy is left for the repeat, so the cut never changes "
            "who wins the opening."
        )

    def _answer(self, fact: str, tsovak_wins: bool) -> Text:
        is_shown = 0 in self._window.rows and 0 in self._window.columns
        place = "at <" if is_shown else "outside the window"
        winner = name_of(WINNER_IF[tsovak_wins])
        return Text.assemble(f"The answer, {place}: {fact}, so ", winner, " wins.")


def _signed(number: str, sign: str, turn: int, row: int, column: int) -> Entry:
    """An entry of the table for `turn`. The first table's corner is the answer."""
    if turn == 0 and (row, column) == (0, 0):
        sign += "<"
    return number, sign, STYLES[player_of(turn)] if sign else ""
