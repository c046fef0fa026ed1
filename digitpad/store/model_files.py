"""A model is one .npz of plain arrays, with JSON in `meta`. Nothing is ever pickled."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from digitpad import remarks
from digitpad.data.formats.numpy_files import read_npz, refuse_pickle
from digitpad.data.formats.raw import Bundle
from digitpad.data.safety import FileError, decoding, reading
from digitpad.dataset import ReadAs, Treatment
from digitpad.engine.arrays import Array
from digitpad.engine.families import FAMILIES
from digitpad.engine.features import FEATURE_MAPS, FeatureMaps
from digitpad.engine.network import Layer
from digitpad.errors import InputError
from digitpad.ink.strokes import BROAD_PEN
from digitpad.model.doubt import Doubt
from digitpad.model.feature_gaussian import FeatureGaussian
from digitpad.model.own_features import OwnFeatures
from digitpad.model.soundness import flaw_of, require_sound
from digitpad.model.trained import Model, Origin
from digitpad.places import PLAIN_PIXELS
from digitpad.store.bare_weights import are_weights, listed, model_of, shapes_in
from digitpad.store.expected_input import remark_on
from digitpad.store.other_formats import WHAT_A_MODEL_IS, other_format
from digitpad.store.writing import Kind, writing

FORMAT_VERSION = 2
MAX_MODEL_SIZE = 500_000_000  # bytes
LAYER_PREFIXES = ("hidden_", "")
CURVE = "history_"
OUR_ARRAYS = {"meta", "weights"}


class NeedsPluginError(FileError):
    """The model is sound, but its features are code that has not been opened."""

    def __init__(self, message: str, need: str = "") -> None:
        super().__init__(message)
        self.need = need


def is_ours(path: Path) -> bool:
    with suppress(InputError), reading(path):
        return OUR_ARRAYS.issubset(read_npz(path))
    return False


def is_model(path: Path) -> bool:
    """Whether a file is meant as a model rather than as data."""
    with suppress(InputError), reading(path):
        stored = read_npz(path)
        return OUR_ARRAYS.issubset(stored) or are_weights(stored)
    return False


MODEL = Kind("a model", (".npz",), is_ours)


def write_model(model: Model, path: Path, kind: Kind | None = MODEL) -> None:
    require_sound(model, f"{path}: nothing was written, because the model")
    meta = {
        "format_version": FORMAT_VERSION,
        "family": model.family.id,
        "features": model.feature_map.id,
        "recipe": vars(model.recipe),
        "trained_on": model.trained_on._asdict(),
        "scores": dict(model.results),
        "pictures": model.pictures,
        "treatment": model.read_as.treatment.stated(),
        "background": model.read_as.background,
        "pen": model.pen,
    }
    if isinstance(model.feature_map, OwnFeatures):
        meta["plugin"] = Path(model.feature_map.plugin).name
    arrays: dict[str, Any] = {"classes": np.array(model.classes), "meta": json.dumps(meta)}
    arrays["seen"] = model.seen
    arrays |= {CURVE + name: curve for name, curve in model.curves.items()}
    for prefix, layer in zip(LAYER_PREFIXES[-len(model.layers) :], model.layers, strict=True):
        arrays |= {f"{prefix}weights": layer.weights, f"{prefix}bias": layer.bias}
    for prefix, part in (
        ("features_", model.feature_map),
        ("doubt_", model.doubt),
        ("typical_", model.typical),
    ):
        arrays |= {prefix + f.name: getattr(part, f.name) for f in (fields(part) if part else ())}
    with writing(path, kind) as file:
        np.savez(file, allow_pickle=False, **arrays)


def read_model(path: Path, feature_maps: FeatureMaps = FEATURE_MAPS) -> Model:
    """A model file, whose features must be among `feature_maps`."""
    # The arrays come from outside, so any failure to put them together is the file's.
    with reading(path, "a digitpad model"), decoding():
        if not path.exists():
            raise not_a_model(path, "it cannot be read: no file, model or run has that name")
        if kind := other_format(path):
            raise not_a_model(path, f"it is {kind}")
        stored = read_npz(path, MAX_MODEL_SIZE)
        if not OUR_ARRAYS.issubset(stored):
            return read_weights(path, stored)
        arrays = {name: array.load() for name, array in stored.items()}
        meta = json.loads(str(arrays.pop("meta")))
        if meta["format_version"] > FORMAT_VERSION:
            raise InputError("it was saved by a newer digitpad; upgrade to open it.")
        classes = tuple(map(str, arrays.pop("classes")))
        if "plugin" in meta:
            check_plugin(path, meta, arrays["features_probe"], feature_maps)
        model = assemble(meta, classes, arrays, feature_maps)
        if flaw := flaw_of(model):
            raise InputError(f"it is damaged: {flaw}.")
        return model


def read_weights(path: Path, stored: Bundle) -> Model:
    if not are_weights(stored):
        if any(array.load is refuse_pickle for array in stored.values()):
            refuse_pickle()  # such as a dict of weights that was saved whole
        cause = "it is not a digitpad model, nor clearly a model’s weights"
        raise not_a_model(path, f"{cause}: {shapes_in(stored)}")
    model, unused = model_of(stored)
    passed_over = f"The model does not use {listed(unused)}. " if unused else ""
    remarks.say(f"{path.name}: {passed_over}{remark_on(model)}")
    if not model.suits_mnist:
        return model
    # It borrows its doubt, and so its way of grouping ink, from ours.
    shipped = read_model(PLAIN_PIXELS)
    return replace(model, doubt=shipped.doubt, typical=shipped.typical)


def not_a_model(path: Path, cause: str) -> FileError:
    return FileError(f"{path}: {cause}. {WHAT_A_MODEL_IS}")


def check_plugin(
    path: Path, meta: Mapping[str, Any], probe: Array, feature_maps: FeatureMaps
) -> None:
    """The file only names its features. It is for the user to open the code that has them."""
    name, file = str(meta["features"])[:80], str(meta["plugin"])[:80]
    source = f"the plug-in {file}" if file else "a Python function"
    kind = feature_maps.get(name)
    if not (kind and issubclass(kind, OwnFeatures)):
        need = f"needs the features “{name}”, from {source}"
        how = "Open that first: with --plugin, from the File menu, or as load_model’s “features”"
        raise NeedsPluginError(f"{path}: it {need}. {how}.", need)
    if not kind(probe).is_unchanged():
        need = f"needs {source} as it was in training, since “{name}” now gives other numbers"
        raise NeedsPluginError(f"{path}: it {need}.", need)


def read_curves(path: Path) -> dict[str, Array]:
    """Without the rest of the model, which is far larger."""
    with reading(path, "a digitpad model"), decoding():
        stored = read_npz(path, MAX_MODEL_SIZE)
        return curves_among({n: array.load() for n, array in stored.items() if n.startswith(CURVE)})


def curves_among(arrays: Mapping[str, Array]) -> dict[str, Array]:
    curves = {
        n.removeprefix(CURVE): a.astype(float) for n, a in arrays.items() if n.startswith(CURVE)
    }
    shapes = {curve.shape for curve in curves.values()}
    is_whole = {"epochs", "seconds", "loss", "accuracy"} <= set(curves)
    if curves and not (is_whole and shapes == {(max(curves["epochs"].size, 1),)}):
        raise InputError("it is damaged: its curves do not fit together.")
    return curves


def assemble(
    meta: Mapping[str, Any],
    classes: tuple[str, ...],
    arrays: dict[str, Array],
    feature_maps: FeatureMaps,
) -> Model:
    def part(kind: Any, prefix: str) -> Any:
        return kind(**{field.name: arrays[prefix + field.name] for field in fields(kind)})

    def known(table: Mapping[str, Any], what: str) -> Any:
        name = meta.get(what) or meta["recipe"][what]  # format 1 names it only in the recipe
        if name not in table:
            raise InputError(f"it needs the {what} “{name}”, which this digitpad does not have.")
        return table[name]

    family, origin = known(FAMILIES, "family"), meta["trained_on"]
    prefixes = LAYER_PREFIXES if "hidden_weights" in arrays else LAYER_PREFIXES[1:]
    layers = [Layer(arrays[f"{prefix}weights"], arrays[f"{prefix}bias"]) for prefix in prefixes]
    record = {n: tuple(v) if isinstance(v, list) else v for n, v in meta["recipe"].items()}
    return Model(
        classes,
        part(known(feature_maps, "features"), "features_"),
        family,
        tuple(layers),
        part(Doubt, "doubt_") if "doubt_limit" in arrays else None,
        part(FeatureGaussian, "typical_") if "typical_mean" in arrays else None,
        Origin(str(origin["name"]), str(origin["fingerprint"]), int(origin["drawings"])),
        SimpleNamespace(**record),
        {name: value + 0 for name, value in meta["scores"].items()},  # numbers, or it fails here
        how_it_was_read(meta),
        arrays.get("seen", np.empty(0)).astype(np.uint64).ravel(),
        min(max(float(meta.get("pen", BROAD_PEN)), 0.5), 6),
        curves_among(arrays),
    )


def how_it_was_read(meta: Mapping[str, Any]) -> ReadAs:
    """Files that do not say had their data read as ink, bright on black."""
    pictures = Treatment(pictures=meta.get("pictures")).pictures or "ink"
    treatment = Treatment(**meta.get("treatment", {}))
    return ReadAs(treatment, pictures, meta.get("background", "dark"))
