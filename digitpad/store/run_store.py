"""Every run that has ended, as two files: a small JSON record, and its model with its curves.

Each file is written whole and named by its run's id, so windows need no lock and lose nothing.
"""

import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass, field, fields
from itertools import count
from pathlib import Path
from typing import Any, Self

from digitpad.data.safety import decoding, reading
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.places import home
from digitpad.store.model_files import write_model
from digitpad.store.staging import settle_abandoned, staged
from digitpad.store.writing import clear_partials, writing

FORMAT_VERSION = 1
MAX_NAME = 60
LARGEST = 1e300  # a plot's arithmetic would overflow on larger numbers
SHOWN_FIELDS = "name", "recipe", "data", "results", "ending", "group_name"

_ticks = count()


def new_id(after: str = "") -> str:
    """Ids sort by age, even if the clock is coarse or has been put back."""
    last = int(after[:20]) if after[:20].isdecimal() else 0
    return f"{max(time.time_ns(), last + 1) + next(_ticks):020d}-{secrets.token_hex(4)}"


@dataclass(frozen=True)
class Record:
    id: str
    number: int
    name: str
    recipe: dict[str, Any]
    """Its settings. They may name parts that this digitpad lacks."""
    data: str
    """The data's name, without its folders."""
    source: dict[str, Any] = field(default_factory=dict)
    """How to find that data again on this computer."""
    results: dict[str, float] = field(default_factory=dict)
    ending: str = ""
    diverged: bool = False
    is_named: bool = False
    """The user chose its name, which then also names its model."""
    group: str = ""
    """The id that the runs of one sweep, or of one lesson, share."""
    group_name: str = ""
    swept: str = ""
    """The setting that its sweep varies."""
    is_lesson: bool = False
    copy_of: str = ""
    """Its first id, if it came in a file of runs."""

    @property
    def can_be_last(self) -> bool:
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
        kinds = vars(Record("", 0, "", {}, ""))
        settings = (value for name, value in self.recipe.items() if name != "classes")
        return (
            all(type(value) is type(kinds[name]) for name, value in vars(self).items())
            and all(abs(number) < LARGEST for number in self.results.values())
            and all(isinstance(value, str) or abs(value) < LARGEST for value in settings)
            and (not self.swept or self.swept in self.recipe.keys() - {"classes"})
            and bool(self.id and self.ending)
        )

    def as_json(self) -> dict[str, Any]:
        return {"format_version": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        with decoding():
            if stored["format_version"] > FORMAT_VERSION:
                raise InputError("it was saved by a newer digitpad; upgrade to open it.")
            values = {f.name: stored[f.name] for f in fields(cls)}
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
    """The runs in one folder: the user's own, unless another is given."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home() / "runs"
        self._read: dict[str, tuple[object, Record]] = {}

    def record_path(self, run: str) -> Path:
        return self.folder / f"{run}.json"

    def model_path(self, run: str) -> Path:
        return self.folder / f"{run}.npz"

    def newest_first(self) -> Iterator[Record]:
        """A record is read once, unless it changes. A damaged one is passed over, and left."""
        for run in self.ids():
            if record := self.record(run):
                yield record

    def ids(self) -> list[str]:
        try:
            names = os.listdir(self.folder)  # noqa: PTH208 (a thousand paths take a while to make)
        except OSError:
            return []
        return sorted((n[:-5] for n in names if n.endswith(".json") and n[0] != "."), reverse=True)

    def record(self, run: str) -> Record | None:
        path = self.record_path(run)
        with suppress(InputError), reading(path), decoding():
            status = path.stat()
            stamp = status.st_ino, status.st_mtime_ns, status.st_size
            if self._read.get(run, (None,))[0] != stamp:
                stored = json.loads(path.read_bytes()) | {"id": run}
                self._read[run] = stamp, Record.from_json(stored)
            return self._read[run][1]
        return None

    def adding(self) -> AbstractContextManager[Path]:
        """A place to write the files of new runs. The store gets all of them, or none."""
        return staged(self.folder)

    def add(self, record: Record, model: Model) -> None:
        with self.adding() as staging:
            write_model(model, staging / self.model_path(record.id).name, kind=None)
            write_record(record, staging / self.record_path(record.id).name)

    def update(self, record: Record) -> None:
        write_record(record, self.record_path(record.id))

    def tidy(self) -> None:
        """Clear up after windows that were killed while they stored or imported runs."""
        with suppress(OSError):
            settle_abandoned(self.folder)
            clear_partials(self.folder)
            for folder in filter(is_old_import, self.folder.glob(".????????")):
                shutil.rmtree(folder)


def write_record(record: Record, path: Path) -> None:
    with writing(path, None) as file:
        file.write(json.dumps(record.as_json()).encode())


def is_old_import(folder: Path) -> bool:
    """Earlier versions unpacked a file of runs into a hidden folder, as 0.npz, 1.npz and so on."""
    names = [path.name for path in folder.glob("*")]
    return bool(names) and all(re.fullmatch(r"\d+\.npz", name) for name in names)
