"""L-BFGS: Newton-like steps, with the curvature learnt from how the gradient has been changing."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from digitpad.engine.arrays import Parameters
from digitpad.engine.objective import LinearMap, Objective, Point
from digitpad.engine.optimizers.optimizer import (
    TOLERANCE,
    Ending,
    Optimizer,
    Step,
    line_search,
    promised_gain,
)

FRESH_GUESSES = (3, 7, 14, 28, 56, 112)  # the steps before which the guess at H⁻¹ is renewed
STILL_TRUE = 2  # how many secants are recent enough to keep when the guess is renewed
SLOWED = 5  # a step that gained over this many times the tolerance is no sign of the end
CAUTION = 2  # the gain that is left is taken to be this many times what the next step promises


class Secant(NamedTuple):
    """A step and the change of gradient that it caused, which is about H times the step."""

    step: Parameters
    change: Parameters
    curvature: float
    """step · change"""


class RecentSteps(NamedTuple):
    """What L-BFGS remembers."""

    reached: Point | None = None
    """Where the last step ended."""
    steps: int = 0
    secants: tuple[Secant, ...] = ()
    guess: LinearMap | None = None
    """A rough `v → H⁻¹v`, for the secants to correct."""
    last_gain: float = inf


@dataclass(frozen=True)
class LBFGS(Optimizer):
    """Each step is −H⁻¹g, with H⁻¹ estimated from a guess and the latest few steps."""

    id = "lbfgs"
    memory: int = 20
    """The most secants that are kept."""
    tolerance: float = TOLERANCE

    def init(self, parameters: Parameters) -> RecentSteps:
        return RecentSteps()

    def step(self, objective: Objective, point: Point, state: RecentSteps) -> Step:
        is_first_step = state.reached is None
        if is_first_step and objective.head_start:
            nearer = objective.at(objective.head_start())
            if nearer.value < point.value:
                return Step(nearer.parameters, RecentSteps(nearer))

        secants, guess = current_estimate(objective, point, state)
        direction = -inverse_hessian_times(point.gradient, secants, guess)
        has_slowed = state.last_gain < SLOWED * self.tolerance * point.value
        if has_slowed and self._promises_little(point, direction, guess):
            return Step(point.parameters, state, Ending.CONVERGED)

        reached = line_search(objective, point, direction)
        if reached:
            return self._step_to(reached, point, state._replace(secants=secants, guess=guess))
        if self._promises_little(point, direction, guess):
            return Step(point.parameters, state, Ending.CONVERGED)
        return self._start_afresh(objective, point, state)

    def point_after(self, objective: Objective, step: Step) -> Point:
        reached: Point = step.state.reached
        return reached

    def _promises_little(self, point: Point, direction: Parameters, guess: LinearMap) -> bool:
        """Whether a step would gain too little to be worth taking.

        The direction may just be a poor one, so a step by the guess alone must gain little too.
        """
        little = self.tolerance * point.value / CAUTION
        if promised_gain(point, direction) >= little:
            return False
        return promised_gain(point, -guess(point.gradient)) < little

    def _start_afresh(self, objective: Objective, point: Point, state: RecentSteps) -> Step:
        """Forget the secants, which led nowhere. Try a new guess, and then the plainest one."""
        for guess in (objective.inverse_hessian_guess(point), objective.inverse_hessian_guess()):
            reached = line_search(objective, point, -guess(point.gradient))
            if reached:
                return self._step_to(reached, point, state._replace(secants=(), guess=guess))
        return Step(point.parameters, state, Ending.STALLED)

    def _step_to(self, reached: Point, left: Point, state: RecentSteps) -> Step:
        """The step from the point `left` to the point `reached`, with its secant remembered."""
        step = reached.parameters - left.parameters
        change = reached.gradient - left.gradient
        curvature = float(step @ change)
        secants = state.secants
        if curvature > 0:  # only a bowl's curvature keeps the next direction downhill
            secants = (*secants, Secant(step, change, curvature))
            secants = secants[-self.memory :]
        gain = left.value - reached.value
        state = RecentSteps(reached, state.steps + 1, secants, state.guess, gain)
        return Step(reached.parameters, state)


def current_estimate(
    objective: Objective, point: Point, state: RecentSteps
) -> tuple[tuple[Secant, ...], LinearMap]:
    """The secants and the guess to use now. The curvature changes most in the first few steps."""
    is_due = objective.preconditioner is not None and state.steps in FRESH_GUESSES
    if state.guess is None or is_due:
        return state.secants[-STILL_TRUE:], objective.inverse_hessian_guess(point)
    return state.secants, state.guess


def inverse_hessian_times(
    vector: Parameters, secants: tuple[Secant, ...], guess: LinearMap
) -> Parameters:
    """Estimate H⁻¹ · vector, by the two-loop recursion."""
    # Take out of the vector the parts that the secants know about, newest first.
    shares = []
    for step, change, curvature in reversed(secants):
        share = float(step @ vector) / curvature
        vector = vector - share * change
        shares.append(share)

    # The guess deals with the rest, scaled to agree with the newest secant.
    vector = guess(vector)
    if secants:
        _, change, curvature = secants[-1]
        vector = vector * (curvature / (change @ guess(change)))

    # Put the known parts back, each as the step that caused it.
    for (step, change, curvature), share in zip(secants, reversed(shares), strict=True):
        vector = vector + (share - float(change @ vector) / curvature) * step
    return vector
