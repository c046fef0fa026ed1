"""Typeset mathematics as outlines, for the window to paint at any size and in any colour."""

import numpy as np
from matplotlib import rc_context
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.figures.page import our_style

# These are in units of the type's size. A larger formula could only be shown as specks.
MAX_WIDTH = 200
MAX_HEIGHT = 20


def outlines(formula: str) -> list[Array]:
    """A formula as polygons of x and y, with y pointing down, for a type size of 1.

    matplotlib's mathtext lays it out, so no TeX program is run.
    """
    with our_style(), rc_context({"text.parse_math": True}):
        check_characters(formula)
        points, codes = laid_out(formula)
    upright = Path(points, codes).to_polygons() if len(points) else []
    polygons = [np.multiply(polygon, [1, -1]) / text_to_path.FONT_SCALE for polygon in upright]
    check_size(polygons)
    return polygons


def check_size(polygons: list[Array]) -> None:
    width, height = np.ptp(np.concatenate(polygons), axis=0) if polygons else (0, 0)
    if width == 0 or height == 0:
        raise refusal("it comes out empty")
    if width > MAX_WIDTH or height > MAX_HEIGHT:
        raise refusal("it comes out too large to show")


def check_characters(formula: str) -> None:
    """Refuse a character that the font lacks, for which mathtext would silently draw a dummy."""
    font = get_font(findfont("STIXGeneral"))
    for character in formula:
        if not (character.isascii() or font.get_char_index(ord(character))):
            raise refusal(f"the font for formulas has no “{character}”")


def laid_out(formula: str) -> tuple[Array, Array]:
    """The points of a formula's outlines, and matplotlib's code for how each is reached."""
    font = FontProperties(math_fontfamily="stix")
    try:
        points, codes = text_to_path.get_text_path(font, formula, ismath=True)
    except RecursionError:
        raise refusal("it is nested too deeply") from None
    except Exception as error:  # mathtext's parser raises ValueError, but its layout almost any
        raise refusal(complaint(error) or "its parts cannot be laid out") from None
    return np.array(points), np.array(codes)


def complaint(error: Exception) -> str:
    """What mathtext's parser says is wrong, without its copy of the formula."""
    last_line = str(error).strip().rpartition("\n")[2]
    after_error_name = last_line.partition(": ")[2]
    return after_error_name.partition("  (at")[0]  # the rest gives the line and the column


def refusal(cause: str) -> InputError:
    return InputError(f"it cannot be typeset ({cause}).")
