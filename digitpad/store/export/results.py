"""Predictions and curves as CSV, safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from digitpad.data.formats.csv_files import PREDICTIONS_HEADER
from digitpad.data.predicting import Predicted
from digitpad.errors import InputError
from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import Drawing, Figure
from digitpad.model.trained import Reading, Sign
from digitpad.store.writing import Kind, begins, writing

LIKE_A_FORMULA = re.compile(r"(?!-\d+$)\s*[=+\-@]|[\t\r]")  # a class such as -1 is a number
LIKE_A_DATE = re.compile(r"\d+([-/]\d+){1,2}")


def table_kind(title: str, header: str) -> Kind:
    return Kind(title, (".csv", ".txt"), lambda path: begins(path, header.encode()))


PREDICTIONS = table_kind("predictions", PREDICTIONS_HEADER)
KAGGLE = table_kind("a Kaggle submission", "ImageId,Label\n")
CURVES = table_kind("curves", "run,epochs,seconds,")


class Prediction(NamedTuple):
    source: str
    position: int
    reading: Reading


def predictions(found: Predicted) -> Iterator[Prediction]:
    for row, reading in enumerate(found.readings()):
        yield Prediction(found.sources[row] if found.sources else found.name, row, reading)


def as_drawings(found: Predicted) -> Iterator[Drawing]:
    """The drawings of every reading of a source."""
    if not any(found.ink) and any(reading.characters for reading in found.readings()):
        raise InputError(f"{found.name}: it holds finished images, which have no strokes to keep.")
    for reading, figures in zip(found.readings(), found.ink, strict=False):
        yield from drawings_of(reading, figures)


def drawings_of(reading: Reading, figures: Sequence[Figure]) -> list[Drawing]:
    """A drawing of each character, labelled as it was read. A sign is no class, so it has none."""
    return [
        Drawing(strokes_of(figure), character.label)
        for character, figure in zip(reading.characters, figures, strict=False)
        if not isinstance(character, Sign)
    ]


def signs_in(reading: Reading) -> list[str]:
    return [character.label for character in reading.characters if isinstance(character, Sign)]


def signs_found(sources: Iterable[Predicted]) -> set[str]:
    """The signs in the readings of some sources. Only ink can hold any, so rows are not read."""
    readings = (reading for source in sources if source.ink for reading in source.readings())
    return {sign for reading in readings for sign in signs_in(reading)}


def label_cell(reading: Reading) -> str | None:
    """A reading's label. One with a sign is marked as text, or 1/2 would become a date."""
    return f"'{reading.label}" if signs_in(reading) else reading.label


def write_predictions(
    found: Iterable[Prediction], classes: Sequence[str], path: Path, signs: Iterable[str] = ()
) -> None:
    header = ["source", "index", "label", "unsure", *(f"p({label})" for label in classes)]

    def shares(reading: Reading) -> list[float | None]:
        if len(reading.characters) != 1:
            return [None] * len(classes)
        return [round(share, 6) for share in reading.probabilities.values()]

    rows = (
        [source, position, label_cell(reading), reading.unsure, *shares(reading)]
        for source, position, reading in found
    )
    write_csv(header, rows, path, PREDICTIONS, [*classes, *signs])


def write_kaggle(
    found: Iterable[Prediction], classes: Sequence[str], path: Path, signs: Iterable[str] = ()
) -> None:
    numbered = enumerate(found, start=1)
    rows = ([number, label_cell(prediction.reading)] for number, prediction in numbered)
    write_csv(["ImageId", "Label"], rows, path, KAGGLE, [*classes, *signs])


def write_csv(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    path: Path,
    kind: Kind,
    names: Iterable[str],
) -> None:
    """Write a table. `names` are the user's own words in it, which decide the encoding."""
    # Spreadsheets need a byte-order mark to read other scripts; programs are happier without.
    encoding = "utf-8" if all(map(str.isascii, names)) else "utf-8-sig"
    with writing(path, kind) as file:
        text = io.TextIOWrapper(file, encoding, "backslashreplace", newline="", write_through=True)
        writer = csv.writer(text, lineterminator="\n")
        writer.writerows([as_text(cell) for cell in row] for row in chain([header], rows))
        text.detach()


def as_text(cell: object) -> object:
    """The cell, with an apostrophe in front if a spreadsheet would see a formula or a date."""
    is_risky = isinstance(cell, str) and (LIKE_A_FORMULA.match(cell) or LIKE_A_DATE.fullmatch(cell))
    return f"'{cell}" if is_risky else cell
