"""What a folder holds: subfolders, pictures and data files."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Self

from digitpad import progress
from digitpad.data import names
from digitpad.data.bundles import are_all_images
from digitpad.data.formats import DRAWINGS, IDX, PICTURE, TABLE, csv_files, format_of
from digitpad.data.formats.cleaned_files import is_cleaned
from digitpad.data.formats.model_or_data import is_model
from digitpad.data.formats.numpy_files import read_npy
from digitpad.data.intake.axes import MIN_SIDE
from digitpad.data.passing_over import is_chaff
from digitpad.data.safety import reading
from digitpad.errors import InputError

NOT_DATA = "readme|licen[cs]e|submission|mapping|metadata|info|infos|state|classmap"


class Folder:
    """A folder's entries, sorted by what they are. Those of no known format are left out."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.folders: list[Path] = []
        self.pictures: list[Path] = []
        self.files: list[Path] = []
        progress.report()
        with os.scandir(path) as scanned:
            entries = [entry for entry in scanned if not is_chaff(entry.name)]
        for entry in sorted(entries, key=lambda entry: names.natural(entry.name)):
            found = path / entry.name
            kind = format_of(entry.name)
            if entry.is_dir():
                inside = lone_file(found) if kind and kind is not PICTURE else None
                if inside:
                    self.files.append(inside)
                else:
                    self.folders.append(found)
            elif kind is PICTURE:
                if entry.is_file():
                    self.pictures.append(found)
            elif kind and entry.is_file():
                self.files.append(found)

    @property
    def name(self) -> str:
        return names.as_packed(self.path.name)

    def without(self, subfolders: Collection[Path]) -> Self:
        """The folder as if those were not in it."""
        rest = copy(self)
        rest.folders = [path for path in self.folders if path not in subfolders]
        return rest

    def arrays_of_one_shape(self) -> dict[str, Path]:
        """The .npy files, if all of them hold images alike, as a file for each class does."""
        arrays = {path.name: path for path in self.files if path.suffix == ".npy"}
        with suppress(InputError), reading(self.path):
            if are_all_images([read_npy(path).shape for path in arrays.values()]):
                return arrays
        return {}

    def data_files(self) -> dict[str, Path]:
        """The files that hold images. Of one set in two forms, such as plain and gzipped, one."""
        # Beside IDX files, a table is most likely the same rows again.
        idx_files = [path for path in self.files if format_of(path.name) is IDX]
        found: dict[tuple[str, ...], Path] = {}
        for path in idx_files or self.files:
            if holds_images(path):
                found.setdefault(names.stem(path.name), path)
        whole = [path for path in found.values() if not names.has_word(path.name, "sample")]
        return {path.name: path for path in whole or found.values() or self._cleaned_alone()}

    def _cleaned_alone(self) -> list[Path]:
        """Cleaned files are the data only where nothing lies that they may have been made from."""
        cleaned = list(filter(is_cleaned, self.files))
        if not cleaned or any(self.all_pictures()):
            return []
        return [] if any(Folder(path).holds_data() for path in self._real_folders()) else cleaned

    def _real_folders(self) -> list[Path]:
        return [path for path in self.folders if not path.is_symlink()]

    def split_folders(self) -> dict[str, Path]:
        """The subfolders that are splits, by name."""
        found = [path for path in self.folders if names.split_of(path.name)]
        found = [path for path in found if not names.has_word(path.name, "sample")] or found
        found = [path for path in found if not names.names_labels(path.name)]
        # Beside other folders of pictures, a lone "train" is a class, like "bus" and "car".
        are_splits = (
            len({names.split_of(path.name) for path in found}) > 1
            or len(self.folders) == 1
            or any(Folder(path).folders or Folder(path).data_files() for path in found)
        )
        return {path.name: path for path in found} if are_splits else {}

    def all_pictures(self) -> Iterator[Path]:
        yield from self.pictures
        for path in self._real_folders():
            yield from Folder(path).all_pictures()

    def holds_data(self) -> bool:
        """Whether there is a data file in it, or further down."""
        inner = map(Folder, self._real_folders())
        return bool(self.data_files()) or any(folder.holds_data() for folder in inner)


def lone_file(folder: Path) -> Path | None:
    """The one data file in a folder. Unzippers put each file in a folder of its own name."""
    entries = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
    is_lone = len(entries) == 1 and entries[0].is_file() and format_of(entries[0].name)
    return entries[0] if is_lone else None


def holds_images(path: Path) -> bool:
    if names.names_labels(path.name) or names.has_word(path.name, NOT_DATA) or is_cleaned(path):
        return False
    with suppress(InputError), reading(path):
        if format_of(path.name) is TABLE:
            is_wide = csv_files.width_of(path) >= MIN_SIDE**2
            return is_wide and not csv_files.holds_predictions(path)
        if format_of(path.name) is DRAWINGS:
            first_line = "".join(line for _, line in csv_files.first_lines(path)[:1])
            return '"strokes"' in first_line or '"drawing"' in first_line
        return not is_model(path)
    return names.split_of(path.name) is not None  # reading it will say what is wrong
