"""A model is one .npz of plain arrays, with JSON in `meta`. Nothing is ever pickled."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from digitpad import remarks
from digitpad.data.formats.model_or_data import OUR_ARRAYS, are_weights
from digitpad.data.formats.numpy_files import read_npz, refuse_pickle
from digitpad.data.formats.raw import Bundle
from digitpad.data.safety import FileError, decoding, reading
from digitpad.engine.arrays import Array
from digitpad.engine.features import FEATURE_MAPS, FeatureMaps
from digitpad.errors import InputError
from digitpad.model.own_features import OwnFeatures
from digitpad.model.packing import CURVE, Meta, arrays_of, curves_in, meta_of, model_from
from digitpad.model.soundness import flaw_of, require_sound
from digitpad.model.trained import Model
from digitpad.places import PLAIN_PIXELS
from digitpad.store.bare_weights import either_of, model_of, shapes_in
from digitpad.store.expected_input import remark_on
from digitpad.store.migrations import (
    MODEL_MIGRATIONS,
    migrated,
    newest_version,
    without_outdated_scores,
)
from digitpad.store.other_formats import WHAT_A_MODEL_IS, other_format
from digitpad.store.writing import Kind, writing

FORMAT_VERSION = newest_version(MODEL_MIGRATIONS)
MAX_MODEL_SIZE = 500_000_000  # bytes
LONGEST_QUOTE = 80  # characters of a name from a file that go into a message


class NeedsPluginError(FileError):
    """The model is sound, but its features are code that has not been opened."""

    def __init__(self, path: Path, need: str, advice: str = "") -> None:
        super().__init__(path, f"it {need}. {advice}".strip())
        self.need = need
        """What it needs, in words that follow the model's name."""


def is_ours(path: Path) -> bool:
    """Whether digitpad saved this model file, so that another may replace it."""
    with suppress(InputError), reading(path):
        return OUR_ARRAYS.issubset(read_npz(path))
    return False


MODEL = Kind("a model", (".npz",), is_ours)


def write_model(model: Model, path: Path, kind: Kind | None = MODEL) -> None:
    """Save a model. Without a `kind`, the path is digitpad's own, and whatever is there may go."""
    require_sound(model, f"{path}: nothing was written, because the model")
    meta = {"format_version": FORMAT_VERSION, **meta_of(model)}
    contents: dict[str, Any] = {**arrays_of(model), "meta": json.dumps(meta)}
    with writing(path, kind) as file:
        np.savez(file, allow_pickle=False, **contents)


def read_model(path: Path, feature_maps: FeatureMaps = FEATURE_MAPS) -> Model:
    """Open a model file, or bare weights. A model's features must be among `feature_maps`."""
    # The arrays come from outside, so any failure to put them together is the file's.
    with reading(path, "a digitpad model"), decoding():
        if not path.exists():
            raise not_a_model(path, "it cannot be read: no file, model or run has that name")
        kind = other_format(path)
        if kind:
            raise not_a_model(path, f"it is {kind}")
        stored = read_npz(path, MAX_MODEL_SIZE)
        if not OUR_ARRAYS.issubset(stored):
            return read_weights(path, stored)

        arrays = {name: array.load() for name, array in stored.items()}
        meta = migrated(json.loads(str(arrays.pop("meta"))), MODEL_MIGRATIONS)
        if "plugin" in meta:
            check_plugin(path, meta, arrays["features_probe"], feature_maps)
        model = model_from(meta, arrays, feature_maps)
        flaw = flaw_of(model)
        if flaw:
            raise InputError(f"it is damaged: {flaw}.")
        return without_outdated_scores(model)


def read_weights(path: Path, stored: Bundle) -> Model:
    """The model in a file that digitpad did not save, with a remark on how well it reads."""
    if not are_weights(stored):
        if any(array.load is refuse_pickle for array in stored.values()):
            refuse_pickle()  # such as a dict of weights that was saved whole
        cause = "it is not a digitpad model, nor clearly a model’s weights"
        raise not_a_model(path, f"{cause}: {shapes_in(stored)}")
    model, unused = model_of(stored)
    passed_over = f"The model does not use {either_of(unused)}. " if unused else ""
    remarks.say(f"{path.name}: {passed_over}{remark_on(model)}")
    if not model.suits_mnist:
        return model
    # It borrows its doubt, and so its way of grouping ink, from ours.
    shipped = read_model(PLAIN_PIXELS)
    return replace(model, doubt=shipped.doubt, typical=shipped.typical)


def not_a_model(path: Path, cause: str) -> FileError:
    return FileError(path, f"{cause}. {WHAT_A_MODEL_IS}")


def check_plugin(path: Path, meta: Meta, probe: Array, feature_maps: FeatureMaps) -> None:
    """Refuse a model whose own features are not at hand, or have changed since it was trained.

    The file only names them. It is for the user to open the code that has them.
    """
    name = str(meta["features"])[:LONGEST_QUOTE]
    file = str(meta["plugin"])[:LONGEST_QUOTE]
    source = f"the plug-in {file}" if file else "a Python function"
    kind = feature_maps.get(name)
    if kind is None or not issubclass(kind, OwnFeatures):
        need = f"needs the features “{name}”, from {source}"
        how = "Open that first: with --plugin, from the File menu, or as load_model’s “features”"
        raise NeedsPluginError(path, need, f"{how}.")
    if not kind(probe).is_unchanged():
        need = f"needs {source} as it was in training, since “{name}” now gives other numbers"
        raise NeedsPluginError(path, need)


def read_curves(path: Path) -> dict[str, Array]:
    """A model file's curves, without the rest of the model, which is far larger."""
    with reading(path, "a digitpad model"), decoding():
        stored = read_npz(path, MAX_MODEL_SIZE)
        return curves_in({name: stored[name].load() for name in stored if name.startswith(CURVE)})
