"""Optimizers that follow the gradient alone. Their rates suit softmax on MNIST's pixels."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Parameters
from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers.optimizer import Optimizer, Step


@dataclass(frozen=True)
class GradientDescent(Optimizer):
    """Each step goes straight downhill: θ ← θ − rate · gradient."""

    id = "gd"
    learning_rate: float = 0.3

    def step(self, objective: Objective, point: Point, state: None) -> Step:
        return Step(point.parameters - self.learning_rate * point.gradient, state)


@dataclass(frozen=True)
class StochasticGradientDescent(GradientDescent):
    """Gradient descent on one small batch of rows at a time."""

    id = "sgd"
    epochs = 15
    batch_size = 128


@dataclass(frozen=True)
class Momentum(Optimizer):
    """Each step keeps some of the speed of the last, in Nesterov's form."""

    id = "momentum"
    learning_rate: float = 0.05
    momentum: float = 0.9
    epochs = 15
    batch_size = 128

    def init(self, parameters: Parameters) -> Parameters:
        return np.zeros_like(parameters)

    def step(self, objective: Objective, point: Point, state: Parameters) -> Step:
        velocity = self.momentum * state + point.gradient
        ahead = point.gradient + self.momentum * velocity
        return Step(point.parameters - self.learning_rate * ahead, velocity)


class Averages(NamedTuple):
    """Adam's running averages of the gradient and of its square."""

    gradient: Parameters
    square: Parameters
    steps: int


@dataclass(frozen=True)
class Adam(Optimizer):
    """Each parameter moves by its average gradient over that gradient's typical size."""

    id = "adam"
    learning_rate: float = 0.003
    betas: tuple[float, float] = (0.9, 0.999)
    epsilon: float = 1e-8
    epochs = 15
    batch_size = 128

    def init(self, parameters: Parameters) -> Averages:
        return Averages(np.zeros_like(parameters), np.zeros_like(parameters), 0)

    def step(self, objective: Objective, point: Point, state: Averages) -> Step:
        beta1, beta2 = self.betas
        steps = state.steps + 1
        average = beta1 * state.gradient + (1 - beta1) * point.gradient
        square = beta2 * state.square + (1 - beta2) * point.gradient**2
        # Both averages start at zero, so they are scaled up at first.
        size = np.sqrt(square / (1 - beta2**steps)) + self.epsilon
        move = self.learning_rate / (1 - beta1**steps) * average / size
        return Step(point.parameters - move, Averages(average, square, steps))
