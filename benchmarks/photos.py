"""Pen strokes rendered as pictures with each nuisance, against the same strokes on the pad.

python -m benchmarks.photos pendigits.jsonl
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import digitpad
from digitpad.data.formats.drawing_files import read_drawings
from tests.support.drawings import as_arrays
from tests.support.photos import NUISANCES, read_file


def through_a_picture(nuisance, drawing, seed):
    file = NUISANCES[nuisance](drawing.strokes, np.random.default_rng(seed))
    return read_file(file, digitpad.load_model()).label


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drawings", type=Path)
    parser.add_argument("--count", type=int, default=200)
    arguments = parser.parse_args()
    everything = list(read_drawings(arguments.drawings))
    drawings = everything[:: len(everything) // arguments.count][: arguments.count]
    on_the_pad = digitpad.evaluate(as_arrays(drawings, digitpad.load_model().pen))
    print(f"on the pad: {on_the_pad.accuracy:.1%}")
    with ProcessPoolExecutor() as pool:
        for nuisance in NUISANCES:
            work = partial(through_a_picture, nuisance)
            labels = pool.map(work, drawings, range(len(drawings)))
            right = [label == d.label for label, d in zip(labels, drawings, strict=True)]
            print(f"{nuisance}: {np.mean(right):.1%}", flush=True)


if __name__ == "__main__":
    main()
