"""One split of a source, laid out as a row for each image, with no value changed yet."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from digitpad.data.formats.raw import Labels, Raw, StoredDrawings, StoredPictures, StoredTable
from digitpad.data.intake.axes import stack_of
from digitpad.data.intake.columns import ImageRows, rows_of
from digitpad.data.intake.label_lists import count_of, labels_for
from digitpad.data.intake.points import points_in
from digitpad.data.intake.tracing import Traced, trace
from digitpad.data.labels import label_text
from digitpad.data.safety import check_rows, reading
from digitpad.dataset import in_order
from digitpad.engine.arrays import Array
from digitpad.errors import InputError


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    values: Array | StoredPictures | StoredDrawings
    """An array is n × side × side, with any colours last."""
    numbers: Sequence[int]
    """Each row's number in its file, for messages."""
    labels: Sequence[str | None] | None
    label_problem: str
    """Why it has no labels, where its source has some that cannot be used."""
    sources: Sequence[str]
    """Each row's own file, where it has one."""
    origin: str
    """The name of the file that the values came from."""
    changes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def traced(self) -> Callable[[int, bool], Traced]:
        """A picture's ink by its row. It is traced once, for the evidence and the data set."""
        pictures = self.values
        assert isinstance(pictures, StoredPictures)

        def trace_row(row: int, is_digit: bool) -> Traced:
            picture = pictures.decode(row)
            with reading(self.sources[row] if self.sources else f"row {row + 1:,}"):
                # Among other classes, how bright an image is may be what tells them apart.
                return trace(picture, is_digit, stretch=is_digit or not self.labels)

        return cache(trace_row)


def lay_out(name: str, raw: Raw, keep_labels: bool) -> Part:
    """Bad labels leave the part unlabelled, with the reason, so that it can still be predicted."""
    values = raw.values
    changes = list(raw.changes)
    table = None
    numbers: Sequence[int]
    if isinstance(values, StoredPictures):
        numbers = range(1, values.count + 1)
    elif isinstance(values, StoredDrawings):
        numbers = range(1, len(values.strokes) + 1)
    else:
        table = image_rows(values, raw.labels)
        values = table.images
        numbers = table.numbers
        changes.append(table.change)
    if not numbers:
        raise InputError("it holds no images.")
    check_rows(len(numbers))

    labels = None
    problem = ""
    try:
        with reading(name):
            labels = labels_of(raw, table, len(numbers))
            if labels and not keep_labels:
                labels, change = with_class_names(labels, raw)
                changes.append(change)
            in_order(label for label in set(labels or ()) if label)  # refuses too many classes
    except InputError as error:
        labels = None
        problem = str(error)
    return Part(name, values, numbers, labels, problem, raw.sources, raw.origin, tuple(changes))


def image_rows(values: Array | StoredTable, given_labels: Callable[[], Labels | None]) -> ImageRows:
    if is_points(values):
        raise InputError(
            "it holds two features and a class, not images. Open it in the window, which shows it "
            "on the Boundary tab."
        )
    count = None
    with suppress(InputError), reading(""):  # that is reported with the labels
        shape = values.block.shape if isinstance(values, StoredTable) else values.shape
        count = count_of(given_labels(), shape)
    if isinstance(values, StoredTable):
        return rows_of(values, count)
    if values.dtype.kind not in "buif":
        raise InputError("the pixels are not numbers.")
    if not values.size:
        raise InputError("it holds no images.")
    check_rows(max(values.shape, default=1))
    has_an_axis_to_count = values.ndim > 2
    values = values.squeeze()
    if has_an_axis_to_count and values.ndim == 2 and values.shape[0] == values.shape[1]:
        values = values[None]
    if values.ndim < 3:
        return rows_of(StoredTable.of(np.atleast_2d(values)), count)
    images, change = stack_of(values, count)
    return ImageRows(images, range(1, len(images) + 1), change=change)


def is_points(values: Array | StoredTable) -> bool:
    with suppress(InputError):
        return points_in(values) is not None
    return False


def labels_of(raw: Raw, table: ImageRows | None, count: int) -> Sequence[str | None] | None:
    """The table's own labels, or else those that came with it."""
    found = table.labels() if table and table.labels else raw.labels()
    if found is None:
        return None
    labels = labels_for(found, count, table.keys if table else raw.sources)
    if len(labels) != count:
        raise InputError(f"there are {count:,} images but {len(labels):,} labels.")
    return labels


def with_class_names(labels: Sequence[str | None], raw: Raw) -> tuple[Sequence[str | None], str]:
    """The labels under the names that the source gives its numbers, and that change in words."""
    stored = set(labels)
    names: dict[str | None, str | None] = {
        old: label_text(new) for old, new in raw.class_names().items() if old in stored
    }
    renamed = sorted((old for old, new in names.items() if old != new), key=str)
    if not renamed:
        return labels, ""
    example = next((old for old in renamed if names[old]), None)
    if example:
        change = f"named the labels, as in {example} = {names[example]}"
    else:
        change = f"took the label {renamed[0]} to mean that a row has none"
    return [names.get(label, label) for label in labels], change
