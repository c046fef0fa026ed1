"""Fits on pixels at each size of data set, beside scikit-learn's fastest solver.

python -m benchmarks.sizes [--data SOURCE] [--rows N ...] [--solvers NAME ...]

Ours is the time that `digitpad.train` reports, and it stops by its own rule. Each of
scikit-learn's solvers is stopped at the first iteration that is within 0.1% of the optimum.
"""

import argparse
from statistics import median

import numpy as np

import digitpad
from benchmarks.peers import NEAR, SOLVERS, Problem, fastest_peer, repeated
from digitpad.training.prepare import forget

ROWS = (150, 200, 600, 2000, 6000, 20_000, 60_000)
L2S = (1e-4, 1e-2)


def our_model(data, l2):
    forget()  # so that every run prepares its own rows
    return digitpad.train(data, features="pixels", l2=l2, validation=0)


def compare(data, l2, solvers):
    models = repeated(lambda: our_model(data, l2))
    ours = median(model.results["seconds"] for model in models)

    problem = Problem(data.images.reshape(len(data), -1) / np.float32(255), data.targets, l2)
    optimum = problem.optimum()
    excess = problem.objective(models[0].weights, models[0].bias) / optimum - 1
    solver, theirs = fastest_peer(problem, optimum, solvers)
    print(
        f"| {len(data):,} | {l2:g} | {1000 * ours:.1f} | {excess:.3%} "
        f"| {'yes' if excess <= NEAR else 'NO'} | {1000 * theirs:.1f} ({solver}) "
        f"| {theirs / ours:.1f} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="a source of labelled images, instead of MNIST")
    parser.add_argument("--rows", nargs="+", type=int, default=ROWS)
    parser.add_argument("--solvers", nargs="+", choices=SOLVERS, default=SOLVERS[:3])
    arguments = parser.parse_args()
    data = digitpad.load_data(arguments.data)
    print("| rows | L2 | ours, ms | above the optimum | within 0.1% | scikit-learn, ms | ratio |")
    print("|---|---|---|---|---|---|---|")
    for rows in arguments.rows:
        for l2 in L2S:
            compare(data.take(slice(rows)), l2, arguments.solvers)


if __name__ == "__main__":
    main()
