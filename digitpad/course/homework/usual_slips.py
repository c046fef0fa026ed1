"""Each formula of the assignment, with the ways in which students usually get it wrong.

In each list the right ways come first, and the likelier slips before the rarer.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from digitpad.course.homework.examples import Example
from digitpad.course.homework.marks import Cause
from digitpad.course.homework.slips import LOSS_TOLERANCE, Formula, Way
from digitpad.engine.arrays import Array
from digitpad.engine.softmax import one_hot, softmax

Part = Callable[..., Any]


def unchanged(values: Array) -> Array:
    return values


def sigmoid(Z: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-Z)))


def likeliest(P: Array) -> Array:
    """A 1 at each row's largest number, and 0 elsewhere."""
    return one_hot(P.argmax(axis=1), P.shape[1])


# The scores

PRODUCTS = (
    Way(lambda X, W: X @ W),
    Way(
        lambda X, W: W @ X,
        Cause.ORDER,
        "It works out `W @ X`, and the order matters. The arguments come as `X, W, b`, and the "
        "rows of `X` (n × d) must meet the columns of `W` (d × k).",
    ),
    Way(
        lambda X, W: X * W,
        Cause.FORMULA,
        "It multiplies `X` and `W` number by number, as `*` does. A matrix product is `@`.",
    ),
    Way(lambda X, W: X @ W.T, Cause.TRANSPOSE, "It transposes `W`, which is d × k already."),
    Way(lambda X, W: X.T @ W, Cause.TRANSPOSE, "It transposes `X`, which is n × d already."),
    *(
        Way(product, Cause.TRANSPOSE, "It takes the images for columns, and here each is a row.")
        for product in (lambda X, W: W.T @ X, lambda X, W: W @ X.T, lambda X, W: W.T @ X.T)
    ),
    Way(
        lambda X, W: X / 255 @ W,
        Cause.FACTOR,
        "It divides the pixels by 255, but they run from 0 to 1 already.",
    ),
    Way(
        lambda X, W: X @ W / len(W),
        Cause.DIVISOR,
        "It takes the mean of pixel × weight, and a score is their sum.",
    ),
    Way(
        lambda X, W: X[:, -1:] * W[-1],
        Cause.FORMULA,
        "Only the last pixel counts. Does a loop have `=` where it needs `+=`?",
    ),
)
BIASES = (
    Way(lambda XW, e: XW + e.b),
    Way(lambda XW, e: XW, Cause.BIAS, "The bias is missing: add `b` to every row."),
    Way(lambda XW, e: XW - e.b, Cause.SIGN, "The bias has the wrong sign: it is subtracted."),
    Way(lambda XW, e: XW * e.b, Cause.BIAS, "It multiplies by the bias, where it should add it."),
    Way(
        lambda XW, e: XW + e.b[:, None],
        Cause.BIAS,
        "It adds the bias as a column, a number for each row. `b` has a number for each class.",
    ),
    Way(
        lambda XW, e: XW + e.d * e.b,
        Cause.BIAS,
        "It adds the bias once for each pixel, and a score needs it just once.",
    ),
    Way(
        lambda XW, e: XW + e.X.sum(axis=1, keepdims=True) * e.b,
        Cause.BIAS,
        "It adds the bias to the weights. Add it after the product.",
    ),
    *(
        Way(add, Cause.BIAS, "It adds the same bias to every class, and each has its own in `b`.")
        for add in (
            lambda XW, e: XW + e.b[0],
            lambda XW, e: XW + e.b.sum(),
            lambda XW, e: XW + e.b.mean(),
            lambda XW, e: XW + 1,
        )
    ),
)
AFTER_SCORES = (
    Way(unchanged),
    Way(softmax, Cause.FORMULA, "It goes on to take the softmax. Stop at the scores."),
    Way(
        np.exp, Cause.FORMULA, "It goes on to take exp, which is softmax’s job. Stop at the scores."
    ),
    Way(sigmoid, Cause.SIGMOID, "It puts the scores through a sigmoid. Leave them as they are."),
    Way(
        lambda Z: np.maximum(Z, 0), Cause.FORMULA, "It cuts scores off at 0. They may be negative."
    ),
)


def scores_by(example: Example, multiply: Part, add_bias: Part, finish: Part) -> Any:
    return finish(add_bias(multiply(example.X, example.W), example))


SCORES = Formula(scores_by, (PRODUCTS, BIASES, AFTER_SCORES))

# The softmax

# The first three give the same probabilities. Large scores tell them apart, in extremes.py.
SHIFTS = (
    Way(lambda Z: Z.max(axis=1, keepdims=True)),
    Way(lambda Z: 0),
    Way(lambda Z: Z.max()),
    Way(
        lambda Z: Z.max(axis=1),
        Cause.KEEPDIMS,
        "The rows’ largest scores are laid along a row, so each is subtracted from a column. "
        "Give `max` the option `keepdims=True`, which keeps them in a column.",
    ),
    Way(
        lambda Z: Z.max(axis=0),
        Cause.AXIS,
        "It subtracts each column’s largest score, which changes the probabilities. "
        "A row’s largest is along `axis=1`.",
    ),
)
POWERS = (
    Way(lambda Z, shift: np.exp(Z - shift)),
    Way(
        lambda Z, shift: Z - shift,
        Cause.EXPONENTIAL,
        "It leaves out `np.exp`, which makes every score positive.",
    ),
    Way(
        lambda Z, shift: np.exp(shift - Z),
        Cause.SIGN,
        "The sign inside exp is wrong, so the lowest score gets the most probability.",
    ),
    Way(
        lambda Z, shift: np.exp(Z) - shift,
        Cause.SHIFT,
        "It subtracts the largest score after exp. That belongs inside the brackets.",
    ),
    *(
        Way(
            lambda Z, shift, base=base: base ** (Z - shift),
            Cause.EXPONENTIAL,
            f"It takes powers of {base:g}, where softmax takes powers of e: `np.exp`.",
        )
        for base in (2.0, 10.0)
    ),
    Way(
        lambda Z, shift: np.exp(Z / shift),
        Cause.SHIFT,
        "It divides by the largest score, which changes the probabilities. Subtract it.",
    ),
)
SIGMOID_WORDS = (
    "It takes a sigmoid of each score alone. Softmax divides exp of a score by the sum of exp "
    "over its whole row."
)
SHARES = (
    Way(lambda E, Z: E / E.sum(axis=1, keepdims=True)),
    Way(
        lambda E, Z: E / E.sum(axis=0),
        Cause.AXIS,
        "Its columns add up to 1, where its rows should: it sums along the wrong axis. "
        "A row’s total is along `axis=1`.",
    ),
    Way(
        lambda E, Z: E / E.sum(),
        Cause.AXIS,
        "The whole table adds up to 1, where each row should: the sum has no axis. "
        "A row’s total is along `axis=1`.",
    ),
    Way(
        lambda E, Z: E / E.sum(axis=1),
        Cause.KEEPDIMS,
        "The rows’ totals are laid along a row, so each divides a column. "
        "Give `sum` the option `keepdims=True`, which keeps them in a column.",
    ),
    Way(
        lambda E, Z: E / E.sum(axis=0)[:, None],
        Cause.AXIS,
        "It divides by the columns’ totals, along the wrong axis. A row’s total is along `axis=1`.",
    ),
    Way(lambda E, Z: E, Cause.NOT_NORMALISED, "It never divides each row by its total."),
    Way(lambda E, Z: E / (1 + E), Cause.SIGMOID, SIGMOID_WORDS),
    Way(
        lambda E, Z: sigmoid(Z) / sigmoid(Z).sum(axis=1, keepdims=True),
        Cause.SIGMOID,
        SIGMOID_WORDS,
    ),
    Way(
        lambda E, Z: E / Z.sum(axis=1, keepdims=True),
        Cause.NOT_NORMALISED,
        "It divides by the sum of the scores, where it needs the sum of their exps.",
    ),
    Way(
        lambda E, Z: E / np.exp(Z.sum(axis=1, keepdims=True)),
        Cause.NOT_NORMALISED,
        "It divides by exp of the sum, where it needs the sum of the exps.",
    ),
    *(
        Way(
            divide,
            Cause.SHIFT,
            "It subtracts the largest score on just one side of the fraction. "
            "Use the same exps above and below.",
        )
        for divide in (
            lambda E, Z: E / np.exp(Z).sum(axis=1, keepdims=True),
            lambda E, Z: np.exp(Z) / E.sum(axis=1, keepdims=True),
        )
    ),
    Way(
        lambda E, Z: E / E.mean(axis=1, keepdims=True),
        Cause.DIVISOR,
        "It divides each row by its mean, where it needs the row’s sum.",
    ),
    Way(
        lambda E, Z: np.log(E / E.sum(axis=1, keepdims=True)),
        Cause.LOGARITHM,
        "It gives the logarithms of the probabilities. Give the probabilities themselves.",
    ),
    Way(
        lambda E, Z: likeliest(Z),
        Cause.FORMULA,
        "It gives everything to the highest score. Softmax gives each class a share.",
    ),
)


def softmax_by(example: Example, shift: Part, power: Part, share: Part) -> Any:
    Z = example.Z
    return share(power(Z, shift(Z)), Z)


SOFTMAX = Formula(softmax_by, (SHIFTS, POWERS, SHARES))

# The loss

DIVISORS = (
    Way(lambda e: e.n),
    Way(
        lambda e: 1,
        Cause.SUM_FOR_MEAN,
        "For {it}, it sums over the rows, and should take their mean.",
        alone="{it_is} exactly {n} times too large, and there are {n} rows. It sums over the rows, "
        "where the loss takes their mean.",
    ),
    Way(
        lambda e: e.n * e.k,
        Cause.DIVISOR,
        "For {it}, it takes the mean over the classes too, and only the rows need one.",
        alone="{it_is} exactly {k} times too small, and there are {k} classes. It takes the mean "
        "over the classes too, and only the rows need one.",
    ),
    Way(
        lambda e: e.k,
        Cause.DIVISOR,
        "{it_is} divided by the number of classes, and the mean needs the number of rows.",
    ),
    Way(lambda e: e.n**2, Cause.DIVISOR, "{it_is} divided by the number of rows twice."),
    Way(
        lambda e: e.n - 1,
        Cause.DIVISOR,
        "{it_is} divided by n − 1, and the mean of n rows needs n.",
    ),
)
LOGARITHMS = (
    Way(np.log),
    Way(
        np.log2, Cause.LOGARITHM, "It takes the logarithm to base 2. Use the natural one, `np.log`."
    ),
    Way(
        np.log10,
        Cause.LOGARITHM,
        "It takes the logarithm to base 10. Use the natural one, `np.log`.",
    ),
    Way(unchanged, Cause.LOGARITHM, "It takes no logarithm: a row’s loss is −ln p."),
    Way(np.log1p, Cause.LOGARITHM, "It takes the logarithm of 1 + p, where it needs that of p."),
    *(
        Way(
            guarded,
            Cause.LOGARITHM,
            "Its guard against the logarithm of 0 is so large that it changes the loss. "
            "Use a tiny number, such as `1e-12`.",
        )
        for guard in (0.001, 0.01, 0.1)
        for guarded in (
            lambda p, guard=guard: np.log(p + guard),
            lambda p, guard=guard: np.log(np.clip(p, guard, 1 - guard)),
        )
    ),
)


def true_class(P: Array, Y: Array) -> Array:
    """Each row's number in the column of its true class."""
    return np.asarray((P * Y).sum(axis=1))


ROW_LOSSES = (
    Way(lambda P, Y, log: -log(true_class(P, Y))),
    Way(
        lambda P, Y, log: -log(P).sum(axis=1),
        Cause.FORMULA,
        "It counts every class, and only the true one counts. Multiply by `Y`, number by "
        "number, to pick it out.",
    ),
    Way(
        lambda P, Y, log: -log(P.max(axis=1)),
        Cause.FORMULA,
        "It takes each row’s largest probability, where it needs that of the true class.",
    ),
    Way(
        lambda P, Y, log: -(Y * log(P) + (1 - Y) * log(1 - P)).sum(axis=1),
        Cause.FORMULA,
        "It also counts ln(1 − p) for the wrong classes, as the loss of a sigmoid does. "
        "With softmax, only the true class counts.",
    ),
    Way(
        lambda P, Y, log: -log(true_class(softmax(P), Y)),
        Cause.FORMULA,
        "It takes the softmax of `P`, which holds probabilities already.",
    ),
    Way(
        lambda P, Y, log: ((P - Y) ** 2).sum(axis=1),
        Cause.FORMULA,
        "It is the squared error. The loss here is −ln p, for the true class’s p.",
    ),
    Way(
        lambda P, Y, log: np.full(len(P), -log(true_class(P, Y).mean())),
        Cause.ORDER,
        "It takes the logarithm of the mean, where it needs the mean of the logarithms.",
    ),
    Way(
        lambda P, Y, log: -log(true_class(P, Y).sum(keepdims=True)),
        Cause.AXIS,
        "It adds up all the rows’ probabilities before the logarithm. Keep one for each row, "
        "with `axis=1`.",
    ),
    Way(
        lambda P, Y, log: np.full(len(P), -log((P * Y).sum(axis=0)).mean()),
        Cause.AXIS,
        "It sums down the columns, along the wrong axis. A row’s true class is along `axis=1`.",
    ),
    Way(
        lambda P, Y, log: -(P * log(P)).sum(axis=1),
        Cause.FORMULA,
        "It weighs the logarithms by `P`, where it needs `Y`.",
    ),
    Way(
        lambda P, Y, log: -log(1 - true_class(P, Y)),
        Cause.FORMULA,
        "It uses 1 − p, where it needs the true class’s p.",
    ),
    *(
        Way(
            crossed,
            Cause.FORMULA,
            "It mixes one row’s class with other rows’ probabilities, as a matrix product or "
            "`P[:, classes]` does. `P * Y` pairs each row with its own class.",
        )
        for crossed in (
            lambda P, Y, log: -(log(P) @ Y.T).mean(axis=1),
            lambda P, Y, log: -(log(P) @ Y.T).sum(axis=1),
        )
    ),
    Way(
        lambda P, Y, log: 1 - true_class(P, Y),
        Cause.LOGARITHM,
        "It takes no logarithm: a row’s loss is −ln p, and not 1 − p.",
    ),
    *(
        Way(
            lambda P, Y, log, tiny=10.0**-power: -log(P * Y + tiny).sum(axis=1),
            Cause.FORMULA,
            "It takes the logarithm of all of `P * Y`, so the wrong classes’ zeros count too. "
            "Add each row up before the logarithm.",
        )
        for power in (7, 8, 9, 10, 12, 15)
    ),
    Way(
        lambda P, Y, log: -log(true_class(P, Y)[:1]),
        Cause.ONE_ROW,
        "Only the first row counts. Is `return` inside a loop?",
    ),
    Way(
        lambda P, Y, log: -log(true_class(P, Y)[-1:]),
        Cause.ONE_ROW,
        "Only the last row counts. Does a loop have `=` where it needs `+=`?",
    ),
)
LOSS_MEANS = (
    *(
        way._replace(does=lambda losses, e, divisor=way.does: losses.sum() / divisor(e))
        for way in DIVISORS
    ),
    *(
        Way(each, Cause.SHAPE, "It gives a loss for each row. Give one number: their mean.")
        for each in (lambda losses, e: losses, lambda losses, e: losses / e.n)
    ),
)
LOSS_SIGNS = (
    Way(1),
    Way(-1, Cause.SIGN, "The sign is wrong: ln p is negative, and the loss is −ln p."),
)


def loss_by(example: Example, row_losses: Part, log: Part, mean: Part, sign: int) -> Any:
    return sign * mean(row_losses(example.P, example.Y, log), example)


LOSS = Formula(loss_by, (ROW_LOSSES, LOGARITHMS, LOSS_MEANS, LOSS_SIGNS), LOSS_TOLERANCE)

# The gradient

ERRORS = (
    Way(lambda P, Y: P - Y),
    Way(
        lambda P, Y: Y - P,
        Cause.SIGN,
        "The sign is wrong in {it}: the error comes out as Y − P, and should be P − Y. "
        "Steps against this gradient would climb.",
    ),
    Way(lambda P, Y: P, Cause.FORMULA, "`Y` is missing from {it}: the error is `P - Y`."),
    *(
        Way(error, Cause.FORMULA, "`P` is missing from {it}: the error is `P - Y`.")
        for error in (lambda P, Y: Y, lambda P, Y: -Y)
    ),
    Way(lambda P, Y: P + Y, Cause.SIGN, "`Y` has the wrong sign in {it}: the error is `P - Y`."),
    *(
        Way(
            error,
            Cause.FORMULA,
            "1 is subtracted from the wrong places in {it}. `P - Y` takes "
            "it from each row’s true class alone.",
        )
        for error in (lambda P, Y: P - 1, lambda P, Y: P - Y.max(axis=0))
    ),
    Way(
        lambda P, Y: (P - 1) * Y,
        Cause.FORMULA,
        "Only the true classes count in {it}. A wrong class has an error too: its probability.",
    ),
    Way(
        lambda P, Y: (P - Y) * P * (1 - P),
        Cause.SIGMOID,
        "The error is multiplied by a sigmoid’s slope, p(1 − p), in {it}. `P - Y` is the whole "
        "slope already.",
    ),
    Way(
        lambda P, Y: -Y / P,
        Cause.FORMULA,
        "−Y / P, in {it}, is the slope along the probabilities. Along the scores it is `P - Y`.",
    ),
    Way(
        lambda P, Y: softmax(P) - Y,
        Cause.FORMULA,
        "The softmax is taken again in {it}, but `P` holds probabilities already.",
    ),
    Way(
        lambda P, Y: likeliest(P) - Y,
        Cause.FORMULA,
        "The likeliest class stands in for the probabilities in {it}. The error is `P - Y`.",
    ),
    *(
        Way(error, Cause.SIGN, "The error loses its sign in {it}. Use `P - Y` as it is.")
        for error in (lambda P, Y: np.abs(P - Y), lambda P, Y: (P - Y) ** 2)
    ),
)
PIXELS_BY_ERRORS = (
    Way(lambda X, error: X.T @ error),
    Way(
        lambda X, error: X @ error,
        Cause.TRANSPOSE,
        "`X` is not transposed in {it}. The sum runs over the n rows, so it needs `X.T` (d × n).",
    ),
    *(
        Way(
            product,
            Cause.TRANSPOSE,
            "The wrong sizes meet in {it}. The transpose `X.T` (d × n) "
            "goes first, and the error (n × k) second.",
        )
        for product in (
            lambda X, error: X @ error.T,
            lambda X, error: error @ X.T,
            lambda X, error: error @ X,
            lambda X, error: X.T @ error.T,
        )
    ),
    Way(
        lambda X, error: error.T @ X,
        Cause.TRANSPOSE,
        "{it_is} transposed: k × d, where `W` is d × k.",
    ),
    *(
        Way(
            product,
            Cause.FORMULA,
            "{it_is} multiplied number by number, as by `*`. A matrix product is `@`.",
        )
        for product in (lambda X, error: X.T * error, lambda X, error: X * error)
    ),
    Way(
        lambda X, error: X.reshape(X.T.shape) @ error,
        Cause.TRANSPOSE,
        "`X` is reshaped in {it}, which jumbles its numbers. The transpose is `X.T`.",
    ),
    Way(
        lambda X, error: np.outer(X.mean(axis=0), error.sum(axis=0)),
        Cause.ORDER,
        "The mean comes before the product in {it}. Each row’s pixels go with its own error.",
    ),
    Way(
        lambda X, error: np.outer(X[-1], error[-1]),
        Cause.ONE_ROW,
        "Only the last row counts in {it}. Does a loop have `=` where it needs `+=`?",
    ),
    Way(
        lambda X, error: np.outer(X[0], error[0]),
        Cause.ONE_ROW,
        "Only the first row counts in {it}. Is `return` inside a loop?",
    ),
)
ERROR_TOTALS = (
    Way(lambda error: error.sum(axis=0)),
    *(
        Way(
            total,
            Cause.AXIS,
            "{it_is} taken along the wrong axis, a number for each row. "
            "A number for each class comes from `axis=0`.",
        )
        for total in (lambda error: error.sum(axis=1), lambda error: error.sum(axis=1)[:, None])
    ),
    Way(
        lambda error: error.sum(),
        Cause.AXIS,
        "It is 0, as when the whole table is taken with no axis. "
        "A number for each class comes from `axis=0`.",
    ),
    *(
        Way(
            each,
            Cause.SHAPE,
            "{it} still has a row for each image. Take their mean, along `axis=0`.",
        )
        for each in (lambda error: error * len(error), unchanged)
    ),
    Way(
        lambda error: error[-1],
        Cause.ONE_ROW,
        "Only the last row counts in {it}. Does a loop have `=` where it needs `+=`?",
    ),
    Way(
        lambda error: error[0],
        Cause.ONE_ROW,
        "Only the first row counts in {it}. Is `return` inside a loop?",
    ),
)
GRADIENT_DIVISORS = (
    *DIVISORS,
    Way(
        lambda e: 1 / e.n,
        Cause.DIVISOR,
        "{it_is} multiplied by the number of rows, and the mean divides by it.",
    ),
    Way(
        lambda e: e.d,
        Cause.DIVISOR,
        "{it_is} divided by the number of pixels, and the mean needs the number of rows.",
    ),
    Way(
        lambda e: e.n * e.d,
        Cause.DIVISOR,
        "{it_is} divided by the number of pixels too, and only the rows need a mean.",
    ),
)


def dW_by(example: Example, error: Part, multiply: Part, divisor: Part) -> Any:
    return multiply(example.X, error(example.P, example.Y)) / divisor(example)


def db_by(example: Example, error: Part, total: Part, divisor: Part) -> Any:
    return total(error(example.P, example.Y)) / divisor(example)


WEIGHTS_GRADIENT = Formula(dW_by, (ERRORS, PIXELS_BY_ERRORS, GRADIENT_DIVISORS))
BIAS_GRADIENT = Formula(db_by, (ERRORS, ERROR_TOTALS, GRADIENT_DIVISORS))

# The step

MOVES = (
    Way(lambda slope, rate: rate * slope),
    Way(
        lambda slope, rate: rate * slope.T,
        Cause.TRANSPOSE,
        "The gradient is transposed in the step of {it}, and had the right shape already.",
    ),
    Way(lambda slope, rate: slope, Cause.RATE, "`rate` is missing from the step of {it}."),
    Way(
        lambda slope, rate: slope / rate,
        Cause.RATE,
        "The step of {it} is divided by `rate`, and should be multiplied by it.",
    ),
    Way(
        lambda slope, rate: rate**2 * slope,
        Cause.RATE,
        "The step of {it} is multiplied by `rate` twice.",
    ),
    Way(lambda slope, rate: 2 * rate * slope, Cause.FACTOR, "The step of {it} is twice too long."),
    Way(lambda slope, rate: rate * slope / 2, Cause.FACTOR, "The step of {it} goes only half way."),
    Way(
        lambda slope, rate: rate * np.sign(slope),
        Cause.FORMULA,
        "The step of {it} uses only the gradient’s sign, and needs its size too.",
    ),
    Way(
        lambda slope, rate: rate * slope.sum(),
        Cause.FORMULA,
        "The step of {it} adds the gradient up. Each number has a slope of its own.",
    ),
    Way(lambda slope, rate: rate, Cause.FORMULA, "The gradient is missing from the step of {it}."),
    Way(
        lambda slope, rate: rate + slope,
        Cause.RATE,
        "`rate` is added to the gradient in the step of {it}, and should multiply it.",
    ),
    *(
        Way(
            move,
            Cause.DIVISOR,
            "The step of {it} takes a mean of the gradient, which is one already.",
        )
        for move in (
            lambda slope, rate: rate * slope / len(slope),
            lambda slope, rate: rate * slope.mean(axis=0),
        )
    ),
    *(
        Way(
            lambda slope, rate, fixed=fixed: fixed * slope,
            Cause.RATE,
            f"The step of {{it}} always has a rate of {fixed:g}. Use the `rate` that is given.",
        )
        for fixed in (digit / scale for scale in (10, 100, 1000) for digit in range(1, 10))
    ),
)
UPDATES = (
    Way(lambda old, move, rate: old - move),
    Way(
        lambda old, move, rate: old + move,
        Cause.SIGN,
        "The sign is wrong in the step of {it}. The gradient points uphill, so subtract it.",
    ),
    *(
        Way(
            update,
            Cause.FORMULA,
            "Only the step is given for {it}. Subtract it from the old value.",
        )
        for update in (lambda old, move, rate: move, lambda old, move, rate: -move)
    ),
    Way(
        lambda old, move, rate: move - old,
        Cause.SIGN,
        "The sign is wrong in {it}: the old value is subtracted from the step.",
    ),
    Way(
        lambda old, move, rate: rate * old - move,
        Cause.RATE,
        "`rate` multiplies the old value of {it} too. It belongs to the gradient alone.",
    ),
    Way(
        lambda old, move, rate: old - rate * old,
        Cause.FORMULA,
        "The step of {it} uses the old value in place of its gradient.",
    ),
)


def new_W_by(example: Example, move: Part, update: Part) -> Any:
    return update(example.W, move(example.dW, example.rate), example.rate)


def new_b_by(example: Example, move: Part, update: Part) -> Any:
    return update(example.b, move(example.db, example.rate), example.rate)


WEIGHTS_STAY = Way(lambda old, move, rate: old, Cause.FORMULA, "`W` is given back unchanged.")
BIAS_STAYS = Way(
    lambda old, move, rate: old,
    Cause.BIAS,
    "`b` is given back unchanged. The bias takes a step too, against `db`.",
)
NEW_WEIGHTS = Formula(new_W_by, (MOVES, (*UPDATES, WEIGHTS_STAY)))
NEW_BIAS = Formula(new_b_by, (MOVES, (*UPDATES, BIAS_STAYS)))
