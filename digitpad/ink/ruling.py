"""Find the lines of ruled paper and of tables, and take them out."""

import numpy as np
import scipy

from digitpad.engine.arrays import Array
from digitpad.ink.marks import Marks

SLOPES = np.linspace(-0.36, 0.36, 49)  # how crooked the page may lie
COLUMNS = 64  # that vote for the lines
LONG = 0.55  # of the picture's longer side, or of a frame's own: a line that may be a rule
ACROSS = 0.92  # or of the picture's side that it runs along
STEADY = 0.5  # how far a rule's contrast varies along most of its length
MOST_RULES = 80
MARGIN = 8  # pixels around a frame


def without_rules(contrast: Array, threshold: float) -> tuple[Array, list[float]]:
    """The rest, and each rule's contrast."""
    marks, rest = Marks.of(contrast > threshold, contrast), contrast.copy()
    rules: list[float] = []
    # A frame's lines need to be long only for the frame.
    for frame in marks.frames():
        left, top, right, bottom = marks.boxes[frame].tolist()
        place = np.s_[
            max(top - MARGIN, 0) : bottom + MARGIN, max(left - MARGIN, 0) : right + MARGIN
        ]
        is_own = marks.labels[place] == frame + 1
        own = rest[place] * is_own
        found = clear_both_ways(own, threshold, LONG * marks.sizes[:, frame])
        if sum(rule > max(found) / 2 for rule in found) > 2:
            rest[place], rules = np.where(is_own, own, rest[place]), rules + found
    shortest = np.minimum(LONG * max(rest.shape), ACROSS * np.array(rest.shape[::-1]))
    rules += clear_both_ways(rest, threshold, shortest)
    if rules:
        clear_traces(rest, rest < contrast - threshold / 2, threshold, max(rules))
    return rest, rules


def clear_both_ways(contrast: Array, threshold: float, shortest: Array) -> list[float]:
    ways = zip((contrast, contrast.T), shortest.tolist(), strict=True)
    return [rule for way, least in ways for rule in clear_level_rules(way, threshold, least)]


def clear_traces(contrast: Array, was_rule: Array, threshold: float, boldest: float) -> None:
    """What is left where two rules crossed, or beside one, lies all but wholly along them."""
    marks = Marks.of(contrast > threshold, contrast)
    is_along = scipy.ndimage.maximum_filter(was_rule, max(contrast.shape) // 200 * 2 + 5)
    along = np.bincount(marks.labels[is_along], minlength=len(marks.areas) + 1)[1:]
    is_trace = (along > 0.8 * marks.areas) & (marks.peaks < 2 * boldest)
    contrast[np.append(False, is_trace)[marks.labels]] = 0


def clear_level_rules(contrast: Array, threshold: float, shortest: float) -> list[float]:
    (height, width), is_ink, rules = contrast.shape, contrast > threshold, []
    if width < 40 or is_ink.any(axis=0).sum() < shortest:
        return []
    x, reach = np.arange(width), max(height, width) // 100 + 3
    for slope, offset in straight_lines(is_ink, shortest):
        y = np.rint(offset + slope * (x - width / 2)).astype(int)
        y = y + np.arange(-2 * reach, 2 * reach + 1)[:, None]
        is_inside = (y >= 0) & (y < height)
        band = np.where(is_inside, contrast[y.clip(0, height - 1), x], 0)
        if strength := clear_line(band, threshold, shortest):
            contrast[y[is_inside], np.broadcast_to(x, y.shape)[is_inside]] = band[is_inside]
            rules.append(strength)
    return rules


def straight_lines(is_ink: Array, shortest: float) -> list[tuple[float, float]]:
    """The slope and the height of each line along which much ink lies (Hough's transform)."""
    height, width = is_ink.shape
    step = max(width // COLUMNS, 1)
    some = is_ink[:, ::step]
    y, x = np.nonzero(np.diff(some, axis=0, prepend=False) & some)  # a vote for each upper edge
    size, margin = max(height, width) // 150 + 1, int(width * SLOPES[-1] / 2) + 2
    bins = (height + 2 * margin) // size + 2
    offsets = (y - SLOPES[:, None] * (x * step - width / 2) + margin) / size
    index = offsets.astype(int) + bins * np.arange(len(SLOPES))[:, None]
    votes = np.bincount(index.ravel(), minlength=bins * len(SLOPES)).reshape(-1, bins)
    votes = scipy.ndimage.convolve1d(votes, [1, 1, 1]) + votes / 100  # the fraction breaks ties
    best = votes.max(axis=0)
    is_peak = best == scipy.ndimage.maximum_filter1d(best, 7)
    peaks = np.flatnonzero(is_peak & (best > 0.75 * shortest / step))
    peaks = peaks[np.argsort(-best[peaks])][:MOST_RULES]
    return [(SLOPES[votes[:, peak].argmax()], (peak + 0.5) * size - margin + 1) for peak in peaks]


def clear_line(band: Array, threshold: float, shortest: float) -> float:
    """Take a line out of a strip around it, if it is long, thin and steady. Gives its contrast."""
    rows, width = band.shape
    reach = rows // 4
    middle = band[reach:-reach]
    is_on = scipy.ndimage.maximum_filter1d(middle.max(axis=0) > threshold, 3)
    runs = np.bincount(scipy.ndimage.label(is_on)[0])[1:]
    if runs[runs > shortest / 2].sum() < shortest:
        return 0
    # Follow the line where it bends, and take its usual cross-section from each column.
    found = np.flatnonzero(is_on)
    path = scipy.ndimage.median_filter(middle.argmax(axis=0)[found], len(found) // 6 | 1)
    path = np.interp(np.arange(width), found, path).round().astype(int)
    around = path + np.arange(2 * reach + 1)[:, None], np.arange(width)
    section = band[around]
    usual = np.median(section[:, is_on], axis=1)
    strength, straying = float(usual.max()), np.abs(section - usual[:, None])[:, is_on].max(axis=0)
    is_steady = np.mean(straying < STEADY * strength + threshold / 2) >= 0.5
    if strength <= threshold or not is_steady or (usual > strength / 2).sum() > reach:
        return 0
    usual = scipy.ndimage.maximum_filter1d(usual, 3)[:, None]
    cleared = band.copy()
    cleared[around] = np.where((section < 1.5 * usual) & (usual > threshold / 3), 0, section)
    # Where a rule is as dark as the pen, rejoin the strokes that it crossed.
    gap = int((usual > threshold / 3).sum()) + 2
    widened = scipy.ndimage.maximum_filter1d(cleared, gap, axis=1)
    bridges = scipy.ndimage.grey_closing(widened, (gap, 1))
    band[:] = np.where(bridges > widened, np.minimum(bridges, band), cleared)
    return strength
