"""A white page the shape of a slide, and saving it."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from io import BytesIO
from pathlib import Path
from threading import RLock
from typing import Any, ParamSpec

from matplotlib import style
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patheffects import AbstractPathEffect, Normal
from matplotlib.text import Text
from wcwidth import iter_graphemes, width, wrap

from digitpad import remarks
from digitpad.colours import AGAINST, FOR, INK, MUTED, RULE
from digitpad.figures.direction import in_reading_order, is_right_to_left
from digitpad.figures.fonts import USUAL_FAMILY, families_for, undrawable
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

DANGER = "#b3261e"
# An odd number of colours has a middle one, so that zero is pure white.
SIGNED = LinearSegmentedColormap.from_list("signed", [*AGAINST, "white", *reversed(FOR)], N=255)

STYLE: dict[str, Any] = {
    "font.family": [USUAL_FAMILY, "sans-serif"],  # the second is for whatever shows an SVG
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

AS_OUTLINES: list[AbstractPathEffect] = [Normal()]  # a text with any effect is drawn as shapes

# matplotlib has one style for the whole process, so threads take turns to set it.
_style_lock = RLock()


class SlideFigure(Figure):
    """A figure that a notebook can show, whether or not pyplot has been set up."""

    def _repr_png_(self) -> bytes:
        return png_of(self, NOTEBOOK_DPI)

    def draw(self, renderer: RendererBase) -> None:
        """Draw the figure, with fonts that have the letters of whatever it says by now."""
        is_pdf = self.canvas.get_default_filetype() == "pdf"
        with _style_lock:
            for text in texts_in(self):
                if not text.get_text().isascii():
                    suit_to_its_letters(text, is_pdf)
        super().draw(renderer)


def texts_in(figure: Figure) -> list[Text]:
    for axis in figure.findobj(Axis):
        axis.get_ticklabels()  # a tick is given its text when it is asked for
    return [text for text in figure.findobj(Text) if text.get_visible()]


def suit_to_its_letters(text: Text, is_pdf: bool) -> None:
    """Give a text the fonts that it needs, and keep its parts in order."""
    words = text.get_text()
    families = families_for(words)
    if families == [USUAL_FAMILY] and not any(map(is_right_to_left, words)):
        return
    text.set_text(in_reading_order(words))
    text.set_fontfamily([*families, "sans-serif"])
    # In a PDF's text, matplotlib misplaces the marks on shaped letters. Their outlines are right.
    if text.get_path_effects() in ([], AS_OUTLINES):
        text.set_path_effects(AS_OUTLINES if is_pdf else [])


@contextmanager
def our_style() -> Iterator[None]:
    with _style_lock, style.context(["default", STYLE]):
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
    figure = SlideFigure((WIDTH, height), facecolor="white", layout="constrained")
    figure.suptitle(fill(title, TITLE_LETTERS), x=MARGIN, ha="left", size=20, weight="bold")
    if note:
        wrapped = "\n".join(fill(line, NOTE_LETTERS) for line in note.splitlines())
        figure.supxlabel(wrapped, x=MARGIN, ha="left", size=12, color=MUTED)
    return figure


def fill(text: str, letters: int, max_lines: int | None = None) -> str:
    """Break a text into lines of so many letters. A wide letter, as in Chinese, counts as two."""
    one_line = " ".join(text.splitlines())
    return "\n".join(wrap(one_line, letters, max_lines=max_lines, placeholder="…"))


def brief(text: str, letters: int = 14) -> str:
    """The text, cut short with … if it is wider than so many letters. Each keeps its accents."""
    if width(text) <= letters:
        return text
    kept = ""
    for letter in iter_graphemes(text):
        if width(kept + letter) >= letters:
            break
        kept += letter
    return f"{kept}…"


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
        warnings.filterwarnings("ignore", "Glyph .* missing")  # one remark tells of them all
        figure.savefig(content, format=kind, dpi=dpi, metadata={maker_field: MAKER})
        if kind != "svg":  # whatever shows an SVG draws its letters
            remark_on_boxes(figure)
    return content.getvalue()


def remark_on_boxes(figure: Figure) -> None:
    letters = undrawable("".join(text.get_text() for text in texts_in(figure)))
    if letters:
        remarks.say(f"No font for figures has “{brief(' '.join(letters))}”, so a box stands in.")
