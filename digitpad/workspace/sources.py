"""The data sets on offer: MNIST, the user's drawings, and the file that they opened last."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal

from psygnal import Signal

from digitpad.analysis.clouds import Cloud
from digitpad.dataset import Dataset, Split, Treatment
from digitpad.errors import InputError
from digitpad.files import data as files
from digitpad.files.names import name_of
from digitpad.reading.model import Model
from digitpad.workspace.basics import Basics
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.job import nothing

MAX_RECENT = 8
# The command line's flags that a message may name, and the buttons that stand for them here.
WAYS_OUT: dict[str, dict[str, dict[str, Any]]] = {
    "--invert": {"The ink is dark": {"invert": True}, "The ink is bright": {"invert": False}},
    "--range": {"Cut to 0–255": {"range": (0, 255)}, "Cut to 0–1": {"range": (0, 1)}},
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

    @classmethod
    def read(cls, paths: tuple[Path, ...], told: Treatment) -> "Source":
        with files.open_data(paths, told) as source:
            parts = {split: kept(read()) for split, read in source.items()}
        return cls(name_of(paths), parts, paths, told)

    @property
    def place(self) -> dict[str, Any]:
        """How to find it again after a restart."""
        if self.kind != "file":
            return {"kind": self.kind, "name": self.name}
        told = asdict(self.told) | {"range": self.told.range and list(self.told.range)}
        return {
            "kind": self.kind,
            "name": self.name,
            "paths": [*map(str, self.paths)],
            "told": told,
        }

    def load(self, split: Split) -> Dataset:
        return files.pick(self.parts, split)

    def parts_for(self, model: Model) -> files.Source:
        """Read again, if its pictures were not read the way that the model's were."""
        if self.kind == "file" and self.told.pictures is None:
            kind = next(iter(self.parts.values()))().treatment.pictures
            if kind not in (None, model.pictures):
                return read_again(
                    tuple(self.paths), replace(self.told, pictures=model.pictures)
                ).parts
        return self.parts


read_again = lru_cache(maxsize=1)(Source.read)


def kept(data: Dataset) -> Callable[[], Dataset]:
    _ = data.is_mnist, data.brightness  # worked out here, in the job, and cached
    return lambda: data


MNIST = Source("MNIST", files.MNIST, kind="mnist")


class Sources:
    changed = Signal()
    opened_file = Signal()
    opened_table = Signal()

    def __init__(self, basics: Basics, drawings: Drawings) -> None:
        self.opened: Source | None = None
        self.table: tuple[str, Cloud] | None = None
        """The name and the points of the last table of two features that was opened."""
        self._basics, self._drawings = basics, drawings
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
            self.open(
                paths,
                replace(told, range=told.range and (told.range[0], told.range[1])),
                is_new=False,
            )

    def recent(self) -> list[str]:
        return self._basics.memory.texts("recent")

    def remember(self, path: Path) -> None:
        newest = str(path.absolute())
        self._basics.memory.change_texts(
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

        def read() -> Source | Cloud | InputError:
            read_again.cache_clear()
            try:
                return (not paths[1:] and files.read_cloud(paths[0])) or Source.read(paths, told)
            except InputError as error:
                return error

        def take(found: Source | Cloud | InputError) -> None:
            if isinstance(found, InputError):
                ways = next((ways for flag, ways in WAYS_OUT.items() if flag in str(found)), {})
                again = {
                    t: partial(self.open, paths, replace(told, **way), is_new, then)
                    for t, way in ways.items()
                }
                self._basics.messages.error(str(found), again)
                return
            if isinstance(found, Source):
                self.opened = found
            else:
                self.table = paths[0].name, found
            self.changed.emit()
            if is_new:
                if not paths[1:]:
                    self.remember(paths[0])
                (self.opened_file if isinstance(found, Source) else self.opened_table).emit()
            then()

        self._basics.files.start(read, take)

    def override(self, **told: Any) -> None:
        if source := self.opened:
            self.open(tuple(source.paths), replace(source.told, **told))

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


def origin_of(model: Model, sources: Sequence[Source], known: Sequence[tuple[Path, ...]]) -> Source:
    """The source of the model's training rows: one that is open, or a recent file of that name."""
    origin = model.trained_on
    if model.suits_mnist:
        return MNIST
    told = Treatment(pictures=model.pictures)
    paths = [own for own in known if name_of(own) == origin.name]
    for candidate in (*sources[1:], *paths):
        with suppress(InputError):  # an empty gallery, or a file that has gone
            source = candidate if isinstance(candidate, Source) else read_again(candidate, told)
            if source.load("training").drawn_with(model.pen).fingerprint == origin.fingerprint:
                return source
    raise InputError(f"This model was trained on {origin.name}. Open that on the Data tab first.")
