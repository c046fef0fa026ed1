"""Errors on MNIST's test set: `python -m benchmarks.textbook [--all] [--data FOLDER]`."""

import argparse
from itertools import product

import digitpad
from digitpad.engine.families import FAMILIES
from digitpad.engine.features import FEATURE_MAPS
from digitpad.engine.optimizers import OPTIMIZERS
from digitpad.training.catalogue import BUILT_IN

CLASSICS = [
    {"features": "pixels"},
    {"features": "upright"},
    {"features": "quadratic"},
    {"features": "pixels", "hidden": 300},
]


def everything_offered():
    names = ("family", "features", "optimizer", "hidden")
    for values in product(FAMILIES, FEATURE_MAPS, OPTIMIZERS, (0, 100)):
        choices = dict(zip(names, values, strict=True))
        if not BUILT_IN.conflict(choices):
            yield choices


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="every combination that the form offers")
    parser.add_argument("--data", help="a source with both splits, instead of MNIST")
    arguments = parser.parse_args()
    for choices in everything_offered() if arguments.all else CLASSICS:
        model = digitpad.train(arguments.data, **choices)
        error = 1 - digitpad.evaluate(arguments.data, model).accuracy
        results = model.results
        print(
            f"{' '.join(map(str, choices.values()))}: test error {error:.2%} (validation "
            f"{1 - results['validation_accuracy']:.2%}), {results['seconds']:.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
