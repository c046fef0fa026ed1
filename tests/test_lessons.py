"""Each shipped lesson is run, and must show the effect that its text claims."""

import numpy as np
import pytest

import digitpad
from digitpad.analysis.explanation import class_pictures
from digitpad.errors import InputError
from digitpad.files.places import RESOURCES
from digitpad.ink.strokes import render, render_unframed
from digitpad.training import train
from digitpad.training.lessons import lesson_paths, read_lesson
from tests.support.drawings import DIGITS


class Outcome:
    def __init__(self, recipe):
        snapshots = list(train(recipe, digitpad.load_data()))
        self.model, self.results = snapshots[-1].model, snapshots[-1].model.results
        self.curve = {
            name: np.array([s.model.results[name] for s in snapshots[:-1]]) for name in self.results
        }

    def outputs(self, images):
        return np.array([list(r.probabilities.values()) for r in self.model.read(images)])


def run(name):
    lesson = read_lesson(RESOURCES / "lessons" / f"{name}.toml")
    return [Outcome(recipe) for recipe in lesson.runs.values()]


def test_weights():
    (pixels,) = run("1-weights")
    centres = class_pictures(pixels.model)[0][:, 12:17, 13:16].mean(axis=(1, 2))
    assert centres[0] == centres.min() < 0 < centres[1]


def test_centring():
    (pixels,) = run("2-centring")

    def share_read(draw, shift):
        images = np.array([draw([s + shift for s in strokes]) for strokes in DIGITS.values()])
        return np.mean(
            [r.label == d for r, d in zip(pixels.model.read(images), DIGITS, strict=True)]
        )

    assert share_read(render_unframed, 0) >= 0.7
    assert share_read(render_unframed, np.array([0.2, 0])) <= 0.3
    assert share_read(render, np.array([0.2, 0])) >= 0.7


def test_learning_rate():
    small, large, right = (outcome.curve["loss"] for outcome in run("3-learning-rate"))
    assert small[-1] > 0.9 * small[0]
    assert (np.diff(right) < 0).all()
    assert (np.diff(large) > 0).sum() > 8
    assert large[-1] > right[-1]


def test_optimizers():
    descent, lbfgs, newton = (outcome.results for outcome in run("4-optimizers"))
    assert lbfgs["objective"] == pytest.approx(newton["objective"], rel=1e-3)
    assert descent["objective"] > 1.1 * newton["objective"]
    assert newton["epochs"] < min(10, lbfgs["epochs"] - 2)
    assert lbfgs["epochs"] < descent["epochs"] == 100


def test_overfitting():
    free, held = run("5-overfitting")
    assert free.results["accuracy"] == 1
    assert free.results["validation_loss"] > 1.5 * free.curve["validation_loss"].min()
    assert held.results["loss"] > free.results["loss"]
    assert held.results["validation_loss"] < 0.6 * free.results["validation_loss"]


def test_two_classes(small):
    logistic, softmax = (outcome.outputs(small.images[:300]) for outcome in run("6-two-classes"))
    np.testing.assert_allclose(logistic, softmax, atol=0.02)


def test_families(small):
    outcomes = run("7-families")
    softmax, one_vs_all, squares = (o.results["validation_accuracy"] for o in outcomes)
    assert min(softmax, one_vs_all) > squares + 0.03
    softmax, one_vs_all, squares = (o.outputs(small.images[:100]) for o in outcomes)
    np.testing.assert_allclose(softmax.sum(axis=1), 1)
    assert np.abs(one_vs_all.sum(axis=1) - 1).max() > 0.3
    assert squares.min() < 0


def test_features():
    pixels, hidden, directions = (1 - o.results["validation_accuracy"] for o in run("8-features"))
    assert directions < hidden < 0.7 * pixels


def test_a_teacher_can_add_a_lesson(home):
    (home / "lessons").mkdir(parents=True)
    path = home / "lessons" / "mine.toml"
    path.write_text('title = "T"\ntext = "a\\nb"\nformula = "f"\n[runs.One]\nlimit = 100\n')
    assert lesson_paths()[8:] == [path]
    assert (read_lesson(path).text, read_lesson(path).runs["One"].limit) == ("a b", 100)
    path.write_text(path.read_text() + "rate = 1\n")
    with pytest.raises(InputError, match=r"mine\.toml: .*no setting “rate”"):
        read_lesson(path)
