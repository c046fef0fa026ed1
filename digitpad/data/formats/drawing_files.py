"""The JSON Lines format for drawings: `{"label": "7", "strokes": [[[x, y], ...], ...]}`."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import numpy as np

from digitpad.data.formats.raw import Raw, StoredDrawings
from digitpad.data.formats.text_lines import numbered_lines
from digitpad.data.labels import label_text
from digitpad.data.safety import check_rows, reading
from digitpad.errors import InputError
from digitpad.ink.strokes import MAX_POINTS, Drawing, Strokes

SUFFIXES = (".jsonl", ".ndjson", ".json")
CLEANED_KEY = "cleaned"  # it marks the lines that Save cleaned data wrote
HAND_KEY = "shared_name"  # there, the name that a writer's own file shared with another's
CHECKED_KEY = "checked"  # there, it marks a row that the user relabelled or kept
MENDED_KEY = "mended_rows"  # there, how many rows of the whole data were relabelled or dropped

Record = dict[str, Any]


def read_drawings(path: Path, need_labels: bool = False) -> Iterator[Drawing]:
    def parse(record: Record) -> Drawing:
        drawing = parse_drawing(record)
        if need_labels and drawing.label is None:
            raise InputError("the label is missing.")
        return drawing

    return parse_lines(path, parse)


def parse_lines(path: Path, parse: Callable[[Record], Drawing]) -> Iterator[Drawing]:
    count = 0
    with reading(path, "a file of drawings"), closing(numbered_lines(path)) as lines:
        for count, (row, line) in enumerate(lines, start=1):
            check_rows(count)
            try:
                drawing = parse(as_record(parse_json(line)))
            except InputError as error:
                raise InputError(f"row {row:,}: {error}") from None
            yield drawing
        if not count:
            raise InputError("it is empty.")


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is too deep or too long")
        is_cut_off = text.count("{") > text.count("}")
        fault = "it is cut off" if is_cut_off else f"it is not JSON ({cause})"
        raise InputError(f"{fault}; each line must be one whole drawing.") from None


def read_raw(path: Path) -> Raw:
    """A file's drawings. A bad label is an error only for whoever asks for the labels."""
    labels: list[Any] = []
    namesakes = {}
    marks: list[Record] = []

    def without_label(record: Record) -> Drawing:
        labels.append(record.pop("label", None))
        drawing = parse_drawing(record)
        shared_name = label_text(record.get(HAND_KEY))
        if drawing.writer and shared_name:
            namesakes[drawing.writer] = shared_name
        marks.append({key: record.get(key) for key in (CLEANED_KEY, CHECKED_KEY, MENDED_KEY)})
        return drawing

    drawings = list(parse_lines(path, without_label))
    raw = as_raw(drawings, path, namesakes)
    values = with_marks(cast(StoredDrawings, raw.values), marks)
    return replace(raw, values=values, labels=lambda: [parse_label(label) for label in labels])


def with_marks(drawings: StoredDrawings, marks: list[Record]) -> StoredDrawings:
    """The drawings, with what the lines of a cleaned file say of the user's checking."""
    if not any(mark[CLEANED_KEY] is True for mark in marks):
        return drawings
    counts = [mark[MENDED_KEY] for mark in marks if isinstance(mark[MENDED_KEY], int)]
    was_checked = [mark[CHECKED_KEY] is True for mark in marks]
    return replace(drawings, was_checked=was_checked, mended_count=max([0, *counts]))


def as_raw(
    drawings: Iterable[Drawing], path: Path, namesakes: Mapping[str, str] | None = None
) -> Raw:
    found = list(drawings)
    stated = {drawing.writer for drawing in found if drawing.writer}
    return Raw(
        StoredDrawings(
            [d.strokes for d in found], writers_of(found, path), namesakes or {}, stated
        ),
        lambda: [d.label for d in found],
    )


def writers_of(drawings: Iterable[Drawing], path: Path) -> list[str]:
    unnamed = stand_in(path)
    return [drawing.writer or unnamed for drawing in drawings]


def stand_in(path: Path) -> str:
    """The file's name without its endings, which stands in for a missing writer."""
    return re.sub(r"\.(jsonl?|ndjson|sqlite)(\.\w+)?$", "", path.name, flags=re.IGNORECASE)


def as_record(value: Any) -> Record:
    """One line's JSON with our own keys, whether it was written by digitpad or by Quick, Draw!."""
    if isinstance(value, dict) and "strokes" in value:
        return value
    if not (isinstance(value, dict) and "drawing" in value):
        raise InputError("each line must be one drawing: an object with “strokes”.")
    try:
        # Each stroke is its xs, its ys and perhaps their times.
        strokes = [list(zip(xs, ys, strict=True)) for xs, ys, *_ in value["drawing"]]
    except (TypeError, ValueError):
        raise InputError("“drawing” must be a list of strokes, each its xs and its ys.") from None
    # Its files are named for their class, so a file's name must not stand in for the writer.
    return {"strokes": strokes, "label": value.get("word"), "writer": "Quick, Draw!"}


def parse_drawing(record: Record) -> Drawing:
    strokes = parse_strokes(record["strokes"])
    return Drawing(strokes, parse_label(record.get("label")), label_text(record.get("writer")))


def parse_label(value: Any) -> str | None:
    if isinstance(value, list | dict):
        raise InputError("a label must be text or a number.")
    return label_text(value)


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
