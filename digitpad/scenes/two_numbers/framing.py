"""Which part of a landscape its map shows."""

from dataclasses import replace

import numpy as np

from digitpad.engine.arrays import Parameters
from digitpad.scenes.grids import Frame, clipped, frame_between
from digitpad.scenes.two_numbers.landscape import Landscape

SLIGHT_L2 = 0.002  # enough to bring a bottom that lies infinitely far away into view
LEAST_SIGMOID_WEIGHT = 1  # a map is sized by the best weight, but never by less than these
LEAST_LINE_WEIGHT = 0.3
FIRST_MARGIN = 0.75  # of the best weight, around zero and the bottom
FAR_SLOPE = np.array([-0.35, -0.05])  # where the dot starts, in multiples of the best weight
WIDENING_MARGIN = 0.03  # of the map's size, between a new bottom and the edge
ENDLESS = 30  # a bottom this far from zero only means that a steeper curve is always better


def first_view(landscape: Landscape) -> tuple[Frame, Parameters]:
    """A frame that holds both zero and the bottom, and a start on the far slope."""
    bottom = replace(landscape, l2=SLIGHT_L2).bottom
    best_weight = bottom[0]
    least = LEAST_LINE_WEIGHT if landscape.family.is_quadratic else LEAST_SIGMOID_WEIGHT
    size = max(abs(best_weight), least)
    margin = FIRST_MARGIN * size
    frame = frame_between(np.minimum(bottom, 0) - margin, np.maximum(bottom, 0) + margin)
    return frame, clipped(np.sign(best_weight) * size * FAR_SLOPE, frame)


def widened(frame: Frame, bottom: Parameters) -> Frame:
    """The frame made large enough to hold a bottom, unless that is endlessly far."""
    if np.abs(bottom).max() >= ENDLESS:
        return frame
    low, high = np.transpose(frame)
    margin = WIDENING_MARGIN * (high - low)
    return frame_between(np.minimum(low, bottom - margin), np.maximum(high, bottom + margin))
