"""The figure of By hand: the parts of the calculation that are in view."""

from collections.abc import Collection
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from digitpad.colours import ACCENT, INK, SERIES
from digitpad.figures.number_table import (
    Row,
    TableCell,
    as_cell,
    column_widths,
    draw_table,
    ink_cell,
    signed_cell,
    tinted,
)
from digitpad.figures.page import DANGER, fill, page, styled
from digitpad.figures.panels import Panel, column_of_panels, side_by_side
from digitpad.scenes.by_hand import by_hand_tables as tables
from digitpad.scenes.by_hand.by_hand_curves import (
    NO_LOSS,
    DottedCurve,
    loss_curve,
    sigmoid_curve,
    slope_curve,
)
from digitpad.scenes.by_hand.by_hand_state import PARTS_WITH_A_TRUTH, ByHandState
from digitpad.scenes.by_hand.matrices import STRONG_VALUES, Matrix, matrices_of
from digitpad.scenes.by_hand.number_names import PIXELS
from digitpad.scenes.by_hand.sharing_out import what_happened
from digitpad.scenes.by_hand.written_numbers import short, terms_of_score

# Heights are shared out in lines of a table.
TITLE_LINES = 2
CURVE_LINES = 9
GRID_LINES = 14
LEAST_ROWS = 4
LETTERS_UNDER_A_CURVE = 28  # on a line


@styled
def plot_by_hand(state: ByHandState, parts: Collection[str]) -> Figure:
    """Draw these parts. The wide ones lie one over another, with the narrow ones on their right."""
    if "hand.switches" in parts:
        parts = {*parts, "hand.softmax"}
    has_truth = bool(PARTS_WITH_A_TRUTH.intersection(parts))
    wide = {
        "hand.weights": Panel(GRID_LINES, partial(draw_scores, state)),
        "hand.softmax": table_panel(tables.softmax_table(state, has_truth)),
        "hand.likelihood": table_panel(tables.likelihood_table(state, "hand.loss" in parts)),
        "hand.chain": table_panel(tables.chain_table(state)),
        "hand.shapes": Panel(GRID_LINES, partial(draw_matrices, state)),
        "hand.step": table_panel(tables.step_table(state)),
    }
    narrow = {
        "hand.sigmoid": curve_panel("The sigmoid", sigmoid_curve(state)),
        "hand.loss": curve_panel("The loss, −ln p", loss_curve(state)),
        "hand.slope": curve_panel("The loss, as one weight changes", slope_curve(state)),
        "hand.score_slopes": table_panel(tables.score_slopes_table(state)),
        "hand.weight_slopes": table_panel(tables.weight_slopes_table(state)),
    }
    left = [panel for part, panel in wide.items() if part in parts]
    right = [panel for part, panel in narrow.items() if part in parts]
    if left:
        columns = [*column_of_panels(9, left), *column_of_panels(5, right)]
    else:
        columns = [panel._replace(share=1) for panel in right]
    figure = page("Softmax regression by hand", note_on(state, parts, has_truth))
    side_by_side(figure, columns)
    return figure


def note_on(state: ByHandState, parts: Collection[str], has_truth: bool) -> str:
    pixels = ", ".join(map(short, state.pixels))
    truth = f", and is really a {state.truth}" if has_truth else ""
    note = f"A model of {state.classes} classes. The image has four pixels, {pixels}{truth}."
    return f"{what_happened(state)}\n{note}".strip() if "hand.softmax" in parts else note


def table_panel(table: tables.WorkedTable) -> Panel:
    def draw(room: SubFigure) -> None:
        axes = room.subplots()
        draw_table(axes, table.rows, table.headings, least_rows=LEAST_ROWS)
        axes.set_title(table.title)

    return Panel(max(len(table.rows), LEAST_ROWS) + TITLE_LINES, draw)


def curve_panel(title: str, curve: DottedCurve) -> Panel:
    return Panel(CURVE_LINES, lambda room: draw_curve(room.subplots(), title, curve))


def draw_curve(axes: Axes, title: str, curve: DottedCurve) -> None:
    left, *_, right = curve.x_ticks
    bottom, *_, top = curve.y_ticks
    axes.plot(*curve.line, color=ACCENT)
    if curve.tangent:
        axes.plot(*curve.tangent, color=INK, linewidth=1.5)
    axes.set(title=title, xlabel=fill(curve.x_name, LETTERS_UNDER_A_CURVE), ylabel=curve.y_name)
    axes.set(xticks=curve.x_ticks, yticks=curve.y_ticks, xlim=(left, right), ylim=(bottom, top))
    axes.grid(axis="y")
    dot = curve.dot
    if dot is None:
        axes.text(0.5, 0.7, NO_LOSS, color=DANGER, ha="center", transform=axes.transAxes)
        return
    # A dot that is beyond an axis waits at its end, and its words turn to the middle.
    x = np.clip(dot.x, left, right)
    y = min(dot.y, top)
    colour = INK if dot.target is None else SERIES[dot.target]
    axes.plot(x, y, "o", color=colour, markersize=13, markeredgecolor="white", clip_on=False)
    is_on_left = x <= (left + right) / 2
    is_low = y < bottom + 0.8 * (top - bottom)
    axes.annotate(
        dot.words,
        (x, y),
        (10 if is_on_left else -10, 10 if is_low else -22),
        textcoords="offset points",
        ha="left" if is_on_left else "right",
        weight="bold",
        bbox={"color": "white", "alpha": 0.8, "pad": 1},
    )


def draw_scores(state: ByHandState, room: SubFigure) -> None:
    """Draw the image, and each class's weights over the sum that gives its score."""
    squares, sums = room.subplots(2, 1 + state.classes, height_ratios=[2, 3])
    draw_square(squares[0], "The image", [ink_cell(short(x), x) for x in state.pixels])
    sums[0].axis("off")
    workings: list[list[Row]] = []
    for target, label in enumerate(state.labels):
        cells = [tables.weight_cell(w) for w in state.weights[target]]
        draw_square(squares[1 + target], f"Weights of {label}", cells)
        score = tinted(["score", short(state.class_scores[target])])
        workings.append([*terms_of_score(state, target), score])
    every_row = [list(map(as_cell, row)) for rows in workings for row in rows]
    widths = column_widths(every_row, headings=())  # so that all the sums have one size of type
    for axes, rows in zip(sums[1:], workings, strict=True):
        draw_table(axes, rows, least_widths=widths)


def draw_square(axes: Axes, title: str, cells: list[TableCell]) -> None:
    """Draw four numbers where their pixels are."""
    draw_table(axes, [cells[:2], cells[2:]], is_even=True)
    axes.set_box_aspect(1)
    axes.set_title(title, loc="center")


def draw_matrices(state: ByHandState, room: SubFigure) -> None:
    grid = room.subplots(3, 3)
    for matrix, axes in zip(matrices_of(state), grid.flat, strict=True):
        values = np.atleast_2d(matrix.values).tolist()
        rows = [[matrix_cell(matrix, value) for value in row] for row in values]
        draw_table(axes, rows, is_even=True, least_rows=len(PIXELS))
        axes.set_title(f"{tables.typeset(matrix.formula)}\n{matrix.shape}", size=12)


def matrix_cell(matrix: Matrix, value: float) -> TableCell:
    if matrix.name == "X":
        return ink_cell(short(value), value)
    if matrix.name in ("W", "b"):
        return tables.weight_cell(value)
    if matrix.name in STRONG_VALUES:
        return signed_cell(short(value), value, STRONG_VALUES[matrix.name])
    return TableCell(short(value))
