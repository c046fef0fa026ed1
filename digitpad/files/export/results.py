"""Predictions and curves as CSV, safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from digitpad import progress
from digitpad.dataset import Dataset
from digitpad.files.outputs import Kind, begins, writing
from digitpad.reading.model import Model, Reading

CHUNK_ROWS = 4096


def table_kind(title: str, header: str) -> Kind:
    return Kind(title, (".csv", ".txt"), lambda path: begins(path, header.encode()))


PREDICTIONS = table_kind("predictions", "source,index,label,unsure,")
KAGGLE = table_kind("a Kaggle submission", "ImageId,Label\n")
CURVES = table_kind("curves", "run,epochs,seconds,")


class Prediction(NamedTuple):
    source: str
    position: int
    reading: Reading


def predictions(model: Model, data: Dataset) -> Iterator[Prediction]:
    for start in range(0, len(data), CHUNK_ROWS):
        progress.report("Predicting", start / len(data))
        for row, reading in enumerate(model.read(data.images[start : start + CHUNK_ROWS]), start):
            yield Prediction(data.sources[row] if data.sources else data.name, row, reading)


def write_predictions(found: Iterable[Prediction], classes: Sequence[str], path: Path) -> None:
    header = ["source", "index", "label", "unsure", *(f"p({label})" for label in classes)]
    rows = (
        [source, position, r.label, r.unsure, *(round(p, 6) for p in r.probabilities.values())]
        + [None] * (len(classes) - len(r.probabilities))
        for source, position, r in found
    )
    write_csv(header, rows, path, PREDICTIONS, classes)


def write_kaggle(found: Iterable[Prediction], classes: Sequence[str], path: Path) -> None:
    rows = ([number, p.reading.label] for number, p in enumerate(found, start=1))
    write_csv(["ImageId", "Label"], rows, path, KAGGLE, classes)


def write_csv(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    path: Path,
    kind: Kind,
    names: Iterable[str],
) -> None:
    """`names` are the user's own words among the cells, which decide the encoding."""
    # Spreadsheets need a byte-order mark to read other scripts; programs are happier without.
    encoding = "utf-8" if all(map(str.isascii, names)) else "utf-8-sig"
    with writing(path, kind) as file:
        text = io.TextIOWrapper(file, encoding, "backslashreplace", newline="", write_through=True)
        writer = csv.writer(text, lineterminator="\n")
        writer.writerows([as_text(cell) for cell in row] for row in chain([header], rows))
        text.detach()


def as_text(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    is_risky = isinstance(cell, str) and re.match(r"(?!-\d+$)\s*[=+\-@]|[\t\r]", cell)
    return f"'{cell}" if is_risky else cell
