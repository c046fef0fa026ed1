"""The JSON Lines format for drawings: `{"label": "7", "strokes": [[[x, y], ...], ...]}`."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from digitpad.engine.arrays import SIDE
from digitpad.engine.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.files.safety import check_rows, reading, writing
from digitpad.files.text import numbered_lines
from digitpad.files.values import label_text
from digitpad.ink.strokes import MAX_POINTS, Drawing, Strokes, render

SUFFIXES = (".jsonl", ".ndjson", ".json")


def read_drawings(path: Path, need_labels: bool = False) -> Iterator[Drawing]:
    count = 0
    with reading(path, "a file of drawings"), closing(numbered_lines(path)) as lines:
        for count, (row, line) in enumerate(lines, start=1):
            check_rows(count)
            try:
                drawing = parse_drawing(json.loads(line))
                if need_labels and drawing.label is None:
                    raise InputError("the label is missing.")
            except json.JSONDecodeError as error:
                cause = f"it is not JSON ({error.msg}); each line must be one whole drawing."
                raise InputError(f"row {row:,}: {cause}") from None
            except InputError as error:
                raise InputError(f"row {row:,}: {error}") from None
            yield drawing
        if not count:
            raise InputError("it is empty.")


def read_drawings_data(path: Path, split: Split) -> Dataset:
    return as_dataset(str(path), read_drawings(path))


def as_dataset(name: str, drawings: Iterable[Drawing]) -> Dataset:
    pixels, labels = bytearray(), []
    for drawing in drawings:
        pixels += render(drawing.strokes).tobytes()
        labels.append(drawing.label)
    return Dataset.of(name, np.frombuffer(pixels, np.uint8).reshape(-1, SIDE, SIDE), labels)


def write_drawings(drawings: Iterable[Drawing], path: Path) -> None:
    with writing(path) as file:
        for drawing in drawings:
            record: dict[str, Any] = {"label": drawing.label, "writer": drawing.writer}
            record = {key: value for key, value in record.items() if value is not None}
            record["strokes"] = [stroke.tolist() for stroke in drawing.strokes]
            file.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")


def parse_drawing(record: Any) -> Drawing:
    if not isinstance(record, dict) or "strokes" not in record:
        raise InputError("each line must be one drawing: an object with “strokes”.")
    if isinstance(record.get("label"), list | dict):
        raise InputError("the label must be text or a number.")
    label, writer = label_text(record.get("label")), label_text(record.get("writer"))
    return Drawing(parse_strokes(record["strokes"]), label, writer)


def parse_strokes(lists: Any) -> Strokes:
    malformed = InputError("“strokes” must be a list of strokes, each a list of [x, y] numbers.")
    try:
        strokes = [np.array(stroke, float) for stroke in lists if stroke != []]
    except (TypeError, ValueError, OverflowError):
        raise malformed from None
    if not isinstance(lists, list) or any(stroke.shape[1:] != (2,) for stroke in strokes):
        raise malformed
    if sum(map(len, strokes)) > MAX_POINTS:
        raise InputError(f"the drawing has more points than the limit of {MAX_POINTS:,}.")
    if not all((np.abs(stroke) < 1e15).all() for stroke in strokes):
        raise InputError("a coordinate is missing, NaN or infinite.")
    return strokes
