"""Typeset mathematics as outlines, for the window to paint at any size and in any colour."""

import numpy as np
from matplotlib import rc_context
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import LoadFlags
from matplotlib.mathtext import MathTextParser, VectorParse
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.figures.fonts import families_for, undrawable
from digitpad.figures.formula_words import Gaps, TooManyWordsError
from digitpad.figures.page import our_style

SIZE = 100  # points; type this large is laid out with no rounding to speak of
DOTS_PER_INCH = 72  # so that a dot is a point
WORD_SIZE = 0.85  # beside the formula's, whose font has small letters

# These are in units of the type's size. A larger formula could only be shown as specks.
MAX_WIDTH = 200
MAX_HEIGHT = 20

PARSER = MathTextParser("path")


def outlines(formula: str) -> list[Array]:
    """A formula as polygons of x and y, with y pointing down, for a type size of 1.

    matplotlib's mathtext lays it out, so no TeX program is run.
    """
    with our_style(), rc_context({"text.parse_math": True}):
        upright = polygons_of(formula)
    polygons = [polygon * [1, -1] / SIZE for polygon in upright]
    check_size(polygons)
    return polygons


def check_size(polygons: list[Array]) -> None:
    width, height = np.ptp(np.concatenate(polygons), axis=0) if polygons else (0, 0)
    if width == 0 or height == 0:
        raise refusal("it comes out empty")
    if width > MAX_WIDTH or height > MAX_HEIGHT:
        raise refusal("it comes out too large to show")


def polygons_of(formula: str) -> list[Array]:
    """The outlines of a formula's symbols, its words and its rules, in points."""
    gaps = Gaps(width_of=lambda words: shape_of(words).get_extents().x1 / SIZE)
    try:
        layout = laid_out(gaps.leave_in(formula))
    except TooManyWordsError:
        raise refusal("it has too many words") from None

    polygons: list[Array] = []
    for font, size, code, glyph, x, y in layout.glyphs:
        if chr(code) in gaps.words:
            shape = shape_of(gaps.words[chr(code)])
        else:
            font.set_size(SIZE, DOTS_PER_INCH)
            font.load_glyph(glyph, LoadFlags.NO_HINTING)
            shape = Path(*font.get_path())
        if len(shape):
            into_place = Affine2D().scale(size / SIZE).translate(x, y)
            polygons += map(np.asarray, shape.to_polygons(into_place))
    for x, y, width, height in layout.rects:
        corners = [(x, y), (x, y + height), (x + width, y + height), (x + width, y), (x, y)]
        polygons.append(np.array(corners))
    return polygons


def shape_of(words: str) -> Path:
    """Words as their script joins and orders them, which mathtext cannot do."""
    missing = undrawable(words)
    if missing:
        raise refusal(f"no font on this computer has “{missing[0]}”")
    font = FontProperties(family=families_for(words))
    return TextPath((0, 0), words.replace("$", r"\$"), size=WORD_SIZE * SIZE, prop=font)


def laid_out(formula: str) -> VectorParse:
    """Where each of a formula's symbols and rules goes."""
    font = FontProperties(size=SIZE, math_fontfamily="stix")
    try:
        return PARSER.parse(formula, DOTS_PER_INCH, font)
    except RecursionError:
        raise refusal("it is nested too deeply") from None
    except Exception as error:  # mathtext's parser raises ValueError, but its layout almost any
        raise refusal(complaint(error) or "its parts cannot be laid out") from None


def complaint(error: Exception) -> str:
    """What mathtext's parser says is wrong, without its copy of the formula."""
    last_line = str(error).strip().rpartition("\n")[2]
    after_error_name = last_line.partition(": ")[2]
    return after_error_name.partition("  (at")[0]  # the rest gives the line and the column


def refusal(cause: str) -> InputError:
    return InputError(f"it cannot be typeset ({cause}).")
