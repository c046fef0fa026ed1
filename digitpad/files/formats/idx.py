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
        # Memory is taken as the data arrives, not on the header's word.
        data = bytearray()
        while len(data) <= size and (chunk := file.read(2**20)):
            data += chunk
            progress.report(f"Reading {path.name}", min(len(data) / size, 1))
    if len(data) != size:
        cause = "it is cut short" if len(data) < size else "it holds more"
        raise InputError(f"its header promises {shape[0]:,} rows, but {cause}.")
    return np.frombuffer(data, kind).reshape(shape)
