"""Weights that were trained anywhere: an .npz of `weights`, `bias` and perhaps `classes`."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from digitpad.dataset import in_order
from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.engine.families import ONE_VS_ALL, SOFTMAX
from digitpad.engine.features import Pixels
from digitpad.engine.network import Layer
from digitpad.errors import InputError
from digitpad.files.labels import label_text
from digitpad.reading.model import Model


def are_weights(names: Collection[str]) -> bool:
    return "weights" in names and set(names) <= {"weights", "bias", "classes"}


def model_of(arrays: Mapping[str, Array], shipped: Model) -> Model:
    """For pixels from 0 to 1. It borrows its doubt, and so its way of grouping ink, from ours."""
    weights, shape = arrays["weights"], arrays["weights"].shape
    if weights.shape[-2:] == (SIDE, SIDE) or (
        weights.shape[1:] == (PIXELS,) and len(weights) != PIXELS
    ):
        weights = weights.reshape(
            -1, PIXELS
        ).T  # a row for each class, as PyTorch and scikit-learn have it
    if weights.shape[:1] != (PIXELS,) or weights.ndim > 2 or weights.dtype.kind not in "fiu":
        raise InputError(
            f"its weights must be numbers, {PIXELS} × classes, and their shape is {shape}."
        )
    weights = np.ascontiguousarray(weights.reshape(PIXELS, -1), np.float32)
    columns = weights.shape[1]
    if "bias" not in arrays or (bias := arrays["bias"].ravel().astype(np.float32)).size != columns:
        raise InputError(
            f"it needs an array “bias”, with a number for each of the {columns} columns of weights."
        )
    if not (np.isfinite(weights).all() and np.isfinite(bias).all()):
        raise InputError("some of its numbers are NaN or infinite.")
    given = arrays.get("classes", np.arange(max(columns, 2))).ravel().astype(str).tolist()
    classes = tuple(filter(None, map(label_text, given)))
    if not len(given) == len(in_order(classes)) == max(columns, 2):
        raise InputError(f"its “classes” must be {max(columns, 2)} different names.")
    model = Model(
        classes, Pixels(), ONE_VS_ALL if columns == 1 else SOFTMAX, (Layer(weights, bias),)
    )
    return (
        replace(model, doubt=shipped.doubt, typical=shipped.typical) if model.suits_mnist else model
    )
