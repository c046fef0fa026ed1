"""What the ups and downs of the objective say about a fit.

The whole course is judged, and not its last value: a swinging objective may happen to stop on a
peak or in a trough, and the verdict must be the same.
"""

from dataclasses import dataclass, field

import numpy as np

from digitpad.engine.objective import Point

WORSE = 1.01  # an objective this many times the starting one is worse than no training
LEAP = 0.5  # of the starting objective; the noise of batches and momentum's ripples are far less
CALM_EPOCHS = 100  # after a leap, for it to be forgotten
OUTGROWN = 0.25  # a leap is also forgotten once the objective is this share of its best before it
ZIGZAG = 0.25  # the share of the later steps that overshoot, in a fit that is not settling
FEWEST_OVERSHOOTS = 5
PROGRESS = 0.9  # a later half that gets below this share of the earlier half's best is doing well


@dataclass
class Course:
    values: list[float] = field(default_factory=list)
    """The objective at each epoch, from the untrained one on."""
    overshoots: list[bool] = field(default_factory=list)
    """For each step that saw all the rows, whether it overshot."""

    def has_run_away(self) -> bool:
        """It is worse than untrained, and either was never better or never came back down."""
        was_never_better = min(self.values) == self.values[0]
        rises = np.diff(self.values) > 0
        has_come_back_down = (rises[:-1] & ~rises[1:]).any()
        return self._ends_worse() and (was_never_better or not has_come_back_down)

    def is_swinging(self) -> bool:
        return self._ends_worse() or self._has_leapt() or self._is_zigzagging()

    def _ends_worse(self) -> bool:
        return self.values[-1] > WORSE * self.values[0]

    def _has_leapt(self) -> bool:
        """It rose far above its best so far. The lulls between leaps can last dozens of epochs."""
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
        """Its steps keep crossing the valley, and hardly get any further down it."""
        half = len(self.values) // 2
        later = self.overshoots[half:]
        if sum(later) < max(ZIGZAG * len(later), FEWEST_OVERSHOOTS):
            return False
        return min(self.values[half:]) > PROGRESS * min(self.values[:half])


def overshot(before: Point, after: Point) -> bool:
    """Whether a step set off downhill and still landed higher, by more than rounding."""
    slope = before.gradient @ (after.parameters - before.parameters)
    rounding = 100 * np.finfo(before.parameters.dtype).eps * before.value
    return bool(slope < 0 and after.value > before.value + rounding)
