"""The figure of Writers: each one's hand, and a bar for how much of it was read correctly."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from digitpad.colours import ACCENT, FOR, INK, MUTED, RULE
from digitpad.figures.galleries import place_picture
from digitpad.figures.page import DANGER, brief, fill, page, styled
from digitpad.scenes.data_view.roster import WriterLine

MOST_LINES = 10
NAME_LETTERS = 16
REMARK_LETTERS = 42

# Places across the page, in heights of a line.
HAND = 3.7
COUNT = 9.2
BAR = 9.8
BAR_LENGTH = 3.4
SHARE = 14.5
REMARK = 15
WIDTH = 23


@styled
def plot_writers(
    title: str, about: str, name: str, lines: Sequence[WriterLine], skipped: int = 0
) -> Figure:
    """Draw the writers of the data set of this name, after the `skipped` ones."""
    start = max(min(skipped, len(lines) - MOST_LINES), 0)
    drawn = lines[start : start + MOST_LINES]
    note = f"Data: {name}. {about}"
    if len(drawn) < len(lines):
        note += f" Shown: writers {start + 1:,} to {start + len(drawn):,} of {len(lines):,}."
    figure = page(title, note)
    axes = figure.subplots()
    axes.set(xlim=(0, WIDTH), ylim=(-MOST_LINES, 0.6), aspect="equal", anchor="NW")
    axes.axis("off")
    for across, heading in ((0, "Writer"), (HAND, "Samples"), (BAR, "Read correctly")):
        axes.text(across, 0.15, heading, color=MUTED, size=12)
    axes.text(COUNT, 0.15, "Drawings", color=MUTED, size=12, ha="right")
    for place, line in enumerate(drawn):
        draw_line(axes, line, middle=-place - 0.5)
    return figure


def draw_line(axes: Axes, line: WriterLine, middle: float) -> None:
    ink = MUTED if line.is_left_out else INK
    axes.axhline(middle + 0.5, color=RULE, linewidth=1)
    axes.text(0, middle, brief(line.name, NAME_LETTERS), color=ink, weight="bold", va="center")
    for place, image in enumerate(line.hand):
        place_picture(axes, (HAND + 0.9 * place, middle - 0.4, 0.8, 0.8), image)
    axes.text(COUNT, middle, f"{line.count:,}", color=ink, ha="right", va="center")
    axes.barh(middle, BAR_LENGTH, height=0.28, left=BAR, color=RULE)
    if line.accuracy is not None:
        colour = FOR[1] if line.is_far_behind else ACCENT
        axes.barh(middle, BAR_LENGTH * line.accuracy, height=0.28, left=BAR, color=colour)
    axes.text(SHARE, middle, line.share, color=ink, ha="right", va="center")
    remarks = ("left out", *line.flags) if line.is_left_out else line.flags
    remark = fill("; ".join(remarks), REMARK_LETTERS, max_lines=2)
    axes.text(REMARK, middle, remark, color=DANGER, size=12, va="center")
