"""Compare a student's loss and gradient with the engine's, and guess at what went wrong."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.softmax import one_hot, work_through
from digitpad.model.blame import OwnCodeError, blaming, file_of, name_of

ROWS, FEATURES, CLASSES, L2 = 7, 5, 3, 0.3  # all different, so that no mix-up goes unseen
PARTS = "loss", "weights’ gradient", "bias’s gradient"
LARGE = 1000  # times the weights, which makes exp overflow


@dataclass(frozen=True)
class GradientCheck:
    """It is true if there are no differences."""

    differences: tuple[str, ...]
    remarks: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return not self.differences

    def __repr__(self) -> str:
        agreed = () if self.differences else ("Your loss and both gradients agree with ours.",)
        return "\n".join((*agreed, *self.differences, *self.remarks))


def check_gradient(function: Callable[..., Any]) -> GradientCheck:
    """`function(X, Y, W, b, l2)` gives the objective, and its gradients by W and by b.

    Y is one-hot, and the objective is `mean loss + l2/2 · ‖W‖²`. It may leave `l2` out.
    """
    rng, name = np.random.default_rng(0), name_of(function)
    X, W, b = (rng.normal(size=shape) for shape in ((ROWS, FEATURES), (FEATURES, CLASSES), CLASSES))
    Y = one_hot(np.arange(ROWS) % CLASSES, CLASSES).astype(float)
    l2 = L2 * (len(inspect.signature(function).parameters) != 4)

    def theirs(weights: Array) -> list[Array]:
        with blaming(name, file_of(function)), np.errstate(all="ignore"):
            given = function(X.copy(), Y.copy(), weights.copy(), b.copy(), *[l2] * bool(l2))
            if isinstance(given, tuple | list) and len(given) == len(PARTS):
                return [np.asarray(part, float).squeeze() for part in given]
        raise OwnCodeError(f"{name} must return three things: the loss, dW and db.")

    ours = work_through(X, Y, W, b, l2)
    wanted = np.array(ours.objective), ours.weights_gradient, ours.bias_gradient
    penalties = np.array(l2 / 2 * (W**2).sum()), l2 * W, np.zeros_like(b)
    on_bias = np.array(l2 / 2 * (b**2).sum()), np.zeros_like(W), l2 * b
    parts = zip(PARTS, theirs(W), wanted, penalties, on_bias, strict=True)
    differences = tuple(said for part in parts if (said := difference(*part)))
    if differences or all(np.isfinite(part).all() for part in theirs(LARGE * W)):
        return GradientCheck(differences)
    overflow = "With large scores, yours overflows: subtract each row’s largest score before exp."
    return GradientCheck(
        (), (overflow + " Take the log from the scores, since a tiny p rounds to 0.",)
    )


def difference(part: str, theirs: Array, ours: Array, penalty: Array, on_bias: Array) -> str:
    if theirs.shape != ours.shape:
        hint = " Is it transposed?" * (theirs.shape == ours.shape[::-1])
        return f"Your {part} has the shape {theirs.shape}, and should have {ours.shape}.{hint}"
    if is_close(theirs, ours):
        return ""
    at = np.unravel_index(np.nan_to_num(np.abs(theirs - ours), nan=np.inf).argmax(), ours.shape)
    place = f" most at {[*map(int, at)]}" if at else ""
    cause = next((why for why, slip in slips(ours, penalty, on_bias) if is_close(theirs, slip)), "")
    return (
        f"Your {part} differs{place}: {theirs[at]:.6g}, where ours is {ours[at]:.6g}. {cause}"
    ).strip()


def slips(ours: Array, penalty: Array, on_bias: Array) -> Iterator[tuple[str, Array]]:
    """The usual mistakes, and what each would give."""
    data = ours - penalty
    yield "It leaves out the L2 penalty.", data
    yield "It penalises the bias too; only W should be.", ours + on_bias
    yield "Its penalty is twice too large: the objective has l2/2.", ours + penalty
    yield "Its penalty is half as large as it should be.", ours - penalty / 2
    yield "It divides the penalty by the number of rows.", data + penalty / ROWS
    for own in (penalty, 0 * penalty):
        yield "It sums over the rows, and should take their mean.", ROWS * data + own
        yield (
            "It takes the mean over the classes too; only the rows need one.",
            data / CLASSES + own,
        )
        yield "Its sign is wrong: the loss is −log p, and the error p − y.", own - data
        yield "It takes a logarithm to base 2; use the natural one.", data / np.log(2) + own
        yield "It takes a logarithm to base 10; use the natural one.", data / np.log(10) + own
    yield "Its sign is wrong.", -ours


def is_close(a: Array, b: Array) -> bool:
    return np.allclose(a, b, 1e-4, 1e-5)  # room for single precision, or a small number in a log
