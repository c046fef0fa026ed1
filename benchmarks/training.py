"""Whole training runs, beside an earlier commit's in the same run.

python -m benchmarks.training [--against COMMIT] [--times N] [few] [default] [hidden] [others]
"""

import argparse
import warnings
from statistics import median
from time import perf_counter

import numpy as np
from sklearn.neural_network import MLPClassifier

import digitpad
from benchmarks.measure import HERE, checkout, in_turns, python, train

# It prints the seconds of `train(limit=200)` at each stage of a session.
FEW_ROWS = """
import json, statistics, sys, time
import digitpad

def seconds(work=digitpad.train, **settings):
    started = time.perf_counter()
    work(**settings)
    return time.perf_counter() - started

settings = {"limit": 200, "features": sys.argv[1]}
loading = seconds(digitpad.load_data)
first = seconds(**settings)
print(json.dumps({
    "the first call, with unzipping MNIST": loading + first,
    "the first call, MNIST in memory": first,
    "a later call, new rows": statistics.median(seconds(**settings, seed=s) for s in (1, 2, 3)),
    "a later call, the same rows": seconds(**settings),
}))
"""
VARIATIONS = [
    "--family=one-vs-all",
    "--family=least-squares",
    "--optimizer=gd",
    "--optimizer=adam",
    "--optimizer=newton",
]
OTHER_FLAGS = [
    *VARIATIONS,
    *(f"--features=pixels {flags}" for flags in VARIATIONS),
    "--features=upright",
    "--features=quadratic",
]


def print_row(what, ours, theirs, remark=""):
    print(f"| {what} | {ours:.3f} | {theirs:.3f} | {theirs / ours:.2f} | {remark} |", flush=True)


def compare_commands(flags, old, times):
    theirs, ours = in_turns(lambda code: train(*flags.split(), code=code), old, times=times)
    excess = ours.record["objective"] / theirs.record["objective"] - 1
    remark = f"objective {excess:+.3%}; {ours.gigabytes:.2f} GB against {theirs.gigabytes:.2f}"
    print_row(f"digitpad train {flags}", ours.seconds, theirs.seconds, remark)


def few(old, times):
    for features in ("directions", "pixels"):
        sessions = {old: [], HERE: []}
        for _ in range(times):
            for code, records in sessions.items():
                records.append(python("-c", FEW_ROWS, features, code=code).record)
        for stage in sessions[HERE][0]:
            ours = median(record[stage] for record in sessions[HERE])
            theirs = median(record[stage] for record in sessions[old])
            print_row(f"train(limit=200) on {features}: {stage}", ours, theirs)


def default(old, times):
    compare_commands("", old, times)
    compare_commands("--features=pixels", old, times)


def hidden(old, times):
    compare_commands("--features=pixels --hidden=100", old, times)

    model = digitpad.train(features="pixels", hidden=100, validation=0)
    recipe = model.recipe
    peer = MLPClassifier(
        recipe.hidden,
        alpha=recipe.l2 * recipe.batch_size,  # its penalty is divided by the batch's size
        batch_size=recipe.batch_size,
        learning_rate_init=recipe.learning_rate,
        max_iter=recipe.epochs,
        n_iter_no_change=recipe.epochs,
        random_state=0,
    )
    training = digitpad.load_data()
    test = digitpad.load_data(split="test")
    pixels = pixels_of(training)
    started = perf_counter()
    with warnings.catch_warnings(action="ignore"):
        peer.fit(pixels, training.targets)
    theirs = perf_counter() - started
    our_accuracy = digitpad.evaluate(model=model).accuracy
    their_accuracy = peer.score(pixels_of(test), test.targets)
    remark = f"test accuracy {our_accuracy:.2%} against {their_accuracy:.2%}"
    print_row("100 hidden units, against MLPClassifier", model.results["seconds"], theirs, remark)


def pixels_of(data):
    return data.images.reshape(len(data), -1) / np.float32(255)


def others(old, times):
    for flags in OTHER_FLAGS:
        compare_commands(flags, old, times=1)


def main():
    parts = {part.__name__: part for part in (few, default, hidden, others)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["few", "default", "hidden"])
    parser.add_argument("--against", default="1914bc3", metavar="COMMIT")
    parser.add_argument("--times", type=int, default=3, help="runs to take each median of")
    arguments = parser.parse_args()
    print("| run | ours, s | theirs, s | ratio | |")
    print("|---|---|---|---|---|")
    with checkout(arguments.against) as old:
        for code in (old, HERE):
            train("--limit=20", code=code)  # so that neither is timed while it is compiled
        for name in arguments.parts:
            parts[name](old, arguments.times)


if __name__ == "__main__":
    main()
