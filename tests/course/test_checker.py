import sys
from functools import partial, wraps

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import softmax
from sklearn.metrics import log_loss

import digitpad
from digitpad.course.homework.assignment import EXERCISES
from digitpad.course.homework.calls import CallTrouble, Failure, call_directly
from digitpad.course.homework.checker import examples
from digitpad.course.homework.checker.checking import check_function
from digitpad.course.homework.checker.marks import Cause, Grade
from tests.support.homework_answers import DB, RIGHT, SIGNATURES, SLIPS, homework


def mark_of(name, body):
    return digitpad.check(**{name: getattr(homework(**{name: body}), name)}).marks[name]


@pytest.mark.parametrize("example", examples.ORDINARY[:-1])
def test_the_truth_agrees_with_other_libraries_and_with_nudging(example):
    X, Y, P, truth = example.X, example.Y, example.P, example.truth
    assert truth["scores"][0] == pytest.approx(np.einsum("nd,dk->nk", X, example.W) + example.b)
    assert truth["softmax"][0] == pytest.approx(softmax(example.Z, axis=1))
    assert truth["loss"][0] == pytest.approx(log_loss(Y.argmax(1), P, labels=range(example.k)))

    def loss_after(nudge):
        change = np.c_[X, np.ones(len(X))] @ nudge.reshape(-1, example.k)
        return -np.log(softmax(np.log(P) + change, axis=1)[Y == 1]).mean()

    slopes = approx_fprime(np.zeros((example.d + 1) * example.k), loss_after)
    assert np.vstack(truth["gradient"]).ravel() == pytest.approx(slopes, abs=1e-6)


@pytest.mark.parametrize("style", range(16))
def test_every_correct_style_passes(style):
    report = digitpad.check(homework(**{name: RIGHT[name][style] for name in EXERCISES}))
    assert report.passed == list(EXERCISES), report
    assert report
    assert set(report.feedback) <= {"loss"}
    assert all(tick.holds for mark in report.marks.values() for tick in mark.ticks)


@pytest.mark.parametrize(
    ("name", "body"), [(name, body) for name, slips in SLIPS.items() for body in slips]
)
def test_a_slip_fails_its_own_function_with_its_own_cause(name, body):
    report = digitpad.check(homework(**{name: body}))
    mark = report.marks[name]
    assert not report
    assert list(report.feedback) == [name]
    assert report.passed == [other for other in EXERCISES if other != name]
    assert set(mark.causes) == {Cause[cause] for cause in SLIPS[name][body].split()}, mark.message
    assert mark.grade is (Grade.NEARLY if mark.causes else Grade.WRONG)
    assert not all(tick.holds for tick in mark.ticks)
    assert "{" not in mark.message
    assert mark.message.count("`") % 2 == 0


def test_a_mark_shows_what_is_right_and_theirs_beside_the_truth():
    mark = mark_of("gradient", f"return X.T @ (P - Y), {DB}")
    assert mark.message.startswith("`dW` is exactly 4 times too large, and there are 4 rows.")
    assert mark.message.endswith("`db` is right.")
    assert [tick.claim for tick in mark.ticks if not tick.holds] == ["`dW` agrees"]
    X, Y, P = (table.values for table in mark.given)
    assert mark.theirs.values == pytest.approx(X.T @ (P - Y))
    assert mark.truth.values == pytest.approx(X.T @ (P - Y) / 4)


def test_a_factor_is_stated_only_if_it_is_true_of_the_numbers():
    assert "times" not in mark_of("loss", "return -(Y * np.log2(P)).sum()").message


def test_advice_is_never_what_the_code_already_does():
    whole_table = mark_of("softmax", "E = np.exp(Z - Z.max())\nreturn E / E.sum(1)[:, None]")
    assert "whole table" in whole_table.message
    assert "overflow" not in whole_table.message
    assert "ln 0" in mark_of("loss", "return -(Y * np.log(P)).sum() / len(P)").feedback
    assert mark_of("loss", "return -(Y * np.log(P + 1e-12)).sum() / len(P)").feedback == ""


@pytest.mark.parametrize(
    ("body", "sizes"),
    [
        ("return X.reshape(-1, 784) @ W + b", "only for 784 pixels,"),
        ("return X @ W + b.reshape(10)", "only for 10 classes,"),
        ("return X @ W.reshape(784, 10) + b", "only for 784 pixels and 10 classes,"),
    ],
)
def test_the_size_that_is_written_in_is_named(body, sizes):
    assert sizes in mark_of("scores", body).message


@pytest.mark.parametrize("name", EXERCISES)
def test_a_stub_is_not_written_yet(name):
    assert EXERCISES[name].stub.startswith(f"def {name}({SIGNATURES[name]}):")
    for body in (EXERCISES[name].stub, "pass", '"""To do."""', "raise NotImplementedError"):
        mark = mark_of(name, body)
        assert (mark.grade, mark.causes) == (Grade.NOT_WRITTEN, ())


@pytest.mark.parametrize(
    ("body", "said", "line"),
    [
        ("total = 0\nreturn totl", "Did you mean `total`", 3),
        ("return -np.log(p[Y == 1]).mean()", "Did you mean `P`", 2),
        ("def inner():\n    return 1 / 0\nreturn inner()", "ZeroDivisionError", 3),
        ("return np.log(P).reshape(99)", "cannot reshape", 2),
        ("return loss(P, Y)", "calls itself", 2),
        ("import sys\nsys.exit()", "calls `exit`", 3),
        ("print(-np.log(P[Y == 1]).mean())", "`None`", None),
        ("P -= Y", "in place", None),
        ("return np.log(P).mean", "brackets", None),
        ("return '0.5'", "`str`", None),
        ("return {'loss': 1}", "`dict`", None),
        ("return 1j", "`complex`", None),
        ("def loss(P, Y, W):\n    return 0", "`def loss(P, Y):`", None),
    ],
)
def test_code_that_gives_no_numbers_is_told_why(body, said, line):
    mark = mark_of("loss", body)
    assert (mark.grade, mark.line) == (Grade.WRONG, line)
    assert said in mark.message


@pytest.mark.parametrize("name", EXERCISES)
def test_any_answer_at_all_gets_a_mark(name):
    odd = ["()", "[]", "0", "True", "np.inf", "np.ones((2, 2, 2))", "np.ones((0, 3))"]
    odd += ["np.ones((900, 900))", "np.full((4, 3), 1e308)", "[[1], [1, 2]]", "10**400"]
    for thing in odd:
        for body in (f"return {thing}", f"return {thing}, {thing}"):
            mark = mark_of(name, body)
            assert not mark.passed
            assert mark.theirs is None or 0 < mark.theirs.values.size < 50


def test_a_function_that_had_to_be_stopped_is_not_called_again():
    for calls_that_work in range(11):
        calls = []

        def caller(name, arguments, calls=calls, limit=calls_that_work):
            calls.append(name)
            if len(calls) > limit:
                return Failure(CallTrouble.STOPPED, "It took too long.")
            return call_directly(homework().softmax, arguments)

        mark = check_function("softmax", caller)
        assert (mark.grade, len(calls)) == (Grade.WRONG, calls_that_work + 1)
        assert mark.message.endswith("It took too long.")


def test_check_takes_functions_by_name_or_keyword():
    right = homework()

    @wraps(right.loss)
    def decorated(*arguments):
        return right.loss(*arguments)

    report = digitpad.check(decorated, right.scores, softmax=partial(softmax, axis=1))
    assert (bool(report), report.passed, report.feedback) == (True, list(EXERCISES)[:3], {})
    assert repr(report).startswith("scores: right.")

    printed = repr(digitpad.check(scores=lambda X, W, b: X @ W))
    assert all(words in printed for words in ("scores: nearly.", "Your Z:", "The right Z:"))


def test_a_module_must_have_all_five():
    module = homework()
    del module.step
    report = digitpad.check(module)
    assert not report
    assert "no function named `step`" in report.feedback["step"]


@pytest.mark.parametrize(
    ("functions", "by_name", "cause"),
    [
        ((), {}, "Give the functions"),
        ((sys.exit,), {}, "Say which it is"),
        (("mine.py",), {}, "digitpad check FILE"),
        ((), {"sigmoid": print}, "not in the assignment"),
    ],
)
def test_check_refuses_what_it_cannot_mark(functions, by_name, cause):
    with pytest.raises(digitpad.DigitpadError, match=cause):
        digitpad.check(*functions, **by_name)


@pytest.mark.parametrize(
    ("name", "body", "advice"),
    [
        ("scores", "return XW + b", "`X @ W`"),
        ("gradient", "return XT @ (P - Y), 0", "`X.T`"),
        ("step", "return W - ratedW, b", "`rate * dW`"),
        ("loss", "return -ln(P)", "`np.log`"),
        ("softmax", "return statistics.mean(Z)", "`import statistics`"),
    ],
)
def test_an_unknown_name_gets_advice_that_fits(name, body, advice):
    assert advice in mark_of(name, body).message


def test_numpy_that_is_not_imported_is_asked_for():
    loss = eval("lambda P, Y: np.log(P)", {})
    assert "`import numpy as np`" in digitpad.check(loss=loss).feedback["loss"]


@pytest.mark.parametrize(("name", "body"), [("softmax", "return Z"), ("step", "return W, b")])
def test_giving_the_input_back_is_not_nearly_right(name, body):
    mark = mark_of(name, body)
    assert mark.grade is Grade.WRONG
    assert "only gives back" in mark.message


def test_a_tick_beside_nan_says_where_it_holds():
    mark = mark_of("softmax", "return np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True)")
    assert np.isnan(mark.theirs.values).all()
    assert ("`P` agrees on small scores", True) in mark.ticks
