"""NumPy's .npz and .npy. Nothing is ever unpickled."""

import math
import zipfile
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
from numpy.lib import format as npy

from digitpad.data.formats.raw import Bundle, Shape, Stored
from digitpad.data.safety import MAX_UNPACKED, check_size, decoding
from digitpad.engine.arrays import Array
from digitpad.errors import InputError


def checked_header(file: IO[bytes], stored: int) -> tuple[Shape, bool]:
    """An array's shape, once it is known to fit; and whether it is pickled."""
    with decoding():
        is_first_version = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, _, dtype = read_header(file)
    size = math.prod(shape) * max(dtype.itemsize, 1)
    check_size(size)
    if size > stored and not dtype.hasobject:
        raise EOFError
    return shape, dtype.hasobject


def refuse_pickle() -> Array:
    raise InputError(
        "it holds pickled Python objects, which are never loaded; "
        "save plain numbers or text, for instance with y.astype(str)."
    )


def read_npz(path: Path, limit: int = MAX_UNPACKED) -> Bundle:
    def load(member: str) -> Array:
        with decoding(), zipfile.ZipFile(path) as archive, archive.open(member) as file:
            return npy.read_array(file, allow_pickle=False)

    bundle = {}
    with decoding(), zipfile.ZipFile(path) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), limit)
        for member in archive.infolist():
            with archive.open(member) as file:
                shape, is_pickled = checked_header(file, member.file_size)
            loader = refuse_pickle if is_pickled else partial(load, member.filename)
            bundle[member.filename.removesuffix(".npy")] = Stored(shape, loader)
    return bundle


def read_npy(path: Path) -> Array:
    with path.open("rb") as file:
        _, is_pickled = checked_header(file, path.stat().st_size)
    if is_pickled:
        refuse_pickle()
    with decoding():
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
