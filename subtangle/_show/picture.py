"""`plot`: a position as a Matplotlib picture, alone or beside an editorial's tables."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, overload

from subtangle._show.board_picture import draw_board
from subtangle._show.editorial import Editorial, TableName
from subtangle._show.table_picture import draw_tables
from subtangle._solver.position import Position, check_position

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    class _AxesOfFigure(Axes):
        """Tells type checkers that `figure` can be saved. That of other Axes may be a SubFigure."""

        figure: Figure


_FIGURE_SIZE = (9, 9.7)  # in inches
_MARGINS = {"left": 0.125, "right": 0.9, "bottom": 0.175, "top": 0.889}  # with room for the legend
# Sizes, fonts and markers could spoil a picture that is laid out exactly. These colours cannot,
# since they are used only around the board.
_TAKEN_FROM_THE_USERS_STYLE = (
    r"^(text\.color|axes\.(edge|label|title)color|[xy]tick\.(label)?color)$"
)


@overload
def plot(position: Position, ax: None = None, *, table: str | None = None) -> _AxesOfFigure: ...
@overload
def plot(position: Position, ax: Axes | None, *, table: str | None = None) -> Axes: ...
def plot(
    position: Position, ax: Axes | None = None, *, table: TableName | str | None = None
) -> Axes:
    """Draw the sequence, the board, the moves made, the best line, and the moves that win and lose.

    Without `ax` it makes a pyplot figure. `table`, which is "layers" or "parity", shows the board
    by turn and adds panels with that editorial's tables, so it cannot go with `ax`. The result is
    the board's Axes. Rows, columns and turns count from 0.
    """
    check_position(position)
    editorial = None if table is None else Editorial(position, table)
    if ax is not None and table is not None:
        raise ValueError("a table needs a figure of several panels, so leave out ax")
    require_matplotlib()
    if ax is None:
        from matplotlib import pyplot

        figure = pyplot.figure()
        with _in_the_users_colours():
            return draw_figure(figure, position, editorial, origin=0)
    with _in_the_users_colours():
        draw_board(ax, position, origin=0)
    return ax


def _in_the_users_colours() -> AbstractContextManager[None]:
    from matplotlib import rcParams, style

    colours = rcParams.find_all(_TAKEN_FROM_THE_USERS_STYLE)
    return style.context(["default", dict(colours.items())])


def require_matplotlib() -> None:
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise ImportError(
            "pictures need Matplotlib, from subtangle's `plot` extra: pip install matplotlib"
        ) from error


def draw_figure(
    figure: Figure, position: Position, editorial: Editorial | None, origin: int
) -> Axes:
    """Size and fill an empty figure, counting from `origin`, and return the board's Axes."""
    figure.set_layout_engine("none")  # Everything is placed exactly, whatever the user's style.
    if editorial and editorial.has_tables:
        return draw_tables(figure, position, editorial, origin)
    figure.set_size_inches(_FIGURE_SIZE)
    ax = figure.subplots(gridspec_kw=_MARGINS)
    draw_board(ax, position, origin)
    return ax
