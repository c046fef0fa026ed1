"""From a path to the parts that it holds: through archives and folders, down to the readers."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import numpy as np

from digitpad.dataset import Split
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.files import classwork, folders, names
from digitpad.files.bundles import Parts, one_array_per_class, parts_of_bundle, several
from digitpad.files.folders import Folder
from digitpad.files.formats import (
    COMPRESSED,
    FORMATS,
    IDX,
    PICTURE,
    TABLE,
    Format,
    format_by_content,
    format_of,
    tables,
)
from digitpad.files.formats.parquet import read_parquet
from digitpad.files.formats.raw import Bundle, Labels, Raw
from digitpad.files.refusals import why_refused
from digitpad.files.safety import FileError, reading
from digitpad.files.store import gallery

MAX_UNPACKINGS = 8  # archives within archives, and sheets of labels beside them
GALLERY = Format("a database of drawings", (gallery.SUFFIX,), gallery.read_raw)
SHARD = re.compile(r"(-\d+-of-\d+(-[0-9a-f]+)?|^\d+|^part[-.]?\d+.*)(?=\.parquet$)")


class Finder(ExitStack):
    """What it unpacks lasts until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        self._unpacked: dict[Path, Path] = {}

    def shown(self, text: str) -> str:
        """With each temporary folder called by the name of its archive."""
        for archive, folder in reversed(self._unpacked.items()):
            text = text.replace(str(folder / "arrays.npz"), str(archive))
            text = text.replace(str(folder), str(archive))
        return text

    @contextmanager
    def reading(self, path: Path) -> Iterator[None]:
        try:
            with reading(path, found.kind if (found := format_of(path.name)) else "data"):
                yield
        except FileError as error:
            raise FileError(self.shown(str(error))) from None

    def parts(self, path: Path) -> Parts:
        with self.reading(path):
            if path.is_dir():
                inside = folders.lone_file(path) if format_of(path.name) else None
                return self.parts(inside) if inside else self.parts_of_folder(Folder(path))
            if names.names_labels(path.name) and (twins := folders.twins(path, of_labels=False)):
                return self.parts(twins[0])
            return self.parts_of_file(path)

    def content(self, path: Path) -> Array | Raw | Bundle | Folder:
        found = GALLERY if path.suffix.lower() == gallery.SUFFIX else format_of(path.name)
        if path.stat().st_size == 0:
            raise InputError("it is empty.")
        if why := why_refused(path):
            raise InputError(why)
        if found is None or found.endings == COMPRESSED:
            found = format_by_content(path) or found
        if found is None:
            endings = ", ".join(f.endings[0] for f in FORMATS).replace("ubyte", "-ubyte")
            raise InputError(f"its name does not end like data that can be read ({endings}).")
        if found.read:
            return found.read(path)
        if found.unpack and path not in self._unpacked:
            if len(self._unpacked) == MAX_UNPACKINGS:
                raise InputError("it is an archive of archives; unpack it, and open the folder.")
            folder = self.enter_context(
                TemporaryDirectory(prefix="digitpad-", ignore_cleanup_errors=True)
            )
            self._unpacked[path] = Path(folder)
            found.unpack(path, Path(folder))
        inside = Folder(self._unpacked[path])
        while len(inside.folders) == 1 and not inside.files and not inside.pictures:
            if names.split_of(inside.folders[0].name):
                break
            inside = Folder(inside.folders[0])  # the folder that was packed
        if len(inside.files) == 1 and not inside.folders and not inside.pictures:
            with self.reading(inside.files[0]):
                return self.content(inside.files[0])
        return inside

    def parts_of_file(self, path: Path) -> Parts:
        content = self.content(path)
        if isinstance(content, Folder):
            return self.parts_of_folder(content)
        if isinstance(content, np.ndarray):
            if names.names_labels(path.name) and content.size == max(content.shape, default=1):
                raise InputError("the images that go with these labels are not in its folder.")
            content = Raw(content)
        parts: Parts = (
            {None: lambda: content} if isinstance(content, Raw) else parts_of_bundle(content)
        )
        if format_of(path.name) is PICTURE:
            return parts

        def with_neighbours(read: Callable[[], Raw]) -> Raw:
            with self.reading(path):
                raw = read()

            def labels() -> Labels | None:
                with self.reading(path):
                    return self.twin_labels(path) if (own := raw.labels()) is None else own

            return replace(
                raw,
                labels=labels,
                class_names=lambda: raw.class_names() or folders.class_names(path),
                origin=path.name,
            )

        return {split: partial(with_neighbours, read) for split, read in parts.items()}

    def twin_labels(self, path: Path) -> Labels | None:
        if not (twins := folders.twins(path, of_labels=True)):
            return None
        with self.reading(twin := twins[0]):
            if format_of(twin.name) is TABLE:
                return tables.read_listing(twin)
            content = self.content(twin)
            if isinstance(content, dict) and len(content) == 1:
                return next(iter(content.values())).load()
            if isinstance(content, np.ndarray):
                return content
            raise InputError("labels by themselves must be one array, or a CSV file.")

    def parts_of_folder(self, folder: Folder, above: Sequence[Path] = ()) -> Parts:
        """`above` are the files further up, among which a table may label the pictures."""
        if len(handed_in := classwork.files_in(folder)) > 1:
            return classwork.parts_of(handed_in)
        files, splits = folder.data_files(), folder.split_folders()
        tables_near = [*folder.files, *above]
        is_published = any(names.split_of(n) or format_of(n) is IDX for n in files)
        if splits and not is_published:
            return {
                split: partial(self.read_split_folder, [splits[n] for n in group], tables_near)
                for split, group in names.by_split(splits).items()
            }
        if not is_published and (parts := self.parts_of_pictures(folder, above, bool(files))):
            return parts
        if files:
            groups = names.by_split(files)
            if len(files) == 1 and len(parts := self.parts(*files.values())) > 1:
                return parts
            if len(files) == 1:
                return dict.fromkeys(groups, *parts.values())
            return {s: partial(self.read_files, [files[n] for n in g]) for s, g in groups.items()}
        # As in torchvision's MNIST/raw, or Hugging Face's data/.
        inner = {path.name: path for path in folder.folders if holds_data(Folder(path))}
        if len(inner) > 1:
            raise InputError(several("data sets", list(inner)))
        if inner:
            return self.parts_of_folder(Folder(*inner.values()), tables_near)
        for path in sorted(folder.path.iterdir()):
            if why := why_refused(path):
                raise FileError(f"{path}: {why}")
        raise InputError("it holds no pictures and no data files.")

    def parts_of_pictures(self, folder: Folder, above: Sequence[Path], has_data: bool) -> Parts:
        """Empty where the pictures are not the data, or are further down."""
        lists = folders.lists_near(folder, above)
        inner = [Folder(path) for path in folder.folders]
        classes = {one.path.name: found for one in inner if (found := list(one.all_pictures()))}
        if not classes:
            is_data = folder.pictures and (lists or not has_data or len(folder.pictures) > 10)
            return (
                {None: partial(folders.listed_pictures, folder.pictures, lists)} if is_data else {}
            )
        inner = [one for one in inner if one.path.name in classes]
        if len(inner) == 1 and len(inner[0].path.name) > 2:  # a wrapper, not a lone class
            (only,) = inner
            if has_data and not only.folders:
                return {}
            if only.folders or lists or only.files or only.path.name == folder.path.name:
                return self.parts_of_folder(only, [*folder.files, *above])
        splits = [one.split_folders() for one in inner]
        if all(splits) and not any(one.pictures for one in inner):  # as in 7/train and 7/test
            by_split: dict[Split | None, dict[str, list[Path]]] = {}
            for one, named in zip(inner, splits, strict=True):
                for name, path in named.items():
                    part = by_split.setdefault(names.split_of(name), {})
                    part.setdefault(one.path.name, []).extend(Folder(path).all_pictures())
            return {s: partial(folders.classed_pictures, part, []) for s, part in by_split.items()}
        return {None: partial(folders.classed_pictures, classes, folder.pictures)}

    def read_split_folder(self, paths: Sequence[Path], above: Sequence[Path]) -> Raw:
        if len(paths) > 1:
            raise InputError(several("folders for one split", [path.name for path in paths]))
        with self.reading(paths[0]):
            return only_part(self.parts_of_folder(Folder(paths[0]), above))

    def read_files(self, paths: Sequence[Path]) -> Raw:
        """The files of one split: one alone, the shards of one table, or an array per class."""
        found = [path.name for path in paths]
        if len(paths) == 1:
            with self.reading(paths[0]):
                return only_part(self.parts(paths[0]))
        if len({SHARD.sub("", name) for name in found}) == 1:
            with self.reading(paths[0]):
                return read_parquet(*paths)
        if (classes := names.classes_in(found)) and all(name.endswith(".npy") for name in found):
            return one_array_per_class([cast(Array, self.content(p)) for p in paths], classes)
        raise InputError(several("data sets", found))


def only_part(parts: Parts) -> Raw:
    if len(parts) > 1:
        raise InputError("it has splits within a split; open it by itself.")
    return next(iter(parts.values()))()


def holds_data(folder: Folder) -> bool:
    inner = (Folder(path) for path in folder.folders if not path.is_symlink())
    return bool(folder.data_files()) or any(map(holds_data, inner))
