"""A photographed sheet of one person's characters, on its way to being a writer of a data set."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from digitpad.data.formats.picture_files import decode
from digitpad.data.labels import label_text
from digitpad.data.safety import reading
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.ink.rendering import render
from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import Drawing, Strokes
from digitpad.model.trained import Model
from digitpad.reader.search import Reader
from digitpad.wording import counted, quoted
from digitpad.workspace.sheet_labels import Labels, SheetOrder, labels_for, stated_labels

MOST_ROWS_NAMED = 3

Place = tuple[int, int]
"""A character's row, and its place in that row. Both count from 0."""


@dataclass(frozen=True, eq=False)
class SheetCharacter:
    strokes: Strokes
    image: Array
    read_as: str


def find_characters(path: Path, model: Model) -> list[list[SheetCharacter]]:
    """The rows of characters in a picture. Call this in a job."""
    picture = decode(path, path.name)
    reader = Reader(model)
    with reading(path.name):
        found = reader.find_in_picture(picture)
        if not found.rows:
            raise InputError("there is no writing in it.")
    rows: list[list[SheetCharacter]] = [[] for _ in found.rows]
    for character, figure in zip(reader.reading(found).characters, found.groups, strict=True):
        strokes = strokes_of(figure)
        image = render(strokes, model.pen)
        rows[character.row].append(SheetCharacter(strokes, image, character.label))
    return rows


class WriterSheet:
    """A character's label is the user's correction, or else the stated one, or else the reading."""

    def __init__(
        self, rows: list[list[SheetCharacter]], classes: tuple[str, ...], renamed: Mapping[str, str]
    ) -> None:
        """`renamed` has the present name of each class that once had another."""
        self.rows = rows
        self.classes = classes
        self._renamed = renamed
        self._read = [[self._present_name(each.read_as) for each in row] for row in rows]
        self._corrections: dict[Place, str | None] = {}
        self.state(SheetOrder.UNSTATED, "")

    def state(self, order: SheetOrder, typed_classes: str) -> None:
        """Say what is on the sheet. The user's corrections stay."""
        stated = [] if order is SheetOrder.UNSTATED else stated_labels(typed_classes)
        self._stated = [self._present_name(label) for label in stated]
        self._order = order
        if self._stated:
            self._labels = labels_for(self._read, order, self._stated)
        else:
            self._labels = self._as_read()

    def _present_name(self, label: str) -> str:
        """A class may be read, stated or typed under the name that it used to have."""
        return label if label in self.classes else self._renamed.get(label, label)

    def _as_read(self) -> Labels:
        """Label each character as it was read, if the data set has that class."""
        return [[label if label in self.classes else None for label in row] for row in self._read]

    def correct(self, place: Place, typed_label: str) -> None:
        """Give one character a label. With an empty one, it is left out."""
        label = label_text(typed_label)
        self._corrections[place] = self._present_name(label) if label else None

    def label(self, place: Place) -> str | None:
        row, column = place
        return self._corrections.get(place, self._labels[row][column])

    def is_disputed(self, place: Place) -> bool:
        """Whether it was read as another class than the stated one, and is not corrected yet."""
        row, column = place
        is_read_otherwise = self.label(place) not in (None, self._read[row][column])
        return is_read_otherwise and place not in self._corrections

    @property
    def places(self) -> list[Place]:
        return [(row, column) for row, read in enumerate(self._read) for column in range(len(read))]

    def drawings(self) -> list[Drawing]:
        return [
            Drawing(self.rows[row][column].strokes, label)
            for row, column in self.places
            if (label := self.label((row, column)))
        ]

    def cautions(self) -> list[str]:
        """Sentences on what to look at before the sheet is added."""
        labels = [self.label(place) for place in self.places]
        sentences = self._miscounts()
        disputed = sum(map(self.is_disputed, self.places))
        if disputed:
            sentences.append(f"The model disagrees with {counted(disputed, 'label')}, in orange.")
        left_out = labels.count(None)
        if left_out:
            sentences.append(f"{counted(left_out, 'character')} without a label will be left out.")
        new_classes = sorted({label for label in labels if label} - set(self.classes))
        if new_classes:
            kind = "class" if len(new_classes) == 1 else "classes"
            sentences.append(f"This adds the new {kind} {quoted(new_classes)}.")
        return sentences

    def _miscounts(self) -> list[str]:
        """Sentences on where the sheet has more or fewer characters than were stated."""
        stated = len(self._stated)
        if self._order is SheetOrder.ONE_FOR_EACH_ROW and len(self.rows) != stated:
            return [f"The sheet has {counted(len(self.rows), 'row')}, not {stated}."]
        if self._order is SheetOrder.THROUGH_THE_SHEET and len(self.places) != stated:
            return [f"The sheet has {counted(len(self.places), 'character')}, not {stated}."]
        if self._order is not SheetOrder.ALONG_EACH_ROW:
            return []
        sentences = [
            f"Row {number} has {counted(len(row), 'character')}, not {stated}."
            for number, row in enumerate(self.rows, start=1)
            if len(row) != stated
        ]
        if len(sentences) > MOST_ROWS_NAMED:
            return [f"{len(sentences)} rows do not have {counted(stated, 'character')}."]
        return sentences
