"""Every run that has ended: a small JSON record, its model with its curves, and a few frames.

Each file is written whole and named by its run's id, so windows need no lock and lose nothing.
"""

import json
import os
import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass, field, fields
from itertools import count
from pathlib import Path
from typing import Any, Self

from digitpad.data.safety import decoding, reading
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.places import home
from digitpad.store.migrations import RUN_MIGRATIONS, clear_killed_imports, migrated, newest_version
from digitpad.store.model_files import write_model
from digitpad.store.run_frames import write_frames
from digitpad.store.staging import settle_abandoned, staged
from digitpad.store.writing import clear_partials, writing

FORMAT_VERSION = newest_version(RUN_MIGRATIONS)
MAX_NAME = 60
TIME_DIGITS = 20  # an id starts with its time in nanoseconds
LARGEST = 1e300  # a plot's arithmetic would overflow on larger numbers
SHOWN_FIELDS = "name", "recipe", "data", "results", "ending", "group_name"

_ticks = count()


def new_id(after: str = "") -> str:
    """An id that sorts after the one given, even if the clock is coarse or has been put back."""
    last_time = int(after[:TIME_DIGITS]) if after[:TIME_DIGITS].isdecimal() else 0
    now = max(time.time_ns(), last_time + 1) + next(_ticks)
    return f"{now:0{TIME_DIGITS}d}-{secrets.token_hex(4)}"


@dataclass(frozen=True)
class Record:
    """All that the list of runs needs to know of one, without its model."""

    id: str
    number: int
    """It is 0 for a run that needs none, since it is in a sweep or a lesson."""
    name: str
    recipe: dict[str, Any]
    """Its settings. They may name parts that this digitpad lacks."""
    data: str
    """The data's name, without its folders."""
    source: dict[str, Any] = field(default_factory=dict)
    """How to find that data again on this computer."""
    results: dict[str, float] = field(default_factory=dict)
    ending: str = ""
    """How it ended, as a sentence. It is empty until then."""
    outcome: str = ""
    """As an id: an `Ending`'s name in lower case, "stopped", "by_hand" or "own_code"."""
    diverged: bool = False
    is_named: bool = False
    """The user chose its name, which then also names its model."""
    group: str = ""
    """The id that the runs of one sweep, or of another group, share."""
    group_name: str = ""
    swept: str = ""
    """The setting that its sweep varies."""
    copy_of: str = ""
    """Its first id, if it came in a file of runs."""

    @property
    def can_be_last(self) -> bool:
        """Whether it may be "Last run": the user trained it by itself, and it has a model."""
        return not (self.diverged or self.group or self.copy_of)

    @property
    def first_id(self) -> str:
        """What it is known by, however often it has been passed on."""
        return self.copy_of or self.id

    @property
    def has_imported_name(self) -> bool:
        """Whether its name is still the one that it had in someone's file."""
        return bool(self.copy_of) and not self.is_named

    def is_sound(self) -> bool:
        """Whether a record from a file can be listed and plotted."""
        blank = vars(Record("", 0, "", {}, ""))
        if any(type(value) is not type(blank[name]) for name, value in vars(self).items()):
            return False
        settings = {name: value for name, value in self.recipe.items() if name != "classes"}
        numbers = [value for value in settings.values() if not isinstance(value, str)]
        can_be_plotted = all(abs(number) < LARGEST for number in (*numbers, *self.results.values()))
        has_swept_value = not self.swept or self.swept in settings
        return can_be_plotted and has_swept_value and bool(self.id and self.ending)

    def as_json(self) -> dict[str, Any]:
        return {"format_version": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        with decoding():
            newest = migrated(dict(stored), RUN_MIGRATIONS)
            values = {each.name: newest[each.name] for each in fields(cls)}
            shown = {name: showable(values[name]) for name in SHOWN_FIELDS}
            record = cls(**values | shown)
            if not record.is_sound():
                raise InputError("it is damaged: a run’s record does not fit together.")
        return record


def showable(value: Any) -> Any:
    """A JSON value without what no plot can take: half characters, and integers beyond 64 bits."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, list):
        return [showable(item) for item in value]
    if isinstance(value, dict):
        return {showable(key): showable(item) for key, item in value.items()}
    if isinstance(value, int) and abs(value) >= 2**63:
        return float(value)
    return value


class RunStore:
    """The user's stored runs."""

    def __init__(self) -> None:
        self.folder = home() / "runs"
        self._read: dict[str, tuple[object, Record]] = {}

    def record_path(self, run: str) -> Path:
        return self.folder / f"{run}.json"

    def model_path(self, run: str) -> Path:
        return self.folder / f"{run}.npz"

    def frames_path(self, run: str) -> Path:
        return self.folder / f"{run}.frames"

    def newest_first(self) -> Iterator[Record]:
        """Every sound record. A damaged one is skipped, and left on the disk."""
        records = map(self.record, self.ids())
        return (record for record in records if record)

    def ids(self) -> list[str]:
        """The id of each record in the folder, the newest first."""
        try:
            names = os.listdir(self.folder)  # noqa: PTH208 (a thousand paths take a while to make)
        except OSError:
            return []
        records = [name for name in names if name.endswith(".json") and not name.startswith(".")]
        return sorted((name.removesuffix(".json") for name in records), reverse=True)

    def record(self, run: str) -> Record | None:
        """A run's record, if it is there and sound. It is read again only when its file changes."""
        path = self.record_path(run)
        with suppress(InputError), reading(path), decoding():
            status = path.stat()
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
            last_stamp, record = self._read.get(run, (None, None))
            if stamp != last_stamp:
                record = Record.from_json(json.loads(path.read_bytes()) | {"id": run})
                self._read[run] = stamp, record
            return record
        return None

    def adding(self) -> AbstractContextManager[Path]:
        """A place to write the files of new runs. The store gets all of them, or none."""
        return staged(self.folder)

    def add(self, record: Record, model: Model, frames: Sequence[Model] = ()) -> None:
        with self.adding() as staging:
            if frames:
                write_frames(frames, staging / self.frames_path(record.id).name)
            write_model(model, staging / self.model_path(record.id).name, kind=None)
            write_record(record, staging / self.record_path(record.id).name)

    def update(self, record: Record) -> None:
        write_record(record, self.record_path(record.id))

    def tidy(self) -> None:
        """Clear up after windows that were killed while they stored or imported runs."""
        with suppress(OSError):
            settle_abandoned(self.folder)
            clear_partials(self.folder)
            clear_killed_imports(self.folder)


def write_record(record: Record, path: Path) -> None:
    with writing(path, None) as file:
        file.write(json.dumps(record.as_json()).encode())
