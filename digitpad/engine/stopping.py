"""When a fit should stop: it is at the bottom, it is out of epochs, or it has blown up."""

from math import isnan, sqrt

from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers.optimizer import Ending
from digitpad.engine.swings import ObjectiveCurve, overshot

BLOWN_UP = 50  # an objective this many times the starting one will not recover
NO_L2 = 1e-8  # a weaker penalty is lost in single precision
BIAS_CURVATURE = 0.01  # about the least curvature that the biases have; L2 gives them none
BOWL_MARGIN = 10  # with L2, what is left to gain must be this many times less than the tolerance
SLOPE_MARGIN = 100  # with no L2, the slope must shrink this many times further than the tolerance


class Referee:
    """Watches one fit, an epoch at a time, and says when it is over."""

    def __init__(self, objective: Objective, start: Point, epochs: int, tolerance: float) -> None:
        self._objective = objective
        self._start = start
        self._epochs = epochs
        self._tolerance = tolerance
        self._curve = ObjectiveCurve()
        self._last_point: Point | None = None

    def reason_to_stop(self, value: float, point: Point | None) -> Ending | None:
        """Note an epoch's objective, with its point if it has one. None lets the fit go on."""
        self._curve.values.append(value)
        if point and self._last_point:
            self._curve.overshoots.append(overshot(self._last_point, point))
        self._last_point = point

        if point and self._is_flat(point):
            return Ending.CONVERGED
        epochs_done = len(self._curve.values) - 1
        if epochs_done < self._epochs:
            return None
        return Ending.SWINGING if self._curve.is_swinging() else Ending.OUT_OF_EPOCHS

    def has_blown_up(self, value: float) -> bool:
        return isnan(value) or value >= BLOWN_UP * self._start.value

    def has_run_away(self) -> bool:
        """Whether the fit diverged without blowing up, which only its whole curve can show."""
        return self._curve.has_run_away()

    def _is_flat(self, point: Point) -> bool:
        """Whether the slope is so small that almost nothing is left to gain.

        L2 makes the objective a bowl, and a bowl of curvature c has at most slope² / 2c left to
        gain. With no L2 there is no such bound, so the slope is compared with the first one.
        """
        l2 = self._objective.penalty.weakest
        if l2 < NO_L2:
            return SLOPE_MARGIN * slope_at(point) <= self._tolerance * slope_at(self._start)
        possible_gain = slope_at(point) ** 2 / (2 * min(l2, BIAS_CURVATURE))
        return BOWL_MARGIN * possible_gain < self._tolerance * point.value


def slope_at(point: Point) -> float:
    """The length of the gradient."""
    return sqrt(point.gradient @ point.gradient)
