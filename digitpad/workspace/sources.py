"""The data sets on offer: MNIST, the user's drawings, and the file that they opened last."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
from psygnal import Signal

from digitpad.data import opening as files
from digitpad.data.names import name_of
from digitpad.data.safety import UndecidedError
from digitpad.dataset import Dataset, ReadAs, Rows, Split, Treatment
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.scenes.clouds import Cloud
from digitpad.training.scoring import Selection, rows_to_score
from digitpad.wording import counted
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.job import Job, nothing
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
    name: str
    parts: files.Source
    """Only MNIST's take time to load."""
    paths: Sequence[Path] = ()
    told: Treatment = field(default_factory=Treatment)
    """What the user has overridden."""
    kind: Literal["mnist", "drawings", "file"] = "file"
    _read_to_match: dict[ReadAs, files.Source] = field(default_factory=dict)
    """The same files as they were read for the last model that needed them read its own way."""

    @classmethod
    def read(cls, paths: tuple[Path, ...], told: Treatment, model: Model | None = None) -> "Source":
        with files.open_data(paths, told, model) as source:
            parts = {split: kept(read()) for split, read in source.items()}
        return cls(name_of(paths), parts, paths, told)

    def has_rows_of(self, other: "Source") -> bool:
        """Whether both have the same images, labels and writers, in the same splits."""

        def content(source: Source) -> object:
            parts = {split: read() for split, read in source.parts.items()}
            return {
                split: (data.fingerprint, data.label_problem, np.asarray(data.writers).tolist())
                for split, data in parts.items()
            }

        return content(self) == content(other)

    @property
    def place(self) -> dict[str, Any]:
        """How to find it again after a restart."""
        if self.kind != "file":
            return {"kind": self.kind, "name": self.name}
        told = asdict(self.told) | {"range": self.told.range and list(self.told.range)}
        del told["renumbering"]  # no user states that
        return {
            "kind": self.kind,
            "name": self.name,
            "paths": [*map(str, self.paths)],
            "told": told,
        }

    def load(self, split: Split) -> Dataset:
        return files.pick(self.parts, split)

    def parts_for(self, model: Model) -> files.Source:
        """The splits, read again if the model's own data was read in another way."""
        if self.kind != "file":
            return self.parts
        own = next(iter(self.parts.values()))().read_as
        wanted = model.read_as
        is_same_kind = (own.pictures, own.background) == (wanted.pictures, wanted.background)
        if is_same_kind and wanted.treatment in (files.UNTOLD, own.treatment):
            return self.parts
        parts = self._read_to_match.get(wanted)
        if parts is None:
            parts = Source.read(tuple(self.paths), self.told, model).parts
            self._read_to_match.clear()
            self._read_to_match[wanted] = parts
        return parts

    def rows_to_score(self, model: Model, wanted: Rows | None, how_to_ask: str) -> Selection:
        return rows_to_score(model, self.parts_for(model), wanted, self.name, how_to_ask)


def watch(paths: tuple[Path, ...], told: Treatment) -> Watched[Source]:
    return Watched(paths, partial(Source.read, paths, told), Source.has_rows_of)


def kept(data: Dataset) -> Callable[[], Dataset]:
    _ = data.is_mnist, data.brightness  # worked out here, in the job, and cached
    return lambda: data


MNIST = Source("MNIST", files.MNIST, kind="mnist")


class Sources:
    changed = Signal()
    opened_file = Signal()
    opened_table = Signal()
    changed_on_disk = Signal()
    """A file that was read has other rows now, or can no longer be read, or can be again."""

    def __init__(self, services: Services, drawings: Drawings) -> None:
        self.opened: Source | None = None
        self.table: tuple[str, Cloud] | None = None
        """The name and the points of the last table of two features that was opened."""
        self._services, self._drawings = services, drawings
        self._open_file: Watched[Source] | None = None
        self._other_file: Watched[Source] | None = None
        """The last that a job read without opening it, such as a model's own data."""
        self._checking = Job(services.inbox)
        self._take_drawings()
        drawings.changed.connect(self._take_drawings)

    def all(self) -> list[Source]:
        return [MNIST, self.drawings, *([self.opened] if self.opened else [])]

    def at(self, place: Mapping[str, Any]) -> Source | None:
        return next((source for source in self.all() if source.place == place), None)

    def reopen(self, place: Mapping[str, Any]) -> None:
        if not self.at(place):
            try:
                paths, told = (
                    (Path(place["paths"][0]), *map(Path, place["paths"][1:])),
                    Treatment(**place["told"]),
                )
            except (KeyError, TypeError, IndexError):
                raise InputError("Where its data came from is no longer known.") from None
            self.open(paths, told, is_new=False)

    def recent(self) -> list[str]:
        return self._services.lasting_memory.texts("recent")

    def remember(self, path: Path) -> None:
        newest = str(path.absolute())
        self._services.lasting_memory.change_texts(
            "recent", lambda old: [newest, *(name for name in old if name != newest)][:MAX_RECENT]
        )

    def open(
        self,
        paths: tuple[Path, ...],
        told: Treatment = files.UNTOLD,
        is_new: bool = True,
        then: Callable[[], object] = nothing,
    ) -> None:
        """If that fails, or is cancelled, the open data set stays as it was."""

        def read() -> Watched[Source] | Cloud | InputError:
            try:
                return (not paths[1:] and files.read_cloud(paths[0])) or watch(paths, told)
            except InputError as error:
                return error

        def take(found: Watched[Source] | Cloud | InputError) -> None:
            if isinstance(found, InputError):
                ways = WAYS_OUT.get(found.option, {}) if isinstance(found, UndecidedError) else {}
                again = {
                    t: partial(self.open, paths, replace(told, **way), is_new, then)
                    for t, way in ways.items()
                }
                self._services.messages.error(str(found), again)
                return
            if isinstance(found, Watched):
                self._checking.cancel()
                self._open_file = found
                self._other_file = None
                self.opened = found.content
            else:
                self.table = paths[0].name, found
            self.changed.emit()
            if is_new:
                if not paths[1:]:
                    self.remember(paths[0])
                (self.opened_file if isinstance(found, Watched) else self.opened_table).emit()
            then()

        self._services.files.start(read, take)

    def override(self, **told: Any) -> None:
        if source := self.opened:
            self.open(tuple(source.paths), replace(source.told, **told))

    def check_disk(self) -> None:
        """Read again, in the background, the files that have changed since they were read."""
        watched = [file for file in (self._open_file, self._other_file) if file]

        def check() -> None:
            for file in watched:
                with suppress(InputError):  # `_take_change` tells of it, and only once
                    self._latest(file)

        if watched and not self._checking.busy:
            self._checking.start(check)

    def up_to_date(self, source: Source) -> Source:
        """The source as it is on disk now. Call this in a job."""
        if source.kind != "file":
            return source
        return self.read(tuple(source.paths), source.told)

    def read(self, paths: tuple[Path, ...], told: Treatment) -> Source:
        """These files as they are on disk now, without opening them. Call this in a job."""
        for file in (self._open_file, self._other_file):
            if file and file.content.paths == paths and file.content.told == told:
                return self._latest(file)
        self._other_file = file = watch(paths, told)
        return file.content

    def _latest(self, file: Watched[Source]) -> Source:
        """In a job's thread, so it leaves any change for the workspace's thread to take in."""
        before = file.content, file.problem
        try:
            return file.latest()
        except InputError as error:
            raise InputError(f"{UNREADABLE} {error}") from None
        finally:
            if (file.content, file.problem) != before:
                self._services.inbox.post(partial(self._take_change, file))

    def _take_change(self, file: Watched[Source]) -> None:
        source = file.content
        if file is self._open_file and file.problem:
            self._services.messages.error(f"{UNREADABLE} {file.problem}")
        elif file is self._open_file and source is not self.opened:
            self.opened = source
            self.changed.emit()
            rows = counted(sum(len(read()) for read in source.parts.values()), "row")
            self._services.messages.remark(
                f"{source.name} has changed on disk, so it was read again. It has {rows}."
            )
        self.changed_on_disk.emit()

    def _take_drawings(self) -> None:
        data = self._drawings.data

        def load() -> Dataset:
            if not len(data):
                raise InputError("You have no drawings yet. Draw on the pad, and press Teach it.")
            return data

        self.drawings = Source(
            data.name, {None: load}, [self._drawings.gallery.path], kind="drawings"
        )
        self.changed.emit()
