"""Optimizers that follow the gradient alone. Their rates suit softmax on MNIST's pixels."""

from dataclasses import dataclass
from math import sqrt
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
        """The state is the velocity: a sum of the gradients, in which older ones count for less."""
        velocity = self.momentum * state + point.gradient
        # Nesterov's form looks one step ahead, as if the gradient were to stay as it is.
        next_velocity = point.gradient + self.momentum * velocity
        return Step(point.parameters - self.learning_rate * next_velocity, velocity)


class FadingSums(NamedTuple):
    """Adam's sums of the gradients and of their squares, in which older steps count for less."""

    gradients: Parameters
    squares: Parameters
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

    def init(self, parameters: Parameters) -> FadingSums:
        return FadingSums(np.zeros_like(parameters), np.zeros_like(parameters), 0)

    def step(self, objective: Objective, point: Point, state: FadingSums) -> Step:
        """θ ← θ − rate · average gradient / (√(average square) + ε)."""
        beta1, beta2 = self.betas
        gradients = beta1 * state.gradients + point.gradient
        squares = beta2 * state.squares + point.gradient**2
        steps = state.steps + 1

        # An average is a sum over its total weight. Putting the weights into the rate and ε gives
        # the same step as dividing the sums by them, with less work on long vectors.
        root_weight = sqrt(total_weight(beta2, steps))
        rate = self.learning_rate * root_weight / total_weight(beta1, steps)
        move = rate * gradients / (np.sqrt(squares) + self.epsilon * root_weight)
        return Step(point.parameters - move, FadingSums(gradients, squares, steps))


def total_weight(beta: float, steps: int) -> float:
    """1 + β + β² + …, with a term for each step."""
    return (1 - beta**steps) / (1 - beta)
