"""A table of numbers in a figure, in the largest type that fits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PatchCollection
from matplotlib.colors import to_hex, to_rgb
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from wcwidth import width as width_of

from digitpad.colours import INK, MUTED, PALE, RULE, TINT
from digitpad.figures.page import SIGNED

LARGEST_TYPE = 22  # points
POINTS_PER_INCH = 72
LETTER_WIDTH = 0.64  # of a digit, as a share of the type's size
LINE_HEIGHT = 1.25  # as a share of the type's size
GAP = 1.2  # letters between two columns
HEADING_SHARE = 0.9  # words are narrower than as many digits
HEADING_GAP = 0.1  # of a row's height
PALEST = 0.5  # how far along the signed colours a cell goes, so that its number can be read
DARK = 0.55  # a fill with less light than this has its number in white


class TableCell(NamedTuple):
    text: str
    fill: str = "none"
    is_bold: bool = False
    bar: float = 0
    """The share of the cell's width that a bar fills, behind the text."""


Row = Sequence[TableCell | str]


def signed_cell(text: str, value: float, limit: float) -> TableCell:
    """A cell that is orange above zero and blue below, and at its strongest at ± `limit`."""
    share = float(np.clip(value / limit, -1, 1))
    return TableCell(text, to_hex(SIGNED(0.5 + share * PALEST / 2)))


def ink_cell(text: str, ink: float) -> TableCell:
    """A cell with this much ink, from 0 to 1."""
    return TableCell(text, to_hex((1 - ink, 1 - ink, 1 - ink)))


def tinted(row: Row) -> list[TableCell]:
    """The row, picked out from the others."""
    return [as_cell(cell)._replace(fill=TINT, is_bold=True) for cell in row]


def as_cell(cell: TableCell | str) -> TableCell:
    return TableCell(cell) if isinstance(cell, str) else cell


class TypeFitter(Artist):
    """An unseen artist that sizes the texts of its axes, once the axes' own size is known."""

    zorder = 0  # so that it has its turn before any text is drawn

    def __init__(self, letters: float, lines: float, largest: float = LARGEST_TYPE) -> None:
        """So many `letters` must fit across the axes, and so many `lines` down."""
        super().__init__()
        self._letters = letters
        self._lines = lines
        self._largest = largest
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        axes = self.axes
        assert isinstance(axes, Axes)
        points_per_pixel = POINTS_PER_INCH / axes.figure.dpi
        across = axes.bbox.width * points_per_pixel / (self._letters * LETTER_WIDTH)
        down = axes.bbox.height * points_per_pixel / (self._lines * LINE_HEIGHT)
        for text in axes.texts:
            text.set_fontsize(min(across, down, self._largest))


def write(axes: Axes, x: float, y: float, text: str, colour: str, is_bold: bool = False) -> Text:
    """Write a text round a place. It takes no room of its own, since a `TypeFitter` sizes it."""
    weight = "bold" if is_bold else "normal"
    return axes.text(
        x, y, text, color=colour, weight=weight, ha="center", va="center", in_layout=False
    )


def draw_table(
    axes: Axes,
    rows: Sequence[Row],
    headings: Sequence[str] = (),
    is_even: bool = False,
    least_rows: int = 0,
    least_widths: Sequence[float] = (),
) -> None:
    """Fill the axes with a table. A heading may have several lines.

    Each column is as wide as its text needs, unless the table `is_even`. A table with fewer rows
    than `least_rows` leaves the rest blank, so that its rows do not grow too high. Tables that
    are given the same `least_widths` of their columns get type of one size.
    """
    cells = [[as_cell(cell) for cell in row] for row in rows]
    widths = column_widths(cells, headings)
    if least_widths:
        widths = list(map(max, widths, least_widths))
    if is_even:
        widths = [max(widths)] * len(widths)
    lefts = np.cumsum([0, *widths]).tolist()
    heading_lines = max((len(heading.splitlines()) for heading in headings), default=0)
    height = max(len(cells), least_rows)

    for left, width, heading in zip(lefts, widths, headings, strict=False):
        write(axes, left + width / 2, -HEADING_GAP, heading, MUTED).set_verticalalignment("bottom")
    boxes = []
    for top, row in enumerate(cells):
        for left, width, cell in zip(lefts, widths, row, strict=False):
            boxes.append(Rectangle((left, top), width, 1, facecolor=cell.fill, edgecolor=RULE))
            if cell.bar:
                boxes.append(Rectangle((left, top + 0.15), width * cell.bar, 0.7, facecolor=PALE))
            write(axes, left + width / 2, top + 0.5, cell.text, ink_on(cell.fill), cell.is_bold)
    axes.add_collection(PatchCollection(boxes, match_original=True, clip_on=False))
    axes.set(xlim=(0, lefts[-1]), ylim=(height, -heading_lines))
    axes.axis("off")
    axes.add_artist(TypeFitter(lefts[-1], height + heading_lines))


def column_widths(cells: Sequence[Sequence[TableCell]], headings: Sequence[str]) -> list[float]:
    """How many letters wide each column must be."""
    letters: list[float] = [
        max(width_of(cell.text) for cell in column) for column in zip(*cells, strict=True)
    ]
    for place, heading in enumerate(headings):
        longest_line = max(map(width_of, heading.splitlines()), default=0)
        letters[place] = max(letters[place], HEADING_SHARE * longest_line)
    return [count + GAP for count in letters]


def ink_on(fill: str) -> str:
    is_dark = fill != "none" and np.mean(to_rgb(fill)) < DARK
    return "white" if is_dark else INK
