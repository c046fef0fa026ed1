"""The state of Boundary."""

import sys
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.scenes.clouds import MAX_POINTS, Cloud
from digitpad.scenes.grids import clipped
from digitpad.scenes.view_state import ViewState, list_of, number, recorded, row_of, view_setting
from digitpad.training.setting import split_labels

USUAL_CLASSES = "3", "6", "7"
USUAL_ROWS = 200
MAX_CLASSES = 3  # of images; a table may have more
LEAST_POINTS = 2

SOURCE_CAPTIONS = {
    "mnist": "MNIST",
    "drawings": "My drawings",
    "file": "A file of images",
    "table": "A table",
}
TOY_CAPTIONS = {"and": "AND", "or": "OR", "xor": "XOR", "ring": "Ring", "spiral": "Spiral"}

WHOLE = number(0, sys.maxsize, int)
COORDINATE = number(-sys.float_info.max, sys.float_info.max)  # a table has its own units
WHOLE_AND_PLACE = row_of(WHOLE, COORDINATE, COORDINATE)


def checked_path(value: Any) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise InputError("It must be a file’s name.")
    return value


@dataclass(frozen=True)
class BoundaryState(ViewState):
    """Which points are plotted, what the user has done to them, and the model that is fitted.

    Only the user's edits are held, not every point, so the state stays small. Each point has a
    number that never changes: the cloud's rows come first, and then the added points.
    """

    id = "boundary"

    # fmt: off
    points: str = view_setting(
        "Points", "Images, a table of two features, or a toy.",
        "mnist", options=SOURCE_CAPTIONS | TOY_CAPTIONS)
    classes: tuple[str, ...] | None = view_setting(
        "Classes", "A class to plot.", None, split_labels, blank="none")
    degree: int = view_setting(
        "Degree", "The highest power of x₁ and x₂ among the features.",
        1, int, 1, 9, caption="Polynomial degree", stops=(1, 2, 3, 4, 5, 6, 7, 8, 9))
    hidden: int = view_setting(
        "Hidden units", "Each can bend the boundary once.",
        0, int, 0, 32, stops=(0, 1, 2, 3, 4, 8, 16, 32))
    l2: float = view_setting(
        "L2", "The penalty on large weights.",
        1e-3, float, 1e-7, 10, caption="Penalty (L2)",
        stops=(1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10))
    rows: int | None = view_setting(
        "Points", "How many the model is fitted to.",
        None, int, LEAST_POINTS, MAX_POINTS,
        stops=(10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000))
    # fmt: on

    table_path: str = recorded("", checked_path)
    """The file of the table that was opened last."""
    edited_cloud: int = recorded(0, WHOLE)
    """The checksum of the cloud that the edits were made to."""
    added: tuple[tuple[int, float, float], ...] = recorded((), list_of(WHOLE_AND_PLACE))
    """The target, x and y of each added point."""
    moved: tuple[tuple[int, float, float], ...] = recorded((), list_of(WHOLE_AND_PLACE))
    """The number, x and y of each moved point."""
    removed: tuple[int, ...] = recorded((), list_of(WHOLE))
    """The number of each removed point."""

    @property
    def wanted_classes(self) -> tuple[str, ...]:
        return USUAL_CLASSES if self.classes is None else self.classes

    @property
    def wanted_rows(self) -> int:
        """How many of the cloud's points to fit. Unless that is stated, a table is fitted whole."""
        usual = MAX_POINTS if self.points == "table" else USUAL_ROWS
        return self.rows or usual

    @property
    def is_edited(self) -> bool:
        return bool(self.added or self.moved or self.removed)

    def changed(self, **values: Any) -> Self:
        state = replace(self, **values)
        has_other_points = state.differs_from(self, "points", "classes", "rows")
        return state.unedited() if has_other_points else state

    def unedited(self) -> Self:
        return replace(self, edited_cloud=0, added=(), moved=(), removed=())

    def can_edit(self, cloud: Cloud) -> bool:
        """Whether the edits were made to this cloud, and make sense there."""
        count = self._count_with_removed(cloud)
        numbers = [*self.removed, *(point[0] for point in self.moved)]
        return (
            self.edited_cloud == cloud.checksum
            and all(number < count for number in numbers)
            and all(target < len(cloud.classes) for target, _, _ in self.added)
            and count - len(self.removed) >= LEAST_POINTS
        )

    def points_of(self, cloud: Cloud) -> tuple[Array, Array]:
        """The points to fit and their targets: the cloud's first rows, with the edits made."""
        added_places = np.reshape([(x, y) for _, x, y in self.added], (-1, 2))
        added_targets = np.array([target for target, _, _ in self.added], int)
        points = np.vstack([cloud.points[: self.wanted_rows], clipped(added_places, cloud.frame)])
        targets = np.append(cloud.targets[: self.wanted_rows], added_targets)
        for point_number, x, y in self.moved:
            points[point_number] = clipped([x, y], cloud.frame)
        left = self._numbers_left(cloud)
        return points[left], targets[left]

    def adding(self, cloud: Cloud, x: float, y: float, target: int) -> Self:
        return replace(self, edited_cloud=cloud.checksum, added=(*self.added, (target, x, y)))

    def moving(self, cloud: Cloud, row: int, x: float, y: float) -> Self:
        """The state with one row of `points_of` moved."""
        point_number = int(self._numbers_left(cloud)[row])
        others = [point for point in self.moved if point[0] != point_number]
        return replace(self, edited_cloud=cloud.checksum, moved=(*others, (point_number, x, y)))

    def removing(self, cloud: Cloud, row: int) -> Self:
        """The state with one row of `points_of` removed."""
        point_number = int(self._numbers_left(cloud)[row])
        return replace(self, edited_cloud=cloud.checksum, removed=(*self.removed, point_number))

    def _count_with_removed(self, cloud: Cloud) -> int:
        return min(self.wanted_rows, len(cloud.targets)) + len(self.added)

    def _numbers_left(self, cloud: Cloud) -> Array:
        return np.delete(np.arange(self._count_with_removed(cloud)), list(self.removed))
