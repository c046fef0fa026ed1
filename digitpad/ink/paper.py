"""Tell ink from paper, whatever their colours and the lighting."""

import numpy as np
import scipy
import skimage

from digitpad.engine.arrays import Array
from digitpad.ink.ruling import without_rules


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
    contrast = np.maximum(contrast - haze(contrast), 0)
    return without_rules(contrast)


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


def haze(contrast: Array) -> Array:
    """The faint contrast that grain leaves on bare paper, which is stronger in a shadow."""
    step = max(contrast.shape) // 96 + 1
    coarse = scipy.ndimage.median_filter(contrast[::step, ::step], 11).clip(max=0.15)
    return np.asarray(skimage.transform.resize(coarse, contrast.shape, order=1))
