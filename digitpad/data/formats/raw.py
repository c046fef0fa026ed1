"""What readers give: a file's content as it is stored, with nothing decided about it yet."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from PIL.Image import Image

from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.ink.strokes import Strokes

Shape = tuple[int, ...]


@lru_cache(maxsize=4096)  # a file spells its 256 greys over and over
def number(cell: str) -> float | None:
    """A cell's number, with a decimal point or a decimal comma; None if it holds anything else."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def not_a_number(cell: str, row: int, column: int) -> InputError:
    found = f"“{cell[:30]}”" if cell.strip() else "an empty cell"
    return InputError(f"row {row:,}, column {column + 1}: {found} is not a number.")


def compact(values: Array) -> Array:
    """The values as bytes where that loses nothing, and otherwise in single precision."""
    with np.errstate(all="ignore"):  # what is too large is reported with the other range errors
        small = values.astype(np.uint8, copy=False)
        return small if np.array_equal(small, values) else values.astype(np.float32, copy=False)


@dataclass(frozen=True)
class StoredTable:
    """A table. Most columns are one block of numbers; those that may be words are kept as text."""

    block: Array
    block_columns: Sequence[int]
    """Which of the table's columns each of the block's is."""
    rows: Sequence[int]
    """Each row's number in its file, for messages."""
    texts: Mapping[int, Sequence[str]] = field(default_factory=dict)
    header: Mapping[int, str] = field(default_factory=dict)
    label_column: int | None = None
    """Where the file's metadata says that the labels are."""

    @classmethod
    def of(cls, matrix: Array) -> "StoredTable":
        return cls(matrix, range(matrix.shape[1]), range(1, len(matrix) + 1))

    @property
    def columns(self) -> list[int]:
        return sorted([*self.block_columns, *self.texts])

    def cells(self, column: int) -> Sequence[str] | Array:
        if column in self.texts:
            return self.texts[column]
        return self.block[:, self.block_columns.index(column)]

    def numbers(self, column: int) -> Array:
        """A column as floats, with NaN for each cell that is no number."""
        cells = self.cells(column)
        if isinstance(cells, np.ndarray):
            return cells.astype(float)
        return np.array([number(cell) for cell in cells], float)

    def take(self, columns: Sequence[int]) -> Array:
        """These columns as a matrix, which is a view of the block wherever it can be."""
        place_of = {column: at for at, column in enumerate(self.block_columns)}
        from_text = {
            at: self._all_numbers(column)
            for at, column in enumerate(columns)
            if column not in place_of
        }
        # A column of text takes the block's first as a stand-in, which is overwritten below.
        places = [place_of.get(column, 0) for column in columns]
        if not from_text and places == list(range(places[0], places[-1] + 1)):
            return self.block[:, places[0] : places[-1] + 1]
        block = self.block if self.block.size else np.zeros((len(self.rows), 1), np.uint8)
        matrix = block.take(places, axis=1)
        matrix = matrix.astype(np.result_type(matrix, *from_text.values()), copy=False)
        for at, values in from_text.items():
            matrix[:, at] = values
        return matrix

    def _all_numbers(self, column: int) -> Array:
        """A column of text as numbers, which every cell of it must be."""
        cells = self.texts[column]
        values = [number(cell) for cell in cells]
        if None in values:
            at = values.index(None)
            raise not_a_number(cells[at], self.rows[at], column)
        return compact(np.array(values))


@dataclass(frozen=True)
class StoredPictures:
    """Pictures of any sizes, each decoded when it is wanted."""

    count: int
    decode: Callable[[int], Image]


@dataclass(frozen=True)
class StoredDrawings:
    """Each drawing's strokes, and who drew it."""

    strokes: Sequence[Strokes]
    writers: Sequence[str]
    namesakes: Mapping[str, str] = field(default_factory=dict)
    """The name that a writer's file states, where other writers' files state it too."""
    stated_writers: Collection[str] = ()
    """The writers that the file names. For any other, the file's own name stands in."""
    was_checked: Sequence[bool] = ()
    """In a cleaned file, whether the user had relabelled or kept each drawing."""
    mended_count: int = 0
    """In a cleaned file, how many drawings the user had relabelled or dropped."""


@dataclass(frozen=True)
class Listing:
    """A small table of text, in which one column should be the labels."""

    name: str
    rows: list[list[str]]
    must_name: bool = False
    """Whether it has to name each image. Files in a folder have no order that it could rely on."""


Labels = Array | Sequence[str | None] | Listing


@dataclass(frozen=True)
class Raw:
    """One split of a source, with all that its file says of it."""

    values: Array | StoredTable | StoredPictures | StoredDrawings
    labels: Callable[[], Labels | None] = lambda: None
    """They are read apart from the images, so that bad labels need not stop a prediction."""
    class_names: Callable[[], Mapping[str, str]] = dict
    """What the labels stand for, where the source says."""
    origin: str = ""
    """The name of the file that the values came from."""
    sources: Sequence[str] = ()
    """Each row's own file, where it has one."""
    changes: tuple[str, ...] = ()
    """What the reader changed or skipped, each in words that follow the source's name."""
    unused_files: Mapping[str, str] = field(default_factory=dict)
    """Why each file that lies among the data gave no rows."""
    finished: Dataset | None = None
    """The data set itself, if digitpad saved it, so that nothing is left to decide."""


@dataclass(frozen=True)
class Stored:
    """An array whose shape is known before it is loaded."""

    shape: Shape
    load: Callable[[], Array]


Bundle = dict[str, Stored]
"""Arrays by name, as in a .npz or a .mat file."""
