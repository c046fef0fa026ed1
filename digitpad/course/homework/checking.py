"""Mark each of a student's functions, apart from the others."""

import numpy as np

from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import Arguments, Caller, Failure, Trouble
from digitpad.course.homework.marks import Grade, Mark, Table, Tick
from digitpad.engine.arrays import Array
from digitpad.engine.softmax import loss_and_gradient, one_hot


def check_all(caller: Caller) -> dict[str, Mark]:
    """A mark for each of the five functions, in the assignment's order."""
    return {name: check_function(name, caller) for name in EXERCISES}


def check_function(name: str, caller: Caller) -> Mark:
    """Mark one function."""
    arguments, truth = example_for(name)
    answer = caller(name, arguments)
    if isinstance(answer, Failure):
        is_blank = answer.trouble in (Trouble.MISSING, Trouble.NOT_WRITTEN)
        grade = Grade.NOT_WRITTEN if is_blank else Grade.WRONG
        return Mark(name, grade, answer.message, line=answer.line)
    agrees = len(answer.values) == len(truth) and all(
        theirs.shape == ours.shape and np.allclose(theirs, ours, atol=1e-4)
        for theirs, ours in zip(answer.values, truth, strict=True)
    )
    return Mark(
        name,
        Grade.RIGHT if agrees else Grade.WRONG,
        "It agrees." if agrees else "It differs.",
        ticks=(Tick("the numbers agree", agrees),),
        theirs=Table("Yours gives", answer.values[0]),
        truth=Table("It should give", truth[0]),
    )


def example_for(name: str) -> tuple[Arguments, tuple[Array, ...]]:
    rng = np.random.default_rng(0)
    X, W, b = rng.random((4, 2)), rng.normal(size=(2, 3)), rng.normal(size=3)
    Y = one_hot(np.array([0, 1, 2, 0]), 3).astype(float)
    Z, P, L, _, dW, db = loss_and_gradient(X, Y, W, b, len(X))
    examples: dict[str, tuple[Arguments, tuple[Array, ...]]] = {
        "scores": ((X, W, b), (Z,)),
        "softmax": ((Z,), (P,)),
        "loss": ((P, Y), (np.array(L),)),
        "gradient": ((X, Y, P), (dW, db)),
        "step": ((W, b, dW, db, 0.5), (W - 0.5 * dW, b - 0.5 * db)),
    }
    return examples[name]
