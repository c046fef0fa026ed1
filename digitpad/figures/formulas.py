"""Typeset mathematics as outlines, for the window to paint at any size and in any colour."""

import numpy as np
from matplotlib import rc_context
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.figures.page import our_style

SIZE = 100


def outlines(formula: str) -> list[Array]:
    """Polygons of x and y, with y pointing down, for a type size of 1. No TeX program is run."""
    with our_style(), rc_context({"text.parse_math": True}):
        try:
            path = TextPath(
                (0, 0), formula, SIZE, FontProperties(math_fontfamily="stix"), usetex=False
            )
        except (ValueError, RecursionError) as error:
            cause = str(error).strip().splitlines()[-1].partition(": ")[2].partition("  (at")[0]
            raise InputError(f"it cannot be typeset ({cause or 'it is too deep'}).") from None
    return [np.divide(polygon, [SIZE, -SIZE]) for polygon in path.to_polygons()]
