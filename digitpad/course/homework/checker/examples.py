"""The numbers that a student's functions are tried on, and the engine's answers for them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from digitpad.engine.arrays import PIXELS, Array
from digitpad.engine.softmax import cross_entropy, loss_and_gradient, one_hot, softmax

DIGITS = 10


@dataclass(frozen=True, eq=False)
class Example:
    """Arguments for any of the five functions.

    `Z`, `P`, `dW` and `db` do not follow from the rest, so that all can be round numbers, and so
    that no function can get by on another function's arguments.
    """

    occasion: str
    """What is special about it, as in “with just one row”."""
    X: Array
    W: Array
    b: Array
    Y: Array
    Z: Array
    P: Array
    dW: Array
    db: Array
    rate: float

    @property
    def n(self) -> int:
        return len(self.X)

    @property
    def d(self) -> int:
        return len(self.W)

    @property
    def k(self) -> int:
        return len(self.b)

    @cached_property
    def truth(self) -> dict[str, tuple[Array, ...]]:
        """What each function should return."""
        ours = loss_and_gradient(self.X, self.Y, self.W, self.b, self.n, mean=lambda _: self.P)
        # Scores of ln P have the probabilities P. The floor gives a P of 0 a logarithm.
        log_P = np.log(np.maximum(self.P, np.finfo(float).tiny))
        return {
            "scores": (ours.Z,),
            "softmax": (softmax(self.Z),),
            "loss": (np.array(cross_entropy(log_P, self.Y).mean()),),
            "gradient": (ours.dW, ours.db),
            "step": (self.W - self.rate * self.dW, self.b - self.rate * self.db),
        }


def random_example(occasion: str, n: int, d: int, k: int) -> Example:
    """An example of these sizes, which is the same every time. Its numbers have two decimals."""
    rng = np.random.default_rng([n, d, k])

    def spread(*shape: int) -> Array:
        return rng.uniform(-2, 2, shape).round(2)

    # Each class has at least 3 of the 100 hundredths, so that an epsilon in a log hardly shows.
    hundredths = 3 + rng.multinomial(100 - 3 * k, rng.dirichlet(np.ones(k), n))
    return Example(
        occasion,
        X=rng.uniform(0.05, 1, (n, d)).round(2),
        W=spread(d, k),
        b=spread(k),
        Y=one_hot(rng.permutation(n) % k, k).astype(float, order="C"),
        Z=2 * spread(n, k),
        P=hundredths / 100,
        dW=spread(d, k),
        db=spread(k),
        rate=round(rng.uniform(0.11, 0.45), 2),
    )


# Its sizes all differ, so that no mix-up of two of them goes unseen.
FIRST = Example(
    "on 4 rows",
    X=np.array([[1, 0], [0.5, 1], [0, 0.5], [1, 1]]),
    W=np.array([[1.0, -2, 0], [3, 1, -1]]),
    b=np.array([0.5, -1, 2]),
    Y=np.array([[1.0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 0]]),
    Z=np.array([[2.0, 1, 0], [0, 0, 0], [-1, 3, 1], [1, -2, 4]]),
    P=np.array([[0.6, 0.3, 0.1], [0.2, 0.3, 0.5], [0.1, 0.8, 0.1], [0.2, 0.4, 0.4]]),
    dW=np.array([[0.2, -0.4, 1], [-1, 0.6, 0.8]]),
    db=np.array([0.4, -0.6, 1]),
    rate=0.5,
)
SECOND = random_example("with other numbers and sizes", n=7, d=5, k=4)

# Code that has mixed up rows and columns runs on these, and so shows what it computes.
SQUARES = (
    random_example("when all the sizes are 3", n=3, d=3, k=3),
    random_example("when all the sizes are 5", n=5, d=5, k=5),
)
FULL_SIZE = (
    random_example("at the size of MNIST’s images", n=3, d=PIXELS, k=DIGITS),
    random_example("at the size of MNIST’s images", n=6, d=PIXELS, k=DIGITS),
)
ONE_ROW = random_example("with just one row", n=1, d=4, k=3)
FULL_PIXELS = random_example("with 784 pixels", n=3, d=PIXELS, k=4)
FULL_CLASSES = random_example("with 10 classes", n=3, d=5, k=DIGITS)

ORDINARY = (
    FIRST,
    SECOND,
    SQUARES[0],
    ONE_ROW,
    random_example("when some classes have no row", n=2, d=3, k=4),
    random_example("with two classes", n=5, d=4, k=2),
    FULL_SIZE[0],
)


def with_scores(occasion: str, Z: list[list[float]]) -> Example:
    return replace(random_example(occasion, n=len(Z), d=4, k=3), Z=np.array(Z, float))


LARGE = with_scores("with scores near 1,000", [[1000, 1001, 1002], [1003, 1000, 1000]])
FAIRLY_LARGE = with_scores("with scores near 400", [[400, 401, 402], [403, 400, 400]])
TOO_LARGE_FOR_SINGLE = with_scores("with scores near 100", [[100, 101, 102], [103, 100, 100]])
VERY_NEGATIVE = with_scores("with scores near −1,000", [[-1000, -1001, -1002], [-999, -999, -997]])
WIDE_ROWS = with_scores("with scores from −1,000 to 1,000", [[1000, 0, -1000], [-1000, 999, 1000]])
ROWS_APART = with_scores("with one row far above another", [[1000, 1001, 1002], [1, 2, 4]])

EXTREMES = (LARGE, VERY_NEGATIVE, WIDE_ROWS, ROWS_APART)

SURE_AND_WRONG = replace(
    FIRST,
    occasion="when a true class has little probability",
    P=np.vstack([[0.005, 0.9, 0.095], FIRST.P[1:]]),
)
SURE_AND_RIGHT = replace(
    FIRST,
    occasion="when a wrong class has a probability of 0",
    P=np.vstack([[1, 0, 0], FIRST.P[1:]]),
)
