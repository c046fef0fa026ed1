"""Optimizers that follow the gradient alone, at a learning rate that the user sets."""

from collections.abc import Iterator
from itertools import count
from math import cos, pi

import numpy as np

from digitpad import progress
from digitpad.engine.arrays import Array
from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers.stepping import Schedule, Steps


def gradient_descent(objective: Objective, point: Point, schedule: Schedule) -> Steps:
    while True:
        point = objective.at(point.parameters - schedule.learning_rate * point.gradient)
        yield point


def sgd(objective: Objective, point: Point, schedule: Schedule, momentum: float = 0.9) -> Steps:
    """Stochastic gradient descent with Nesterov's momentum."""
    parameters, velocity = point.parameters, np.zeros_like(point.parameters)
    epoch = 0
    while True:
        for rows, rate in batches(objective.count, epoch, schedule):
            gradient = objective.batch_gradient(parameters, rows)
            velocity = momentum * velocity + gradient
            parameters = parameters - rate * (gradient + momentum * velocity)
        yield objective.at(parameters)
        epoch += 1


def adam(objective: Objective, point: Point, schedule: Schedule) -> Steps:
    """Each parameter moves by its average gradient over that gradient's typical size."""
    parameters = point.parameters
    average, square = np.zeros_like(parameters), np.zeros_like(parameters)
    epoch, steps = 0, count(1)
    while True:
        for rows, rate in batches(objective.count, epoch, schedule):
            gradient = objective.batch_gradient(parameters, rows)
            average = 0.9 * average + 0.1 * gradient
            square = 0.999 * square + 0.001 * gradient**2
            step = next(steps)  # both averages start at zero, so they are scaled up at first
            size = np.sqrt(square / (1 - 0.999**step)) + 1e-8
            parameters = parameters - rate / (1 - 0.9**step) * average / size
        yield objective.at(parameters)
        epoch += 1


def batches(rows: int, epoch: int, schedule: Schedule) -> Iterator[tuple[Array, float]]:
    """An epoch's shuffled batches, each with its rate, which fades so that the noise dies down."""
    order = np.random.default_rng([schedule.seed, epoch]).permutation(rows)
    for start in range(0, rows, schedule.batch_size):
        progress.report()
        fade = (1 + cos(pi * (epoch + start / rows) / schedule.epochs)) / 2
        yield order[start : start + schedule.batch_size], schedule.learning_rate * fade
