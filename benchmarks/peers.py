"""How soon scikit-learn's LogisticRegression can come within 0.1% of an objective's optimum."""

import warnings
from dataclasses import dataclass
from math import ceil, inf
from statistics import median
from time import perf_counter

import numpy as np
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from digitpad.estimator import SoftmaxRegression

NEAR = 1e-3  # an objective within this share of the optimum has arrived
SOLVERS = ("newton-cg", "lbfgs", "sag", "saga", "newton-cholesky")
FIRST_LIMITS = {"newton-cg": 6, "lbfgs": 24, "sag": 4, "saga": 4, "newton-cholesky": 3}
MOST_ITERATIONS = 5000
QUICK = 1  # a fit of under this many seconds is also tried with BLAS on one thread


@dataclass
class Problem:
    """The objective `mean cross-entropy + l2/2 · ‖W‖²` on a table."""

    X: np.ndarray
    y: np.ndarray
    l2: float

    def objective(self, W, b):
        """The value in double precision. A lone column is split between two classes."""
        W = W.astype(float)
        if W.shape[1] == 1:
            W = W * [-0.5, 0.5]
            b = b * [-0.5, 0.5]
        scores = np.concatenate([rows @ W + b for rows in np.array_split(self.X, 20)])
        loss = -log_softmax(scores, axis=1)[np.arange(len(self.y)), self.y].mean()
        return loss + self.l2 / 2 * (W**2).sum()

    def objective_of(self, estimator):
        return self.objective(estimator.coef_.T, estimator.intercept_)

    def optimum(self):
        """The objective of a far tighter fit. `fastest_peer` fails if any solver gets below it."""
        return self.objective_of(SoftmaxRegression(self.l2, tol=1e-7).fit(self.X, self.y))

    def peer(self, solver, iterations):
        C = (2 if self.y.max() == 1 else 1) / (self.l2 * len(self.y))
        return LogisticRegression(
            C=C, solver=solver, tol=1e-12, max_iter=iterations, random_state=0
        )


def repeated(work, seconds=0.5, most=25):
    """The results of doing the work three times, or more often if it is quick."""
    started = perf_counter()
    results = []
    while len(results) < 3 or (len(results) < most and perf_counter() - started < seconds):
        results.append(work())
    return results


def seconds_to_fit(estimator, problem):
    with warnings.catch_warnings(action="ignore"):
        started = perf_counter()
        estimator.fit(problem.X, problem.y)
        return perf_counter() - started


def fastest_peer(problem, optimum, solvers):
    """The solver that arrives soonest, and its seconds."""
    seconds = {}
    for solver in solvers:
        best_so_far = min(seconds.values(), default=inf)
        seconds[solver] = seconds_to_arrive(problem, optimum, solver, best_so_far)
    fastest = min(seconds, key=seconds.get)
    return fastest, seconds[fastest]


def seconds_to_arrive(problem, optimum, solver, to_beat):
    """The time of the shortest fit that arrives, or infinity once it is sure to lose."""
    too_few = 0
    enough = inf
    iterations = FIRST_LIMITS[solver]
    # Raise the limit until it is enough, and then halve the gap down to a twentieth.
    while enough > ceil(1.05 * too_few + 0.01):
        peer = problem.peer(solver, iterations)
        seconds = seconds_to_fit(peer, problem)
        excess = problem.objective_of(peer) / optimum - 1
        assert excess > -NEAR / 50, "the optimum was not the optimum"
        if excess <= NEAR:
            enough = iterations
            seconds_of_enough = seconds
        elif seconds > to_beat * (2 if seconds < QUICK else 1) or iterations > MOST_ITERATIONS:
            return inf
        else:
            too_few = iterations

        if enough < inf:
            iterations = (too_few + enough) // 2
        elif excess < 5 * NEAR:
            iterations = ceil(1.1 * too_few)
        elif to_beat < inf:  # go straight to the limit at which it would only just win
            iterations = ceil(too_few * max(1.2, 1.1 * to_beat / seconds))
        else:
            iterations = ceil(1.5 * too_few)

    if seconds_of_enough > QUICK:
        return seconds_of_enough
    peer = problem.peer(solver, enough)
    on_every_thread = median(repeated(lambda: seconds_to_fit(peer, problem), seconds=0.2))
    with threadpool_limits(1):
        on_one_thread = median(repeated(lambda: seconds_to_fit(peer, problem), seconds=0.2))
    return min(on_every_thread, on_one_thread)
