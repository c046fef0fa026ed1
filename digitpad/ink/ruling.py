"""Find the lines of ruled paper, and take them out."""

import numpy as np
import scipy

from digitpad.engine.arrays import Array

SLOPES = np.linspace(-0.2, 0.2, 41)  # how crooked the page may lie
SAMPLES = 48  # columns looked at along each line


def without_rules(contrast: Array) -> Array:
    """The level lines go first, then the upright ones: a margin, or the rest of a grid."""
    rest = without_level_rules(contrast, is_ruled=False)
    return without_level_rules(rest.T, is_ruled=rest is not contrast).T


def without_level_rules(contrast: Array, is_ruled: bool) -> Array:
    """Take out thin, roughly level lines that cross the whole page."""
    height, width = contrast.shape
    if min(height, width) < 100:
        return contrast
    slope, heights, strengths = find_rules(contrast)
    count = scipy.ndimage.label(strengths > max(0.02, strengths.max() / 3))[1]
    if not count:
        return contrast
    y = np.arange(height)[:, None] - slope * (np.arange(width) - width / 2)
    ruled = np.interp(y, heights, scipy.ndimage.maximum_filter1d(strengths, 5))
    rest = np.where(contrast < 1.6 * ruled, 0, contrast)
    breadth_of_rest = (rest > strengths.max() / 2).any(axis=0).mean()
    if count < 3 and not is_ruled and not 0 < breadth_of_rest < 0.6:
        return contrast  # in a tight crop, such a line is the digit's own: a 1, or the top of a 7
    # Where a rule is as dark as the pen, rejoin the strokes that it crossed.
    reach = int((strengths > strengths.max() / 8).sum() / count) + 7
    rest = np.minimum(scipy.ndimage.grey_closing(rest, (reach, reach)), contrast)
    rim = height // 50  # a rule that leaves the page here was too short to measure
    rest[:rim] = rest[-rim:] = 0
    return np.asarray(rest)


def find_rules(contrast: Array) -> tuple[float, Array, Array]:
    """The likeliest slope, and for each height the contrast that nearly all of its line has."""
    height, width = contrast.shape
    columns = np.linspace(0, width - 1, SAMPLES).astype(int)
    samples = scipy.ndimage.maximum_filter1d(contrast[:, columns], 3, axis=0)
    heights = np.arange(-width // 8, height + width // 8)

    def strengths(slope: float) -> Array:
        y = np.rint(heights[:, None] + slope * (columns - width / 2)).astype(int)
        inside = (y >= 0) & (y < height)
        along = np.sort(np.where(inside, samples[y.clip(0, height - 1), range(SAMPLES)], 1), axis=1)
        seen = inside.sum(axis=1)
        lows = np.where(seen >= 4, along[range(len(along)), seen // 10], 0)
        return np.asarray(scipy.ndimage.white_tophat(lows, max(height, width) // 40 + 4))  # thin

    def fit(slope: float) -> float:
        return float((strengths(slope) ** 2).sum())

    slope = max(max(SLOPES, key=fit) + SLOPES / 20, key=fit)
    return slope, heights, strengths(slope)
