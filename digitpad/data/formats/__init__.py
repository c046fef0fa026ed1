"""Readers, which turn a file's bytes into arrays and decide nothing about them.

To add a format, write its reader and give it a line in FORMATS.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from digitpad.data.formats import (
    csv_files,
    drawing_files,
    idx,
    numpy_files,
    parquet,
    picture_files,
    unpacking,
)
from digitpad.data.formats.raw import Bundle, Raw
from digitpad.data.refusals import unpacked
from digitpad.engine.arrays import Array


@dataclass(frozen=True)
class Format:
    kind: str
    endings: tuple[str, ...]
    read: Callable[..., Array | Raw | Bundle] | None = None
    unpack: Callable[[Path, Path], None] | None = None
    """A file that holds others has this in place of `read`. It writes them into a folder."""


NUMBERS = re.compile(rb"[-+.\deE,;\s]{100,}")
COMPRESSED = (".gz", ".bz2", ".xz")


def or_compressed(*endings: str) -> tuple[str, ...]:
    return tuple(ending + extra for extra in ("", *COMPRESSED) for ending in endings)


TABLE = Format("a CSV file", or_compressed(*csv_files.SUFFIXES), csv_files.read_table)
IDX = Format("an IDX file", or_compressed(*idx.SUFFIXES), idx.read_idx)

DRAWINGS = Format(
    "a file of drawings", or_compressed(*drawing_files.SUFFIXES), drawing_files.read_raw
)
PICTURE = Format(picture_files.KIND, picture_files.SUFFIXES, picture_files.read_pictures)
FORMATS = (
    PICTURE,
    TABLE,
    IDX,
    Format("a NumPy archive", (".npz",), numpy_files.read_npz),
    Format("a NumPy file", (".npy",), numpy_files.read_npy),
    Format("a MATLAB file", (".mat",), unpack=unpacking.unpack_matlab),
    Format("a workbook", (".xlsx", ".xlsm", ".xls", ".ods"), unpack=unpacking.unpack_workbook),
    Format("a Parquet file", (".parquet", ".pq"), parquet.read_parquet),
    DRAWINGS,
    Format("a zip archive", (".zip",), unpack=unpacking.unpack_zip),
    Format("a tar archive", (*or_compressed(".tar"), ".tgz"), unpack=unpacking.unpack_tar),
    Format("a compressed file", COMPRESSED, unpack=unpacking.unpack_one),
)


def format_by_content(path: Path) -> Format | None:
    """The format of a file whose name tells nothing, such as zip.train or optdigits.tes."""
    with path.open("rb") as file:
        start = unpacked(file).read(200)
    if idx.MARK.match(start):
        return IDX
    return TABLE if NUMBERS.fullmatch(start) else None


def format_of(name: str) -> Format | None:
    return next((found for found in FORMATS if name.lower().endswith(found.endings)), None)
