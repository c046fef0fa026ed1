"""Many people's files of drawings, as one data set."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import cast

from digitpad import progress
from digitpad.data import names
from digitpad.data.bundles import Parts
from digitpad.data.folders import Folder
from digitpad.data.formats import DRAWINGS, format_of
from digitpad.data.formats.cleaned_files import is_cleaned
from digitpad.data.formats.drawing_files import read_raw
from digitpad.data.formats.raw import Raw, StoredDrawings
from digitpad.data.handed_in import DrawingsFile, joined, without_repeats
from digitpad.data.passing_over import is_chaff, listed, pass_over, split_owning
from digitpad.data.safety import FileError, check_rows, reading
from digitpad.dataset import Split
from digitpad.errors import InputError

SUFFIXES = {".jsonl", ".ndjson"}


def drawings_in(path: Path) -> list[Path]:
    """The files of drawings that a path stands for: itself, those in its folder, or none."""
    with reading(path):
        if path.is_dir():
            return files_in(Folder(path))
    return [path] if format_of(path.name) is DRAWINGS else []


def files_in(folder: Folder) -> list[Path]:
    """The files of drawings: loose, or each in its writer's folder, as a school's site has them.

    There are none if the folder is laid out in splits.
    """

    def is_training(path: Path) -> bool:
        return names.split_of(path.name) == "training"

    def below(one: Folder) -> Iterator[Path]:
        for path in one.files:
            endings = {suffix.lower() for suffix in path.suffixes}
            if endings & SUFFIXES and "metadata" not in path.name:
                yield path
        for inner in one.folders:
            if not inner.is_symlink() and not is_training(inner):
                yield from below(Folder(inner))

    return [] if any(map(is_training, folder.folders)) else list(below(folder))


def by_split(paths: Sequence[Path]) -> dict[Split | None, list[Path]]:
    """Val and Dev are people's names too, so names tell splits only beside a training one."""
    named_for_training = [path for path in paths if names.split_of(path.name) == "training"]
    if all(map(is_cleaned, named_for_training)):
        return {None: list(paths)}
    groups: dict[Split | None, list[Path]] = {}
    for path in paths:
        groups.setdefault(names.split_of(path.name) or "training", []).append(path)
    return groups


def parts_of(paths: Sequence[Path], keeps_copies: bool) -> Parts:
    groups = by_split(paths)
    return {
        split: cache(partial(read_together, group, keeps_copies)) for split, group in groups.items()
    }


def parts_of_named(paths: Sequence[Path], keeps_copies: bool) -> Parts:
    """The parts of files that the user named one by one.

    As in a folder, anything that lies among the files of drawings is named and skipped.
    """
    found = {path: drawings_in(path) for path in paths}
    files = [file for path in paths for file in found[path]]
    if len(files) < 2:
        missing = [f"“{path}”" for path in paths if not path.exists()]
        if missing:
            raise InputError(f"There is no such file or folder: {listed(missing)}.")
        raise InputError(
            "Only files of drawings (.jsonl) open together. Give one file, or a folder."
        )
    for file in files:
        with reading(file):
            file.stat()
    strays = [path.name for path in paths if not found[path] and not is_chaff(path.name)]
    parts = parts_of(files, keeps_copies)

    def read(split: Split | None) -> Raw:
        own_strays = [name for name in strays if split_owning(name, parts) == split]
        return with_unread(parts[split](), own_strays)

    return {split: partial(read, split) for split in parts}


def with_unread(raw: Raw, unread: Sequence[str]) -> Raw:
    """The same data, with a note of the files that lay among it and were not read."""
    changes = (f"skipped {listed(unread)}",) if unread else ()
    unused = {**raw.unused_files, **dict.fromkeys(unread, "it is not part of the data")}
    return replace(raw, changes=raw.changes + changes, unused_files=unused)


def read_together(paths: Sequence[Path], keeps_copies: bool) -> Raw:
    """The drawings of all the files. A file that is unreadable or a copy is named and left out."""
    files = []
    failures = []
    unused = {}
    row_count = 0
    for done, path in enumerate(paths):
        progress.report("Reading drawings", done / len(paths))
        try:
            files.append(read_one(path))
        except FileError as error:
            failures.append(error)
            unused[str(path)] = error.cause.removesuffix(".")
            continue
        row_count += len(files[-1].labels)
        check_rows(row_count)
    changes = pass_over(failures, len(paths))
    if not keeps_copies:
        files, repeats = without_repeats(files)
        unused |= {name: f"it {reason}" for name, reason in repeats.items()}
        if repeats:
            named = [f"{name}, which {reason}" for name, reason in repeats.items()]
            changes += (f"skipped {listed(named, '; ')}",)
    labels = [label for file in files for label in file.labels]
    sources = [str(file.path) for file in files for _ in file.labels]
    return Raw(joined(files), lambda: labels, sources=sources, changes=changes, unused_files=unused)


def read_one(path: Path) -> DrawingsFile:
    with reading(path):
        raw = read_raw(path)
        labels = cast(Sequence[str | None], raw.labels())
        return DrawingsFile(path, cast(StoredDrawings, raw.values), labels)
