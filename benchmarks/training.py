"""Training speed, against scikit-learn and an earlier commit in the same run.

python -m benchmarks.training [--against COMMIT] [peers] [default] [others]
"""

import argparse
import warnings
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import digitpad
from benchmarks.measure import checkout, in_turns, median, python, train

L2, TARGET = 1e-4, 0.25951
PIXELS = ["--features=pixels", f"--l2={L2}", "--validation=0"]
# Every solver that can fit a softmax, with the iteration limits to try. The slow ones go last.
SOLVERS = {
    "newton-cg": count(8),
    "lbfgs": count(125, 25),
    "newton-cholesky": count(1),
    "sag": count(5, 5),
    "saga": count(5, 5),
}
SECOND_RUN = """
import time, digitpad
digitpad.train()
started = time.perf_counter()
digitpad.train(l2=1e-5)
print(time.perf_counter() - started)
"""
OTHERS = [
    "--family=one-vs-all",
    "--family=least-squares",
    *(f"--optimizer={name}" for name in ("gd", "momentum", "adam", "newton")),
    "--hidden=100",
]
OTHERS += [f"--features=pixels {flags}" for flags in OTHERS]
OTHERS += ["--features=upright", "--features=quadratic"]


def seconds_to_target(solver, x, y, at_most):
    """The first fit, of ever more iterations, that reaches the target; or one that is too slow."""
    for limit in SOLVERS[solver]:
        peer = LogisticRegression(C=1 / (L2 * len(x)), solver=solver, tol=1e-9, max_iter=limit)
        started = perf_counter()
        with warnings.catch_warnings(action="ignore"):
            peer.fit(x, y)
        seconds = perf_counter() - started
        value = log_loss(y, peer.predict_proba(x)) + L2 / 2 * (peer.coef_**2).sum()
        print(f"  {solver}, {limit} iterations: {value:.6f} in {seconds:.1f} s", flush=True)
        if value <= TARGET or seconds > at_most:
            return seconds
    raise AssertionError


def peers(_):
    ours = median(lambda: train(*PIXELS), lambda run: run.record["seconds"], times=7)
    fit, mnist, fastest = ours.record["seconds"], digitpad.load_data(), np.inf
    print(f"pixels: {ours.record['objective']:.6f} in {fit:.2f} s, plus {ours.seconds - fit:.2f} s")
    x = mnist.images.reshape(-1, 784) / np.float32(255)
    for solver in SOLVERS:
        fastest = min(fastest, seconds_to_target(solver, x, mnist.targets, fastest))
    print(f"  {fastest / fit:.1f} times as fast as the fastest of scikit-learn's")


def default(old):
    with TemporaryDirectory() as folder:
        model = Path(folder) / "model.npz"
        theirs, ours = in_turns(lambda code: train(f"--out={model}", code=code), old, times=7)
        accuracy = digitpad.evaluate(model=digitpad.load_model(model)).accuracy
    print(
        f"default command: {accuracy:.2%} in {ours.seconds:.2f} s and {ours.gigabytes:.2f} GB; "
        f"{theirs.seconds / ours.seconds:.2f} times as fast"
    )
    theirs, ours = in_turns(
        lambda code: python("-c", SECOND_RUN, code=code), old, key=lambda m: m.record
    )
    print(f"a second run: {ours.record:.2f} s; {theirs.record / ours.record:.1f} times as fast")


def others(old):
    for flags in OTHERS:
        theirs, ours = in_turns(lambda code, own=flags: train(*own.split(), code=code), old)
        ratio = theirs.seconds / ours.seconds
        print(f"{flags}: {ours.seconds:.2f} s; {ratio:.2f} times as fast", flush=True)


def main():
    parts = {part.__name__: part for part in (default, others, peers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--against", default="4b63e6d", metavar="COMMIT")
    arguments = parser.parse_args()
    with checkout(arguments.against) as old:
        for name in arguments.parts:
            parts[name](old)


if __name__ == "__main__":
    main()
