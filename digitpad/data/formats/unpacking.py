"""Files that hold other files or arrays. Each is unpacked into an empty folder, and read there."""

import importlib
import math
import re
import subprocess
import tarfile
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from digitpad import progress
from digitpad.data import names
from digitpad.data.formats import apart
from digitpad.data.refusals import unpacked
from digitpad.data.safety import MAX_ROWS, DamagedError, check_rows, check_size, decoding
from digitpad.errors import InputError
from digitpad.processes import start_module

PASSWORD_FLAG = 1


class Member(NamedTuple):
    """A file in an archive."""

    name: str
    size: int
    open: Callable[[], Any]


def unpack_zip(path: Path, folder: Path) -> None:
    with decoding(), open_zip(path) as archive:
        files = [member for member in archive.infolist() if not member.is_dir()]
        check_totals(len(files), sum(member.file_size for member in files))
        if any(member.flag_bits & PASSWORD_FLAG for member in files):
            raise InputError("it needs a password; unpack it, and open the folder.")
        members = (Member(m.filename, m.file_size, partial(archive.open, m)) for m in files)
        extract(members, folder, f"Unpacking {path.name}")


def open_zip(path: Path) -> zipfile.ZipFile:
    try:
        # The zip command and macOS write names in UTF-8 without saying so.
        return zipfile.ZipFile(path, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        raise InputError(
            "the names in it are not in UTF-8, so their letters are unknown; unpack it, and open "
            "the folder."
        ) from None


def unpack_tar(path: Path, folder: Path) -> None:
    with path.open("rb") as file, decoding(), tarfile.open(None, "r:", unpacked(file)) as archive:
        extract(tar_members(archive), folder, f"Unpacking {path.name}")


def tar_members(archive: tarfile.TarFile) -> Iterator[Member]:
    """Links are never followed. Each becomes a file that is then named as skipped."""
    for member in archive:
        if member.isfile():
            yield Member(member.name, member.size, partial(archive.extractfile, member))
        elif member.isdir():
            yield Member("", 0, BytesIO)  # only so that it counts against the limit
        else:
            yield Member(f"{member.name} (a link)", 0, BytesIO)


def unpack_one(path: Path, folder: Path) -> None:
    """Unpack a single compressed file, such as x.npy.gz."""
    with path.open("rb") as file:
        copy(unpacked(file), folder / path.stem, f"Unpacking {path.name}")


def extract(members: Iterable[Member], folder: Path, stage: str) -> None:
    places = Places(folder)
    total = 0
    for count, member in enumerate(members, start=1):
        total += member.size
        check_totals(count, total)
        # Whatever a name says, its file stays inside the folder.
        parts = [part for part in re.split(r"[/\\]", member.name) if part.strip(".")]
        if parts:
            try:
                with member.open() as source:
                    copy(source, places.new_file(parts), stage)
            except (zipfile.BadZipFile, zlib.error):
                raise InputError(f"its file {member.name} is damaged.") from None


class Places:
    """Gives each packed file a path of its own, even on a disk that takes A/ and a/ for one."""

    def __init__(self, root: Path) -> None:
        self._folders: dict[tuple[str, ...], Path] = {(): root}
        self._uses: Counter[tuple[Path, str]] = Counter()

    def new_file(self, parts: Sequence[str]) -> Path:
        folder = self._folders[()]
        for depth in range(1, len(parts)):
            packed_folder = tuple(parts[:depth])
            if packed_folder not in self._folders:
                self._folders[packed_folder] = self._unused(folder, parts[depth - 1])
                self._folders[packed_folder].mkdir()
            folder = self._folders[packed_folder]
        return self._unused(folder, parts[-1])

    def _unused(self, folder: Path, name: str) -> Path:
        key = folder, unicodedata.normalize("NFC", name).casefold()
        self._uses[key] += 1
        return folder / names.for_any_disk(name, earlier_namesakes=self._uses[key] - 1)


def copy(source: IO[bytes], target: Path, stage: str) -> None:
    with target.open("wb") as file:
        while chunk := source.read(2**20):
            file.write(chunk)
            check_size(file.tell())
            progress.report(stage)


def check_totals(files: int, size: int) -> None:
    check_size(size)
    if files > MAX_ROWS:
        raise InputError(f"it holds more files than the limit of {MAX_ROWS:,}.")


def unpack_matlab(path: Path, folder: Path) -> None:
    scipy_io = importlib.import_module("scipy.io")
    with decoding():
        variables = scipy_io.whosmat(path)
    total = 0
    for _, shape, kind in variables:
        total += math.prod(shape) * bytes_per_number(kind)
        check_size(total)
        check_rows(max(shape, default=0))
    run_apart("matlab", path, folder)


def bytes_per_number(matlab_type: str) -> int:
    bits = re.search(r"\d+", matlab_type)  # as in uint8
    if bits:
        return int(bits[0]) // 8
    return {"single": 4, "logical": 1}.get(matlab_type, 8)


def unpack_workbook(path: Path, folder: Path) -> None:
    importlib.import_module("python_calamine")  # if it is missing, that is not the file's fault
    if zipfile.is_zipfile(path):
        with decoding(), zipfile.ZipFile(path) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
    run_apart("workbook", path, folder)


def run_apart(reader: str, path: Path, folder: Path, shown_name: str = "") -> None:
    """Run one of the readers of `apart` in a process of its own, until it ends or is cancelled."""
    arguments = reader, str(path), str(folder)
    with TemporaryFile() as errors, start_module(apart, *arguments, stderr=errors) as process:
        try:
            while process.returncode is None:
                progress.report(f"Reading {shown_name or path.name}")
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.02)
                check_size(sum(written.stat().st_size for written in folder.iterdir()))
        finally:
            process.kill()
        errors.seek(0)
        is_large = re.search(rb"memory allocation|Cell limit", errors.read())  # from Rust code
        if is_large or process.returncode == apart.TOO_LARGE:
            limit = apart.MAX_MEMORY / 1e9
            raise InputError(f"reading it takes more memory than the limit of {limit:g} GB.")
    if process.returncode:
        raise DamagedError
