"""Strokes with fewer points, since the pad reads its drawing again after each."""

import numpy as np
from skimage.measure import approximate_polygon

LEEWAY = 0.004  # of the pad's side, which comes to about a pixel


def in_long_steps(strokes):
    """Leave out the points that add nothing to the strokes' shapes."""
    return [approximate_polygon(np.asarray(stroke), LEEWAY) for stroke in strokes]
