"""MATLAB's .mat, above all the machine-learning course's ex3data1.mat."""

import math
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import scipy

from digitpad import progress
from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.files.arrays import IMAGE_SHAPES, choose_arrays, from_arrays
from digitpad.files.safety import check_size

COURSE_SIDE = 20
COURSE_ROW = (COURSE_SIDE**2,)

CONVERT = """
import sys, numpy, scipy.io
path, *names = sys.argv[1:]
arrays = scipy.io.loadmat(path, variable_names=names)
for name in names:
    numpy.save(sys.stdout.buffer, arrays[name], allow_pickle=False)
"""


def read_mat(path: Path, split: Split) -> Dataset:
    try:
        variables = scipy.io.whosmat(path)
    except NotImplementedError:
        raise InputError("it is a MATLAB 7.3 file; save it again with -v7.") from None
    shapes = {name: shape for name, shape, kind in variables if kind not in ("struct", "cell")}
    images, labels, part = choose_arrays(shapes, split, {*IMAGE_SHAPES, COURSE_ROW}.__contains__)
    names = [images, labels] if labels else [images]
    check_size(sum(8 * math.prod(shapes[name]) for name in names))
    arrays = load_apart(path, names)
    x, y = arrays[images], arrays[labels] if labels else None
    if x.shape[1:] == COURSE_ROW:
        x, y = from_course(x), y if y is None else np.where(y == 10, 0, y)
    return replace(from_arrays(str(path), x, y), split=part)


def load_apart(path: Path, names: list[str]) -> dict[str, Array]:
    """In a process of its own, because SciPy's reader can crash on a damaged file."""
    with TemporaryFile() as result:
        command = [sys.executable, "-P", "-c", CONVERT, str(path), *names]
        with subprocess.Popen(command, stdout=result, stderr=subprocess.DEVNULL) as reader:
            try:
                while reader.poll() is None:
                    progress.report(f"Reading {path.name}")
                    time.sleep(0.02)
            finally:
                reader.kill()
        if reader.returncode:
            raise ValueError
        result.seek(0)
        return {name: np.load(result) for name in names}


def from_course(rows: Array) -> Array:
    """The course's images are 20 × 20, column by column, and stray a little outside 0–1."""
    if rows.max() < 2 and rows.min() > -1:
        rows = rows.clip(0, 1)
    margin = (SIDE - COURSE_SIDE) // 2
    images = rows.reshape(-1, COURSE_SIDE, COURSE_SIDE).swapaxes(1, 2)
    return np.pad(images, ((0, 0), (margin, margin), (margin, margin)))
