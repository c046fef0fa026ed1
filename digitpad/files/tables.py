"""CSV and TSV: an image a row. `columns.py` works out which column is which."""

import csv
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from digitpad.engine.arrays import PIXELS, Array
from digitpad.engine.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.files.columns import (
    Layout,
    is_header,
    is_index,
    layout_by_names,
    layout_by_values,
    number,
)
from digitpad.files.safety import check_rows
from digitpad.files.text import Line, Lines, numbered_lines
from digitpad.files.values import label_text, one_hot_labels, pick_split, right_way_up, to_images

SUFFIXES = (".csv", ".tsv", ".txt")
DELIMITERS = "\t;|, "  # the comma comes late because it may be a decimal one
CHUNK_ROWS = 256


cached_number = lru_cache(maxsize=4096)(number)  # a file spells its 256 greys over and over


def read_zipped_table(path: Path, split: Split) -> Dataset:
    with zipfile.ZipFile(path) as archive:
        members = {PurePosixPath(name).name: name for name in archive.namelist()}
    tables = [name for name in members if name.lower().endswith(SUFFIXES) and name[0] != "."]
    tables = [name for name in tables if not name.lower().startswith(("readme", "licen"))]
    if not tables:
        raise InputError("it holds no CSV file; unpack it and open the folder.")
    name, part = pick_split(tables, split, "tables")
    return replace(read_table(path, split, members[name]), split=part)


def read_table(path: Path, split: Split, member: str | None = None) -> Dataset:
    table = Table(lambda: numbered_lines(path, member))
    layout = table.layout()
    labels: list[str] = []

    def chunks() -> Iterator[tuple[Array, Sequence[int]]]:
        with closing(table.body()) as lines:
            count = 0
            while chunk := list(islice(lines, CHUNK_ROWS)):
                check_rows(count := count + len(chunk))
                rows = [row for row, _ in chunk]
                values, texts = table.parse(chunk, layout)
                if layout.one_hot:
                    columns, classes = list(layout.one_hot), list(layout.one_hot.values())
                    labels.extend(one_hot_labels(values[:, columns], classes, rows))
                labels.extend(map(required_label, texts, rows))
                yield values.take(layout.pixels, axis=1), rows

    images = right_way_up(to_images(chunks()), PurePosixPath(member or path.name).name)
    return Dataset.of(str(path), images, labels or None)


def required_label(text: str, row: int) -> str:
    if (label := label_text(text)) is None:
        raise InputError(f"row {row:,}: the label is missing.")
    return label


class Table:
    """A delimited file, past any title above it."""

    def __init__(self, open_lines: Callable[[], Lines]) -> None:
        self.open_lines = open_lines
        with closing(open_lines()) as lines:
            head = list(islice(lines, 30))
        if not head:
            raise InputError("it is empty.")
        counts = {d: max(line.count(d) for _, line in head) for d in DELIMITERS}
        wide = [delimiter for delimiter in DELIMITERS if counts[delimiter] >= PIXELS / 2]
        if not wide:
            columns = max(counts[delimiter] for delimiter in "\t;,") + 1
            raise InputError(f"its rows have {columns} columns; a 28×28 image has {PIXELS}.")
        self.delimiter = wide[0]
        rows = [(row, [cell.strip() for cell in self.cells(line)]) for row, line in head]
        rows = [(row, cells) for row, cells in rows if any(cells)]
        while rows and is_title(rows[0][1]):
            del rows[0]
        if not rows:
            raise InputError("it holds no images.")
        self.first_row, self.header = rows[0][0], []
        if is_header(rows[0][1]):
            self.header = [name.lstrip("# ") for name in rows.pop(0)[1]]
            self.first_row += 1
        if not rows:
            raise InputError("it has a header but no rows.")
        # Spreadsheets pad a table with empty columns, which do not count.
        filled = Counter(c for _, cells in rows for c, cell in enumerate(cells) if cell)
        named = [column for column, name in enumerate(self.header) if name]
        usual = [column for column, count in filled.items() if count >= len(rows) / 2]
        self.columns = range(min(named + usual, default=0), max(named or usual, default=0) + 1)

    def cells(self, line: str) -> list[str]:
        line = line.strip(" \n")
        return next(csv.reader([line], delimiter=self.delimiter, skipinitialspace=True))

    def body(self) -> Lines:
        nothing = f'{self.delimiter} "\t\n'
        with closing(self.open_lines()) as lines:
            for row, line in lines:
                if row >= self.first_row and line.strip(nothing):
                    yield row, line

    def layout(self) -> Layout:
        if self.header and (layout := layout_by_names(self.header)):
            return layout
        columns = [c for c in self.columns if not (self.header and is_index(self.header[c]))]
        with closing(self.body()) as lines:
            return layout_by_values(columns, (self.cells(line) for _, line in lines))

    def parse(self, lines: Sequence[Line], layout: Layout) -> tuple[Array, list[str]]:
        """The rows as numbers, and the text of their label column."""
        numeric = [*layout.pixels, *layout.one_hot]
        with suppress(ValueError):
            return self.parse_whole_numbers(lines, numeric, layout.label)
        width = self.columns.stop
        values, texts, pick = np.zeros((len(lines), width), np.float32), [], itemgetter(*numeric)
        for at, (row, line) in enumerate(lines):
            cells = self.cells(line)
            if len(cells) < width or "".join(cells[width:]).strip():
                raise InputError(f"row {row:,} has {len(cells):,} columns instead of {width:,}.")
            if None in (numbers := list(map(cached_number, pick(cells)))):
                column = numeric[numbers.index(None)]
                found = f"“{cells[column][:30]}”" if cells[column].strip() else "an empty cell"
                raise InputError(f"row {row:,}, column {column + 1}: {found} is not a number.")
            with np.errstate(over="ignore"):  # too large is reported with the other range errors
                values[at, numeric] = numbers
            texts += [] if layout.label is None else [cells[layout.label]]
        return values, texts

    def parse_whole_numbers(
        self, lines: Sequence[Line], numeric: Sequence[int], label: int | None
    ) -> tuple[Array, list[str]]:
        """The same, several times faster, for the usual file. It cannot say what is wrong."""
        texts: list[str] = []

        def keep(text: str) -> int:
            if text.lstrip().startswith('"'):
                raise ValueError  # a quote after a space needs the csv module
            texts.append(text)
            return 0

        skipped: dict[Any, Any] = dict.fromkeys(set(range(self.columns.stop)) - set(numeric), len)
        if label is not None:
            skipped[label] = keep
        values = np.loadtxt(
            [line for _, line in lines],
            np.int32,
            delimiter=self.delimiter,
            comments=None,
            quotechar='"',
            converters=skipped,
            ndmin=2,
        )
        if values.shape != (len(lines), self.columns.stop):
            raise ValueError
        return values, texts


def is_title(cells: Sequence[str]) -> bool:
    """A few words, as opposed to a header or a row of pixels that was cut short."""
    filled = [cell for cell in cells if cell]
    return len(filled) < 30 and number(filled[0]) is None and filled.count("0") < 2
