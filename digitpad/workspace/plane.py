"""A small model that is fitted to points in a plane, step by step, while they are moved about."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from psygnal import Signal

from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.scenes.boundary import Boundary
from digitpad.scenes.clouds import POINTS, TOYS, Cloud
from digitpad.scenes.controls_of_scenes import BOUNDARY, MAX_BOUNDARY_CLASSES, defaults
from digitpad.workspace.job import Job
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Source, Sources

NETWORK_STRIDE = 8  # a network's steps are so small that several are shown as one


class Plane:
    changed = Signal()

    def __init__(self, services: Services, sources: Sources) -> None:
        self._sources, self.job = sources, Job(services.inbox, self._fail)
        self._messages = services.messages
        self._stated_classes: Sequence[str] = ()
        """Those that a lesson has asked for, until it is known whether the data has them."""
        self.settings: dict[str, Any] = defaults(BOUNDARY)
        self.boundary: Boundary | None = None
        self.offered: tuple[str, ...] = ()
        """The classes that could be plotted, where the points are images."""
        self.is_playing, self.is_settled, self.problem = False, False, ""
        self._fitting: Iterator[Boundary] = iter(())
        sources.opened_table.connect(self._show_table)

    def set_up(self, plays: bool = True, **settings: Any) -> None:
        """Afresh. What is left out takes its default."""
        self.settings, self.boundary = defaults(BOUNDARY), None
        if settings.get("points") == "table":
            self.settings["rows"] = POINTS
        self.change(plays, **settings)
        self._stated_classes = settings.get("classes", ())

    def change(self, plays: bool = True, **settings: Any) -> None:
        """The model starts again. The points stay as the user left them, unless they are others."""
        self.settings |= settings
        kind, old = self.settings["points"], self.boundary
        self.job.cancel()
        self._stated_classes = ()
        if old and not settings.keys() & {"points", "classes"}:
            self._start(old.cloud, plays, None if "rows" in settings else old)
        elif kind in TOYS:
            self._take((TOYS[kind](), ()), plays)
        elif kind == "table" and self._sources.table:
            self._take((self._sources.table[1], ()), plays)
        elif source := next((each for each in self._sources.all() if each.kind == kind), None):
            self.boundary, self.problem, wanted = None, "", self.settings["classes"]
            self.job.start(lambda: cloud_of(source, wanted), lambda found: self._take(found, plays))
            self.changed.emit()
        else:
            self._fail("Open a file first.")

    def reset(self) -> None:
        self.change(plays=False, rows=self.settings["rows"])

    def step(self) -> None:
        if self.boundary:
            stride = NETWORK_STRIDE if self.boundary.hidden else 1
            if steps := deque(islice(self._fitting, stride), maxlen=1):
                self.boundary = steps[0]
            else:
                self.is_playing, self.is_settled = False, True
            self.changed.emit()

    def tick(self) -> None:
        if self.is_playing:
            self.step()

    def toggle_play(self) -> None:
        if self.is_settled:
            self.change()
        else:
            self.is_playing = not self.is_playing
            self.changed.emit()

    def add(self, x: float, y: float, target: int) -> None:
        if (old := self.boundary) and len(old.targets) < POINTS:
            self._edit(np.vstack([old.points, [x, y]]), np.append(old.targets, target))

    def move(self, row: int, x: float, y: float) -> None:
        if (old := self.boundary) and row < len(old.targets):
            points = old.points.copy()
            points[row] = np.clip([x, y], *np.transpose(old.cloud.frame))
            self._edit(points, old.targets)

    def remove(self, row: int) -> None:
        if (old := self.boundary) and len(old.targets) > 2:
            self._edit(np.delete(old.points, row, axis=0), np.delete(old.targets, row))

    def _edit(self, points: Array, targets: Array) -> None:
        """The fit goes on from where it is, unless the user has paused it."""
        assert self.boundary
        plays = self.is_playing or self.is_settled
        self._fit(replace(self.boundary, points=points, targets=targets), plays)
        self.step() if plays else self.changed.emit()

    def _take(self, found: tuple[Cloud, tuple[str, ...]], plays: bool) -> None:
        cloud, self.offered = found
        self._start(cloud, plays)
        missing = [label for label in self._stated_classes if label not in self.offered]
        if missing:
            self._messages.remark(
                f"The lesson’s “boundary” names classes that the data lacks: {', '.join(missing)}."
            )

    def _start(self, cloud: Cloud, plays: bool, edited: Boundary | None = None) -> None:
        rows, degree, l2, hidden = (
            self.settings[name] for name in ("rows", "degree", "l2", "hidden")
        )
        fresh = Boundary.untrained(cloud, min(rows, len(cloud.targets)), degree, l2, hidden)
        self._fit(
            replace(fresh, points=edited.points, targets=edited.targets) if edited else fresh, plays
        )
        self.changed.emit()

    def _fit(self, boundary: Boundary, plays: bool) -> None:
        self.boundary, self._fitting = boundary, boundary.fitting()
        self.is_playing, self.is_settled, self.problem = plays, False, ""

    def _show_table(self) -> None:
        self.set_up(points="table")

    def _fail(self, problem: str) -> None:
        self.boundary, self.problem, self.is_playing = None, problem, False
        self.changed.emit()


def cloud_of(source: Source, wanted: Sequence[str]) -> tuple[Cloud, tuple[str, ...]]:
    """The points of the wanted classes where the source has them, and all its classes."""
    data = source.load("training")
    if len(data.classes) < 2:
        raise InputError(f"{source.name} needs two labelled classes or more to have a boundary.")
    known = [label for label in dict.fromkeys(wanted) if label in data.classes]
    known = known[:MAX_BOUNDARY_CLASSES]
    others = [label for label in data.classes if label not in known]
    return Cloud.of_images(data, (known + others)[: max(len(known), 2)]), data.classes
