"""Find the rules of ruled paper and of tables, and take them out of a picture's contrast.

A pixel is ink if its contrast is above `threshold`. A rule's strength is its usual contrast.
The functions named `clear_…` change the array that they are given.
"""

from typing import NamedTuple

import numpy as np
import scipy

from digitpad.engine.arrays import Array
from digitpad.ink.marks import Marks, pixels_of

# A line may be a rule if it is long by either of these measures.
LONG = 0.55  # a share of the picture's longer side, or of a frame's own side
ACROSS = 0.92  # a share of the side of the picture that the line runs along
NARROWEST_PAGE = 40  # a picture that is fewer pixels wide has no rules
MOST_RULES = 80  # no more lines than this are tried in each direction

SLOPES = np.linspace(-0.36, 0.36, 49)  # a page may lie crooked by any of these
VOTING_COLUMNS = 64  # about this many columns of pixels vote on where the lines are
LEAST_VOTES = 0.75  # a line needs this share of the votes that the shortest rule would get
PEAK_WINDOW = 7  # a line must have the most votes among this many neighbouring heights

STEADY = 0.5  # along most of a rule, its contrast strays by less than this share of its strength
FADED = 0.3  # a rule ends where it falls below this share of its strength
DARKER_THAN_RULE = 1.5  # a pixel with this many times a rule's contrast is writing, and stays

FRAME_MARGIN = 8  # this many pixels around a frame are searched with it
FRAME_SIDES = 3  # a frame must have this many strong rules, or it may be a character

TRACE_SHARE = 0.8  # a mark with more than this share of its pixels along rules is their trace
TRACE_STRENGTH = 2  # a trace has less than this many times the strongest rule's contrast


class StraightLine(NamedTuple):
    """A line is given by its slope, and by its y at the middle of the picture."""

    slope: float
    middle_y: float


def without_rules(contrast: Array, threshold: float) -> tuple[Array, list[float]]:
    """Return a copy of the contrast without its rules, and the strength of each rule."""
    marks = Marks.of(contrast > threshold, contrast)
    remaining = contrast.copy()
    strengths: list[float] = []
    for frame in marks.frames():
        strengths += clear_frame(remaining, marks, frame, threshold)

    height, width = contrast.shape
    long = LONG * max(height, width)
    shortest_level = min(long, ACROSS * width)
    shortest_upright = min(long, ACROSS * height)
    strengths += clear_level_rules(remaining, threshold, shortest_level)
    strengths += clear_level_rules(remaining.T, threshold, shortest_upright)

    if strengths:
        was_rule = remaining < contrast - threshold / 2
        clear_traces(remaining, was_rule, threshold, max(strengths))
    return remaining, strengths


def clear_frame(contrast: Array, marks: Marks, frame: int, threshold: float) -> list[float]:
    """Clear the rules of one frame, which need only be long for it. Return their strengths."""
    left, top, right, bottom = marks.boxes[frame].tolist()
    rows = slice(max(top - FRAME_MARGIN, 0), bottom + FRAME_MARGIN)
    columns = slice(max(left - FRAME_MARGIN, 0), right + FRAME_MARGIN)
    is_frame = marks.labels[rows, columns] == frame + 1
    frame_alone = contrast[rows, columns] * is_frame

    level = clear_level_rules(frame_alone, threshold, LONG * (right - left))
    upright = clear_level_rules(frame_alone.T, threshold, LONG * (bottom - top))
    strengths = level + upright
    is_strong = np.array(strengths) > max(strengths, default=0) / 2
    # Digits that stand on one rule can enclose another digit too.
    has_top_and_bottom = is_strong[: len(level)].sum() >= 2
    if not has_top_and_bottom or is_strong.sum() < FRAME_SIDES:
        return []
    np.copyto(contrast[rows, columns], frame_alone, where=is_frame)
    return strengths


def clear_traces(contrast: Array, was_rule: Array, threshold: float, strongest: float) -> None:
    """Clear the faint marks that are left beside a rule, or where two rules crossed."""
    marks = Marks.of(contrast > threshold, contrast)
    window = max(contrast.shape) // 200 * 2 + 5  # an odd size that grows with the picture
    is_along_a_rule = scipy.ndimage.maximum_filter(was_rule, window)
    areas_along_rules = np.bincount(marks.labels[is_along_a_rule], minlength=len(marks) + 1)[1:]
    lies_along_rules = areas_along_rules > TRACE_SHARE * marks.areas
    is_faint = marks.peaks < TRACE_STRENGTH * strongest
    contrast[pixels_of(lies_along_rules & is_faint, marks.labels)] = 0


def clear_level_rules(contrast: Array, threshold: float, shortest: float) -> list[float]:
    """Clear the rules that run from left to right, and return their strengths."""
    height, width = contrast.shape
    is_ink = contrast > threshold
    inked_columns = is_ink.any(axis=0).sum()
    if width < NARROWEST_PAGE or inked_columns < shortest:
        return []

    # A rule may bend this many pixels away from its straight line, and be as thick again.
    reach = max(height, width) // 100 + 3
    offsets = np.arange(-2 * reach, 2 * reach + 1)[:, None]
    x = np.arange(width)
    strengths = []
    for line in straight_lines(is_ink, shortest):
        # The band is a strip of pixels around the line, straightened so that the line is level.
        y = np.rint(line.middle_y + line.slope * (x - width / 2)).astype(int) + offsets
        is_inside = (y >= 0) & (y < height)
        band = np.where(is_inside, contrast[y.clip(0, height - 1), x], 0)
        strength = clear_rule(band, reach, threshold, shortest)
        if strength is not None:
            band_x = np.broadcast_to(x, y.shape)
            contrast[y[is_inside], band_x[is_inside]] = band[is_inside]
            strengths.append(strength)
    return strengths


def straight_lines(is_ink: Array, shortest: float) -> list[StraightLine]:
    """Return the lines along which much ink lies, strongest first, by Hough's transform.

    Each upper edge of the ink votes, at every slope, for the line that passes through it.
    """
    height, width = is_ink.shape
    step = max(width // VOTING_COLUMNS, 1)
    voting_columns = is_ink[:, ::step]
    is_upper_edge = np.diff(voting_columns, axis=0, prepend=False) & voting_columns
    y, column = np.nonzero(is_upper_edge)
    middle_ys = y - SLOPES[:, None] * (column * step - width / 2)

    # A crooked line may pass the middle above the picture or below it, so the bins have a margin.
    margin = int(width * SLOPES[-1] / 2) + 2
    bin_size = max(height, width) // 150 + 1
    bin_count = (height + 2 * margin) // bin_size + 2
    votes = count_votes(((middle_ys + margin) / bin_size).astype(int), bin_count)

    lines = []
    for peak in peak_bins(votes.max(axis=0), least=LEAST_VOTES * shortest / step):
        slope = SLOPES[votes[:, peak].argmax()]
        upper_edge = (peak + 0.5) * bin_size - margin
        lines.append(StraightLine(slope, middle_y=upper_edge + 1))
    return lines


def count_votes(bins: Array, bin_count: int) -> Array:
    """Turn slopes × voters of bin numbers into slopes × bins of votes, shared with neighbours."""
    first_bin_of_slope = bin_count * np.arange(len(SLOPES))[:, None]
    counts = np.bincount((bins + first_bin_of_slope).ravel(), minlength=bin_count * len(SLOPES))
    counts = counts.reshape(len(SLOPES), bin_count)
    with_neighbours = scipy.ndimage.convolve1d(counts, [1, 1, 1])
    return np.asarray(with_neighbours + counts / 100)  # a bin's own votes break a tie


def peak_bins(votes: Array, least: float) -> Array:
    """Return the bins with more than `least` votes, and no better bin nearby, best first."""
    is_peak = votes == scipy.ndimage.maximum_filter1d(votes, PEAK_WINDOW)
    peaks = np.flatnonzero(is_peak & (votes > least))
    return peaks[np.argsort(-votes[peaks])][:MOST_RULES]


def clear_rule(band: Array, reach: int, threshold: float, shortest: float) -> float | None:
    """Clear the line along a band if it is long, thin and steady, and return its strength."""
    middle = band[reach:-reach]
    # Widening the inked columns by one on each side closes small gaps in the line.
    is_on_line = scipy.ndimage.maximum_filter1d(middle.max(axis=0) > threshold, 3)
    if not is_long(is_on_line, shortest):
        return None

    # A section is the pixels of one column around the line, wherever the line has bent to.
    rows = path_of_line(middle, is_on_line) + np.arange(2 * reach + 1)[:, None]
    columns = np.arange(band.shape[1])
    sections = band[rows, columns]
    sections_on_line = sections[:, is_on_line]
    profile = np.median(sections_on_line, axis=1)
    if not is_like_a_rule(sections_on_line, profile, reach, threshold):
        return None
    # The haze around a dark stroke passes for ink, but does not make the stroke any longer.
    is_as_dark = scipy.ndimage.maximum_filter1d(sections.max(axis=0) > FADED * profile.max(), 3)
    if not is_long(is_as_dark, shortest):
        return None

    wide_profile = scipy.ndimage.maximum_filter1d(profile, 3)[:, None]
    is_row_of_rule = wide_profile > threshold / 3
    is_rule_alone = is_row_of_rule & (sections < DARKER_THAN_RULE * wide_profile)
    cleared = band.copy()
    cleared[rows, columns] = np.where(is_rule_alone, 0, sections)
    band[:] = with_strokes_rejoined(cleared, band, gap=int(is_row_of_rule.sum()) + 2)
    return float(profile.max())


def is_long(is_on_line: Array, shortest: float) -> bool:
    """Tell whether a line's long, unbroken stretches add up to the shortest length of a rule."""
    labels, _ = scipy.ndimage.label(is_on_line)
    stretches = np.bincount(labels)[1:]
    return bool(stretches[stretches > shortest / 2].sum() >= shortest)


def path_of_line(band: Array, is_on_line: Array) -> Array:
    """Return the row that the line follows in each column, unmoved by strokes that cross it."""
    columns = np.flatnonzero(is_on_line)
    darkest_rows = band.argmax(axis=0)[columns]
    odd_window = len(columns) // 12 * 2 + 1  # about a sixth of the line
    rows = scipy.ndimage.median_filter(darkest_rows, odd_window)
    all_columns = np.arange(band.shape[1])
    return np.asarray(np.interp(all_columns, columns, rows).round().astype(int))


def is_like_a_rule(sections: Array, profile: Array, reach: int, threshold: float) -> bool:
    """Tell whether a line is dark, thin and steady. Its profile is the median of its sections."""
    strength = float(profile.max())
    thickness = (profile > strength / 2).sum()
    straying = np.abs(sections - profile[:, None]).max(axis=0)
    steady_share = np.mean(straying < STEADY * strength + threshold / 2)
    return bool(strength > threshold and thickness <= reach and steady_share >= 0.4)


def with_strokes_rejoined(cleared: Array, original: Array, gap: int) -> Array:
    """Put ink back where there is some both above and below, as a rule may have hidden a stroke."""
    widened = scipy.ndimage.maximum_filter1d(cleared, gap, axis=1)  # a stroke may cross at a slant
    bridges = scipy.ndimage.grey_closing(widened, (gap, 1))
    return np.where(bridges > widened, np.minimum(bridges, original), cleared)
