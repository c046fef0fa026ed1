"""The data sets on offer: MNIST, the user's drawings, and the file that they opened last."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
from psygnal import Signal

from digitpad.data import opening
from digitpad.data.names import name_of
from digitpad.data.safety import UndecidedError
from digitpad.dataset import Dataset, ReadAs, Rows, Split, Treatment
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.scenes.clouds import Cloud, read_cloud
from digitpad.training.scoring import Selection, rows_to_score
from digitpad.wording import counted
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.job import Job, nothing
from digitpad.workspace.messages import Trouble
from digitpad.workspace.services import Services
from digitpad.workspace.watching import Watched

MAX_RECENT = 8
UNREADABLE = "The data has changed on disk, and can no longer be read."
# For each option that a refusal may ask for, the buttons that stand for its flags here.
WAYS_OUT: dict[str, dict[str, dict[str, Any]]] = {
    "invert": {"The ink is dark": {"invert": True}, "The ink is bright": {"invert": False}},
    "range": {"Cut to 0–255": {"range": (0, 255)}, "Cut to 0–1": {"range": (0, 1)}},
}


@dataclass(frozen=True, eq=False)
class Source:
    """A data set with all its splits, and where it came from."""

    name: str
    parts: opening.Source
    """A function for each split, which gives its rows. Only MNIST's take any time."""
    paths: Sequence[Path] = ()
    told: Treatment = field(default_factory=Treatment)
    """What the user has overridden."""
    kind: Literal["mnist", "drawings", "file"] = "file"
    _read_to_match: dict[ReadAs, opening.Source] = field(default_factory=dict)
    """The same files, as they were read for the last model that needed them read its own way."""

    @classmethod
    def read(cls, paths: tuple[Path, ...], told: Treatment, model: Model | None = None) -> "Source":
        with opening.open_data(paths, told, model) as readers:
            parts = {split: ready_to_give(read()) for split, read in readers.items()}
        return cls(name_of(paths), parts, paths, told)

    @property
    def place(self) -> dict[str, Any]:
        """What it takes to find the source again after a restart, as JSON values."""
        place: dict[str, Any] = {"kind": self.kind, "name": self.name}
        if self.kind == "file":
            told = asdict(self.told)
            told["range"] = list(self.told.range) if self.told.range else None
            del told["renumbering"]  # no user states that
            place["paths"] = [str(path) for path in self.paths]
            place["told"] = told
        return place

    def load(self, split: Split) -> Dataset:
        return opening.pick(self.parts, split)

    def has_rows_of(self, other: "Source") -> bool:
        """Tell whether both have the same images, labels and writers, in the same splits."""
        return self._content() == other._content()

    def _content(self) -> object:
        splits = {split: read() for split, read in self.parts.items()}
        return {
            split: (data.fingerprint, data.label_problem, np.asarray(data.writers).tolist())
            for split, data in splits.items()
        }

    def parts_for(self, model: Model) -> opening.Source:
        """Return the splits, read again if the model's own data was read in another way."""
        if self.kind != "file" or self._is_read_as(model.read_as):
            return self.parts
        parts = self._read_to_match.get(model.read_as)
        if parts is None:
            parts = Source.read(tuple(self.paths), self.told, model).parts
            self._read_to_match.clear()
            self._read_to_match[model.read_as] = parts
        return parts

    def _is_read_as(self, wanted: ReadAs) -> bool:
        read_first_split = next(iter(self.parts.values()))
        actual = read_first_split().read_as
        is_same_kind = actual.pictures == wanted.pictures and actual.background == wanted.background
        return is_same_kind and wanted.treatment in (opening.UNTOLD, actual.treatment)

    def rows_to_score(self, model: Model, wanted: Rows | None, how_to_ask: str) -> Selection:
        return rows_to_score(model, self.parts_for(model), wanted, self.name, how_to_ask)


MNIST = Source("MNIST", opening.MNIST, kind="mnist")


def ready_to_give(data: Dataset) -> Callable[[], Dataset]:
    """Work out the data's slow, cached properties here in the job, and not in the window."""
    _ = data.is_mnist
    _ = data.brightness
    return lambda: data


def files_at(place: Mapping[str, Any]) -> tuple[tuple[Path, ...], Treatment]:
    """The files of a stored place, and what the user had overridden in reading them."""
    try:
        first, *others = map(Path, place["paths"])
        return (first, *others), Treatment(**place["told"])
    except (KeyError, TypeError, ValueError):
        raise InputError("Where its data came from is no longer known.") from None


def watch(paths: tuple[Path, ...], told: Treatment) -> Watched[Source]:
    return Watched(paths, partial(Source.read, paths, told), Source.has_rows_of)


Opened = Watched[Source] | Cloud | InputError
"""What comes of opening files: images, a table of points, or a refusal."""


def read_files(paths: tuple[Path, ...], told: Treatment) -> Opened:
    try:
        cloud = read_cloud(paths[0]) if len(paths) == 1 else None
        return cloud or watch(paths, told)
    except InputError as error:
        return error


class Sources:
    """The sources on offer. The file among them is read again when it changes on disk."""

    changed = Signal()
    opened_file = Signal()
    opened_table = Signal()
    changed_on_disk = Signal()
    """A file that was read has other rows now, or can no longer be read, or can be again."""

    def __init__(self, services: Services, drawings: Drawings) -> None:
        self.opened: Source | None = None
        self.table: tuple[str, Cloud] | None = None
        """The name and the points of the last table of two features that was opened."""
        self.table_path: Path | None = None
        self._services = services
        self._drawings = drawings
        self._open_file: Watched[Source] | None = None
        self._other_file: Watched[Source] | None = None
        """The last file that a job read without opening it, such as a model's own data."""
        self._checking = Job(services.inbox)
        self._take_drawings()
        drawings.changed.connect(self._take_drawings)

    def all(self) -> list[Source]:
        sources = [MNIST, self.drawings]
        if self.opened:
            sources.append(self.opened)
        return sources

    def at(self, place: Mapping[str, Any]) -> Source | None:
        return next((source for source in self.all() if source.place == place), None)

    def _take_drawings(self) -> None:
        data = self._drawings.data

        def load() -> Dataset:
            if not len(data):
                raise InputError("You have no drawings yet. Draw on the pad, and press Teach it.")
            return data

        paths = [self._drawings.gallery.path]
        self.drawings = Source(data.name, {None: load}, paths, kind="drawings")
        self.changed.emit()

    # Recent files

    def recent(self) -> list[str]:
        return self._services.lasting_memory.texts("recent")

    def remember(self, path: Path) -> None:
        newest = str(path.absolute())

        def put_first(names: list[str]) -> list[str]:
            others = [name for name in names if name != newest]
            return [newest, *others][:MAX_RECENT]

        self._services.lasting_memory.change_texts("recent", put_first)

    # Opening

    def open(
        self,
        paths: tuple[Path, ...],
        told: Treatment = opening.UNTOLD,
        is_new: bool = True,
        then: Callable[[], object] = nothing,
    ) -> None:
        """Open files in a job. If that fails, or is cancelled, the open data stays as it was.

        Data that `is_new` to the user joins the recent files, and is brought into view.
        """

        def open_with(overrides: dict[str, Any]) -> None:
            self.open(paths, replace(told, **overrides), is_new, then)

        def take(result: Opened) -> None:
            if isinstance(result, InputError):
                self._refuse(result, open_with)
                return
            self._services.messages.settle(Trouble.OPENING)
            if isinstance(result, Watched):
                self._take_file(result)
            else:
                self.table = (paths[0].name, result)
                self.table_path = paths[0]
            self.changed.emit()
            if is_new:
                self._announce_opened(paths, is_table=isinstance(result, Cloud))
            then()

        self._services.files.start(partial(read_files, paths, told), take)

    def reopen(self, place: Mapping[str, Any]) -> None:
        """Open the files of a stored place, unless they are open."""
        if self.at(place):
            return
        self.open(*files_at(place), is_new=False)

    def override(self, **told: Any) -> None:
        if self.opened:
            self.open(tuple(self.opened.paths), replace(self.opened.told, **told))

    def _refuse(self, error: InputError, open_with: Callable[[dict[str, Any]], None]) -> None:
        """Tell why files were not opened. If the user can settle it, offer each answer."""
        answers = WAYS_OUT.get(error.option, {}) if isinstance(error, UndecidedError) else {}
        ways = {label: partial(open_with, overrides) for label, overrides in answers.items()}
        self._services.messages.error(str(error), ways, Trouble.OPENING)

    def _take_file(self, file: Watched[Source]) -> None:
        self._checking.cancel()
        self._open_file = file
        self._other_file = None
        self.opened = file.content

    def _announce_opened(self, paths: tuple[Path, ...], is_table: bool) -> None:
        if len(paths) == 1:
            self.remember(paths[0])
        if is_table:
            self.opened_table.emit()
        else:
            self.opened_file.emit()

    # Keeping up with the disk

    def check_disk(self) -> None:
        """Read again, in the background, the files that have changed since they were read."""
        watched = self._watched_files()

        def check() -> None:
            for file in watched:
                with suppress(InputError):  # `_take_change` tells of it, and only once
                    self._latest(file)

        if watched and not self._checking.busy:
            self._checking.start(check)

    def up_to_date(self, source: Source) -> Source:
        """Return a source as it is on disk now. Call this in a job."""
        if source.kind != "file":
            return source
        return self.read(tuple(source.paths), source.told)

    def read(self, paths: tuple[Path, ...], told: Treatment) -> Source:
        """Return files as they are on disk now, without opening them. Call this in a job."""
        for file in self._watched_files():
            if file.content.paths == paths and file.content.told == told:
                return self._latest(file)
        file = watch(paths, told)
        self._other_file = file
        return file.content

    def _watched_files(self) -> list[Watched[Source]]:
        return [file for file in (self._open_file, self._other_file) if file]

    def _latest(self, file: Watched[Source]) -> Source:
        """Read a file if it has changed. This is in a job, so the change is posted to the inbox."""
        before = (file.content, file.problem)
        try:
            return file.latest()
        except InputError as error:
            raise InputError(f"{UNREADABLE} {error}") from None
        finally:
            if (file.content, file.problem) != before:
                self._services.inbox.post(partial(self._take_change, file))

    def _take_change(self, file: Watched[Source]) -> None:
        messages = self._services.messages
        source = file.content
        if file is self._open_file and file.problem:
            messages.lasting_error(f"{UNREADABLE} {file.problem}", Trouble.DATA_ON_DISK)
        elif file is self._open_file:
            messages.settle(Trouble.DATA_ON_DISK)
        if file is self._open_file and not file.problem and source is not self.opened:
            self.opened = source
            self.changed.emit()
            rows = counted(sum(len(read()) for read in source.parts.values()), "row")
            messages.remark(
                f"{source.name} has changed on disk, so it was read again. It has {rows}."
            )
        self.changed_on_disk.emit()
