"""Find the lines of ruled paper and of tables, and take them out."""

import numpy as np
import scipy

from digitpad.engine.arrays import Array

SLOPES = np.linspace(-0.36, 0.36, 49)  # how crooked the page may lie
LONG = 0.55  # of the picture's longer side: a line that may be a rule
ACROSS = 0.92  # or of the side that it runs along
STEADY = 0.5
MOST_RULES = 80


def without_rules(contrast: Array, threshold: float) -> tuple[Array, int]:
    """The level lines go first, then the upright ones; and how many lines that was."""
    rest, level = without_level_rules(contrast, threshold)
    rest, upright = without_level_rules(rest.T, threshold)
    return rest.T, level + upright


def without_level_rules(contrast: Array, threshold: float) -> tuple[Array, int]:
    height, width = contrast.shape
    is_ink = contrast > threshold
    shortest = min(LONG * max(height, width), ACROSS * width)
    if width < 40 or is_ink.any(axis=0).sum() < shortest:
        return contrast, 0
    rest, count = contrast, 0
    for slope, offset in straight_lines(is_ink):
        x = np.arange(width)
        reach = max(height, width) // 100 + 3
        y = (
            np.rint(offset + slope * (x - width / 2)).astype(int)
            + np.arange(-2 * reach, 2 * reach + 1)[:, None]
        )
        is_inside = (y >= 0) & (y < height)
        band = np.where(is_inside, rest[y.clip(0, height - 1), x], 0)
        if (cleared := without_line(band, threshold, shortest)) is not None:
            rest = rest.copy() if rest is contrast else rest
            rest[y[is_inside], np.broadcast_to(x, y.shape)[is_inside]] = cleared[is_inside]
            count += 1
    return rest, count


def straight_lines(is_ink: Array) -> list[tuple[float, float]]:
    """The slope and the height of each line along which much ink lies (Hough's transform)."""
    height, width = is_ink.shape
    step = max(width // 64, 1)
    # The upper edges in some of the columns, so that a line gets one vote from each.
    some = is_ink[:, ::step]
    y, x = np.nonzero(some & ~np.pad(some, ((1, 0), (0, 0)))[:-1])
    size, margin = max(height, width) // 150 + 1, int(width * SLOPES[-1] / 2) + 2
    bins = (height + 2 * margin) // size + 2
    offsets = (y - SLOPES[:, None] * (x * step - width / 2) + margin) / size
    index = offsets.astype(int) + bins * np.arange(len(SLOPES))[:, None]
    votes = np.bincount(index.ravel(), minlength=bins * len(SLOPES)).reshape(-1, bins)
    votes = scipy.ndimage.convolve1d(votes, [1, 1, 1])
    best = votes.max(axis=0)
    is_peak = best == scipy.ndimage.maximum_filter1d(best, 7)
    peaks = np.flatnonzero(is_peak & (best > 0.8 * LONG * some.shape[1]))
    peaks = peaks[np.argsort(-best[peaks])][:MOST_RULES]
    return [(SLOPES[votes[:, peak].argmax()], (peak + 0.5) * size - margin + 1) for peak in peaks]


def without_line(band: Array, threshold: float, shortest: float) -> Array | None:
    """A strip around a line, less the line. None if it is no long, thin and unbroken one."""
    rows, width = band.shape
    near = slice(rows // 4, rows - rows // 4)
    peaks = band[near].max(axis=0)
    is_on = scipy.ndimage.maximum_filter1d(peaks > threshold, 3)
    runs = np.bincount(scipy.ndimage.label(is_on)[0])[1:]
    if runs[runs > width / 3].sum() < shortest:
        return None
    # Follow the line where it bends, and take its usual cross-section from each column.
    middles = scipy.ndimage.median_filter(band[near].argmax(axis=0), width // 6 | 1) + near.start
    around = middles + np.arange(-(rows // 4), rows // 4 + 1)[:, None], np.arange(width)
    section = band[around]
    usual = np.median(section[:, is_on], axis=1)
    thickness = int((usual > usual.max() / 2).sum())
    is_steady = (
        np.abs(section - usual[:, None])[:, is_on].max(axis=0)
        < STEADY * usual.max() + threshold / 2
    )
    if usual.max() <= threshold or is_steady.mean() < 0.5 or thickness > max(len(usual) / 2, 3):
        return None
    usual = scipy.ndimage.maximum_filter1d(usual, 3)
    is_line = (section < 1.5 * usual[:, None]) & (usual[:, None] > threshold / 3)
    cleared = band.copy()
    cleared[around] = np.where(is_line, 0, section)
    # Where a rule is as dark as the pen, rejoin the strokes that it crossed.
    gap = int((usual > threshold / 3).sum()) + 2
    widened = scipy.ndimage.maximum_filter1d(cleared, gap, axis=1)
    bridges = scipy.ndimage.grey_closing(widened, (gap, 1))
    return np.asarray(np.where(bridges > widened, np.minimum(bridges, band), cleared))
