"""Files that hold other files or arrays. Each is unpacked into an empty folder, and read there."""

import importlib
import math
import re
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from digitpad import progress
from digitpad.errors import InputError
from digitpad.files.formats import apart
from digitpad.files.refusals import unpacked
from digitpad.files.safety import MAX_ROWS, DamagedError, check_rows, check_size, decoding

Member = tuple[str, int, Callable[[], Any]]
"""A packed file's name, its stated size, and how to open it."""


def unpack_zip(path: Path, folder: Path) -> None:
    with decoding(), zipfile.ZipFile(path) as archive:
        files = [member for member in archive.infolist() if not member.is_dir()]
        check_totals(len(files), sum(member.file_size for member in files))
        if any(member.flag_bits & 1 for member in files):
            raise InputError("it needs a password; unpack it, and open the folder.")
        members = ((m.filename, m.file_size, partial(archive.open, m)) for m in files)
        extract(members, folder, f"Unpacking {path.name}")


def unpack_tar(path: Path, folder: Path) -> None:
    """Links and devices are left out."""
    with path.open("rb") as file, decoding(), tarfile.open(None, "r:", unpacked(file)) as archive:
        members = (
            (m.name if m.isfile() else "", m.size, partial(archive.extractfile, m)) for m in archive
        )
        extract(members, folder, f"Unpacking {path.name}")


def unpack_one(path: Path, folder: Path) -> None:
    """Such as x.npy.gz."""
    with path.open("rb") as file:
        copy(unpacked(file), folder / path.stem, f"Unpacking {path.name}")


def extract(members: Iterable[Member], folder: Path, stage: str) -> None:
    total = 0
    for count, (name, size, open_member) in enumerate(members, start=1):
        check_totals(count, total := total + size)
        # Whatever a name says, its file stays inside the folder.
        parts = [part.replace(":", "_") for part in re.split(r"[/\\]", name) if part.strip(".")]
        if parts:
            target = folder.joinpath(*parts)
            target.parent.mkdir(parents=True, exist_ok=True)
            with open_member() as source:
                copy(source, target, stage)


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
        bits = re.search(r"\d+", kind)
        cell = int(bits[0]) // 8 if bits else {"single": 4, "logical": 1}.get(kind, 8)
        check_size(total := total + math.prod(shape) * cell)
        check_rows(max(shape, default=0))
    run_apart("matlab", path, folder)


def unpack_workbook(path: Path, folder: Path) -> None:
    importlib.import_module("python_calamine")  # if it is missing, that is not the file's fault
    if zipfile.is_zipfile(path):
        with decoding(), zipfile.ZipFile(path) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
    run_apart("workbook", path, folder)


def run_apart(reader: str, path: Path, folder: Path) -> None:
    command = [sys.executable, "-P", apart.__file__, reader, str(path), str(folder)]
    with TemporaryFile() as errors, subprocess.Popen(command, stderr=errors) as process:
        try:
            while process.returncode is None:
                progress.report(f"Reading {path.name}")
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.02)
        finally:
            process.kill()
        errors.seek(0)
        is_large = re.search(rb"memory allocation|Cell limit", errors.read())  # calamine's words
        if is_large or process.returncode == apart.TOO_LARGE:
            limit = apart.MAX_MEMORY / 1e9
            raise InputError(f"reading it takes more memory than the limit of {limit:g} GB.")
    if process.returncode:
        raise DamagedError
