"""Weights that were trained anywhere: an .npz whose arrays are told apart by their shapes.

Names count only where the shapes leave a choice.
"""

from collections.abc import Callable
from math import prod

import numpy as np

from digitpad.data.formats.model_or_data import (
    WEIGHT_WORDS,
    is_called,
    names_per_pixel,
    sides,
    vectors_of,
    words_in,
)
from digitpad.data.formats.raw import Bundle, Shape, Stored
from digitpad.data.labels import label_text
from digitpad.dataset import MAX_CLASSES, in_order
from digitpad.engine.arrays import PIXELS, SIDE, Array
from digitpad.engine.families import ONE_VS_ALL, SOFTMAX
from digitpad.engine.features import Pixels
from digitpad.engine.network import Layer
from digitpad.errors import InputError
from digitpad.model.soundness import require_sound
from digitpad.model.trained import Model

BIAS_WORDS = {"b", "bias", "biases", "intercept"}
CLASS_WORDS = {"classes", "labels", "names"}


def model_of(arrays: Bundle) -> tuple[Model, list[str]]:
    """The model, for pixels from 0 to 1; and the names of the arrays that have no part in it."""
    left = dict(arrays)  # each array leaves this once its part is known
    name, weights, is_row_per_unit = take_first_weights(left)
    class_names = take_class_names(left)
    second = take_second_weights(left, weights.shape[1], is_row_per_unit)
    named_weights = [(name, weights), second] if second else [(name, weights)]
    layers = tuple(
        Layer(np.ascontiguousarray(matrix), take_bias(left, name, matrix.shape[1]))
        for name, matrix in named_weights
    )
    unused = [name for name, stored in left.items() if prod(stored.shape) > 1]
    stray = [name for name in unused if is_called(name, WEIGHT_WORDS)]
    if stray:
        raise InputError(f"{either_of(stray)} fits no layer: {shapes_in(arrays)}.")
    columns = len(layers[-1].bias)
    family = ONE_VS_ALL if columns == 1 else SOFTMAX
    model = Model(classes_of(class_names, max(columns, 2)), Pixels(), family, layers)
    require_sound(model, "its model")
    return model, unused


def take_first_weights(left: Bundle) -> tuple[str, Array, bool]:
    """The first layer's name, its weights as 784 × units, and whether they were stored turned."""
    names = names_per_pixel(left)
    if not names:
        raise InputError(
            f"its weights must be {PIXELS} × classes, with the bias in an array of its own, "
            f"and their shape is {left['weights'].shape}."
        )
    name = only_one(names, "the weights", lambda name: is_called(name, WEIGHT_WORDS))
    weights = numbers(name, left.pop(name)).squeeze()
    # PyTorch and scikit-learn have a row for each unit, and only PyTorch says "weight".
    is_torch = name.split(".")[-1] == "weight"
    if weights.shape == (PIXELS, PIXELS) and not is_torch:
        raise InputError(f"“{name}” is square, so nothing tells which side is the pixels.")
    if weights.shape[-1] == PIXELS or weights.shape[-2:] == (SIDE, SIDE):
        return name, weights.reshape(-1, PIXELS).T, True
    return name, weights.reshape(PIXELS, -1), False


def take_second_weights(
    left: Bundle, hidden: int, is_row_per_unit: bool
) -> tuple[str, Array] | None:
    """The last layer's name, and its weights as hidden units × classes. None if it is linear."""
    names = [name for name, stored in left.items() if len(sides(stored.shape)) > 1]
    names = names or [name for name in left if is_lone_output(name, left[name].shape, hidden)]
    if not names:
        return None
    shape = left[names[0]].shape
    if len(names) > 1 or len(shape) != 2 or hidden not in shape:
        raise InputError(
            f"only one hidden layer opens, and the {hidden} outputs of the first layer must be "
            f"its inputs to the last; besides the first, {shapes_in({n: left[n] for n in names})}."
        )
    weights = numbers(names[0], left.pop(names[0]))
    is_square = shape[0] == shape[1]  # then it lies the same way as the first layer
    must_turn = is_row_per_unit if is_square else shape[1] == hidden
    return names[0], weights.T if must_turn else weights


def is_lone_output(name: str, shape: Shape, hidden: int) -> bool:
    """Whether an array is a last layer with one output. Only its name tells it from a bias."""
    return shape in ((hidden, 1), (1, hidden)) and is_called(name, WEIGHT_WORDS)


def take_bias(left: Bundle, weights_name: str, units: int) -> Array:
    names = [
        name
        for name in vectors_of(units, left)
        if left[name].shape or is_called(name, BIAS_WORDS)  # a lone number may be an accuracy
    ]
    if not names:
        raise InputError(
            f"it needs a bias, with a number for each of the {units} columns of “{weights_name}”."
        )
    name = only_one(
        names,
        f"the bias of “{weights_name}”",
        lambda name: is_called(name, BIAS_WORDS),
        lambda name: layer_in(name) == layer_in(weights_name),
    )
    return numbers(name, left.pop(name)).ravel()


def take_class_names(left: Bundle) -> Array | None:
    lists = [name for name, stored in left.items() if len(sides(stored.shape)) == 1]
    names = [name for name in lists if is_called(name, CLASS_WORDS)]
    names = names or [name for name in lists if left[name].load().dtype.kind in "US"]
    if not names:
        return None
    return left.pop(only_one(names, "the classes", lambda name: name == "classes")).load()


def classes_of(names: Array | None, count: int) -> tuple[str, ...]:
    if count > MAX_CLASSES:
        raise InputError(f"its last layer has {count:,} outputs; the limit is {MAX_CLASSES}.")
    given = (np.arange(count) if names is None else names).ravel().astype(str).tolist()
    classes = tuple(filter(None, map(label_text, given)))
    distinct = in_order(classes)
    if len(given) != count or len(distinct) != count:
        raise InputError(f"its “classes” must be {count} different names.")
    return classes


def only_one(names: list[str], part: str, *preferences: Callable[[str], bool]) -> str:
    for is_preferred in preferences:
        names = [name for name in names if is_preferred(name)] or names
    if len(names) > 1:
        raise InputError(
            f"{either_of(names)} could be {part}. Save only the model’s arrays, as W and b, "
            "or as W1, b1, W2 and b2."
        )
    return names[0]


def numbers(name: str, stored: Stored) -> Array:
    values = stored.load()
    if values.dtype.kind not in "fiu":
        raise InputError(f"“{name}” must hold numbers.")
    with np.errstate(over="ignore"):  # infinity is refused once the model is whole
        return values.astype(np.float32)


def layer_in(name: str) -> list[str]:
    """What is left of a name like "W1" or "fc1.bias" without the word for its part."""
    return [word for word in words_in(name) if word not in WEIGHT_WORDS | BIAS_WORDS]


def either_of(names: list[str]) -> str:
    return " or ".join(f"“{name[:40]}”" for name in names[:4])


def shapes_in(arrays: Bundle) -> str:
    """The arrays' shapes in words, such as: it holds “X” (100×784), “y” (100)."""
    shown = [
        f"“{name[:40]}” ({'×'.join(map(str, stored.shape)) or 'one value'})"
        for name, stored in list(arrays.items())[:6]
    ]
    if len(arrays) > len(shown):
        shown.append("and more")
    return f"it holds {', '.join(shown)}"
