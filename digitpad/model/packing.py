"""A model as named arrays and one JSON value, and back again. Nothing in either is code."""

import json
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.families import FAMILIES
from digitpad.engine.features import FEATURE_MAPS, FeatureMaps
from digitpad.engine.network import Layer
from digitpad.errors import InputError
from digitpad.model.doubt import Doubt
from digitpad.model.feature_gaussian import FeatureGaussian
from digitpad.model.own_features import OwnFeatures
from digitpad.model.trained import Model, Origin
from digitpad.places import HANDWRITING
from digitpad.treatments import ReadAs, Treatment, check_picture_kind

Meta = Mapping[str, Any]
Arrays = Mapping[str, Array]

CURVE = "history_"  # starts the name of each curve's array
THINNEST_PEN = 0.5  # pixels
BROADEST_PEN = 6


def meta_of(model: Model) -> dict[str, Any]:
    """All of a model that is no array."""
    meta = {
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
    return meta


def arrays_of(model: Model) -> dict[str, Array]:
    arrays = {
        "classes": np.array(model.classes),
        "weights": model.weights,
        "bias": model.bias,
        "seen": model.seen,
    }
    if model.hidden:
        arrays["hidden_weights"], arrays["hidden_bias"] = model.layers[0]
    arrays |= {CURVE + name: curve for name, curve in model.curves.items()}
    parts = {"features_": model.feature_map, "doubt_": model.doubt, "typical_": model.typical}
    for prefix, part in parts.items():
        if part is not None:
            arrays |= {prefix + field.name: getattr(part, field.name) for field in fields(part)}
    return arrays


def model_from(meta: Meta, arrays: Arrays, feature_maps: FeatureMaps = FEATURE_MAPS) -> Model:
    """The model that `meta_of` and `arrays_of` took apart. It is not checked for soundness."""

    def part(kind: Any, prefix: str) -> Any:
        return kind(**{field.name: arrays[prefix + field.name] for field in fields(kind)})

    def known(table: Mapping[str, Any], key: str) -> Any:
        if meta[key] not in table:
            raise InputError(
                f"it needs the {key} “{meta[key]}”, which this digitpad does not have."
            )
        return table[meta[key]]

    layers = [Layer(arrays["weights"], arrays["bias"])]
    if "hidden_weights" in arrays:
        layers.insert(0, Layer(arrays["hidden_weights"], arrays["hidden_bias"]))
    return Model(
        classes=tuple(map(str, arrays["classes"])),
        family=known(FAMILIES, "family"),
        feature_map=part(known(feature_maps, "features"), "features_"),
        layers=tuple(layers),
        doubt=part(Doubt, "doubt_") if "doubt_limit" in arrays else None,
        typical=part(FeatureGaussian, "typical_") if "typical_mean" in arrays else None,
        trained_on=origin_in(meta),
        recipe=recipe_in(meta),
        results=results_in(meta),
        read_as=read_as_in(meta),
        seen=arrays.get("seen", np.empty(0)).astype(np.uint64).ravel(),
        pen=min(max(float(meta["pen"]), THINNEST_PEN), BROADEST_PEN),
        curves=curves_in(arrays),
    )


def origin_in(meta: Meta) -> Origin:
    origin = meta["trained_on"]
    return Origin(
        name=str(origin["name"]),
        fingerprint=str(origin["fingerprint"]),
        drawings=int(origin["drawings"]),
        edited_from=str(origin.get("edited_from", "")),
        renamed=tuple((str(old), str(new)) for old, new in origin.get("renamed", ())),
    )


def recipe_in(meta: Meta) -> SimpleNamespace:
    """The recipe's record, with the tuples back that JSON made lists of."""
    recipe = SimpleNamespace()
    for name, value in meta["recipe"].items():
        setattr(recipe, name, tuple(value) if isinstance(value, list) else value)
    return recipe


def results_in(meta: Meta) -> dict[str, float]:
    results = dict(meta["scores"].items())
    if not all(isinstance(result, int | float) for result in results.values()):
        raise TypeError("A model’s scores must be numbers.")
    return results


def read_as_in(meta: Meta) -> ReadAs:
    check_picture_kind(meta["pictures"])
    return ReadAs(Treatment(**meta["treatment"]), meta["pictures"] or "ink", meta["background"])


def curves_in(arrays: Arrays) -> dict[str, Array]:
    """A model's curves by name. There are none, or all the main ones and of one length."""
    curves = {
        name.removeprefix(CURVE): array.astype(float)
        for name, array in arrays.items()
        if name.startswith(CURVE)
    }
    if not curves:
        return {}
    are_all_there = {"epochs", "seconds", "loss", "accuracy"} <= curves.keys()
    are_all_lists = all(curve.ndim == 1 and curve.size > 0 for curve in curves.values())
    have_one_length = len({curve.size for curve in curves.values()}) == 1
    if not (are_all_there and are_all_lists and have_one_length):
        raise InputError("it is damaged: its curves do not fit together.")
    return curves


@cache
def handwriting() -> Model:
    """The shipped default. Its file is ours and in the newest format, so it needs no checks."""
    with np.load(HANDWRITING) as stored:
        return model_from(json.loads(str(stored["meta"])), dict(stored))
