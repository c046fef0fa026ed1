"""A model in a form that needs no digitpad, chosen by the file's ending."""

from pathlib import Path

from digitpad.engine.arrays import SIDE
from digitpad.engine.features.feature_map import PerPixel
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.store.export.results import table_kind, write_csv
from digitpad.store.model_files import MODEL, write_model
from digitpad.store.writing import Kind, writing


def is_our_onnx(path: Path) -> bool:
    with path.open("rb") as file:
        return b"\x12\x08digitpad" in file.read(20)  # its second field is its producer's name


ONNX = Kind("an exported model", (".onnx",), is_our_onnx)
WEIGHTS = table_kind("a model’s weights", "input,")
KINDS = {".npz": MODEL, ".onnx": ONNX, ".csv": WEIGHTS}


def kind_of(path: Path) -> Kind:
    kind = KINDS.get(path.suffix.lower())
    if not kind:
        raise InputError(
            f"{path}: end its name in .onnx, in .csv for a table of weights, or in .npz."
        )
    return kind


def export_model(model: Model, path: Path) -> None:
    kind = kind_of(path)
    if kind is MODEL:
        write_model(model, path)
    elif kind is WEIGHTS:
        write_weights(model, path)
    else:
        from digitpad.store.export.onnx_file import onnx_bytes

        content = onnx_bytes(model)
        with writing(path, ONNX) as file:
            file.write(content)


def write_weights(model: Model, path: Path) -> None:
    """Write the last layer: a row for each input and for the bias, and a column for each score."""
    inputs = range(len(model.weights))
    if model.hidden:
        names = [f"unit {number}" for number in inputs]
    elif isinstance(model.feature_map, PerPixel):
        names = [f"row {number // SIDE} column {number % SIDE}" for number in inputs]
    else:
        names = [f"feature {number}" for number in inputs]
    rows = [[name, *weights] for name, weights in zip(names, model.weights, strict=True)]
    rows.append(["bias", *model.bias])
    scored_classes = model.classes[-len(model.bias) :]  # a lone score is the second class's
    write_csv(["input", *scored_classes], rows, path, WEIGHTS, scored_classes)
