"""Recognise an objective in another course's form, and write the line that converts it to ours.

Each likely call is made, until one returns the loss and the gradient in some arrangement. The
calls are lines of Python made from our own templates, so the line that is shown is the one tried.
"""

import io
import warnings
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout, suppress
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from digitpad.course.homework.calls import as_array
from digitpad.course.homework.own_gradient.form_calls import LABELS, calls_of, layouts
from digitpad.course.homework.own_gradient.objective_slips import L2, PROBLEM, true_objective
from digitpad.course.homework.own_gradient.roles import Role
from digitpad.engine.arrays import Array

TRUTH = true_objective(PROBLEM, l2=0)

# How much it counts that a part is right, or right but for a factor such as −1 or n.
EXACT = 3
PROPORTIONAL = 2

OUR_LOSS = "(np.logaddexp.reduce(X @ W + b, axis=1) - (Y * (X @ W + b)).sum(1)).mean()"
# A course may write the penalty as l2/2 · ‖W‖² or l2 · ‖W‖², and may divide it by the rows.
STRENGTHS = ("l2", "l2 / 2", "l2 * len(X)", "l2 * len(X) / 2")
TABLES = ("{}", "{}.T", "{}.reshape(-1, len(b))", "{}.reshape(len(b), -1).T")
UNPACKINGS = (
    *((f"{table}[:-1]", f"{table}[-1]") for table in TABLES),
    *((f"{table}[1:]", f"{table}[0]") for table in TABLES),
    ("{}[:W.size].reshape(W.shape)", "{}[W.size:]"),
    ("{}[:W.size].reshape(len(b), -1).T", "{}[W.size:]"),
)


class Form(NamedTuple):
    """A call, whose result is named `r`, and the Python that picks each part out of `r`."""

    call: str
    loss: str
    dW: str
    db: str
    evidence: int
    is_stacked: bool = False
    """Whether the bias is handed in as a row of the weights."""


class Wrapper(NamedTuple):
    source: str
    """A lambda of our form."""
    supplies_the_loss: bool
    is_exact: bool
    """Whether every part that it picks out is right, with no penalty."""


def wrapper_for(given: Any, name: str) -> Wrapper | None:
    """The wrapper that gives this function or class our form, if it has a form that we know."""
    with (
        redirect_stdout(io.StringIO()),  # it is called many times
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        best = None
        for form in forms_of(given, name):
            if best is None or form.evidence > best.evidence:
                best = form
            if is_exact(best):
                break
        if best is None:
            return None
        source = max(sources_of(best), key=lambda each: parts_right(each, {name: given}))
    return Wrapper(source, best.loss == OUR_LOSS, is_exact(best))


def is_exact(form: Form) -> bool:
    parts = 2 if form.loss == OUR_LOSS else 3
    return form.evidence == parts * EXACT


def value_of(source: str, names: Mapping[str, Any]) -> Any:
    """Run one of our lines on copies of the problem's arrays. It gives None if the line fails."""
    arrays = {name: getattr(PROBLEM, name).copy() for name in ("X", "Y", "W", "b")}
    with suppress(Exception, SystemExit):
        return eval(source, {"np": np, **arrays, **names})
    return None


def forms_of(given: Any, name: str) -> Iterator[Form]:
    """Each call that gives something like the loss or the gradient."""
    for template in calls_of(given, name, PROBLEM):
        for layout, Y in product(layouts(Role.BIAS.value in template), LABELS):
            call = template.format(**layout._asdict(), Y=Y, l2=Role.L2.value)
            returned = value_of(call.format(l2=0), {name: given})
            for form in readings_of(call, dict(arrays_in(returned, "r"))):
                yield form._replace(is_stacked=layout.is_stacked)


def arrays_in(returned: Any, path: str, depth: int = 3) -> Iterator[tuple[str, Array]]:
    """Every array or number in the result, with the Python that reaches it."""
    if isinstance(returned, dict | tuple | list):
        items = returned.items() if isinstance(returned, dict) else enumerate(returned)
        for key, item in items if depth else ():
            if isinstance(key, int) or str(key).isidentifier():
                yield from arrays_in(item, f"{path}[{key!r}]", depth - 1)
    elif (array := as_array(returned)) is not None:
        yield path, array


def readings_of(call: str, arrays: Mapping[str, Array]) -> Iterator[Form]:
    """Each way to take a loss, dW and db from these arrays that has some evidence for it."""
    true_loss, true_dW, true_db = TRUTH
    numbers = {path: array for path, array in arrays.items() if array.size == 1}
    loss = max(numbers, key=lambda path: is_close(numbers[path], true_loss), default=OUR_LOSS)
    loss_evidence = EXACT if numbers and is_close(numbers[loss], true_loss) else 0

    for (dW, their_dW), (db, their_db) in gradients_in(arrays):
        evidence = loss_evidence + likeness(their_dW, true_dW) + likeness(their_db, true_db)
        if evidence:
            yield Form(call, loss, dW, db, evidence)


Picked = tuple[str, Array]


def gradients_in(arrays: Mapping[str, Array]) -> Iterator[tuple[Picked, Picked]]:
    """Each dW and db of the right shapes that the arrays hold, apart or packed together."""
    d, k = PROBLEM.W.shape
    biases = [(path, array.ravel()) for path, array in arrays.items() if array.size == k]
    for path, array in arrays.items():
        if array.shape == (d, k):
            yield from product([(path, array)], biases)
        elif array.shape == (k, d):
            yield from product([(f"{path}.T", array.T)], biases)
        elif array.size == (d + 1) * k:
            for dW, db in UNPACKINGS:
                their_dW = value_of(dW.format("g"), {"g": array})
                their_db = value_of(db.format("g"), {"g": array})
                if np.shape(their_dW) == (d, k) and np.size(their_db) == k:
                    yield (dW.format(path), their_dW), (db.format(path), their_db.ravel())


def is_close(theirs: Array, truth: Array) -> bool:
    return bool(np.allclose(theirs, truth, rtol=1e-3, atol=1e-5))


def likeness(theirs: Array, truth: Array) -> int:
    if is_close(theirs, truth):
        return EXACT
    factor = np.vdot(theirs, truth) / np.vdot(truth, truth)
    return PROPORTIONAL if is_close(theirs / factor, truth) else 0


def sources_of(form: Form) -> Iterator[str]:
    """The form as a lambda, for each convention of the penalty. The plainest comes first."""

    def source(parameters: str, strength: str, loss: str, db: str) -> str:
        call = form.call.format(l2=strength)
        if (loss, form.dW, db) == ("r[0]", "r[1]", "r[2]"):
            return f"lambda {parameters}: {call}[:3]"
        return f"lambda {parameters}: (lambda r: ({loss}, {form.dW}, {db}))({call})"

    if Role.L2.value not in form.call:
        yield source("X, Y, W, b", "", form.loss, form.db)
        return
    loss = f"{OUR_LOSS} + l2 / 2 * (W**2).sum()" if form.loss == OUR_LOSS else form.loss
    for strength in STRENGTHS:
        yield source("X, Y, W, b, l2", strength, loss, form.db)
        if form.is_stacked:  # a bias among the weights is penalised with them
            without_bias = loss if form.loss == OUR_LOSS else f"{loss} - l2 / 2 * b @ b"
            yield source("X, Y, W, b, l2", strength, without_bias, f"{form.db} - l2 * b")


def parts_right(source: str, names: Mapping[str, Any]) -> int:
    """How many of the three parts a wrapper with a penalty gets right."""
    parts = value_of(f"({source})(X, Y, W, b, {L2})", names) or ()
    return sum(
        np.shape(np.squeeze(theirs)) == truth.shape and is_close(np.squeeze(theirs), truth)
        for theirs, truth in zip(parts, true_objective(PROBLEM, L2), strict=False)
    )
