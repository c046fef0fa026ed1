"""Of several named arrays, which are the images of each split, and which are their labels."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from digitpad.dataset import Split
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.files import names
from digitpad.files.formats.raw import Bundle, Raw
from digitpad.files.intake.layout import could_be_images, in_words, label_width
from digitpad.files.safety import check_rows

Parts = Mapping[Split | None, Callable[[], Raw]]
"""How to read each split of a source. A source that names no split has one part, None."""

NOT_IMAGES = "mapping|writers?|mean|std|weights?|theta|ids?|names?"


def parts_of_bundle(bundle: Bundle) -> Parts:
    shapes = {name: stored.shape for name, stored in bundle.items()}
    if "weights" in shapes and {"meta", "bias"} & shapes.keys():
        raise InputError("it is a model, not data.")
    images = [
        name
        for name, shape in shapes.items()
        if could_be_images(shape) and not names.names_labels(name)
        if not names.has_word(name, NOT_IMAGES)
    ]
    # A list of 100 labels has the shape of one 10 × 10 image.
    images = [n for n in images if not any(could_label(shapes[n], shapes[m]) for m in images)]
    if not images:
        for stored in bundle.values():
            if not stored.shape:
                stored.load()  # a pickled dictionary says so
        found = ", ".join(f"{name} is {in_words(shape)}" for name, shape in shapes.items())
        raise InputError(f"no array in it holds square images ({found[:200] or 'it is empty'}).")
    groups = names.by_split(images)
    return {split: partial(read_part, bundle, group, images) for split, group in groups.items()}


def could_label(shape: Sequence[int], of: Sequence[int]) -> bool:
    is_list = math.prod(shape) <= 10 * max(shape, default=0)
    return is_list and max(shape, default=0) in of and 5 * math.prod(shape) < math.prod(of)


def read_part(bundle: Bundle, group: Sequence[str], images: Sequence[str]) -> Raw:
    check_rows(max(max(bundle[name].shape) for name in group))
    if set(group) == {"data", "images"}:  # scikit-learn gives the same pixels in two shapes
        group = ["images"]
    has_labels = any(names.names_labels(name) for name in bundle)
    if not has_labels and (classes := names.classes_in(group)):
        return one_array_per_class([bundle[name].load() for name in group], classes)
    if len(group) > 1:
        raise InputError(several("arrays of images", group))
    (name,) = group

    def labels() -> Array | None:
        others = [
            n for n in bundle if n not in images and names.split_of(n) == names.split_of(name)
        ]
        others = [n for n in others if not names.has_word(n, NOT_IMAGES)]
        named = [n for n in others if names.names_labels(n)]
        fitting = [n for n in others if could_label(bundle[n].shape, bundle[name].shape)]
        choices = [n for n in named if n in fitting] or named or fitting
        if len(choices) > 1:
            raise InputError(f"any of {', '.join(choices)} could be the labels; keep just one.")
        return bundle[choices[0]].load() if choices else None

    def class_names() -> dict[str, str]:
        tables = (stored.load() for n, stored in bundle.items() if names.has_word(n, "mapping"))
        return next(map(characters, tables), {})

    return Raw(bundle[name].load(), labels, class_names)


def one_array_per_class(arrays: Sequence[Array], classes: Sequence[str]) -> Raw:
    """The images are counted along the axis on which the arrays differ; the first, if on none."""
    arrays = [np.atleast_2d(array) for array in arrays]
    fitting = [
        axis
        for axis in (0, -1)
        if len({np.moveaxis(array, axis, 0).shape[1:] for array in arrays}) == 1
        if arrays[0].ndim > 2 or label_width(arrays[0].shape[1 + axis]) is not None
    ]
    if not fitting:
        raise InputError("its classes’ arrays hold images of different shapes.")
    is_last = fitting == [-1] or arrays[0].shape[0] == arrays[0].shape[1] != arrays[0].shape[-1]
    counts = [array.shape[-is_last] for array in arrays]
    return Raw(
        np.concatenate(arrays, axis=-is_last),
        lambda: np.repeat(classes, counts),
        remarks=("took each array’s name for its class",),
    )


def characters(mapping: Sequence[Sequence[object]] | Array) -> dict[str, str]:
    """EMNIST's mapping: each row is a label, and the code of the character that it stands for."""
    try:
        codes = [[int(float(str(cell))) for cell in row[:2]] for row in mapping]
        return {str(label): chr(code) for label, code in codes}
    except (ValueError, TypeError, IndexError, OverflowError):
        raise InputError(
            "each row of its mapping must be a label and a character’s code."
        ) from None


def several(what: str, found: Sequence[str]) -> str:
    return f"it holds several {what} ({', '.join(sorted(found)[:6])}); give one by itself."
