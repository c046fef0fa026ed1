"""Recognise an objective in another course's form, and find the code that converts it to ours.

Each likely call is made, until one returns the loss and the gradient in some arrangement. The
calls are lines of Python made from our own templates, so the code that is shown is what was tried.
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
from digitpad.course.homework.own_gradient.wrappers import Wrapper
from digitpad.engine.arrays import Array

TRUTH = true_objective(PROBLEM, l2=0)

# A part's evidence for a form: it is right, or it is right but for a factor such as −1 or n.
EXACT = 3
PROPORTIONAL = 2

OUR_LOSS = "(np.logaddexp.reduce(X @ W + b, axis=1) - (Y * (X @ W + b)).sum(1)).mean()"
# A course may write the penalty as l2/2 · ‖W‖² or l2 · ‖W‖², and may divide it by the rows.
STRENGTHS = ("l2", "l2 / 2", "l2 * len(X)", "l2 * len(X) / 2")
# The ways to turn one array of weights and biases into a table with a column for each class.
TABLES = ("{}", "{}.T", "{}.reshape(-1, len(b))", "{}.reshape(len(b), -1).T")
# The ways to take dW and db out of one array: the bias is its last row, its first, or its tail.
UNPACKINGS = (
    *((f"{table}[:-1]", f"{table}[-1]") for table in TABLES),
    *((f"{table}[1:]", f"{table}[0]") for table in TABLES),
    ("{}[:W.size].reshape(W.shape)", "{}[W.size:]"),
    ("{}[:W.size].reshape(len(b), -1).T", "{}[W.size:]"),
)


class CallForm(NamedTuple):
    """A call, whose result is named `r`, and the Python that picks each part out of `r`."""

    call: str
    loss: str
    dW: str
    db: str
    evidence: int
    """The sum of its parts' evidence. The form with the most is taken to be the student's."""
    is_stacked: bool = False
    """Whether the bias is handed in as a row of the weights."""

    @property
    def supplies_the_loss(self) -> bool:
        """Whether the student's code gives no loss, so that ours stands in for it."""
        return self.loss == OUR_LOSS

    @property
    def is_exact(self) -> bool:
        """Whether every part that it picks out is right, when there is no penalty."""
        part_count = 2 if self.supplies_the_loss else 3
        return self.evidence == part_count * EXACT


class Conversion(NamedTuple):
    """The form that a student's code has, and the wrapper that gives it ours."""

    form: CallForm
    wrapper: Wrapper


def conversion_of(given: Any, name: str) -> Conversion | None:
    """Find how to convert a function or a class. Return None if its form is not one we know."""
    with (
        redirect_stdout(io.StringIO()),  # the student's code is called many times
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        form = likeliest_form(given, name)
        if form is None:
            return None
        wrapper = max(wrappers_of(form), key=lambda each: parts_right(each, {name: given}))
    return Conversion(form, wrapper)


def likeliest_form(given: Any, name: str) -> CallForm | None:
    best = None
    for form in forms_of(given, name):
        if best is None or form.evidence > best.evidence:
            best = form
        if best.is_exact:
            break
    return best


def value_of(source: str, names: Mapping[str, Any]) -> Any:
    """Run one of our lines on copies of the problem's arrays. It gives None if the line fails."""
    arrays = {name: getattr(PROBLEM, name).copy() for name in ("X", "Y", "W", "b")}
    with suppress(Exception, SystemExit):
        return eval(source, {"np": np, **arrays, **names})
    return None


def forms_of(given: Any, name: str) -> Iterator[CallForm]:
    """Yield a form for each call that gives something like the loss or the gradient."""
    for template in calls_of(given, name, PROBLEM):
        takes_a_bias = Role.BIAS.value in template
        for layout, Y in product(layouts(takes_a_bias), LABELS):
            call = template.format(**layout._asdict(), Y=Y, l2=Role.L2.value)  # {l2} stays a gap
            returned = value_of(call.format(l2=0), {name: given})
            for form in readings_of(call, dict(arrays_in(returned, "r"))):
                yield form._replace(is_stacked=layout.is_stacked)


def arrays_in(returned: Any, path: str, depth: int = 3) -> Iterator[tuple[str, Array]]:
    """Yield every array or number in a result, with the Python that reaches it, such as r[1]."""
    if not isinstance(returned, dict | tuple | list):
        array = as_array(returned)
        if array is not None:
            yield path, array
    elif depth > 0:
        items = returned.items() if isinstance(returned, dict) else enumerate(returned)
        for key, item in items:
            if isinstance(key, int) or str(key).isidentifier():
                yield from arrays_in(item, f"{path}[{key!r}]", depth - 1)


def readings_of(call: str, arrays: Mapping[str, Array]) -> Iterator[CallForm]:
    """Yield each way to take a loss, dW and db from these arrays that has some evidence for it."""
    true_loss, true_dW, true_db = TRUTH
    numbers = {path: array for path, array in arrays.items() if array.size == 1}
    loss = max(numbers, key=lambda path: is_close(numbers[path], true_loss), default=OUR_LOSS)
    loss_evidence = EXACT if numbers and is_close(numbers[loss], true_loss) else 0

    for (dW, their_dW), (db, their_db) in gradients_in(arrays):
        evidence = loss_evidence + likeness(their_dW, true_dW) + likeness(their_db, true_db)
        if evidence:
            yield CallForm(call, loss, dW, db, evidence)


Picked = tuple[str, Array]
"""The Python that picks an array out of `r`, and that array."""


def gradients_in(arrays: Mapping[str, Array]) -> Iterator[tuple[Picked, Picked]]:
    """Yield each dW and db of the right shapes that the arrays hold, apart or packed together."""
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


def wrappers_of(form: CallForm) -> Iterator[Wrapper]:
    """Yield a wrapper for each way in which the penalty may be meant. The plainest comes first."""
    takes_a_penalty = Role.L2.value in form.call
    if not takes_a_penalty:
        yield Wrapper("X, Y, W, b", form.call, form.loss, form.dW, form.db)
        return
    if form.supplies_the_loss:
        loss = f"{OUR_LOSS} + l2 / 2 * (W**2).sum()"
        loss_with_free_bias = loss
    else:
        loss = form.loss
        loss_with_free_bias = f"{loss} - l2 / 2 * b @ b"
    for strength in STRENGTHS:
        wrapper = Wrapper("X, Y, W, b, l2", form.call.format(l2=strength), loss, form.dW, form.db)
        yield wrapper
        if form.is_stacked:  # a bias among the weights may be penalised with them, so undo that
            yield wrapper._replace(loss=loss_with_free_bias, db=f"{form.db} - l2 * b")


def parts_right(wrapper: Wrapper, names: Mapping[str, Any]) -> int:
    """Count how many of the three parts a wrapper gets right, when there is a penalty."""
    parts = value_of(f"({wrapper.as_lambda()})(X, Y, W, b, {L2})", names) or ()
    truths = true_objective(PROBLEM, L2)
    return sum(
        theirs.shape == truth.shape and is_close(theirs, truth)
        for theirs, truth in zip(map(np.squeeze, parts), truths, strict=False)
    )
