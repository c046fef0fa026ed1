"""CSV and TSV, as programs and spreadsheets write them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.files.formats.raw import Listing, Raw, Sheet, compact, not_a_number, number
from digitpad.files.formats.text import Line, Lines, numbered_lines
from digitpad.files.safety import check_rows, check_size

SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".dat", ".data")
DELIMITERS = "\t;|, "  # the comma comes late because it may be a decimal one
HEAD_ROWS = 30
CHUNK_ROWS = 256
MAX_TEXT_COLUMNS = 20


def read_table(path: Path) -> Raw:
    return Raw(Table(partial(numbered_lines, path)).sheet())


def read_listing(path: Path) -> Listing:
    head = first_lines(path)
    rows, delimiter = [], delimiter_of(head)
    if delimiter == " " and len({len(line.split()) for _, line in head}) > 1:
        delimiter = ","  # one column, of labels such as "Ankle boot"
    with closing(numbered_lines(path)) as lines:
        for _, line in lines:
            if any(cells := [cell.strip() for cell in cells_of(line, delimiter)]):
                rows.append(cells)
                check_rows(len(rows) - 1)
    return Listing(path.name, rows)


def first_lines(path: Path) -> list[Line]:
    with closing(numbered_lines(path)) as lines:
        return list(islice(lines, HEAD_ROWS))


def width_of(path: Path) -> int:
    """About how many numbers a row has."""
    head = first_lines(path)
    delimiter = delimiter_of(head)
    rows = (cells_of(line, delimiter) for _, line in head)
    return max((sum(number(cell) is not None for cell in row) for row in rows), default=0)


def delimiter_of(head: Sequence[Line]) -> str:
    longest = max((line for _, line in head), key=len, default="")
    counts = {d: longest.count(d) for d in DELIMITERS} | {" ": len(longest.split()) - 1}
    if max(counts.values()) < HEAD_ROWS:  # in a narrow table, a title may be the longest line
        counts = {d: sum(d in line.strip() for _, line in head) for d in DELIMITERS}
    return next(d for d in DELIMITERS if counts[d] >= max(counts.values()) / 2.5)


def cells_of(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.strip(" \n")], delimiter=delimiter, skipinitialspace=True))


class Table:
    """A delimited file, past any title above it."""

    def __init__(self, open_lines: Callable[[], Lines]) -> None:
        self.open_lines = open_lines
        with closing(open_lines()) as lines:
            head = list(islice(lines, HEAD_ROWS))
        self.delimiter = delimiter_of(head)
        rows = [(row, [c.strip() for c in cells_of(line, self.delimiter)]) for row, line in head]
        rows = [(row, cells) for row, cells in rows if any(cells)]
        if not rows:
            raise InputError("it is empty.")
        widest = max(sum(map(bool, cells)) for _, cells in rows)
        while is_title(rows[0][1], widest):
            del rows[0]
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
        columns = range(min(named + usual, default=0), max(named or usual, default=0) + 1)
        self.width = columns.stop
        self.textual = self.text_columns(columns, [cells for _, cells in rows])
        self.numeric = [column for column in columns if column not in self.textual]

    def text_columns(self, columns: range, rows: Sequence[Sequence[str]]) -> list[int]:
        """Those that may hold labels or file names, whose spelling must be kept."""
        unnumbered = [c for c in columns if self.header and not re.search(r"\d", self.header[c])]
        if not 0 < len(unnumbered) <= MAX_TEXT_COLUMNS:
            unnumbered = [columns[0], columns[-1]]
        words = {c for row in rows for c in columns if c < len(row) and number(row[c]) is None}
        return sorted({*unnumbered, *sorted(words)[:MAX_TEXT_COLUMNS]})

    def body(self) -> Lines:
        nothing = f'{self.delimiter} "\t\n'
        with closing(self.open_lines()) as lines:
            for row, line in lines:
                if row >= self.first_row and line.strip(nothing):
                    yield row, line

    def sheet(self) -> Sheet:
        stored, kind = bytearray(), np.dtype(np.uint8)
        rows: list[int] = []
        texts: dict[int, list[str]] = {column: [] for column in self.textual}
        with closing(self.body()) as lines:
            while chunk := list(islice(lines, CHUNK_ROWS)):
                rows += [row for row, _ in chunk]
                check_rows(len(rows))
                values, words = self.parse(chunk)
                if (wider := np.result_type(kind, values := compact(values))) != kind:
                    stored, kind = bytearray(np.frombuffer(stored, kind).astype(wider).data), wider
                stored += values.astype(kind, copy=False).tobytes()
                check_size(len(stored))
                for column, cells in words.items():
                    texts[column] += cells
        block = np.frombuffer(stored, kind).reshape(len(rows), len(self.numeric))
        return Sheet(block, self.numeric, rows, texts, dict(enumerate(self.header)))

    def parse(self, lines: Sequence[Line]) -> tuple[Array, dict[int, list[str]]]:
        """The numeric columns as a matrix, and the others as text."""
        for kind in (np.int32, np.float64):
            with suppress(ValueError):
                return self.parse_quickly(lines, kind)
        table = []
        texts: dict[int, list[str]] = {column: [] for column in self.textual}
        for row, line in lines:
            cells = cells_of(line, self.delimiter)
            if len(cells) < self.width or "".join(cells[self.width :]).strip():
                raise InputError(
                    f"row {row:,} has {len(cells):,} columns instead of {self.width:,}."
                )
            table.append([number(cells[column]) for column in self.numeric])
            if None in table[-1]:
                column = self.numeric[table[-1].index(None)]
                raise not_a_number(cells[column], row, column)
            for column, words in texts.items():
                words.append(cells[column])
        return np.array(table), texts

    def parse_quickly(self, lines: Sequence[Line], kind: Any) -> tuple[Array, dict[int, list[str]]]:
        """The same, several times faster, for the usual file. It cannot say what is wrong."""
        texts: dict[int, list[str]] = {column: [] for column in self.textual}

        def keep(column: int, text: str) -> int:
            if text.lstrip().startswith('"'):
                raise ValueError  # a quote after a space needs the csv module
            texts[column].append(text)
            return 0

        skipped: dict[Any, Any] = dict.fromkeys(set(range(self.width)) - set(self.numeric), len)
        values = np.loadtxt(
            [line for _, line in lines],
            kind,
            delimiter=self.delimiter.strip(" ") or None,
            comments=None,
            quotechar='"',
            converters=skipped | {column: partial(keep, column) for column in texts},
            ndmin=2,
        )
        if values.shape != (len(lines), self.width):
            raise ValueError
        return values.take(self.numeric, axis=1), texts


def is_title(cells: Sequence[str], widest: int) -> bool:
    """A few words, as opposed to a header or a row of pixels that was cut short."""
    filled = [cell for cell in cells if cell]
    is_short = len(filled) < min(HEAD_ROWS, widest / 2)
    return is_short and number(filled[0]) is None and filled.count("0") < 2


def is_header(cells: Sequence[str]) -> bool:
    """Mostly words, or the count 0, 1, 2, … that pandas writes for columns without names."""
    words = sum(number(cell) is None for cell in cells if cell)
    counted = set(cells) & set(map(str, range(len(cells) + 1)))
    return words > len(cells) / 2 or len(counted) > max(0.9 * len(cells), 10)
