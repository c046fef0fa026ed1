"""Compare a student's loss and gradient with the engine's, and guess at what went wrong."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.softmax import loss_and_gradient, one_hot
from digitpad.model.blame import OwnCodeError, blaming, file_of, name_of

# The test problem's sizes all differ, so that no mix-up of two of them goes unseen.
ROWS = 7
FEATURES = 5
CLASSES = 3
L2 = 0.3

OVERFLOW_FACTOR = 1000  # weights this many times larger make a careless exp overflow

AGREEMENT = "Your loss and both gradients agree with ours."
OVERFLOW_ADVICE = (
    "With large scores, yours overflows: subtract each row’s largest score before exp. "
    "Take the log from the scores, since a tiny p rounds to 0."
)


@dataclass(frozen=True)
class GradientCheck:
    """The outcome of a check counts as true if it found no differences."""

    differences: tuple[str, ...]
    remarks: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return not self.differences

    def __repr__(self) -> str:
        findings = self.differences or (AGREEMENT,)
        return "\n".join((*findings, *self.remarks))


class ExpectedPart(NamedTuple):
    """This is the right answer for one of the three things that a student's function returns."""

    name: str
    value: Array
    penalty: Array
    """The L2 penalty contributes this much to the value."""
    bias_penalty: Array
    """Penalising the bias, which is a mistake, would add this much to the value."""


def check_gradient(function: Callable[..., Any]) -> GradientCheck:
    """Check `function(X, Y, W, b, l2)`, which gives the objective and its gradients by W and b.

    Y is one-hot, and the objective is `mean loss + l2/2 · ‖W‖²`. The function may leave `l2` out.
    """
    rng = np.random.default_rng(0)
    X = rng.normal(size=(ROWS, FEATURES))
    W = rng.normal(size=(FEATURES, CLASSES))
    b = rng.normal(size=CLASSES)
    Y = one_hot(np.arange(ROWS) % CLASSES, CLASSES).astype(float)
    leaves_l2_out = len(inspect.signature(function).parameters) == 4
    l2 = 0.0 if leaves_l2_out else L2

    answers = students_answers(function, X, Y, W, b, l2)
    differences = tuple(
        describe_difference(answer, expected)
        for answer, expected in zip(answers, expected_parts(X, Y, W, b, l2), strict=True)
        if not agrees(answer, expected.value)
    )
    if differences:
        return GradientCheck(differences)

    large_answers = students_answers(function, X, Y, OVERFLOW_FACTOR * W, b, l2)
    if all(np.isfinite(answer).all() for answer in large_answers):
        return GradientCheck(differences=())
    return GradientCheck(differences=(), remarks=(OVERFLOW_ADVICE,))


def students_answers(
    function: Callable[..., Any], X: Array, Y: Array, W: Array, b: Array, l2: float
) -> list[Array]:
    """Call the function on copies, which it is free to change. An `l2` of 0 is not passed."""
    arguments: list[Array | float] = [X.copy(), Y.copy(), W.copy(), b.copy()]
    if l2:
        arguments.append(l2)
    name = name_of(function)
    with blaming(name, file_of(function)), np.errstate(all="ignore"):
        returned = function(*arguments)
        if isinstance(returned, tuple | list) and len(returned) == 3:
            return [np.asarray(part, float).squeeze() for part in returned]
    raise OwnCodeError(f"{name} must return three things: the loss, dW and db.")


def expected_parts(X: Array, Y: Array, W: Array, b: Array, l2: float) -> list[ExpectedPart]:
    ours = loss_and_gradient(X, Y, W, b, len(X))
    penalty = l2 / 2 * (W**2).sum()
    loss = ExpectedPart(
        "loss",
        np.array(ours.L + penalty),
        penalty=np.array(penalty),
        bias_penalty=np.array(l2 / 2 * (b**2).sum()),
    )
    dW = ExpectedPart(
        "weights’ gradient", ours.dW + l2 * W, penalty=l2 * W, bias_penalty=np.zeros_like(W)
    )
    db = ExpectedPart("bias’s gradient", ours.db, penalty=np.zeros_like(b), bias_penalty=l2 * b)
    return [loss, dW, db]


def agrees(theirs: Array, ours: Array) -> bool:
    # The tolerances leave room for single precision, or for a small number added inside a log.
    return theirs.shape == ours.shape and np.allclose(theirs, ours, rtol=1e-4, atol=1e-5)


def describe_difference(theirs: Array, expected: ExpectedPart) -> str:
    """Say where a wrong answer differs most, and name the mistake if it is a usual one."""
    ours = expected.value
    if theirs.shape != ours.shape:
        return describe_wrong_shape(theirs, expected)

    errors = np.nan_to_num(np.abs(theirs - ours), nan=np.inf)
    worst = np.unravel_index(errors.argmax(), ours.shape)
    place = f" most at {[int(index) for index in worst]}" if ours.ndim > 0 else ""
    message = (
        f"Your {expected.name} differs{place}: {theirs[worst]:.6g}, "
        f"where ours is {ours[worst]:.6g}."
    )
    for explanation, mistaken_value in usual_mistakes(expected):
        if agrees(theirs, mistaken_value):
            return f"{message} {explanation}"
    return message


def describe_wrong_shape(theirs: Array, expected: ExpectedPart) -> str:
    shape = expected.value.shape
    message = f"Your {expected.name} has the shape {theirs.shape}, and should have {shape}."
    if theirs.shape == shape[::-1]:
        return f"{message} Is it transposed?"
    return message


def usual_mistakes(expected: ExpectedPart) -> Iterator[tuple[str, Array]]:
    """Yield an explanation of each usual mistake, and the value that the mistake would give."""
    correct = expected.value
    penalty = expected.penalty
    unpenalised = correct - penalty
    yield "It leaves out the L2 penalty.", unpenalised
    yield "It penalises the bias too; only W should be.", correct + expected.bias_penalty
    yield "Its penalty is twice too large: the objective has l2/2.", correct + penalty
    yield "Its penalty is half as large as it should be.", correct - penalty / 2
    yield "It divides the penalty by the number of rows.", unpenalised + penalty / ROWS

    mistakes_in_the_loss = {
        "It sums over the rows, and should take their mean.": ROWS * unpenalised,
        "It takes the mean over the classes too; only the rows need one.": unpenalised / CLASSES,
        "Its sign is wrong: the loss is −log p, and the error p − y.": -unpenalised,
        "It takes a logarithm to base 2; use the natural one.": unpenalised / np.log(2),
        "It takes a logarithm to base 10; use the natural one.": unpenalised / np.log(10),
    }
    # Whoever makes one of these mistakes may have left the penalty out as well.
    for their_penalty in (penalty, np.zeros_like(penalty)):
        for explanation, value in mistakes_in_the_loss.items():
            yield explanation, value + their_penalty
    yield "Its sign is wrong.", -correct
