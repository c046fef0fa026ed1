"""The gradient in softmax.py is the one that trains: with it broken, no run learns anything."""

import warnings

import pytest

import digitpad
from digitpad.engine import objective, softmax
from digitpad.estimator import SoftmaxRegression
from digitpad.ink.strokes import Drawing
from digitpad.model.adapting import teach
from tests.support.drawings import LETTERS

FEW = {"features": "pixels", "limit": 100, "validation": 0, "epochs": 2}
RUNS = {
    "L-BFGS on MNIST, from a head start": FEW | {"limit": 12_000},
    "the default features": FEW | {"features": "directions"},
    "own features": FEW | {"features": lambda images: images.mean(axis=1)},
    "Newton": FEW | {"optimizer": "newton"},
    "gradient descent": FEW | {"optimizer": "gd"},
    "batches": FEW | {"optimizer": "sgd", "batch_size": 30},
    "a hidden layer": FEW | {"hidden": 5},
    "one-vs-all": FEW | {"family": "one-vs-all"},
    "least squares": FEW | {"family": "least-squares"},
}


@pytest.fixture
def replace_gradient(monkeypatch):
    assert objective.loss_and_gradient is softmax.loss_and_gradient
    return lambda function: monkeypatch.setattr(objective, "loss_and_gradient", function)


def without_gradient(*arguments):
    calculation = softmax.loss_and_gradient(*arguments)
    return calculation._replace(dZ=0 * calculation.dZ, dW=0 * calculation.dW, db=0 * calculation.db)


@pytest.mark.parametrize("run", RUNS)
def test_every_kind_of_run_learns_by_it_alone(run, mnist, replace_gradient):
    data = mnist.take(slice(RUNS[run]["limit"]))
    assert digitpad.train(data, **RUNS[run]).weights.any()
    replace_gradient(without_gradient)
    assert not digitpad.train(data, **RUNS[run]).weights.any()


def test_a_hidden_layer_learns_by_its_dz(small, replace_gradient):
    models = []
    replace_gradient(lambda *given: softmax.loss_and_gradient(*given)._replace(dZ=0 * given[1]))
    digitpad.train(small, on_epoch=models.append, **FEW | {"hidden": 5, "l2": 0})
    assert models[-1].weights.any()
    assert (models[-1].layers[0].weights == models[0].layers[0].weights).all()


@pytest.mark.parametrize("step", [1, 14], ids=["L-BFGS", "Newton"])
@pytest.mark.parametrize("row_weights", [None, range(200)], ids=["even", "weighted"])
def test_the_estimator_learns_by_it_alone(step, row_weights, small, replace_gradient):
    X = small.images[:200, 7::step, 7::step].reshape(200, -1)
    y = small.targets[:200]
    assert SoftmaxRegression().fit(X, y, row_weights).n_iter_ > 0
    replace_gradient(without_gradient)
    with warnings.catch_warnings(action="ignore"):
        assert SoftmaxRegression(l2=0).fit(X, y, row_weights).n_iter_ == 0


def test_teaching_learns_by_it_alone(plain_pixels, replace_gradient):
    drawings = [Drawing(LETTERS["K"], "3")]
    assert abs(teach(plain_pixels, drawings).weights - plain_pixels.weights).max() > 0.01
    replace_gradient(without_gradient)
    assert abs(teach(plain_pixels, drawings).weights - plain_pixels.weights).max() < 1e-4
