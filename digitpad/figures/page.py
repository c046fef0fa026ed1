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

SIZE = 12, 6.75  # inches
DPI = 240  # a PNG is 2,880 pixels wide
INK, MUTED, RULE, ACCENT, DANGER = "#18202f", "#596273", "#dfe3ea", "#2563eb", "#b3261e"
SIGNED = LinearSegmentedColormap.from_list("signed", [*AGAINST, "white", *FOR[::-1]], N=255)
# For classes named in scripts that matplotlib's own font lacks.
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

_turn = RLock()  # a style is the whole process's


class Page(Figure):
    def _repr_png_(self) -> bytes:
        """Notebooks show it by this, whether or not pyplot has been set up."""
        return png_of(self, dpi=80)


@cache
def fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    return ["DejaVu Sans", *(name for name in OTHER_FONTS if name in installed), "sans-serif"]


@contextmanager
def our_style() -> Iterator[None]:
    with _turn, style.context(["default", {**STYLE, "font.family": fonts()}]):
        yield


def styled(plot: Callable[P, Figure]) -> Callable[P, Figure]:
    """Draw in our style, whatever the caller's is, and leave theirs as it was."""

    @wraps(plot)
    def plot_styled(*args: P.args, **kwargs: P.kwargs) -> Figure:
        with our_style():
            figure = plot(*args, **kwargs)
            figure.findobj(Text)  # ticks are made when first asked for, in the style of that time
            return figure

    return plot_styled


def page(title: str, note: str = "", height: float = SIZE[1]) -> Figure:
    """`note` goes at the foot: what a reader needs to make sense of the figure by itself."""
    figure = Page((SIZE[0], height), facecolor="white", layout="constrained")
    figure.suptitle(fill(title, 66), x=0.012, ha="left", size=20, weight="bold")
    if note:
        lines = "\n".join(fill(line, 125) for line in note.splitlines())
        figure.supxlabel(lines, x=0.012, ha="left", size=12, color=MUTED)
    return figure


def brief(text: str, width: int = 14) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def save_figure(figure: Figure, path: Path) -> None:
    """As a PNG, an SVG or a PDF, by the path's ending."""
    kind = figure_format(path)
    with writing(path, FIGURE) as file:
        file.write(content_of(figure, kind, DPI))


def png_of(figure: Figure, dpi: int = DPI) -> bytes:
    return content_of(figure, "png", dpi)


def content_of(figure: Figure, kind: str, dpi: int) -> bytes:
    content = BytesIO()
    maker = {"Software" if kind == "png" else "Creator": MAKER}
    with our_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it shows as a box, for all to see
        figure.savefig(content, format=kind, dpi=dpi, metadata=maker)
    return content.getvalue()
