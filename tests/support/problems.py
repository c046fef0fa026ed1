"""Small objectives in double precision."""

import numpy as np

from digitpad.engine.families import FAMILIES
from digitpad.engine.fitting import fit
from digitpad.engine.network import initial_layers
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers import OPTIMIZERS
from digitpad.engine.optimizers.stepping import Schedule


def objective_of(features, targets, family="softmax", l2=0.01, hidden=0):
    widths = [features.shape[1], *[hidden] * bool(hidden), targets.max() + 1]
    start = initial_layers(widths, np.random.default_rng(0))
    return Objective(FAMILIES[family], features, targets, l2, start)


def blobs(family="softmax", rows=120, width=4, classes=3, **options):
    rng = np.random.default_rng(0)
    targets = rng.integers(classes, size=rows)
    features = rng.normal(0, 0.7, (classes, width))[targets] + rng.normal(size=(rows, width))
    return objective_of(features, targets, family, **options)


def steps_of(objective, optimizer="newton", epochs=300, tolerance=1e-13, **options):
    schedule = Schedule(epochs, tolerance=tolerance, **options)
    return list(fit(objective, OPTIMIZERS[optimizer], schedule))


def solved(objective, optimizer="newton", **options):
    return objective.layers(steps_of(objective, optimizer, **options)[-1].point.parameters)[-1]
