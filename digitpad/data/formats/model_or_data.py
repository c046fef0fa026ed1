"""Is an .npz a model or data? Ten images and their labels have the shapes of weights and a bias."""

import re
from contextlib import suppress
from math import prod
from pathlib import Path

import numpy as np

from digitpad.data.formats.numpy_files import read_npz
from digitpad.data.formats.raw import Bundle, Shape, Stored
from digitpad.data.safety import reading
from digitpad.engine.arrays import PIXELS, SIDE
from digitpad.errors import InputError

OUR_ARRAYS = {"meta", "weights"}
"""Every model that digitpad saves has these."""
WEIGHT_WORDS = {"w", "weight", "weights", "coef", "kernel", "theta"}
DATA_WORDS = {"x", "image", "images", "imgs", "data", "digits", "pixels", "features", "inputs"}
MAX_UNITS = 4096  # more rows of 784 numbers than this can only be images
BACKGROUND = 0.1  # in images, at least this share of the numbers equal the lowest or the highest


def is_model(path: Path) -> bool:
    """Whether a file is meant as a model rather than as data."""
    with suppress(InputError), reading(path):
        arrays = read_npz(path)
        return OUR_ARRAYS.issubset(arrays) or are_weights(arrays)
    return False


def are_weights(arrays: Bundle) -> bool:
    if "weights" in arrays and set(arrays) <= {"weights", "bias", "classes"}:
        return True  # these are our own names, so any fault is to be told as a model's
    per_pixel = names_per_pixel(arrays)
    return bool(per_pixel) and all(seem_weights(name, arrays) for name in per_pixel)


def seem_weights(name: str, arrays: Bundle) -> bool:
    """Whether an array has two of three signs of weights: its name, its values, and a bias."""
    units = prod(arrays[name].shape) // PIXELS
    if is_called(name, DATA_WORDS) or not 0 < units <= MAX_UNITS:
        return False
    values = arrays[name].load()
    if values.dtype.kind not in "fiu":
        return False
    low = values.min()
    high = values.max()
    has_background = max(np.mean(values == low), np.mean(values == high)) >= BACKGROUND
    is_spread_about_zero = bool(low < 0 < high and not has_background)
    has_a_bias = any(cannot_be_labels(arrays[other]) for other in vectors_of(units, arrays))
    signs = [is_called(name, WEIGHT_WORDS), is_spread_about_zero, has_a_bias]
    return signs.count(True) >= 2


def cannot_be_labels(stored: Stored) -> bool:
    """Whether an array is of floats that have fractions, or are all zero, as a bias may be."""
    values = stored.load()
    if values.dtype.kind != "f":
        return False
    has_fractions = (values != values.round()).any()
    return bool(has_fractions or not values.any())


def sides(shape: Shape) -> Shape:
    """A shape without its axes of length 1, so that a column, a row and a plain list are alike."""
    return tuple(length for length in shape if length != 1)


def names_per_pixel(arrays: Bundle) -> list[str]:
    """The arrays with numbers for each pixel. One list of 784 counts only if there is no table."""
    lists = []
    tables = []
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
