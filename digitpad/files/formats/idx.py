"""IDX, MNIST's own format: a file holds one array, of images or of labels."""

import math
import re
from pathlib import Path

import numpy as np

from digitpad import progress
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.files.refusals import unpacked
from digitpad.files.safety import DamagedError, check_rows, check_size

SUFFIXES = ("ubyte", "-int", ".idx", "idx1", "idx2", "idx3")
KINDS = {8: "u1", 9: "i1", 11: ">i2", 12: ">i4", 13: ">f4", 14: ">f8"}
PACKED = 8  # times; MNIST unpacks to five times its size
MARK = re.compile(rb"\0\0([\x08\x09\x0b-\x0e])([\x01-\x04])")


def read_idx(path: Path) -> Array:
    with path.open("rb") as stored, unpacked(stored) as file:
        if not (mark := MARK.match(file.read(4))):
            raise DamagedError
        kind, axes = np.dtype(KINDS[ord(mark[1])]), ord(mark[2])
        if len(header := file.read(4 * axes)) < 4 * axes:
            raise EOFError
        shape = np.frombuffer(header, ">u4").tolist()
        check_rows(shape[0])
        check_size(size := math.prod(shape) * kind.itemsize)
        if not size:
            raise InputError("it holds no images.")
        # Memory goes by the file's size, not the header's word. A spare byte shows a surplus.
        data, length = np.empty(min(size, PACKED * path.stat().st_size) + 1, np.uint8), 0
        while count := file.readinto(data[length : length + 2**20]):
            if (length := length + count) == len(data) <= size:
                data = np.pad(data, (0, min(length, size + 1 - length)))
            progress.report(f"Reading {path.name}", min(length / size, 1))
    if length != size:
        cause = "it is cut short" if length < size else "it holds more"
        raise InputError(f"its header promises {shape[0]:,} rows, but {cause}.")
    return data[:size].view(kind).reshape(shape)
