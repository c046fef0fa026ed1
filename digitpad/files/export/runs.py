"""Runs as one file to pass on: a zip of their records and their models, with no paths or code."""

import json
import shutil
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from digitpad import progress
from digitpad.errors import InputError
from digitpad.files.outputs import Kind, changing, writing
from digitpad.files.safety import FileError, check_size, decoding, reading
from digitpad.files.store.models import MAX_MODEL_SIZE, NeedsPluginError, read_model
from digitpad.files.store.runs import MAX_NAME, Record, RunStore, new_id

SUFFIX = ".runs"
INDEX = "digitpad-runs.json"
MAX_RUNS = 1000
MAX_INDEX = 10_000_000  # bytes


def is_runs_file(path: Path) -> bool:
    with suppress(InputError), reading(path), decoding(), zipfile.ZipFile(path) as archive:
        return INDEX in archive.namelist()
    return False


RUNS = Kind("runs", (SUFFIX,), is_runs_file)


def write_runs(records: Sequence[Record], store: RunStore, path: Path) -> None:
    check_count(len(records))
    shared = [replace(record, source={}).as_json() for record in records]
    with (
        writing(path, RUNS) as file,
        zipfile.ZipFile(file, "w", strict_timestamps=False) as archive,
    ):
        archive.writestr(INDEX, json.dumps(shared, indent=1))
        for place, record in enumerate(records):
            progress.report("Writing runs", place / len(records))
            with reading(model := store.model_path(record.id)):
                content = model.read_bytes()
            archive.writestr(f"{place}.npz", content)


def read_runs(path: Path, store: RunStore) -> list[Record]:
    """Add the file's runs to the store, all or none. Those that it has already are not repeated."""
    stored = list(store.newest_first())
    known = {record.copy_of or record.id: record for record in stored}
    with changing(store.folder):
        store.folder.mkdir(parents=True, exist_ok=True)
        staging = TemporaryDirectory(prefix=".", dir=store.folder)
    with staging as folder:
        records = unpack(path, Path(folder))
        last, number = max(store.ids(), default=""), max((r.number for r in stored), default=0)
        for place, record in enumerate(records):
            if (first_id := record.copy_of or record.id) not in known:
                last, number = new_id(last), number + 1
                known[first_id] = copy = replace(
                    record,
                    id=last,
                    number=number,
                    name=record.name[:MAX_NAME],
                    source={},
                    is_named=False,
                    is_lesson=False,
                    copy_of=first_id,
                )
                with changing(model := store.model_path(copy.id)):
                    Path(folder, f"{place}.npz").rename(model)
                store.update(copy)
    return [known[record.copy_of or record.id] for record in records]


def unpack(path: Path, folder: Path) -> list[Record]:
    """No name in the file is ever used as a path."""
    with reading(path, "a file of runs"), decoding(), zipfile.ZipFile(path) as archive:
        check_size(sum(member.file_size for member in archive.infolist()))
        check_size(archive.getinfo(INDEX).file_size, MAX_INDEX)
        records = [Record.from_json(each) for each in json.loads(archive.read(INDEX))]
        check_count(len(records))
        for place, record in enumerate(records):
            progress.report("Reading runs", place / len(records))
            check_size(archive.getinfo(name := f"{place}.npz").file_size, MAX_MODEL_SIZE)
            with archive.open(name) as packed, (folder / name).open("wb") as file:
                shutil.copyfileobj(packed, file)
            try:
                with suppress(NeedsPluginError):  # its curves need none, and picking it will ask
                    read_model(folder / name)
            except FileError as error:
                cause = str(error).removeprefix(f"{folder / name}: ")
                raise InputError(f"the model of “{record.name[:MAX_NAME]}”: {cause}") from None
    return records


def check_count(count: int) -> None:
    if not 0 < count <= MAX_RUNS:
        raise InputError(f"a file of runs holds from 1 to {MAX_RUNS:,} of them, not {count:,}.")
