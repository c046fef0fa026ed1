"""Hand an objective the shortcuts of this folder."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from digitpad.engine.arrays import Features, Parameters
from digitpad.engine.fast.blocks import in_blocks
from digitpad.engine.fast.least_squares import ExactPreconditioner
from digitpad.engine.fast.matrices import batch_as_bytes, quick_matrix
from digitpad.engine.fast.preconditioner import AxesPreconditioner
from digitpad.engine.fast.scaling import ScalingRule, centred
from digitpad.engine.fitting import Schedule, solve
from digitpad.engine.network import flatten
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers.lbfgs import LBFGS

T = TypeVar("T")

ONE_IN = 12  # a head start is a fit to one row in this many
HEAD_START_STEPS = 10
FEWEST_SAMPLE_ROWS = 1000  # a fit to fewer rows is too far from the minimum to be worth its time


def accelerated(objective: Objective, scaling_for: ScalingRule = centred) -> Objective:
    """The same objective, worked out on every core, with hints for L-BFGS and Newton."""
    objective = replace(objective, over_blocks=on_every_core)
    if not objective.is_linear:
        # Finding a batch's blank columns pays only when it meets many columns of weights.
        return replace(objective, batch_of=batch_as_bytes)
    if objective.family.is_quadratic:
        return replace(objective, preconditioner=ExactPreconditioner(objective, scaling_for))
    objective = replace(objective, preconditioner=AxesPreconditioner(objective, scaling_for))
    if objective.count < ONE_IN * FEWEST_SAMPLE_ROWS:
        return objective
    return replace(objective, head_start=partial(fit_to_a_sample, objective, scaling_for))


def on_every_core(work: Callable[[Features, slice], T], features: Features) -> Iterable[T]:
    """Give `work(block, its rows)` for each block of the features, in order."""
    return in_blocks(lambda rows: work(quick_matrix(features, rows), rows), len(features))


def fit_to_a_sample(objective: Objective, scaling_for: ScalingRule) -> Parameters:
    """A rough fit to a few of the rows, with the stronger penalty that suits fewer rows."""
    rng = np.random.default_rng(0)
    rows = np.sort(rng.choice(objective.count, objective.count // ONE_IN, replace=False))
    penalty = replace(objective.penalty, strengths=ONE_IN * objective.penalty.strengths)
    sample = Objective(
        objective.family,
        objective.features[rows],
        objective.targets[rows],
        penalty,
        objective.start,
        objective.row_weights[rows].with_mean_one(),
    )
    return flatten(solve(accelerated(sample, scaling_for), LBFGS(), Schedule(HEAD_START_STEPS)))
