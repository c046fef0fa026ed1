"""The scene of Boundary: a small model is fitted, step by step, while its points are moved about.

It lives in the workspace because it loads its points from the user's data, in a job.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from digitpad.errors import InputError
from digitpad.scenes.boundary.boundary_state import (
    LEAST_POINTS,
    MAX_CLASSES,
    TOY_CAPTIONS,
    BoundaryState,
)
from digitpad.scenes.boundary.regions import Boundary
from digitpad.scenes.clouds import MAX_POINTS, TOYS, Cloud, read_cloud
from digitpad.scenes.scene import PlayedScene
from digitpad.workspace.data_source import Source
from digitpad.workspace.job import Job
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Sources

NETWORK_STRIDE = 8  # a network's steps are so small that this many are shown as one


class Plane(PlayedScene[BoundaryState]):
    """The points of the Boundary tab, and their model. `open` or `set_up` first loads them."""

    def __init__(self, services: Services, sources: Sources) -> None:
        super().__init__(BoundaryState, services.memory)
        self._sources = sources
        self._messages = services.messages
        self.job = Job(services.inbox, self._fail)
        self.boundary: Boundary | None = None
        self.problem = ""
        """Why there is no boundary. It is empty while the points are loading."""
        self.is_settled = False
        self.image_classes: tuple[str, ...] = ()
        """The classes that could be plotted, if the points are images."""

        self._is_open = False
        self._has_new_file = False
        self._fitting: Iterator[Boundary] = iter(())
        self._reopened_table: tuple[str, Cloud] | None = None
        self._lessons_classes: Sequence[str] = ()
        """The classes that a lesson has named, which its data may turn out to lack."""
        self._remembered: BoundaryState | None = None
        """The remembered state, until its points have loaded or the user has moved on."""
        sources.opened_table.connect(self._show_table)
        sources.opened_file.connect(self._show_file)
        sources.changed.connect(self._restore_if_file_is_back)

    # What the view draws.

    @property
    def in_effect(self) -> BoundaryState:
        classes = self.boundary.cloud.classes if self.boundary else ()
        return replace(self.state, classes=classes, rows=self.state.wanted_rows)

    @property
    def table_path(self) -> Path | None:
        """The file of the table of points that was opened last."""
        remembered = Path(self.state.table_path) if self.state.table_path else None
        return self._sources.table_path or remembered

    def offered(self, name: str) -> Mapping[str, str]:
        if name == "classes":
            return {label: label for label in self.image_classes}
        captions: dict[str, str] = {source.kind: source.name for source in self._sources.all()}
        if self._table:
            captions["table"] = self._table[0]
        return captions | TOY_CAPTIONS

    @property
    def can_step(self) -> bool:
        return not self.is_settled

    # What the user, or a lesson, can do.

    def open(self) -> None:
        """Load the remembered state's points, unless some have been loaded already."""
        if not self._is_open:
            self._remembered = None if self._has_new_file else self.state
            self._load(plays=True)

    def set_up(self, state: BoundaryState, plays: bool = True) -> None:
        """Load a state's points afresh, and start its model."""
        self.boundary = None
        self.show(state, plays)
        self._lessons_classes = state.classes or ()

    def reset(self) -> None:
        self.show(self.state.unedited(), plays=False)

    def show(self, state: BoundaryState, plays: bool = True) -> None:
        """Take on a new state, whose model starts again from its first step."""
        has_other_cloud = state.differs_from(self.state, "points", "classes")
        self._remembered = None
        self._lessons_classes = ()
        self._remember(state)
        if self.boundary and not has_other_cloud:
            self._start(self.boundary.cloud, plays)
        else:
            self._load(plays)

    def add(self, x: float, y: float, target: int) -> None:
        if self.boundary and len(self.boundary.targets) < MAX_POINTS:
            self._edit(self.boundary, self.state.adding(self.boundary.cloud, x, y, target))

    def move(self, row: int, x: float, y: float) -> None:
        if self.boundary and row < len(self.boundary.targets):
            self._edit(self.boundary, self.state.moving(self.boundary.cloud, row, x, y))

    def remove(self, row: int) -> None:
        if self.boundary and len(self.boundary.targets) > LEAST_POINTS:
            self._edit(self.boundary, self.state.removing(self.boundary.cloud, row))

    # Fitting.

    def _edit(self, boundary: Boundary, state: BoundaryState) -> None:
        """Let the fit go on from where it is with the edited points, unless the user paused it."""
        self._remembered = None
        self._remember(state)
        self._fit(boundary.edited(state), plays=self.is_playing or self.is_settled)
        self.tick()

    def _start(self, cloud: Cloud, plays: bool) -> None:
        if not self.state.can_edit(cloud):  # the data has changed since the edits were made
            self._remember(self.state.unedited())
        self._fit(Boundary.untrained(self.state, cloud), plays)

    def _fit(self, boundary: Boundary, plays: bool) -> None:
        self.boundary = boundary
        self._fitting = boundary.fitting()
        self.is_settled = False
        if plays:
            self.play()
        else:
            self.pause()
        self.changed.emit()

    def _advance(self) -> None:
        if not self.boundary:
            return
        stride = NETWORK_STRIDE if self.state.hidden else 1
        steps = list(islice(self._fitting, stride))
        if steps:
            self.boundary = steps[-1]
        else:
            self.is_settled = True

    def _rewind(self) -> None:
        self.show(self.state)

    # Loading the points.

    @property
    def _table(self) -> tuple[str, Cloud] | None:
        return self._sources.table or self._reopened_table

    def _load(self, plays: bool) -> None:
        self._is_open = True
        self.job.cancel()
        self._clear()
        points = self.state.points
        sources = {str(source.kind): source for source in self._sources.all()}
        if points in TOYS:
            self._take_cloud(TOYS[points](), plays)
        elif points in sources:
            load = partial(cloud_of, sources[points], self.state.wanted_classes)
            self.job.start(load, lambda loaded: self._take_images(*loaded, plays))
        elif points == "table" and self._table:
            self._take_cloud(self._table[1], plays)
        elif points == "table" and self.state.table_path:
            path = Path(self.state.table_path)
            self.job.start(partial(read_cloud, path), partial(self._take_table, path, plays))
        else:
            self._fail("Open a file first.")

    def _take_cloud(self, cloud: Cloud, plays: bool) -> None:
        if self.state == self._remembered:
            self._remembered = None
        self._start(cloud, plays)

    def _take_images(self, cloud: Cloud, all_classes: tuple[str, ...], plays: bool) -> None:
        self.image_classes = all_classes
        self._take_cloud(cloud, plays)
        missing = [label for label in self._lessons_classes if label not in all_classes]
        if missing:
            self._messages.remark(
                f"The lesson’s “boundary” names classes that the data lacks: {', '.join(missing)}."
            )

    def _take_table(self, path: Path, plays: bool, cloud: Cloud | None) -> None:
        if cloud is None:
            raise InputError(f"{path.name} is no longer a table of points.")
        self._reopened_table = path.name, cloud
        self._take_cloud(cloud, plays)

    def _fail(self, problem: str) -> None:
        is_restoring = self.state == self._remembered
        if is_restoring and self.state != BoundaryState():
            # The default is shown but not remembered, since the points may yet come back.
            self.state = BoundaryState()
            self._load(plays=True)
        else:
            self._clear(problem)

    def _clear(self, problem: str = "") -> None:
        self.boundary = None
        self.image_classes = ()
        self.problem = problem
        self.is_settled = False
        self.pause()
        self.changed.emit()

    def _restore_if_file_is_back(self) -> None:
        """After a restart, the user's file of images can take longer to open than this tab."""
        if self._remembered and self._remembered.points == "file" and self._sources.opened:
            self.state = self._remembered
            self._load(plays=True)

    def _show_table(self) -> None:
        path = self._sources.recent()[0]  # the table has only just been opened
        self.set_up(BoundaryState(points="table", table_path=path))

    def _show_file(self) -> None:
        """Turn to a file of images that was just opened, unless that would lose edited points."""
        if self.state.is_edited and self.state.points != "file":
            return
        state = replace(self.state, points="file")
        if self._is_open:
            self.boundary = None
            self.show(state)
        else:
            self._has_new_file = True
            self._remember(state)


def cloud_of(source: Source, wanted: Sequence[str]) -> tuple[Cloud, tuple[str, ...]]:
    """The cloud of the wanted classes, as far as the source has them; and all of its classes."""
    data = source.load("training")
    if len(data.classes) < 2:
        raise InputError(f"{source.name} needs two labelled classes or more to have a boundary.")
    plotted = [label for label in dict.fromkeys(wanted) if label in data.classes][:MAX_CLASSES]
    if len(plotted) < 2:
        others = [label for label in data.classes if label not in plotted]
        plotted = [*plotted, *others][:2]
    return Cloud.of_images(data, plotted), data.classes
