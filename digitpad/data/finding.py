"""From a path to the parts that it holds: through archives and folders, down to the readers."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import cast

import numpy as np

from digitpad.data import classwork, folders, names, picture_sets
from digitpad.data.bundles import Parts, one_array_per_class, parts_of_bundle, several
from digitpad.data.companions import twin_of, with_companions
from digitpad.data.folders import Folder
from digitpad.data.formats import IDX, PICTURE, format_of
from digitpad.data.formats.parquet import read_parquet
from digitpad.data.formats.raw import Raw
from digitpad.data.passing_over import listed, split_owning
from digitpad.data.refusals import why_refused
from digitpad.data.safety import FileError, reading
from digitpad.data.source_files import SourceFiles
from digitpad.dataset import Split
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

FEW_PICTURES = 10  # beside a data file, so few are only samples of it
SHARD = re.compile(r"(-\d+-of-\d+(-[0-9a-f]+)?|^\d+|^part[-.]?\d+.*)(?=\.parquet$)")


class Finder(SourceFiles):
    """Finds the parts of one source, such as its training split and its test split."""

    def __init__(self, paths: Sequence[Path], keeps_copies: bool = False) -> None:
        """Several paths are files of drawings, which make one data set.

        A copied file of drawings counts once, unless `keeps_copies`.
        """
        super().__init__()
        self.name = names.name_of(paths) if len(paths) > 1 else str(paths[0])
        self._paths = paths
        self._keeps_copies = keeps_copies

    def find(self) -> Parts:
        """How to read each split. Each says which of the source's files it skipped."""
        if len(self._paths) > 1:
            return classwork.parts_of_named(self._paths, self._keeps_copies)
        (path,) = self._paths
        parts = self.parts(path)

        @cache
        def read(split: Split | None) -> Raw:
            with self.reading(path):
                raw = parts[split]()
                raw = replace(raw, labels=cache(raw.labels), class_names=cache(raw.class_names))
                # Looking for the labels tells which files they are in. Their faults are told later.
                with suppress(InputError), reading(path):
                    raw.labels()
                    raw.class_names()
                self.note_read(*raw.sources)
                unread = [name for name in self.unread(path) if split_owning(name, parts) == split]
            return classwork.with_unread(raw, unread)

        return {split: partial(read, split) for split in parts}

    def parts(self, path: Path) -> Parts:
        """The parts of a file or a folder. A file of labels stands for its file of images."""
        with self.reading(path):
            if path.is_dir():
                # A folder with a name such as train.csv may only wrap the file of that name.
                inside = folders.lone_file(path) if format_of(path.name) else None
                return self.parts(inside) if inside else self.parts_of_folder(Folder(path))
            images = twin_of(path) if names.names_labels(path.name) else None
            return self.parts(images) if images else self.parts_of_file(path)

    def parts_of_file(self, path: Path) -> Parts:
        content = self.content(path)
        if isinstance(content, Folder):
            return self.parts_of_folder(content)
        if isinstance(content, np.ndarray):
            is_list = content.size == max(content.shape, default=1)
            if is_list and names.names_labels(path.name):
                raise InputError("the images that go with these labels are not in its folder.")
            content = Raw(content)
        parts = one_part(content) if isinstance(content, Raw) else parts_of_bundle(content)
        if format_of(path.name) is PICTURE:
            return parts
        return {split: partial(with_companions, self, path, read) for split, read in parts.items()}

    def parts_of_folder(self, folder: Folder, above: Sequence[Path] = ()) -> Parts:
        """Try each way in which a folder may be laid out, from the most particular one on.

        `above` are the files in the folders further up, one of which may label the pictures.
        """
        handed_in = classwork.files_in(folder)
        if len(handed_in) > 1:
            self.note_read(*handed_in)
            return classwork.parts_of(handed_in, self._keeps_copies)
        arrays = folder.arrays_of_one_shape()
        if arrays:
            return self.parts_of_files(arrays, names.classes_by_split(arrays))

        files = folder.data_files()
        nearby = [*folder.files, *above]
        # A published set's own files come before any folders or pictures beside them.
        is_published = any(names.split_of(name) or format_of(name) is IDX for name in files)
        if not is_published:
            parts = self.parts_of_split_folders(folder, nearby)
            parts = parts or self.parts_of_pictures(folder, above, has_data_files=bool(files))
            if parts:
                return parts
        if files:
            return self.parts_of_files(files, names.by_split(files))

        # The data may be further down, as in torchvision's MNIST/raw or Hugging Face's data/.
        inner = [path for path in folder.folders if Folder(path).holds_data()]
        if len(inner) > 1:
            raise InputError(several("data sets", [path.name for path in inner]))
        if inner:
            return self.parts_of_folder(Folder(inner[0]), nearby)
        for path in sorted(folder.path.iterdir()):
            why = why_refused(path)
            if why:
                raise FileError(path, why)
        if len(folder.files) == 1:
            return self.parts(folder.files[0])  # which says why that file is no data
        raise InputError("it holds no pictures and no data files.")

    def parts_of_files(
        self, files: dict[str, Path], groups: dict[Split | None, list[str]]
    ) -> Parts:
        """The parts of a folder's data files. `groups` has the files' names for each split."""
        if len(files) == 1:
            parts = self.parts(*files.values())
            # A file with no splits of its own is the split that its name says.
            return parts if len(parts) > 1 else dict.fromkeys(groups, *parts.values())
        return {
            split: partial(self.read_files, [files[name] for name in group])
            for split, group in groups.items()
        }

    def read_files(self, paths: Sequence[Path]) -> Raw:
        """The files of one split: one alone, the shards of one table, or an array per class."""
        file_names = [path.name for path in paths]
        if len(paths) == 1:
            with self.reading(paths[0]):
                return only_part(self.parts(paths[0]))
        if len({SHARD.sub("", name) for name in file_names}) == 1:
            self.note_read(*paths)
            with self.reading(paths[0]):
                return read_parquet(*paths)
        classes = names.classes_in(file_names)
        if classes and all(name.endswith(".npy") for name in file_names):
            arrays = []
            for path in paths:
                with self.reading(path):
                    arrays.append(cast(Array, self.content(path)))
            return one_array_per_class(arrays, classes)
        raise InputError(several("data sets", file_names))

    def parts_of_split_folders(self, folder: Folder, nearby: Sequence[Path]) -> Parts:
        """The parts of a folder with subfolders such as train/ and test/. Any other has none."""
        splits = folder.split_folders()

        def read(group: Sequence[str]) -> Raw:
            if len(group) > 1:
                raise InputError(several("folders for one split", group))
            with self.reading(splits[group[0]]):
                return only_part(self.parts_of_folder(Folder(splits[group[0]]), nearby))

        parts: dict[Split | None, Callable[[], Raw]] = {
            split: partial(read, group) for split, group in names.by_split(splits).items()
        }
        if parts and "training" not in parts:
            rest = folder.without(splits.values())
            if any(rest.all_pictures()) and rest.folders:
                parts["training"] = lambda: only_part(self.parts_of_pictures(rest, nearby, False))
        return parts

    def parts_of_pictures(
        self, folder: Folder, above: Sequence[Path], has_data_files: bool
    ) -> Parts:
        """The folder's pictures; or no parts, where the pictures are not the data."""
        tables_nearby = picture_sets.tables_near(folder, above)
        pictures_in = {inner: list(inner.all_pictures()) for inner in map(Folder, folder.folders)}
        inner = [one for one, pictures in pictures_in.items() if pictures]
        if not inner:
            are_samples = has_data_files and len(folder.pictures) <= FEW_PICTURES
            if not folder.pictures or (are_samples and not tables_nearby):
                return {}
            return self.parts_labelled_by_tables(folder.pictures, tables_nearby)
        if len(inner) == 1 and len(inner[0].name) > 2:  # perhaps a wrapper, not a lone class
            (only,) = inner
            if has_data_files and not only.folders:
                return {}
            is_wrapper = only.folders or only.files or tables_nearby or only.name == folder.name
            if is_wrapper and len(folder.pictures) < len(pictures_in[only]):
                return self.parts_of_folder(only, [*folder.files, *above])
        if all(one.split_folders() and not one.pictures for one in inner):
            return splits_within_classes(inner)
        classes = {one.name: pictures_in[one] for one in inner}
        # Labels that are stated win over the names of the folders, which may be only batches.
        pictures = [*folder.pictures, *(path for paths in classes.values() for path in paths)]
        tables = picture_sets.tables_naming(pictures, tables_nearby) if tables_nearby else []
        if tables:
            return self.parts_labelled_by_tables(pictures, tables)
        changes: tuple[str, ...] = ()
        if not any(one.pictures for one in inner):  # as in a folder for each student
            changes = (f"took {listed(list(classes))} for the classes, not the folders in them",)
        read = partial(picture_sets.classed_pictures, classes, folder.pictures)
        return {None: lambda: replace(read(), changes=changes)}

    def parts_labelled_by_tables(self, pictures: Sequence[Path], tables: Sequence[Path]) -> Parts:
        return {None: partial(picture_sets.listed_pictures, pictures, tables, self.note_read)}


def splits_within_classes(classes: Sequence[Folder]) -> Parts:
    """The parts of folders that are laid out as 7/train and 7/test."""
    splits: dict[Split | None, dict[str, list[Path]]] = {}
    for one in classes:
        for name, path in one.split_folders().items():
            part = splits.setdefault(names.split_of(name), {})
            part.setdefault(one.name, []).extend(Folder(path).all_pictures())
    return {split: partial(picture_sets.classed_pictures, part) for split, part in splits.items()}


def one_part(raw: Raw) -> Parts:
    """The parts of a file that names no split."""
    return {None: lambda: raw}


def only_part(parts: Parts) -> Raw:
    if len(parts) > 1:
        raise InputError("it has splits within a split; open it by itself.")
    (read,) = parts.values()
    return read()
