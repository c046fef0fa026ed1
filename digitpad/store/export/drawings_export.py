"""Write drawings as JSON Lines, the form in which people hand them in and pass them on."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from digitpad.data.formats.drawing_files import SUFFIXES, read_drawings
from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing
from digitpad.store.writing import Kind, writing


def is_exported(path: Path) -> bool:
    """Whether a file is all labelled drawings, as an export is, and so may be replaced."""
    with suppress(InputError):
        return all(drawing.label for drawing in read_drawings(path))
    return False


DRAWINGS = Kind("drawings", SUFFIXES, is_exported)


def write_drawings(drawings: Iterable[Drawing], path: Path) -> None:
    with writing(path, DRAWINGS) as file:
        for drawing in drawings:
            file.write(line_of(drawing))


def line_of(drawing: Drawing, other_keys: Mapping[str, Any] | None = None) -> bytes:
    record = {"label": drawing.label, "writer": drawing.writer, **(other_keys or {})}
    record = {key: value for key, value in record.items() if value is not None}
    record["strokes"] = [stroke.tolist() for stroke in drawing.strokes]
    return json.dumps(record, ensure_ascii=False).encode() + b"\n"
