"""Training speed, against scikit-learn in the same run: `python -m benchmarks.training`."""

import warnings
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import digitpad
from benchmarks.measure import median, train

L2, TARGET = 1e-4, 0.25951
PIXELS = ["--features=pixels", f"--l2={L2}", "--validation=0"]


def pixels(data):
    return data.images.reshape(-1, 784) / np.float32(255), data.targets


def timed_fit(peer, x, y):
    started = perf_counter()
    with warnings.catch_warnings(action="ignore"):
        peer.fit(x, y)
    return perf_counter() - started


def seconds_to_target(solver, x, y, iterations):
    """The first fit, of ever more iterations, that reaches the target."""
    for limit in iterations:
        peer = LogisticRegression(C=1 / (L2 * len(x)), solver=solver, tol=1e-9, max_iter=limit)
        seconds = timed_fit(peer, x, y)
        value = log_loss(y, peer.predict_proba(x)) + L2 / 2 * (peer.coef_**2).sum()
        print(f"  {solver}, {limit} iterations: {value:.6f} in {seconds:.1f} s", flush=True)
        if value <= TARGET:
            return seconds
    raise AssertionError


def main():
    mnist, folder = digitpad.load_data(), TemporaryDirectory()
    model = Path(folder.name) / "model.npz"
    # Ours go first: a child's peak memory starts from the size of its parent.
    whole = median(lambda: train(f"--out={model}"))
    ours = median(lambda: train(*PIXELS), lambda run: run.record["seconds"], times=5)

    per_epoch = []
    for copies in (1, 10):
        path = Path(folder.name) / "rows.npz"
        np.savez(path, X=np.tile(mnist.images, (copies, 1, 1)), y=np.tile(mnist.targets, copies))
        short, long = (train(path, *PIXELS, "--optimizer=gd", f"--epochs={n}") for n in (1, 61))
        per_epoch.append((long.record["seconds"] - short.record["seconds"]) / 60)
        print(f"{copies} × MNIST: {per_epoch[-1]:.3f} s an epoch, {long.gigabytes:.2f} GB")
    print(f"  ten times the rows take {per_epoch[1] / per_epoch[0]:.1f} times as long")

    x, y = pixels(mnist)
    fit = ours.record["seconds"]
    print(f"pixels: {ours.record['objective']:.6f} in {fit:.2f} s, plus {ours.seconds - fit:.2f} s")
    fastest = min(
        seconds_to_target("newton-cg", x, y, count(8)),
        seconds_to_target("lbfgs", x, y, count(125, 25)),
    )
    print(f"  {fastest / fit:.1f} times as fast as the fastest of scikit-learn's")

    accuracy = digitpad.evaluate(model=digitpad.load_model(model)).accuracy
    print(f"default command: {accuracy:.2%} in {whole.seconds:.1f} s and {whole.gigabytes:.2f} GB")
    seconds = timed_fit(peer := LogisticRegression(), x, y)
    accuracy = peer.score(*pixels(digitpad.load_data(split="test")))
    print(f"  {whole.seconds / seconds:.2f} of scikit-learn's {seconds:.1f} s for {accuracy:.2%}")


if __name__ == "__main__":
    main()
