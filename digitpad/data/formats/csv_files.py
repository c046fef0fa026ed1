"""CSV and TSV, as programs and spreadsheets write them."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from digitpad.data.formats.raw import Listing, Raw, StoredTable, compact, not_a_number, number
from digitpad.data.formats.text_lines import NumberedLine, NumberedLines, numbered_lines
from digitpad.data.safety import check_rows, check_size
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".dat", ".data")
DELIMITERS = "\t;|, "  # the comma comes late because it may be a decimal one
PREDICTIONS_HEADER = "source,index,label,unsure,"
HEAD_ROWS = 30  # the first rows, from which a table's form is worked out
CHUNK_ROWS = 256
MAX_TEXT_COLUMNS = 20

Texts = dict[int, list[str]]
"""The cells of the columns that are kept as text, by column."""


def read_table(path: Path) -> Raw:
    return Raw(DelimitedFile(path).sheet())


def read_listing(path: Path) -> Listing:
    """A small table with every cell as text, such as a list of labels."""
    head = first_lines(path)
    delimiter = delimiter_of(head)
    word_counts = {len(line.split()) for _, line in head}
    if delimiter == " " and len(word_counts) > 1:
        delimiter = ","  # one column, of labels such as "Ankle boot"
    rows = []
    with closing(numbered_lines(path)) as lines:
        for _, line in lines:
            cells = [cell.strip() for cell in cells_of(line, delimiter)]
            if any(cells):
                rows.append(cells)
                check_rows(len(rows) - 1)  # one may be a header
    if not rows:
        raise InputError("it is empty.")
    return Listing(path.name, rows)


def holds_predictions(path: Path) -> bool:
    """Whether a table is digitpad's own answers, which must not be taken for data or labels."""
    return any(line.startswith(PREDICTIONS_HEADER) for _, line in first_lines(path)[:1])


def first_lines(path: Path) -> list[NumberedLine]:
    with closing(numbered_lines(path)) as lines:
        return list(islice(lines, HEAD_ROWS))


def width_of(path: Path) -> int:
    """About how many numbers a row of the table has."""
    head = first_lines(path)
    delimiter = delimiter_of(head)
    rows = (cells_of(line, delimiter) for _, line in head)
    return max((sum(number(cell) is not None for cell in row) for row in rows), default=0)


def delimiter_of(head: Sequence[NumberedLine]) -> str:
    """The first of the delimiters that is not far rarer in these lines than the commonest."""
    longest = max((line for _, line in head), key=len, default="")
    counts = {delimiter: longest.count(delimiter) for delimiter in DELIMITERS}
    counts[" "] = len(longest.split()) - 1  # a run of spaces counts once
    if max(counts.values()) < HEAD_ROWS:
        # In a narrow table a title may be the longest line, so count the lines that have each.
        counts = {each: sum(each in line.strip() for _, line in head) for each in DELIMITERS}
    enough = max(counts.values()) / 2.5
    return next(delimiter for delimiter in DELIMITERS if counts[delimiter] >= enough)


def cells_of(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.strip(" \n")], delimiter=delimiter, skipinitialspace=True))


class DelimitedFile:
    """A file's table. Its first rows tell where it starts, and which of its columns are numbers."""

    def __init__(self, path: Path) -> None:
        self.path = path
        head = first_lines(path)
        self.delimiter = delimiter_of(head)
        rows = {}
        for row_number, line in head:
            cells = [cell.strip() for cell in cells_of(line, self.delimiter)]
            if any(cells):
                rows[row_number] = cells
        if not rows:
            raise InputError("it is empty.")

        widest = max(sum(map(bool, cells)) for cells in rows.values())
        self.first_row = next(at for at, cells in rows.items() if not is_title(cells, widest))
        self.header = []
        if is_header(rows[self.first_row]):
            self.header = [name.lstrip("# ") for name in rows[self.first_row]]
            self.first_row += 1
        body = [cells for at, cells in rows.items() if at >= self.first_row]
        if not body:
            raise InputError("it has a header but no rows.")

        columns = self.used_columns(body)
        self.width = columns.stop
        self.textual = self.text_columns(columns, body)
        self.numeric = [column for column in columns if column not in self.textual]

    def used_columns(self, rows: Sequence[Sequence[str]]) -> range:
        """The columns without the empty ones that spreadsheets pad a table with."""
        fillings = Counter(column for cells in rows for column, cell in enumerate(cells) if cell)
        filled = [column for column, count in fillings.items() if count >= len(rows) / 2]
        named = [column for column, name in enumerate(self.header) if name]
        first = min(named + filled, default=0)
        last = max(named or filled, default=0)  # a header, if there is one, says where the rows end
        return range(first, last + 1)

    def text_columns(self, columns: range, rows: Sequence[Sequence[str]]) -> list[int]:
        """The columns that may hold labels or file names, whose spelling must be kept."""
        names = self.header[: columns.stop]
        unnumbered = [at for at in columns if names and not re.search(r"\d", names[at])]
        if not 0 < len(unnumbered) <= MAX_TEXT_COLUMNS:
            unnumbered = [columns[0], columns[-1]]
        with_words = {
            at for cells in rows for at in columns if at < len(cells) and number(cells[at]) is None
        }
        return sorted({*unnumbered, *sorted(with_words)[:MAX_TEXT_COLUMNS]})

    def body(self) -> NumberedLines:
        """The lines below the header, without those whose cells are all empty."""
        padding = f'{self.delimiter} "\t\n'
        with closing(numbered_lines(self.path)) as lines:
            for row_number, line in lines:
                if row_number >= self.first_row and line.strip(padding):
                    yield row_number, line

    def sheet(self) -> StoredTable:
        """The whole table, read a chunk at a time into the smallest type that holds its numbers."""
        stored = bytearray()
        kind = np.dtype(np.uint8)
        row_numbers: list[int] = []
        texts: Texts = {column: [] for column in self.textual}
        with closing(self.body()) as lines:
            while chunk := list(islice(lines, CHUNK_ROWS)):
                row_numbers += [row_number for row_number, _ in chunk]
                check_rows(len(row_numbers))
                values, chunk_texts = self.parse(chunk)
                values = compact(values)
                wider = np.result_type(kind, values)
                if wider != kind:
                    stored = bytearray(np.frombuffer(stored, kind).astype(wider).data)
                    kind = wider
                stored += values.astype(kind, copy=False).tobytes()
                check_size(len(stored))
                for column, cells in chunk_texts.items():
                    texts[column] += cells
        block = np.frombuffer(stored, kind).reshape(len(row_numbers), len(self.numeric))
        return StoredTable(block, self.numeric, row_numbers, texts, dict(enumerate(self.header)))

    def parse(self, lines: Sequence[NumberedLine]) -> tuple[Array, Texts]:
        """These lines' numeric columns as a matrix, and their other columns as text."""
        for kind in (np.int32, np.float64):
            with suppress(ValueError):
                return self.parse_quickly(lines, kind)
        return self.parse_cell_by_cell(lines)

    def parse_cell_by_cell(self, lines: Sequence[NumberedLine]) -> tuple[Array, Texts]:
        """The slow way, which reads decimal commas, and can say which cell is wrong."""
        table = []
        texts: Texts = {column: [] for column in self.textual}
        for row_number, line in lines:
            cells = cells_of(line, self.delimiter)
            if len(cells) < self.width or "".join(cells[self.width :]).strip():
                raise InputError(
                    f"row {row_number:,} has {len(cells):,} columns instead of {self.width:,}."
                )
            numbers = [number(cells[column]) for column in self.numeric]
            if None in numbers:
                column = self.numeric[numbers.index(None)]
                raise not_a_number(cells[column], row_number, column)
            table.append(numbers)
            for column, words in texts.items():
                words.append(cells[column])
        return np.array(table), texts

    def parse_quickly(self, lines: Sequence[NumberedLine], kind: Any) -> tuple[Array, Texts]:
        """NumPy's way, several times faster. It raises ValueError for anything unusual."""
        texts: Texts = {column: [] for column in self.textual}

        def keep(column: int, text: str) -> int:
            if text.lstrip().startswith('"'):
                raise ValueError  # a quote after a space needs the csv module
            texts[column].append(text)
            return 0

        # NumPy wants a number for every cell. Those of the other columns are thrown away below.
        converters: dict[Any, Any] = dict.fromkeys(set(range(self.width)) - set(self.numeric), len)
        converters |= {column: partial(keep, column) for column in texts}
        values = np.loadtxt(
            [line for _, line in lines],
            kind,
            delimiter=None if self.delimiter == " " else self.delimiter,
            comments=None,
            quotechar='"',
            converters=converters,
            ndmin=2,
        )
        if values.shape != (len(lines), self.width):
            raise ValueError
        return values.take(self.numeric, axis=1), texts


def is_title(cells: Sequence[str], widest: int) -> bool:
    """Whether a row is a few words, and not a header or a row of pixels that was cut short."""
    filled = [cell for cell in cells if cell]
    is_short = len(filled) < min(HEAD_ROWS, widest / 2)
    return is_short and number(filled[0]) is None and filled.count("0") < 2


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row is mostly words, or the 0, 1, 2, … that pandas writes for unnamed columns."""
    words = sum(number(cell) is None for cell in cells if cell)
    counting_numbers = set(cells) & {str(count) for count in range(len(cells) + 1)}
    is_mostly_words = words > len(cells) / 2
    counts_the_columns = len(counting_numbers) > max(0.9 * len(cells), 10)
    return is_mostly_words or counts_the_columns
