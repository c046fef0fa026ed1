"""Small pictures with captions, inside one part of a figure."""

from collections.abc import Sequence
from math import ceil

from matplotlib.axes import Axes
from wcwidth import width as width_of

from digitpad.colours import ACCENT, INK
from digitpad.engine.arrays import Array
from digitpad.figures.number_table import GAP, TypeFitter, write
from digitpad.figures.page import brief, fill
from digitpad.figures.weight_pictures import show

CAPTION_TYPE = 15  # points, at most
CAPTION_HEIGHT = 0.3  # of a picture's side, for each line
LETTERS_ACROSS = 80  # of a row of columns' names, all together
MARGIN = 0.04  # of a cell, on each side of its picture


def place_picture(
    axes: Axes, box: tuple[float, float, float, float], picture: Array, limit: float = 0
) -> Axes:
    """Draw as `show` does, in a box whose left, bottom, width and height are in the axes' units."""
    inset = axes.inset_axes(box, transform=axes.transData)
    inset.set_in_layout(False)
    show(inset, picture, limit)
    return inset


def ring(picture_axes: Axes) -> None:
    """Pick one picture out from the others."""
    picture_axes.spines[:].set(color=ACCENT, linewidth=2.5)


def name_columns(axes: Axes, names: Sequence[str]) -> None:
    """Write a name over each of the places 0, 1, 2 and so on. Long names take two small lines."""
    letters = LETTERS_ACROSS // len(names)
    is_short = all(width_of(name) <= letters / 2 for name in names)
    axes.xaxis.tick_top()
    axes.set_xticks(range(len(names)), [on_two_lines(name, letters) for name in names], color=INK)
    axes.tick_params(length=0, labelsize=16 if is_short else 12)


def on_two_lines(name: str, letters: int) -> str:
    """The name in lines of so many letters. If it needs more than two, the second ends in …."""
    first, _, rest = fill(name, letters).partition("\n")
    second = brief(" ".join(rest.splitlines()), letters)
    return f"{first}\n{second}".strip()


def draw_gallery(
    axes: Axes,
    pictures: Sequence[Array] | Array,
    captions: Sequence[str],
    columns: int,
    limit: float = 0,
    least_rows: int = 1,
) -> list[Axes]:
    """Draw pictures row by row from the top, each over its caption. Return each one's axes.

    With fewer rows than `least_rows`, the pictures stay as small as if there were that many.
    """
    rows = max(ceil(len(pictures) / columns), least_rows)
    lines = [caption.splitlines() for caption in captions]
    caption_lines = max([1, *map(len, lines)])
    longest_line = max((width_of(line) for caption in lines for line in caption), default=1)
    row_height = 1 + CAPTION_HEIGHT * caption_lines
    axes.set(xlim=(0, columns), ylim=(-rows * row_height, 0), aspect="equal", anchor="NW")
    axes.axis("off")

    insets = []
    side = 1 - 2 * MARGIN
    for place, (picture, caption) in enumerate(zip(pictures, captions, strict=True)):
        row, column = divmod(place, columns)
        bottom = -row * row_height - 1
        insets.append(place_picture(axes, (column + MARGIN, bottom, side, side), picture, limit))
        write(axes, column + 0.5, bottom - CAPTION_HEIGHT * caption_lines / 2, caption, INK)
    lines_down = rows * row_height / CAPTION_HEIGHT
    axes.add_artist(TypeFitter(columns * (longest_line + GAP), lines_down, CAPTION_TYPE))
    return insets


def best_columns(count: int, shape: float) -> int:
    """The columns in which so many captioned pictures are largest. `shape` is width ÷ height."""

    def side(columns: int) -> float:
        height = ceil(count / columns) * (1 + CAPTION_HEIGHT)
        return min(shape / columns, 1 / height)

    return max(range(1, count + 1), key=side, default=1)
