"""A white page the shape of a slide, and saving it."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from io import BytesIO
from pathlib import Path
from textwrap import fill
from threading import RLock
from typing import Any, ParamSpec

from matplotlib import font_manager, style
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.text import Text

from digitpad.colours import AGAINST, FOR
from digitpad.store.export.figure_files import FIGURE, MAKER, figure_format
from digitpad.store.writing import writing

P = ParamSpec("P")

WIDTH = 12  # inches
HEIGHT = 6.75  # inches
DPI = 240  # a PNG is 2,880 pixels wide
NOTEBOOK_DPI = 80
MARGIN = 0.012  # of the width, to the left of the title and the note
TITLE_LETTERS = 66  # on a line
NOTE_LETTERS = 125  # on a line

INK = "#18202f"
MUTED = "#596273"
RULE = "#dfe3ea"
ACCENT = "#2563eb"
DANGER = "#b3261e"
# An odd number of colours has a middle one, so that zero is pure white.
SIGNED = LinearSegmentedColormap.from_list("signed", [*AGAINST, "white", *reversed(FOR)], N=255)

# These fonts have letters that matplotlib's own lacks, which the name of a class may need.
OTHER_FONTS = "Noto Sans CJK JP", "Microsoft YaHei", "Nirmala UI", "Arial Unicode MS", "Noto Sans"
STYLE: dict[str, Any] = {
    "font.size": 14,
    "text.color": INK,
    "text.parse_math": False,  # a class called $x$ stays that text
    "axes.edgecolor": RULE,
    "axes.labelcolor": MUTED,
    "axes.titlesize": 15,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.color": RULE,
    "ytick.color": RULE,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "lines.linewidth": 2.4,
    "legend.frameon": False,
    "image.interpolation": "none",
    "svg.fonttype": "none",  # text stays text, which a slide's editor can change
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
}

# matplotlib has one style for the whole process, so threads take turns to set it.
_style_lock = RLock()


class Page(Figure):
    """A figure that a notebook can show, whether or not pyplot has been set up."""

    def _repr_png_(self) -> bytes:
        return png_of(self, NOTEBOOK_DPI)


@cache
def fonts() -> list[str]:
    """The fonts to try for each letter, in order."""
    installed = set(font_manager.get_font_names())
    return ["DejaVu Sans", *(name for name in OTHER_FONTS if name in installed), "sans-serif"]


@contextmanager
def our_style() -> Iterator[None]:
    with _style_lock, style.context(["default", {**STYLE, "font.family": fonts()}]):
        yield


def styled(plot: Callable[P, Figure]) -> Callable[P, Figure]:
    """Make a function draw in our style, and leave its caller's style as it was."""

    @wraps(plot)
    def plot_styled(*args: P.args, **kwargs: P.kwargs) -> Figure:
        with our_style():
            figure = plot(*args, **kwargs)
            figure.findobj(Text)  # ticks are made when first asked for, in the style of that time
            return figure

    return plot_styled


def page(title: str, note: str = "", height: float = HEIGHT) -> Figure:
    """An empty page with a title. The note, at its foot, lets the figure make sense by itself."""
    figure = Page((WIDTH, height), facecolor="white", layout="constrained")
    figure.suptitle(fill(title, TITLE_LETTERS), x=MARGIN, ha="left", size=20, weight="bold")
    if note:
        wrapped = "\n".join(fill(line, NOTE_LETTERS) for line in note.splitlines())
        figure.supxlabel(wrapped, x=MARGIN, ha="left", size=12, color=MUTED)
    return figure


def brief(text: str, width: int = 14) -> str:
    """The text, cut short with … if it has more letters than `width`."""
    return text if len(text) <= width else f"{text[: width - 1]}…"


def save_figure(figure: Figure, path: Path) -> None:
    """Save the figure as a PNG, an SVG or a PDF, by the path's ending."""
    kind = figure_format(path)
    with writing(path, FIGURE) as file:
        file.write(content_of(figure, kind, DPI))


def png_of(figure: Figure, dpi: int = DPI) -> bytes:
    return content_of(figure, "png", dpi)


def content_of(figure: Figure, kind: str, dpi: int) -> bytes:
    """The bytes of the figure's file. They name digitpad as its maker, which may replace it."""
    content = BytesIO()
    maker_field = "Software" if kind == "png" else "Creator"
    with our_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it shows as a box, for all to see
        figure.savefig(content, format=kind, dpi=dpi, metadata={maker_field: MAKER})
    return content.getvalue()
