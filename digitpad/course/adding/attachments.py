"""The folder beside a lesson, for what its steps show that no recipe can make again."""

import hashlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from digitpad import progress
from digitpad.data.companions import mapping_of, twin_of
from digitpad.data.folders import Folder
from digitpad.data.safety import reading
from digitpad.errors import InputError
from digitpad.store.writing import changing

CHECKSUM_DIGITS = 12


class Attachments:
    """Each thing has a subfolder that is named for its content, so steps share what they can."""

    def __init__(self, lesson_path: Path) -> None:
        self.folder = lesson_path.with_name(f"{lesson_path.stem} files")
        self.is_used = False
        self.copied_data = ""
        """What to call the data set that goes along, if one does."""
        self._new_folders: list[Path] = []

    def add(self, kind: str, write: Callable[[Path], object]) -> str:
        """Have `write` fill an empty folder, and return that folder's path from the lesson."""
        staging = self.folder / f".{token_hex(8)}"
        try:
            with changing(self.folder):
                staging.mkdir(parents=True)
                write(staging)
                target = self.folder / f"{kind}-{checksum_of(staging)}"
                if not target.exists():
                    staging.rename(target)
                    self._new_folders.append(target)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
        self.is_used = True
        return f"{self.folder.name}/{target.name}"

    def add_file(self, kind: str, name: str, write: Callable[[Path], object]) -> str:
        """Have `write` make one file of this name, and return its path from the lesson."""
        return f"{self.add(kind, lambda folder: write(folder / name))}/{name}"

    def add_data(self, paths: Sequence[Path]) -> str:
        """Copy a data set: a folder, a file with its labels, or several files of drawings."""
        first = paths[0]
        if first.resolve() in self.folder.resolve().parents:
            raise InputError(f"The lesson lies inside its data, {first.name}. Put it elsewhere.")
        with reading(first):
            copies = copies_of(paths)

        def copy_all(folder: Path) -> None:
            for done, (original, name) in enumerate(copies.items()):
                progress.report("Copying the data", done / len(copies))
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(original, folder / name)

        name = first.name if len(paths) == 1 else "drawings"
        return f"{self.add('data', copy_all)}/{name}"

    def remove_new(self) -> None:
        """Remove what this has added. What earlier steps had put there stays."""
        while self._new_folders:
            shutil.rmtree(self._new_folders.pop(), ignore_errors=True)
        with suppress(OSError):  # it is not empty, or was never made
            self.folder.rmdir()


def copies_of(paths: Sequence[Path]) -> dict[Path, Path]:
    """The files of a data set, each with the relative path that its copy is to have."""
    first = paths[0]
    for path in paths:
        path.stat()  # a file that has gone is named as the cause
    if len(paths) > 1:
        are_names_distinct = len({path.name for path in paths}) == len(paths)
        depth = 1 if are_names_distinct else 2  # or else each writer has a folder
        return {path: Path("drawings", *path.parts[-depth:]) for path in paths}
    if first.is_dir():
        return {path: path.relative_to(first.parent) for path in data_files_in(Folder(first))}
    return {path: Path(path.name) for path in (first, twin_of(first), mapping_of(first)) if path}


def data_files_in(folder: Folder) -> Iterator[Path]:
    """Only files in a format of data are taken, so no script or hidden file goes along."""
    yield from folder.pictures
    yield from folder.files
    here = folder.path.resolve()
    for inner in folder.folders:
        leads_back = here.is_relative_to(inner.resolve())
        if not leads_back:
            yield from data_files_in(Folder(inner))


def checksum_of(folder: Path) -> str:
    checksum = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            checksum.update(bytes(path.relative_to(folder)))
            with path.open("rb") as file:
                checksum.update(hashlib.file_digest(file, "sha256").digest())
    return checksum.hexdigest()[:CHECKSUM_DIGITS]
