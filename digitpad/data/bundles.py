"""Of several named arrays, which are the images of each split, and which are their labels."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from digitpad.data import names
from digitpad.data.formats import cleaned_files
from digitpad.data.formats.raw import Bundle, Raw, Shape
from digitpad.data.intake.axes import NOT_IMAGES, could_be_images, in_words, label_width
from digitpad.data.passing_over import listed
from digitpad.data.safety import check_rows
from digitpad.dataset import MAX_CLASSES, Split
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

Parts = Mapping[Split | None, Callable[[], Raw]]
"""How to read each split of a source. A source that names no split has one part, None."""

OTHER_ARRAYS = "mapping|writers?|mean|std|weights?|theta|ids?|names?"


def parts_of_bundle(bundle: Bundle) -> Parts:
    if cleaned_files.META in bundle:
        return cleaned_files.parts_of_cleaned(bundle)
    shapes = {name: stored.shape for name, stored in bundle.items()}
    if "weights" in shapes and {"meta", "bias"} & shapes.keys():
        raise InputError("it is a model, not data.")
    if are_all_images(shapes.values()):
        images = list(shapes)
        groups = names.classes_by_split(images)
    else:
        images = image_arrays(shapes)
        groups = names.by_split(images)
    if not images:
        for stored in bundle.values():
            if not stored.shape:
                stored.load()  # a pickled dictionary then says that it is one
        found = ", ".join(f"{name} is {in_words(shape)}" for name, shape in shapes.items())
        raise InputError(
            f"no array in it holds square images ({found[:200] or 'it is empty'}). {NOT_IMAGES}"
        )

    left_out = [name for name in images if not any(name in group for group in groups.values())]
    changes = (f"skipped the images in {listed(left_out)}",) if left_out else ()

    def read(group: Sequence[str]) -> Raw:
        raw = read_part(bundle, group, images)
        return replace(raw, changes=raw.changes + changes)

    return {split: partial(read, group) for split, group in groups.items()}


def are_all_images(shapes: Collection[Shape]) -> bool:
    """Whether three arrays or more all hold images of one shape, so that none is labels.

    Their names may then be anything, such as x and y among the letters.
    """
    row_shapes = {shape[1:] for shape in shapes}
    if len(shapes) < 3 or len(row_shapes) > 1:
        return False
    (row_shape,) = row_shapes
    is_too_wide_for_one_hot = math.prod(row_shape) > MAX_CLASSES
    return (len(row_shape) > 1 or is_too_wide_for_one_hot) and could_be_images(row_shape)


def image_arrays(shapes: Mapping[str, Shape]) -> list[str]:
    """The names of the arrays that hold images, going by their shapes and their names."""
    candidates = [
        name
        for name, shape in shapes.items()
        if could_be_images(shape)
        if not names.names_labels(name) and not names.has_word(name, OTHER_ARRAYS)
    ]
    # A list of 100 labels has the shape of one 10 × 10 image.
    return [
        name
        for name in candidates
        if not any(could_label(shapes[name], shapes[other]) for other in candidates)
    ]


def could_label(labels: Shape, images: Shape) -> bool:
    """Whether an array of the first shape could be the labels of one of the second."""
    count = max(labels, default=0)
    is_list = math.prod(labels) <= 10 * count
    is_far_smaller = 5 * math.prod(labels) < math.prod(images)
    return is_list and is_far_smaller and count in images


def read_part(bundle: Bundle, group: Sequence[str], images: Sequence[str]) -> Raw:
    """One split: the arrays named in `group`, which are among the bundle's `images`."""
    check_rows(max(max(bundle[name].shape) for name in group))
    if set(group) == {"data", "images"}:  # scikit-learn gives the same pixels in two shapes
        group = ["images"]
    others = [name for name in bundle if name not in images]
    classes = names.classes_in(group)
    if classes and not any(map(names.names_labels, others)):
        return one_array_per_class([bundle[name].load() for name in group], classes)
    if len(group) > 1:
        raise InputError(several("arrays of images", group))
    (name,) = group

    def labels() -> Array | None:
        nearby = [
            other
            for other in others
            if names.split_of(other) == names.split_of(name)
            if not names.has_word(other, OTHER_ARRAYS)
        ]
        named = [other for other in nearby if names.names_labels(other)]
        fitting = [n for n in nearby if could_label(bundle[n].shape, bundle[name].shape)]
        choices = [other for other in named if other in fitting] or named or fitting
        if len(choices) > 1:
            raise InputError(f"any of {', '.join(choices)} could be the labels; keep just one.")
        return bundle[choices[0]].load() if choices else None

    def class_names() -> dict[str, str]:
        mappings = [other for other in others if names.has_word(other, "mapping")]
        return characters(bundle[mappings[0]].load()) if mappings else {}

    return Raw(bundle[name].load(), labels, class_names)


def one_array_per_class(arrays: Sequence[Array], classes: Sequence[str]) -> Raw:
    """The images are counted along the axis on which the arrays differ; the first, if on none."""
    arrays = [np.atleast_2d(array) for array in arrays]

    def can_count_along(axis: int) -> bool:
        image_shapes = {np.moveaxis(array, axis, 0).shape[1:] for array in arrays}
        if len(image_shapes) > 1:
            return False
        (shape,) = image_shapes
        return label_width(shape[0]) is not None if len(shape) == 1 else could_be_images(shape)

    axes = [axis for axis in (0, -1) if can_count_along(axis)]
    if not axes:
        raise InputError("its classes’ arrays hold images of different shapes.")
    counts = [array.shape[axes[0]] for array in arrays]
    check_rows(sum(counts))
    return Raw(
        np.concatenate(arrays, axis=axes[0]),
        lambda: np.repeat(classes, counts),
        changes=("took each array’s name for its class",),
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
    return f"it holds several {what} ({listed(sorted(found))}); give one by itself."
