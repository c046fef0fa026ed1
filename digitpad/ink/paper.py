"""Tell ink from paper, whatever their colours, the lighting and the ruling."""

import numpy as np
import scipy

from digitpad.engine.arrays import Array

SLOPES = np.linspace(-0.2, 0.2, 41)  # how crooked a ruled page may lie


def ink_on_paper(rgb: Array) -> Array:
    """Each pixel's contrast with the paper around it, from 0 to 1."""
    if max(rgb.shape[:2]) > 200:
        rgb = scipy.ndimage.gaussian_filter(rgb, (0.8, 0.8, 0))  # calms the sensor's grain
    grey = rgb.mean(axis=2)
    if roughness(1 - grey) < roughness(grey):
        rgb = 1 - rgb  # light ink on a dark page
    paper = paper_under(rgb)
    # A shadow dims ink and paper alike, so their ratio is what stays the same.
    contrast = ((paper - rgb) / np.maximum(paper, 0.25)).max(axis=2)
    contrast = np.maximum(contrast - np.quantile(contrast, 0.25), 0)
    return without_rules(without_rules(contrast).T).T


def paper_under(picture: Array) -> Array:
    """Closing paints over dark marks narrower than its window, and keeps a shadow's sharp edge."""
    window = max(picture.shape[:2]) // 4 | 1
    spare_axes = picture.ndim - 2
    padded = np.pad(picture, [(window, window)] * 2 + [(0, 0)] * spare_axes, mode="edge")
    closed = scipy.ndimage.grey_closing(padded, (window, window, *[1] * spare_axes))
    return np.asarray(closed[window:-window, window:-window])


def roughness(grey: Array) -> float:
    """How badly "the ink is dark" fits: true paper is smooth, and is what the rim shows."""
    paper = paper_under(grey)
    edges = sum(np.abs(np.diff(paper, axis=axis)).sum() for axis in (0, 1))
    lost = paper - grey
    return float(edges + lost[[0, -1]].sum() + lost[:, [0, -1]].sum())


def without_rules(contrast: Array) -> Array:
    """Take out thin, roughly level lines that cross the whole page."""
    height, width = contrast.shape
    if min(height, width) < 100:
        return contrast
    columns = np.linspace(0, width - 1, 48).astype(int)
    samples = scipy.ndimage.maximum_filter1d(contrast[:, columns], 3, axis=0)
    heights = np.arange(-width // 8, height + width // 8)

    def profile(slope: float) -> Array:
        """For each line of that slope, the contrast that nearly all of it has."""
        y = np.rint(heights[:, None] + slope * (columns - width / 2)).astype(int)
        inside = (y >= 0) & (y < height)
        along = np.sort(np.where(inside, samples[y.clip(0, height - 1), range(48)], 1), axis=1)
        seen = inside.sum(axis=1)
        lows = np.where(seen >= 4, along[range(len(along)), seen // 10], 0)
        return np.asarray(scipy.ndimage.white_tophat(lows, max(height, width) // 40 + 4))

    slope = max(SLOPES, key=lambda s: (profile(s) ** 2).sum())
    slope = max(slope + SLOPES / 20, key=lambda s: (profile(s) ** 2).sum())
    lines = profile(slope)
    found = scipy.ndimage.label(lines > max(0.02, lines.max() / 3))[1]
    if not found:
        return contrast
    y = np.arange(height)[:, None] - slope * (np.arange(width) - width / 2)
    ruled = np.interp(y, heights, scipy.ndimage.maximum_filter1d(lines, 3))
    rest = np.where(contrast < 1.5 * ruled, 0, contrast)
    if (found < 3 and (rest > lines.max() / 2).any(axis=0).mean() > 0.6) or (
        found < 3 and rest.max() < lines.max() / 2
    ):
        return contrast  # one line in a tight crop is the digit's own: a 1, or the top of a 7
    # Where a rule is as dark as the pen, rejoin the strokes that it crossed.
    reach = int((lines > lines.max() / 8).sum() / found) + 5
    bridged = scipy.ndimage.grey_closing(rest, (reach, reach))
    return np.asarray(np.minimum(bridged, contrast))
