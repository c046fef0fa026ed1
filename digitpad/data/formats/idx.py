"""IDX, MNIST's own format: a file holds one array, of images or of labels."""

import math
import re
from pathlib import Path
from typing import Any

import numpy as np

from digitpad import progress
from digitpad.data.refusals import unpacked
from digitpad.data.safety import DamagedError, check_rows, check_size
from digitpad.engine.arrays import Array
from digitpad.errors import InputError

SUFFIXES = ("ubyte", "-int", ".idx", "idx1", "idx2", "idx3")
# A file starts with two zeros, the code of its numbers' type, and how many axes it has.
MARK = re.compile(rb"\0\0([\x08\x09\x0b-\x0e])([\x01-\x04])")
TYPES = {8: "u1", 9: "i1", 11: ">i2", 12: ">i4", 13: ">f4", 14: ">f8"}
USUAL_UNPACKING = 8  # times the size on the disk; MNIST unpacks to five times its own
CHUNK = 2**20  # bytes


def read_idx(path: Path) -> Array:
    with path.open("rb") as stored, unpacked(stored) as file:
        kind, shape = read_header(file)
        check_rows(shape[0])
        size = math.prod(shape) * kind.itemsize
        check_size(size)
        if not size:
            raise InputError("it holds no images.")
        data = read_up_to(file, size + 1, path)  # a byte to spare shows a surplus
    if len(data) != size:
        cause = "it is cut short" if len(data) < size else "it holds more"
        raise InputError(f"its header promises {shape[0]:,} rows, but {cause}.")
    return data.view(kind).reshape(shape)


def read_header(file: Any) -> tuple[np.dtype[Any], list[int]]:
    """The type of the file's numbers, and the shape of its array."""
    mark = MARK.match(file.read(4))
    if not mark:
        raise DamagedError
    axes = ord(mark[2])
    sizes = file.read(4 * axes)
    if len(sizes) < 4 * axes:
        raise EOFError
    return np.dtype(TYPES[ord(mark[1])]), np.frombuffer(sizes, ">u4").tolist()


def read_up_to(file: Any, most: int, path: Path) -> Array:
    """The file's next bytes. Memory is taken as they come, and not on the header's word."""
    data = np.empty(min(most, USUAL_UNPACKING * path.stat().st_size), np.uint8)
    length = 0
    while count := file.readinto(data[length : length + CHUNK]):
        length += count
        is_full = length == len(data)
        if is_full and length < most:
            data = np.pad(data, (0, min(length, most - length)))
        progress.report(f"Reading {path.name}", length / most)
    return data[:length]
