"""Small objectives in double precision."""

from dataclasses import replace

import numpy as np

from digitpad.engine.families import FAMILIES
from digitpad.engine.fast.accelerating import accelerated
from digitpad.engine.fitting import Schedule, fit
from digitpad.engine.network import initial_layers
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers import OPTIMIZERS


def fast_objective(*arguments):
    return accelerated(Objective(*arguments))


def objective_of(features, targets, family="softmax", l2=0.01, hidden=0, kind=fast_objective):
    start = initial_layers(features.shape[1], hidden, FAMILIES[family].columns(targets.max() + 1))
    return kind(FAMILIES[family], features, targets, l2, start)


def blobs(family="softmax", rows=120, width=4, classes=3, **options):
    rng = np.random.default_rng(0)
    targets = rng.integers(classes, size=rows)
    features = rng.normal(0, 0.7, (classes, width))[targets] + rng.normal(size=(rows, width))
    return objective_of(features, targets, family, **options)


def steps_of(objective, optimizer="newton", epochs=300, tolerance=1e-13, batch_size=None, **own):
    if hasattr(OPTIMIZERS[optimizer], "tolerance"):
        own["tolerance"] = tolerance
    schedule = Schedule(epochs, batch_size, tolerance=tolerance)
    return list(fit(objective, replace(OPTIMIZERS[optimizer], **own), schedule))


def solved(objective, optimizer="newton", **options):
    return objective.layers(steps_of(objective, optimizer, **options)[-1].parameters)[-1]
