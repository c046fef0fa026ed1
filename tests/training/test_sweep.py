import numpy as np
import pytest

import digitpad
from digitpad.figures.scales import places_of
from digitpad.training.sweep import Sweep, SweepPoint
from digitpad.training.sweep_plans import USUAL_SETTINGS

QUICK = {"features": "pixels", "limit": 300}
FLAGS = "--features=pixels", "--limit=300"


def test_each_point_is_the_model_that_train_gives_and_overfitting_makes_a_u(small):
    sweep = digitpad.sweep(small, over={"l2": np.array([1e-7, 3e-3, 3])}, **QUICK)
    for point in sweep:
        alone = digitpad.train(small, l2=point.value, **QUICK)
        np.testing.assert_array_equal(point.model.weights, alone.weights)
    low, middle, high = (point.results["validation_loss"] for point in sweep)
    assert 1.3 * middle < min(low, high)
    assert sweep.best.results["validation_accuracy"] == max(
        p.results["validation_accuracy"] for p in sweep
    )


@pytest.mark.parametrize("setting", USUAL_SETTINGS)
def test_values_are_suggested_for_each_setting(setting, small):
    sweep = digitpad.sweep(
        small, over=setting, epochs=2, **{} if setting == "features" else {"features": "pixels"}
    )
    assert len({point.value for point in sweep}) >= 4
    assert sweep.best.model.recipe.__dict__[setting] == sweep.best.value
    assert any(point.diverged for point in sweep) == (setting == "learning_rate")


def test_a_rate_goes_to_the_optimizers_that_take_one(small):
    sweep = digitpad.sweep(small, over="optimizer=gd,lbfgs", learning_rate=0.1, epochs=1, **QUICK)
    assert [point.model.recipe.learning_rate for point in sweep] == [0.1, None]


def test_training_scores_never_name_a_best(small):
    assert digitpad.sweep(small, over="l2=1, 2", validation=0, **QUICK).best is None


def test_the_command_prints_a_line_per_value_and_goes_on_past_a_divergence(cli, tmp_path):
    figure = tmp_path / "sweep.svg"
    over = "--over", "learning-rate=1e6,0.3"
    status, (lost, kept), _ = cli(
        "sweep", *over, *FLAGS, "--epochs=5", "--json", "--figure", figure
    )
    _, (alone,), _ = cli(
        "train", "--learning-rate=0.3", *FLAGS, "--epochs=5", "--json", "--out", tmp_path / "m.npz"
    )
    assert (status, lost["diverged"], lost["loss"], set(lost)) == (0, True, None, set(kept))
    assert {key: kept[key] for key in alone} == alone | {"seconds": kept["seconds"]}
    assert ">diverged<" in figure.read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--over=speed=1"], "cannot vary “speed”"),
        (["--over=l2=1,lots"], "not lots"),
        (["--over=l2="], "from 1 to 50 values"),
        (["--over=seed"], "Give the values"),
        (["--over=l2=1", "--l2=2"], "do not set it as well"),
        (["--over=l2=1", "--over=seed=1"], "one setting"),
        (["--over=learning_rate=1", "--optimizer=newton"], "takes no learning rate"),
        (["--over=l2=1", "--figure=a.jpg"], ".png, .svg or .pdf"),
    ],
)
def test_a_mistake_is_told_before_any_data_is_read(cli, words, cause):
    status, out, err = cli("sweep", "missing.csv", *words)
    assert (status, out, cause in err) == (2, [], True)


def test_a_wide_range_gets_a_log_scale_with_room_for_zero():
    assert list(places_of([0, 0.01, 1]).values()) == [-3, -2, 0]
    assert list(places_of([0, 5, 10]).values()) == [0, 5, 10]


def test_the_best_is_by_validation_accuracy_and_then_by_validation_loss():
    def point(value, accuracy, validation_accuracy, validation_loss):
        scores = {"accuracy": accuracy, "validation_accuracy": validation_accuracy}
        return SweepPoint(value, {**scores, "validation_loss": validation_loss}, "")

    overfitted = point("overfitted", 1.0, 0.7, 0.1)
    diverged = SweepPoint("diverged", {}, "")
    points = [overfitted, point("good", 0.9, 0.8, 0.6), point("best", 0.85, 0.8, 0.5), diverged]
    assert Sweep("l2", points).best.value == "best"
    assert Sweep("l2", [SweepPoint("unvalidated", {"accuracy": 1.0}, "")]).best is None
