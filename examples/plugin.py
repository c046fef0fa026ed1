"""A plug-in: `digitpad --plugin examples/plugin.py`, or File ▸ Open a plug-in.

Each function of `images` becomes a choice of features, and each class with a `step` an optimizer.
"""

import numpy as np


def shadows(images):
    """How much ink lies in each row and in each column: 56 numbers in place of 784."""
    ink = images / 255
    return np.hstack([ink.mean(axis=2), ink.mean(axis=1)]) * 5


def coarse(images):
    """The image at 7 × 7."""
    return (images / 255).reshape(-1, 7, 4, 7, 4).mean(axis=(2, 4)).reshape(-1, 49)


class RMSProp:
    """Divide each parameter's gradient by how large it has lately been."""

    learning_rate = 0.01

    def init(self, parameters):
        return np.zeros_like(parameters)

    def step(self, objective, point, state):
        state = 0.9 * state + 0.1 * point.gradient**2
        move = self.learning_rate * point.gradient / (np.sqrt(state) + 1e-8)
        return point.parameters - move, state
