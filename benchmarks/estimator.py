"""SoftmaxRegression beside LogisticRegression: `python -m benchmarks.estimator [TABLE ...]`.

Ours has its defaults. Each of scikit-learn's solvers is stopped at the first iteration that is
within 0.1% of the optimum, which only hindsight could choose.
"""

import sys
from statistics import median

import numpy as np
from sklearn import datasets

from benchmarks.peers import NEAR, Problem, fastest_peer, repeated, seconds_to_fit
from digitpad.estimator import SoftmaxRegression

L2 = 1e-4
LARGEST_HESSIAN = 3000  # with more weights than this, newton-cholesky is hopeless


def generated(rows, features, classes, seed, powers_of_ten=0):
    """A table whose columns' scales lie up to so many powers of ten either side of 1."""
    X, y = datasets.make_classification(
        rows,
        features,
        n_informative=min(features // 2, 40),
        n_classes=classes,
        n_clusters_per_class=1,
        random_state=seed,
    )
    powers = np.random.default_rng(seed).uniform(-powers_of_ten, powers_of_ten, features)
    return X * 10**powers, y


TABLES = {
    "iris": lambda: datasets.load_iris(return_X_y=True),
    "wine": lambda: datasets.load_wine(return_X_y=True),
    "cancer": lambda: datasets.load_breast_cancer(return_X_y=True),
    "digits": lambda: datasets.load_digits(return_X_y=True),
    "small": lambda: generated(500, 20, 4, seed=5),
    "unscaled": lambda: generated(20_000, 50, 5, seed=1, powers_of_ten=2),
    "wide": lambda: generated(300, 20_000, 4, seed=2),
    "classes": lambda: generated(20_000, 100, 100, seed=3),
    "tall": lambda: generated(200_000, 50, 7, seed=4),
}


def compare(name):
    problem = Problem(*TABLES[name](), L2)
    rows, columns = problem.X.shape
    classes = problem.y.max() + 1
    estimator = SoftmaxRegression(L2)
    ours = median(repeated(lambda: seconds_to_fit(estimator, problem)))
    optimum = problem.optimum()
    excess = problem.objective_of(estimator) / optimum - 1

    solvers = ["newton-cg", "lbfgs"]
    if columns * classes <= LARGEST_HESSIAN:
        solvers.insert(0, "newton-cholesky")
    solver, theirs = fastest_peer(problem, optimum, solvers)
    print(
        f"| {name}: {rows:,} × {columns:,}, {classes} classes | {1000 * ours:.2f} | {excess:.3%} "
        f"| {'yes' if excess <= NEAR else 'NO'} | {1000 * theirs:.2f} ({solver}) "
        f"| {theirs / ours:.1f} |",
        flush=True,
    )


def main():
    print("| table | ours, ms | above the optimum | within 0.1% | scikit-learn, ms | ratio |")
    print("|---|---|---|---|---|---|")
    for name in sys.argv[1:] or TABLES:
        compare(name)


if __name__ == "__main__":
    main()
