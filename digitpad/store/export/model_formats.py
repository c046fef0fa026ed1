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
    if not (kind := KINDS.get(path.suffix.lower())):
        raise InputError(
            f"{path}: end its name in .onnx, in .csv for a table of weights, or in .npz."
        )
    return kind


def export_model(model: Model, path: Path) -> None:
    if (kind := kind_of(path)) is MODEL:
        write_model(model, path)
    elif kind is WEIGHTS:
        write_weights(model, path)
    else:
        from digitpad.store.export.onnx_file import onnx_bytes

        content = onnx_bytes(model)
        with writing(path, ONNX) as file:
            file.write(content)


def write_weights(model: Model, path: Path) -> None:
    """The last layer: a row for each input and for the bias, and a column for each score."""
    names = [f"{'unit' if model.hidden else 'feature'} {at}" for at in range(len(model.weights))]
    if isinstance(model.feature_map, PerPixel) and not model.hidden:
        names = [f"row {at // SIDE} column {at % SIDE}" for at in range(len(names))]
    rows = zip([*names, "bias"], [*model.weights, model.bias], strict=True)
    scored = model.classes[-len(model.bias) :]
    write_csv(["input", *scored], ([name, *row] for name, row in rows), path, WEIGHTS, scored)
