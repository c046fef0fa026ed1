"""Which rows a model has learnt from. It knows them by their images' keys, in `Model.seen`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from digitpad.data.opening import Source, read_mnist
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.ink.rendering import FINE_PEN
from digitpad.model.trained import Model
from digitpad.training.holdout import recorded, split, split_of_format_1
from digitpad.wording import counted

KEYS_PER_DRAWING = 2  # at most: one for the model's pen, and one for the fine pen


@dataclass(frozen=True, eq=False)
class Learnt:
    """What a model has learnt from one source of data."""

    model: Model
    source: Source
    file_name: str = ""
    """The source's name, if it is a whole file or folder."""

    def among(self, data: Dataset) -> Array:
        """For each row, whether the model has learnt from it."""
        matches = [np.isin(drawn.keys, self._keys) for drawn in with_each_pen(self.model, data)]
        return np.asarray(np.any(matches, axis=0))

    @property
    def has_changed(self) -> bool:
        """Whether the source has the name of the model's data, but its files hold other rows."""
        origin = self.model.trained_on
        if self.file_name != origin.name or origin.is_mnist:
            return False
        return not any(is_own_but_for_edits(self.model, data) for data in readable(self.source))

    @property
    def is_unknown(self) -> bool:
        """Whether the model lists no rows, and the data to work them out from is not at hand."""
        has_origin = bool(self.model.trained_on.fingerprint)  # bare weights have none
        return has_origin and not lists_its_rows(self.model) and self._own_data is None

    def remarks(self) -> tuple[str, ...]:
        """What a reader of the model's score on this source must know, in whole sentences."""
        name = self.model.trained_on.name
        drawings = self.model.trained_on.drawings
        no_list = "An older digitpad saved this model without a list of what it learnt from"
        remarks = []
        if self.has_changed and self.is_unknown:
            remarks.append(f"The model’s data has changed, or {name} is read another way now.")
        elif self.has_changed:
            remarks.append(f"The model’s data has changed: {name} is not as it was in training.")
        if self.is_unknown:
            remarks.append(f"{no_list}, so its rows of {name} cannot be recognised.")
        elif drawings and not self.model.seen.size:
            remarks.append(f"{no_list}, so its {counted(drawings, 'drawing')} cannot be left out.")
        return tuple(remarks)

    @cached_property
    def _keys(self) -> Array:
        """The model's keys, with any that its file lacks worked out from its own data."""
        if lists_its_rows(self.model) or self._own_data is None:
            return self.model.seen
        training, _ = own_split(self.model, self._own_data)
        recovered = [drawn.keys[training] for drawn in with_each_pen(self.model, self._own_data)]
        return np.concatenate([self.model.seen, *recovered])

    @cached_property
    def _own_data(self) -> Dataset | None:
        """The data set that the model was trained on, if that is MNIST or a part of the source."""
        if not self.model.trained_on.fingerprint:
            return None
        if self.model.trained_on.is_mnist:
            return read_mnist("training")
        return own_part(self.model, self.source)


def own_part(model: Model, source: Source) -> Dataset | None:
    """The part of the source that the model was trained on, as it is or before any edit."""
    for data in readable(source):
        for version in (data, data.unedited):
            if is_own(model, version):
                return version
    return None


def readable(source: Source) -> Iterator[Dataset]:
    for read in source.values():
        with suppress(InputError):  # a part that cannot be read is not the model's
            yield read()


def is_own(model: Model, data: Dataset) -> bool:
    """Whether the model was trained on exactly this data set: the same rows in the same order."""
    fingerprints = (drawn.fingerprint for drawn in with_each_pen(model, data))
    return model.trained_on.fingerprint in fingerprints


def is_own_but_for_edits(model: Model, data: Dataset) -> bool:
    """Whether the model was trained on the same files, with these edits, others or none."""
    if is_own(model, data) or is_own(model, data.unedited):
        return True
    return model.trained_on.edited_from == data.unedited.drawn_with(FINE_PEN).fingerprint


def own_held_out_rows(model: Model, data: Dataset) -> Array | None:
    """The rows that the model's training held out, or None if this data does not tell."""
    if is_own(model, data):
        _, held_out = own_split(model, data)
        return held_out
    if data.edited and is_own(model, data.unedited):
        _, held_out = own_split(model, data.unedited)
        return np.flatnonzero(np.isin(data.edited.rows, held_out))
    return None


def with_each_pen(model: Model, data: Dataset) -> list[Dataset]:
    """The data set in each form in which the model may have met it.

    Training redraws strokes with the model's pen. Rows that were copied out of a data set have
    lost their strokes, so they keep the fine pen that data sets are first drawn with.
    """
    if data.redraw is None:
        return [data]
    return [data.drawn_with(pen) for pen in {model.pen, FINE_PEN}]


def own_split(model: Model, data: Dataset) -> tuple[Array, Array]:
    """The numbers of the model's training rows and validation rows, in its own data set."""
    if not lists_its_rows(model):
        return split_of_format_1(recorded(model), data)
    data = data.drawn_with(model.pen)
    if not held_out_writers(model):
        data = replace(data, writers=None)
    return split(recorded(model), data)


def held_out_writers(model: Model) -> bool:
    return bool(getattr(model.recipe, "by_writer", False))


def lists_its_rows(model: Model) -> bool:
    """A model from a format 1 file has no keys, except those of drawings taught to it since."""
    keys_of_drawings = KEYS_PER_DRAWING * model.trained_on.drawings
    return held_out_writers(model) or len(model.seen) > keys_of_drawings
