"""Weights that were trained anywhere: an .npz whose arrays are told apart by their shapes.

Names count only where the shapes leave a choice.
"""

import re
from collections.abc import Callable
from math import prod

import numpy as np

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

WEIGHT_WORDS = {"w", "weight", "weights", "coef", "kernel", "theta"}
BIAS_WORDS = {"b", "bias", "biases", "intercept"}
CLASS_WORDS = {"classes", "labels", "names"}
DATA_WORDS = {"x", "image", "images", "imgs", "data", "digits", "pixels", "features", "inputs"}
MAX_UNITS = 4096  # more rows of 784 numbers than this can only be images
BACKGROUND = 0.1  # in images, at least this share of the numbers equal the lowest or the highest


# Weights or data? Ten images with their labels have the same shapes as weights with their bias.


def are_weights(arrays: Bundle) -> bool:
    if "weights" in arrays and set(arrays) <= {"weights", "bias", "classes"}:
        return True  # these are our own names, so any fault is to be told as a model's
    per_pixel = names_per_pixel(arrays)
    return bool(per_pixel) and all(seem_weights(name, arrays) for name in per_pixel)


def seem_weights(name: str, arrays: Bundle) -> bool:
    """It takes two signs of three: the array's name, its values, and a bias to go with it."""
    units = prod(arrays[name].shape) // PIXELS
    if is_called(name, DATA_WORDS) or not 0 < units <= MAX_UNITS:
        return False
    values = arrays[name].load()
    if values.dtype.kind not in "fiu":
        return False
    low, high = values.min(), values.max()
    has_background = max(np.mean(values == low), np.mean(values == high)) >= BACKGROUND
    is_spread_about_zero = bool(low < 0 < high and not has_background)
    has_a_bias = any(cannot_be_labels(arrays[other]) for other in vectors_of(units, arrays))
    return sum([is_called(name, WEIGHT_WORDS), is_spread_about_zero, has_a_bias]) >= 2


def cannot_be_labels(stored: Stored) -> bool:
    values = stored.load()
    return values.dtype.kind == "f" and bool((values != values.round()).any() or not values.any())


# Which array is which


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
    if stray := [name for name in unused if is_called(name, WEIGHT_WORDS)]:
        raise InputError(f"{listed(stray)} fits no layer: {shapes_in(arrays)}.")
    columns = len(layers[-1].bias)
    family = ONE_VS_ALL if columns == 1 else SOFTMAX
    model = Model(classes_of(class_names, max(columns, 2)), Pixels(), family, layers)
    require_sound(model, "its model")
    return model, unused


def take_first_weights(left: Bundle) -> tuple[str, Array, bool]:
    """Their name; the weights, as 784 × units; and whether they were stored the other way round."""
    if not (names := names_per_pixel(left)):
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
    """Their name, and the weights as hidden units × classes. None for a linear model."""
    names = [name for name, stored in left.items() if len(sides(stored.shape)) > 1]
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
    if not len(given) == len(in_order(classes)) == count:
        raise InputError(f"its “classes” must be {count} different names.")
    return classes


def only_one(names: list[str], part: str, *preferences: Callable[[str], bool]) -> str:
    for is_preferred in preferences:
        names = [name for name in names if is_preferred(name)] or names
    if len(names) > 1:
        raise InputError(
            f"{listed(names)} could be {part}. Save only the model’s arrays, as W and b, "
            "or as W1, b1, W2 and b2."
        )
    return names[0]


def numbers(name: str, stored: Stored) -> Array:
    values = stored.load()
    if values.dtype.kind not in "fiu":
        raise InputError(f"“{name}” must hold numbers.")
    with np.errstate(over="ignore"):  # infinity is refused once the model is whole
        return values.astype(np.float32)


# Shapes and names


def sides(shape: Shape) -> Shape:
    """Without the axes of length 1, so that a column, a row and a plain list are alike."""
    return tuple(length for length in shape if length != 1)


def names_per_pixel(arrays: Bundle) -> list[str]:
    """The arrays with numbers for each pixel. One list of 784 counts only if there is no table."""
    lists, tables = [], []
    for name, stored in arrays.items():
        shape = sides(stored.shape)
        if shape in ((PIXELS,), (SIDE, SIDE)):
            lists.append(name)
        elif {shape[1:], shape[:-1]} & {(PIXELS,), (SIDE, SIDE)}:
            tables.append(name)
    return tables or lists


def vectors_of(length: int, arrays: Bundle) -> list[str]:
    return [name for name, stored in arrays.items() if sides(stored.shape) == sides((length,))]


def words_in(name: str) -> list[str]:
    return re.findall(r"[a-z]+|\d+", name.lower())


def is_called(name: str, words: set[str]) -> bool:
    return not words.isdisjoint(words_in(name))


def layer_in(name: str) -> list[str]:
    """What is left of a name like "W1" or "fc1.bias" without the word for its part."""
    return [word for word in words_in(name) if word not in WEIGHT_WORDS | BIAS_WORDS]


def listed(names: list[str]) -> str:
    return " or ".join(f"“{name[:40]}”" for name in names[:4])


def shapes_in(arrays: Bundle) -> str:
    """Such as: it holds “X” (100×784), “y” (100)."""
    shown = [
        f"“{name[:40]}” ({'×'.join(map(str, stored.shape)) or 'one value'})"
        for name, stored in list(arrays.items())[:6]
    ]
    if len(arrays) > len(shown):
        shown.append("and more")
    return f"it holds {', '.join(shown)}"
