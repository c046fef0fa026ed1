import numpy as np
import pytest
from scipy.special import log_softmax, softmax

import digitpad


def homework(n=7, sign=1, half=0.5, on_bias=0, decay=1, turn=False, log=log_softmax):
    def solution(X, Y, W, b, l2):
        log_p = log(X @ W + b, axis=1)
        error = sign * (np.exp(log_p) - Y) / n
        loss = -(Y * log_p).sum() / n + half * l2 * (W**2).sum()
        dW = X.T @ error + decay * l2 * W
        return loss, dW.T if turn else dW, error.sum(axis=0, keepdims=True) + on_bias * l2 * b

    return solution


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ({"n": 1}, ["sums over the rows"] * 3),
        ({"sign": -1}, ["sign is wrong"] * 2),
        ({"half": 1}, ["twice too large"]),
        ({"on_bias": 1}, ["penalises the bias"]),
        ({"decay": 0}, ["leaves out the L2"]),
        ({"turn": True}, ["transposed"]),
        ({}, []),
    ],
)
def test_check_gradient_says_where_and_why(slip, said):
    check = digitpad.check_gradient(homework(**slip))
    assert [words in line for words, line in zip(said, check.differences, strict=True)] == [
        True
    ] * len(said)
    assert (bool(check), check.remarks) == (not said, ())


def test_a_gradient_that_is_right_but_overflows_gets_a_remark():
    check = digitpad.check_gradient(
        homework(log=lambda z, axis: np.log(np.exp(z) / np.exp(z).sum(1)[:, None]))
    )
    assert (bool(check), "overflows" in repr(check)) == (True, True)


def objective(X, Y, W, b, l2=0.0, shift=lambda Z: Z.max(axis=1, keepdims=True), total=None):
    Z = X @ W + b
    E = np.exp(Z - shift(Z))
    P = E / (total(E) if total else E.sum(axis=1, keepdims=True))
    error = (P - Y) / len(X)
    return -np.log(P[Y == 1]).mean() + l2 / 2 * (W**2).sum(), X.T @ error + l2 * W, error.sum(0)


def test_a_remark_asks_for_nothing_that_the_code_does_already():
    (remark,) = digitpad.check_gradient(objective).remarks
    assert "logarithm of P" in remark
    assert "subtract" not in remark
    (remark,) = digitpad.check_gradient(lambda *given: objective(*given, shift=np.max)).remarks
    assert "row’s own largest" in remark


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (lambda X, Y, W, b: objective(X, Y, W, 0), "bias is missing"),
        (lambda X, Y, W, b: objective(X, Y, W, b, total=lambda E: E.sum(0)), "wrong axis"),
        (lambda X, Y, W, b: objective(X, Y, W, b, total=lambda E: E.sum(1)), "keepdims"),
        (lambda X, Y, W, b: objective(X, Y, W, b, 0, lambda Z: 0, lambda E: 1 + E), "sigmoid"),
        (lambda X, Y, W, b, reg: objective(X, Y, W, b), "leaves out the L2"),
        (lambda X, Y, W, b, strength=0: objective(X, Y, W, b, 2 * strength), "twice too large"),
    ],
)
def test_the_assignments_slips_are_named_here_too(function, said):
    check = digitpad.check_gradient(function)
    assert not check
    assert said in repr(check)


def test_l2_goes_only_to_a_penalty():
    handed = []

    def guarded(X, Y, W, b, eps=1e-12, floor=1e-9, verbose=False):
        handed.append((eps, floor, verbose))
        return objective(X, Y, W, b)

    def both(X, Y, W, b, eps=1e-12, *, lam):
        handed.append((eps, 1e-9, False))
        return objective(X, Y, W, b, lam)

    def warmed(X, Y, W, b, temperature=1.0):
        return objective(X, Y, W / temperature, b / temperature)

    assert all(digitpad.check_gradient(function) for function in (guarded, both, warmed))
    assert set(handed) == {(1e-12, 1e-9, False)}


# Correct solutions in other forms


def without_bias(W, X, y, reg):
    """Class numbers, and a penalty of reg · ‖W‖²."""
    P = softmax(X @ W, axis=1)
    loss = -np.log(P[np.arange(len(y)), y]).mean() + reg * (W * W).sum()
    P[np.arange(len(y)), y] -= 1
    return loss, X.T @ P / len(y) + 2 * reg * W


def by_columns(w, b, X, Y):
    A = softmax(w.T @ X + b, axis=0)
    m = X.shape[1]
    gradients = {"dw": X @ (A - Y).T / m, "db": (A - Y).sum(axis=1, keepdims=True) / m}
    return gradients, -(Y * np.log(A)).sum() / m


def flat(theta, num_classes, input_size, lambda_, data, labels):
    theta = theta.reshape(num_classes, -1)
    truth = np.eye(num_classes)[labels].T
    P = softmax(theta @ data, axis=0)
    cost = -(truth * np.log(P)).sum() / len(labels) + lambda_ / 2 * (theta**2).sum()
    return cost, ((P - truth) @ data.T / len(labels) + lambda_ * theta).ravel()


def ones_first(theta, X, y, lam):
    """It adds the ones itself, counts classes from 1, and divides its penalty by the rows."""
    theta = theta.reshape(X.shape[1] + 1, -1)
    J, dW, db = objective(X, np.eye(theta.shape[1])[y - 1], theta[1:], theta[0], lam / len(X))
    return J, np.vstack([db, dW]).ravel()


def class_numbers(X, y, W, b):
    return objective(X, np.eye(len(b))[y], W, b)


def two_things(X, Y, W, b, l2):
    return objective(X, Y, W, b, l2)[:2]


def no_loss(X, Y, W, b):
    return objective(X, Y, W, b)[1:]


def loss_last(X, Y, W, b):
    loss, dW, db = objective(X, Y, W, b)
    return dW, db, loss


def like_a_linear_layer(x, weight, bias, target, weight_decay=0.0):
    loss, dW, db = objective(x, np.eye(len(bias))[target], weight.T, bias, weight_decay)
    return loss, (dW.T, db)


def in_a_dictionary(params, X, Y):
    loss, dW, db = objective(X, Y, params["W"], params["b"])
    return loss, {"W": dW, "b": db}


def nameless(p, q, r, s):
    print("noise")
    return objective(s, q, r, p)


def needs_epsilon(X, Y, W, b, eps):
    return objective(X, Y, W, b, total=lambda E: E.sum(1, keepdims=True) + eps)


class WithMethods:
    def __init__(self, n_features, n_classes, reg=0.01):
        self.W = np.zeros((n_features, n_classes))
        self.b = np.zeros(n_classes)
        self.reg = reg

    def loss(self, X, y):
        return objective(X, np.eye(len(self.b))[y], self.W, self.b, self.reg)[0]

    def gradients(self, X, y):
        return objective(X, np.eye(len(self.b))[y], self.W, self.b, self.reg)[1:]

    def fit(self, X, y):
        pytest.exit("A check must not train.")


class ForwardAndBack:
    def __init__(self):
        self.weights = None
        self.bias = None

    def forward(self, X):
        self.X = X
        return softmax(X @ self.weights + self.bias, axis=1)

    def cross_entropy(self, y_pred, y_true):
        return -np.log(y_pred[y_true == 1]).mean()

    def backward(self, probs, Y):
        self.dW = self.X.T @ (probs - Y) / len(Y)
        self.db = (probs - Y).mean(axis=0)


def run_the_code_shown(check):
    _, definition, call = repr(check).split("\n\n")
    assert max(map(len, definition.splitlines())) <= 100
    names = dict(globals())
    exec(definition, names)
    return eval(call, names)


@pytest.mark.parametrize(
    "given",
    [
        without_bias,
        by_columns,
        flat,
        ones_first,
        class_numbers,
        two_things,
        no_loss,
        loss_last,
        like_a_linear_layer,
        in_a_dictionary,
        nameless,
        needs_epsilon,
        WithMethods,
        WithMethods(784, 10),
        WithMethods(784, 10).loss,
        ForwardAndBack,
    ],
)
def test_another_form_gets_a_wrapper_that_works(given, capsys):
    check = digitpad.check_gradient(given)
    assert not check
    assert "f(X, Y, W, b, l2)" in repr(check)
    assert "test_gradient_check.py" not in repr(check)
    assert capsys.readouterr().out.count("noise") <= 1
    assert run_the_code_shown(check)
    assert digitpad.check_gradient(eval(check.wrapper))


def summed(W, X, y, reg):
    loss, dW = without_bias(W, X, y, 0)
    return loss + reg * (W * W).sum(), len(X) * dW + 2 * reg * W


def test_a_slip_in_another_form_is_named_through_the_wrapper():
    assert "sums over the rows" in repr(run_the_code_shown(digitpad.check_gradient(summed)))


def test_the_students_own_object_is_left_alone():
    model = WithMethods(784, 10)
    digitpad.check_gradient(model)
    assert model.W.shape == (784, 10)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda X, Y, W, b: X.nothing, r"test_gradient_check.py, line \d+: AttributeError"),
        (lambda X, Y, W, b: objective(X, Y, W, b)[0], "must return three things"),
        (lambda X, Y, P: (X.T @ (P - Y), P - Y), "use digitpad.check"),
        (3, "has another form"),
    ],
)
def test_what_cannot_be_checked_is_refused(function, cause):
    with pytest.raises(digitpad.DigitpadError, match=cause):
        digitpad.check_gradient(function)
