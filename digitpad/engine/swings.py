"""What the ups and downs of the objective say about a fit.

The whole curve is judged, and not its last value: a swinging objective may happen to stop on a
peak or in a trough, and the verdict must be the same.
"""

from dataclasses import dataclass, field

import numpy as np

from digitpad.engine.objective import Point

WORSE = 1.01  # an objective this many times the starting one is worse than no training
LEAP = 0.5  # a rise by this share of the starting objective is far more than noise or ripples
CALM_EPOCHS = 100  # a leap is forgotten after this many epochs without another
OUTGROWN = 0.25  # a leap is forgotten once the objective is this share of its best before the leap
ZIGZAG = 0.25  # in a fit that is not settling, this share of the later steps overshoot
FEWEST_OVERSHOOTS = 5  # fewer overshoots than this are no pattern
PROGRESS = 0.9  # a later half that gets below this share of the earlier half's best is doing well
ROUNDING_UNITS = 100  # rounding can raise the objective by this many units of its last digit


@dataclass
class ObjectiveCurve:
    """The objective over a whole fit."""

    values: list[float] = field(default_factory=list)
    """The objective at each epoch, from the untrained one on."""
    overshoots: list[bool] = field(default_factory=list)
    """For each step that saw all the rows, whether it overshot."""

    def has_run_away(self) -> bool:
        """The fit is worse than untrained, and either was never better or never came back down."""
        if not self._ends_worse():
            return False
        was_never_better = min(self.values) == self.values[0]
        rises = np.diff(self.values) > 0
        is_peak = rises[:-1] & ~rises[1:]  # a rise, and then none
        has_come_back_down = is_peak.any()
        return was_never_better or not has_come_back_down

    def is_swinging(self) -> bool:
        return self._ends_worse() or self._has_leapt() or self._is_zigzagging()

    def _ends_worse(self) -> bool:
        return self.values[-1] > WORSE * self.values[0]

    def _has_leapt(self) -> bool:
        """The objective rose far above its best so far. Lulls between leaps can be long."""
        values = np.array(self.values)
        best_so_far = np.minimum.accumulate(values)
        leaps = np.flatnonzero(values - best_so_far > LEAP * values[0])
        if not leaps.size:
            return False
        last_leap = leaps[-1]
        is_recent = len(values) - last_leap <= CALM_EPOCHS
        is_outgrown = values[-1] < OUTGROWN * best_so_far[last_leap]
        return bool(is_recent and not is_outgrown)

    def _is_zigzagging(self) -> bool:
        """The steps keep crossing the valley, and hardly get any further down it."""
        half = len(self.values) // 2
        later = self.overshoots[half:]
        if later.count(True) < max(ZIGZAG * len(later), FEWEST_OVERSHOOTS):
            return False
        earlier_best = min(self.values[:half])
        later_best = min(self.values[half:])
        return later_best > PROGRESS * earlier_best


def overshot(before: Point, after: Point) -> bool:
    """Whether a step set off downhill and still landed higher, by more than rounding."""
    rounding = ROUNDING_UNITS * np.finfo(before.parameters.dtype).eps * before.value
    if after.value <= before.value + rounding:
        return False
    slope = before.gradient @ (after.parameters - before.parameters)
    return bool(slope < 0)
