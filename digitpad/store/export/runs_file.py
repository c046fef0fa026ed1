"""Runs as one file to pass on: a zip of their records and their models, with no paths or code."""

import json
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from digitpad import progress
from digitpad.data.safety import FileError, check_size, decoding, reading
from digitpad.errors import InputError
from digitpad.store.model_files import MAX_MODEL_SIZE, NeedsPluginError, read_model
from digitpad.store.run_store import MAX_NAME, Record, RunStore, new_id, write_record
from digitpad.store.writing import Kind, writing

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
            model_path = store.model_path(record.id)
            with reading(model_path):
                content = model_path.read_bytes()
            archive.writestr(f"{place}.npz", content)


def read_runs(path: Path, store: RunStore) -> list[Record]:
    """Add the file's runs to the store, all or none. Those that it has already are not repeated."""
    stored = list(store.newest_first())
    known = {record.first_id: record for record in stored}
    last_id = max(store.ids(), default="")
    number = max((record.number for record in stored), default=0)

    with (
        store.adding() as staging,
        reading(path, "a file of runs"),
        decoding(),
        zipfile.ZipFile(path) as archive,
    ):
        records = read_index(archive)
        groups = groups_here(records, known)
        for place, record in enumerate(records):
            progress.report("Reading runs", place / len(records))
            if record.first_id in known:
                continue
            last_id = new_id(last_id)
            if not record.swept:
                number += 1
            copy = replace(
                record,
                id=last_id,
                number=0 if record.swept else number,
                name=record.name[:MAX_NAME],
                source={},
                is_named=False,
                group=groups.get(record.group, ""),
                copy_of=record.first_id,
            )
            unpack_model(archive, place, copy.name, staging / store.model_path(copy.id).name)
            write_record(copy, staging / store.record_path(copy.id).name)
            known[record.first_id] = copy
    first_ids = dict.fromkeys(record.first_id for record in records)
    return [known[first_id] for first_id in first_ids]


def read_index(archive: zipfile.ZipFile) -> list[Record]:
    check_size(sum(member.file_size for member in archive.infolist()))
    check_size(archive.getinfo(INDEX).file_size, MAX_INDEX)
    records = [Record.from_json(each) for each in json.loads(archive.read(INDEX))]
    check_count(len(records))
    return records


def groups_here(records: Sequence[Record], known: Mapping[str, Record]) -> dict[str, str]:
    """The id that each of a file's groups gets in the store.

    Two people's groups may share an id, so a group gets a new one, unless some of its runs are
    here already.
    """
    groups = {record.group: new_id() for record in records if record.group}
    for record in records:
        here = known.get(record.first_id)
        if record.group and here and here.group:
            groups[record.group] = here.group
    return groups


def unpack_model(archive: zipfile.ZipFile, place: int, run_name: str, path: Path) -> None:
    """Write the model of the run at this place in the index to `path`, and check that it opens."""
    member = archive.getinfo(f"{place}.npz")
    check_size(member.file_size, MAX_MODEL_SIZE)
    content = archive.read(member)
    with writing(path, None) as file:
        file.write(content)
    try:
        with suppress(NeedsPluginError):  # its curves need none, and picking it will ask
            read_model(path)
    except FileError as error:
        raise InputError(f"the model of “{run_name}”: {error.cause}") from None


def check_count(count: int) -> None:
    if not 0 < count <= MAX_RUNS:
        raise InputError(f"a file of runs holds from 1 to {MAX_RUNS:,} of them, not {count:,}.")
