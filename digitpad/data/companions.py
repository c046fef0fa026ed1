"""The files that go with a data file: its twin, which holds its labels, and its class names."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from digitpad.data import names, published
from digitpad.data.bundles import characters
from digitpad.data.folders import Folder, holds_images, lone_file
from digitpad.data.formats import TABLE, csv_files, format_of
from digitpad.data.formats.raw import Labels, Raw
from digitpad.data.source_files import SourceFiles
from digitpad.errors import InputError


def with_companions(files: SourceFiles, path: Path, read: Callable[[], Raw]) -> Raw:
    """Read a part of a file. The files beside it give any labels and class names that it lacks."""
    with files.reading(path):
        raw = read()

    def labels() -> Labels | None:
        with files.reading(path):
            own = raw.labels()
            return twin_labels(files, path) if own is None else own

    def class_names() -> dict[str, str]:
        mapping = mapping_of(path)
        if not mapping:
            return published.class_names(path.name)
        files.note_read(mapping)
        with files.reading(mapping):
            return characters(csv_files.read_listing(mapping).rows)

    return replace(
        raw,
        labels=labels,
        class_names=lambda: raw.class_names() or class_names(),
        origin=path.name,
    )


def twin_labels(files: SourceFiles, path: Path) -> Labels | None:
    """The labels in a data file's twin, if it has one."""
    twin = None if names.names_labels(path.name) else twin_of(path)
    if not twin:
        return None
    files.note_read(twin)
    with files.reading(twin):
        if format_of(twin.name) is TABLE:
            return csv_files.read_listing(twin)
        content = files.content(twin)
        if isinstance(content, dict) and len(content) == 1:
            return next(iter(content.values())).load()
        if isinstance(content, np.ndarray):
            return content
        raise InputError("labels by themselves must be one array, or a CSV file.")


def neighbours(path: Path) -> list[Path]:
    """The files beside this one, even if each is in a folder of its own name."""
    is_wrapped = format_of(path.parent.name) and lone_file(path.parent) == path
    with suppress(OSError):
        folder = path.absolute().parents[1] if is_wrapped else path.parent
        return [other for other in Folder(folder).files if other.name != path.name]
    return []


def twin_of(path: Path) -> Path | None:
    """The file of labels that goes with a file of images, or the reverse."""
    is_labels = names.names_labels(path.name)
    others = [other for other in neighbours(path) if names.names_labels(other.name) != is_labels]
    twins = [other for other in others if names.stem(other.name) == names.stem(path.name)]
    if not twins:
        twins = [other for other in others if names.differ_in_last_word(other.name, path.name)]
        if twins:
            check_only_one_could_own(labels=path if is_labels else twins[0])
    same_format = [twin for twin in twins if format_of(twin.name) is format_of(path.name)]
    return next(iter(same_format or twins), None)


def check_only_one_could_own(labels: Path) -> None:
    """Refuse set_labels.csv where both set_a.csv and set_b.csv could be its images."""
    owners = [
        other.name
        for other in neighbours(labels)
        if names.differ_in_last_word(other.name, labels.name) and holds_images(other)
    ]
    if len(owners) > 1:
        example = owners[0].replace(".", "_labels.", 1)
        raise InputError(
            f"{labels.name} could label any of {', '.join(owners)}; name it after its own images, "
            f"as in {example}."
        )


def mapping_of(path: Path) -> Path | None:
    """A file such as emnist-letters-mapping.txt, beside emnist-letters-test.csv."""
    own_words = set(names.words(path.name))
    for other in neighbours(path):
        *about, _split = names.stem(other.name)
        is_mapping = about[-1:] == ["mapping"] and format_of(other.name) is TABLE
        if is_mapping and set(about[:-1]) <= own_words:
            return other
    return None
