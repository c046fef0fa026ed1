"""SoftmaxRegression beside LogisticRegression: `python -m benchmarks.estimator`.

Each of scikit-learn's solvers gets the loosest tolerance with which it comes within 0.1% of the
best objective, which only hindsight could choose. Ours has its defaults.
"""

import warnings
from time import perf_counter

import numpy as np
from sklearn import datasets
from sklearn.linear_model import LogisticRegression

from digitpad.estimator import SoftmaxRegression

L2, NEAR, PATIENCE = 1e-4, 1.001, 20


def made(rows, features, classes, seed, spread=0):
    X, y = datasets.make_classification(
        rows,
        features,
        n_informative=min(features // 2, 40),
        n_classes=classes,
        n_clusters_per_class=1,
        random_state=seed,
    )
    return X * 10 ** np.random.default_rng(seed).uniform(-spread, spread, features), y


TABLES = {
    "small: iris, 150 × 4": lambda: datasets.load_iris(return_X_y=True),
    "small, unscaled: wine, 178 × 13": lambda: datasets.load_wine(return_X_y=True),
    "unscaled: breast cancer, 569 × 30": lambda: datasets.load_breast_cancer(return_X_y=True),
    "unscaled: 20,000 × 50, 5 classes": lambda: made(20_000, 50, 5, 1, spread=2),
    "wide: 300 × 20,000, 4 classes": lambda: made(300, 20_000, 4, 2),
    "many classes: 20,000 × 100, 100 classes": lambda: made(20_000, 100, 100, 3),
    "tall: 200,000 × 50, 7 classes": lambda: made(200_000, 50, 7, 4),
}


def timed(model, X, y):
    times = []
    while sum(times) < 0.5 and len(times) < 7:
        started = perf_counter()
        model.fit(X, y)
        times.append(perf_counter() - started)
    share = 0.5 if len(model.classes_) == 2 else 1  # two classes split their one weight vector
    loss = -np.log(model.predict_proba(X)[np.arange(len(y)), y]).mean()
    return np.median(times), loss + share * L2 / 2 * (model.coef_**2).sum()


def main():
    warnings.simplefilter("ignore")
    for name, load in TABLES.items():
        X, y = load()
        ours, objective = timed(SoftmaxRegression(L2), X, y)
        best = timed(SoftmaxRegression(L2, tol=1e-9), X, y)[1]
        C, fastest = (2 if len(set(y)) == 2 else 1) / (L2 * len(y)), {}
        for solver in ("newton-cholesky", "newton-cg", "lbfgs"):
            if solver == "newton-cholesky" and X.shape[1] * len(set(y)) > 3000:
                continue  # its Hessian would be too large
            for tol in 10.0 ** np.arange(-2, -10, -1):
                seconds, reached = timed(
                    LogisticRegression(C=C, solver=solver, tol=tol, max_iter=3000), X, y
                )
                best = min(best, reached)
                if reached <= NEAR * best:
                    fastest[solver] = seconds
                if solver in fastest or seconds > min(fastest.values(), default=PATIENCE):
                    break
        solver = min(fastest, key=fastest.get)
        print(
            f"{name}: {1000 * ours:.1f} ms, {objective / best - 1:.3%} above the best; "
            f"{solver} {1000 * fastest[solver]:.1f} ms; {fastest[solver] / ours:.1f} times as fast",
            flush=True,
        )


if __name__ == "__main__":
    main()
