"""Many people's files of drawings, as one data set."""

from collections.abc import Iterator, Sequence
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
from digitpad.data.passing_over import listed, pass_over
from digitpad.data.safety import FileError, check_rows, reading
from digitpad.dataset import Split
from digitpad.errors import InputError

SUFFIXES = {".jsonl", ".ndjson"}


def are_drawings(paths: Sequence[Path]) -> bool:
    return all(format_of(path.name) is DRAWINGS for path in paths)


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
    """The parts of files that the user named one by one, each of which must at least be there."""
    if not are_drawings(paths):
        raise InputError(
            "Only files of drawings (.jsonl) open together. Give one file, or a folder."
        )
    for path in paths:
        with reading(path):
            path.stat()
    return parts_of(paths, keeps_copies)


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
