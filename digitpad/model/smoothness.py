"""Whether a model's weights look like static, measured by how far neighbouring weights agree."""

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.classifier import Classifier
from digitpad.model.explanation import class_pictures

FEATURES_ON_A_GRID = "pixels", "upright"  # these have one weight for each pixel
LEAST_SMOOTH = 0.7  # on 5,000 rows of MNIST, L2 0.001 gives 0.62 and L2 0.01 gives 0.84


def neighbour_agreement(pictures: Array) -> float:
    """The correlation of each weight with those to its right and below: 0 is static, 1 is smooth.

    It is `Σ ab / √(Σ a² Σ b²)` over the pairs of neighbours a and b. Blank pictures are smooth.
    """
    pictures = pictures.astype(float)
    a = np.concatenate([pictures[:, :, :-1].ravel(), pictures[:, :-1, :].ravel()])
    b = np.concatenate([pictures[:, :, 1:].ravel(), pictures[:, 1:, :].ravel()])
    lengths = np.linalg.norm(a) * np.linalg.norm(b)
    return float(a @ b / lengths) if lengths else 1


def looks_noisy(model: Classifier) -> bool:
    """Whether a linear model with one weight for each pixel has speckled weights."""
    if model.hidden or model.feature_map.id not in FEATURES_ON_A_GRID:
        return False
    pictures, _ = class_pictures(model)
    return neighbour_agreement(pictures) < LEAST_SMOOTH
