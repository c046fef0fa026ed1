from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import digitpad
from digitpad.dataset import Dataset
from digitpad.engine.families import FAMILIES
from digitpad.engine.features import FEATURE_MAPS
from digitpad.engine.optimizers import OPTIMIZERS
from digitpad.errors import DivergedError, InputError
from digitpad.ink.rendering import render
from digitpad.ink.strokes import Drawing
from digitpad.model.adapting import teach
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.holdout import recorded, split
from digitpad.training.running import train
from tests.support.drawings import DIGITS, LETTERS, PLUS

NAMES = ("family", "features", "optimizer", "hidden")
CHOICES = [
    dict(zip(NAMES, c, strict=True)) for c in product(FAMILIES, FEATURE_MAPS, OPTIMIZERS, (0, 24))
]
OFFERED = [choices for choices in CHOICES if not BUILT_IN.conflict(choices)]


def read(model, strokes):
    return model.read(render(strokes)[None])[0]


def test_plain_pixels_reach_the_optimum():
    model = digitpad.train(features="pixels", l2=1e-4, validation=0)
    assert 0.25925 <= model.results["objective"] <= 0.25951
    assert digitpad.evaluate(model=model).accuracy >= 0.925


def test_the_default_recipe_is_the_shipped_handwriting_model(handwriting):
    model = digitpad.train()
    assert model.recipe == handwriting.recipe
    assert model.results["objective"] == pytest.approx(handwriting.results["objective"], rel=0.01)
    assert digitpad.evaluate(model=handwriting).accuracy >= 0.993


def test_the_default_stopping_rule_agrees_with_scikit_learn(small):
    model = digitpad.train(small, features="pixels", l2=1e-2, validation=0)
    peer = LogisticRegression(C=100 / len(small), tol=1e-7, max_iter=1000)
    peer.fit(small.images.reshape(-1, 784) / 255, small.targets)
    assert np.linalg.norm(model.weights - peer.coef_.T) < 0.02 * np.linalg.norm(peer.coef_)


@pytest.mark.parametrize("choices", OFFERED, ids=lambda c: "-".join(map(str, c.values())))
def test_every_offered_combination_trains_at_its_starting_values(choices, mnist):
    model = digitpad.train(mnist, classes="0,3,7", limit=900, validation=0.02, **choices)
    assert model.results["validation_accuracy"] > 0.9


def test_gradient_descent_stops_by_itself_at_the_optimum(small):
    settings = {"features": "pixels", "l2": 0.3, "limit": 300, "classes": "3,8"}
    descent = digitpad.train(small, learning_rate=0.1, epochs=50_000, **settings).results
    best = digitpad.train(small, optimizer="newton", **settings).results
    assert descent["epochs"] < 5000
    assert descent["objective"] == pytest.approx(best["objective"], rel=1e-3)


def test_starting_rates_suit_brighter_data(small):
    bright = Dataset("bright", 255 - small.images, small.classes, small.targets)
    model = digitpad.train(bright, features="pixels", family="least-squares", optimizer="gd")
    assert model.results["loss"] < 0.45


def test_flags_left_out_suit_those_given(small):
    assert BUILT_IN.recipe().styles > 0
    assert BUILT_IN.recipe(limit=100).styles == BUILT_IN.recipe(small).styles == 0
    assert BUILT_IN.recipe(hidden=10).optimizer.id == "adam"
    assert BUILT_IN.recipe(batch_size=10).optimizer.id == "momentum"
    assert BUILT_IN.recipe(learning_rate=0.1).optimizer.id == "gd"


def test_the_split_is_seeded_disjoint_and_even(mnist):
    training, validation = split(BUILT_IN.recipe(validation=0.25), mnist)
    assert len(validation) == 15_000
    assert sorted([*training, *validation]) == list(range(60_000))
    np.testing.assert_allclose(
        np.bincount(mnist.targets[validation]), np.bincount(mnist.targets) / 4, atol=2
    )
    assert set(validation) != set(split(BUILT_IN.recipe(validation=0.25, seed=1), mnist)[1])
    few, same = split(BUILT_IN.recipe(validation=0.25, limit=10), mnist)
    assert sorted(mnist.targets[few]) == list(range(10))
    np.testing.assert_array_equal(same, validation)


def test_validation_scores_come_from_real_rows_alone(small):
    model = digitpad.train(small, features="pixels", classes="1,7", styles=500, epochs=3)
    result = digitpad.evaluate(small.take(split(recorded(model), small)[1]), model)
    assert model.classes == ("1", "7")
    assert model.results["validation_loss"] == pytest.approx(result.loss, rel=1e-4)


def test_the_seed_decides_the_model(small):
    def weights(seed):
        return digitpad.train(small, hidden=8, styles=400, epochs=2, seed=seed).weights

    np.testing.assert_array_equal(weights(1), weights(1))
    assert not np.array_equal(weights(1), weights(2))


@pytest.mark.parametrize("optimizer", ["gd", "sgd"])
def test_no_snapshot_of_a_diverging_run_holds_nan(optimizer, small):
    recipe = BUILT_IN.recipe(
        small, features="pixels", optimizer=optimizer, l2=10, learning_rate=0.3
    )
    snapshots = []
    with pytest.raises(DivergedError, match="lower the learning rate or L2"):
        snapshots.extend(train(recipe, small))
    assert all(np.isfinite(list(s.model.results.values())).all() for s in snapshots)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"classes": "3"}, "two classes or more"),
        ({"classes": "3,x"}, "no class “x”"),
        ({"limit": 5}, "too few"),
        ({"hidden": 5, "optimizer": "newton"}, "convex"),
        ({"optimizer": "lbfgs", "learning_rate": 1}, "no learning rate"),
        ({"l2": float("nan")}, "L2 must be"),
    ],
)
def test_a_recipe_that_cannot_work_says_why(settings, cause, small):
    with pytest.raises(InputError, match=cause):
        digitpad.train(small, **settings)


def test_a_recipe_too_large_for_memory_is_refused():
    rows = 1_000_000
    huge = Dataset(
        "huge", np.broadcast_to(np.uint8(0), (rows, 28, 28)), ("0", "1"), np.arange(rows) % 2
    )
    with pytest.raises(InputError, match="GB of memory"):
        digitpad.train(huge, features="quadratic", styles=500_000, hidden=1000, batch_size=rows)


@pytest.mark.parametrize("features", FEATURE_MAPS)
def test_one_drawing_of_each_class_is_enough(features):
    images = [render(PLUS), render(DIGITS["0"])]
    model = digitpad.train((images, ["+", "o"]), features=features)
    assert [(r.label, r.unsure) for r in digitpad.predict(images, model)] == [
        ("+", False),
        ("o", False),
    ]


def test_a_few_drawings_add_a_class_to_mnist(mnist):
    drawings = [Drawing([s * [1, stretch] for s in PLUS], "+") for stretch in (0.8, 1.2)]
    *_, last = train(BUILT_IN.recipe(limit=3000), mnist, drawings)
    assert read(last.model, PLUS).label == "+"
    assert digitpad.evaluate(model=last.model).accuracy > 0.97


def test_handwriting_reads_digits_and_doubts_letters(handwriting):
    assert [(r.label, r.unsure) for r in (read(handwriting, s) for s in DIGITS.values())] == [
        (d, False) for d in DIGITS
    ]
    assert all(read(handwriting, strokes).unsure for strokes in LETTERS.values())


def test_a_users_model_has_doubt_too(small, mnist_test):
    model = digitpad.train(small, features="pixels", epochs=5)
    assert all(read(model, strokes).unsure for strokes in LETTERS.values())
    assert np.mean([r.unsure for r in model.read(mnist_test.images[:2000])]) < 0.04


def test_teaching_takes_at_once_and_forgets_little(handwriting):
    before = handwriting.weights.copy()
    taught = teach(handwriting, [Drawing(LETTERS["K"], "3")])
    reading = read(taught, LETTERS["K"])
    assert read(handwriting, LETTERS["K"]).label != "3"
    assert (reading.label, reading.unsure) == ("3", False)
    assert read(taught, LETTERS["M"]).unsure
    assert digitpad.evaluate(model=taught).accuracy > 0.99
    np.testing.assert_array_equal(handwriting.weights, before)


@pytest.mark.parametrize(
    "settings", [{"family": "least-squares"}, {"family": "one-vs-all"}, {"hidden": 30}]
)
def test_every_kind_of_model_can_be_taught(settings, small):
    model = digitpad.train(small, **settings)
    label = "5" if read(model, LETTERS["W"]).label != "5" else "3"
    assert read(teach(model, [Drawing(LETTERS["W"], label)]), LETTERS["W"]).label == label


def test_parameters_that_are_changed_in_place_are_evaluated_afresh(small):
    values = []

    class Reusing:
        def step(self, objective, point, state):
            parameters = point.parameters
            values.append(objective.at(parameters).value)
            parameters -= 0.1 * point.gradient
            values.append(objective.at(parameters).value)
            return parameters, state

    model = digitpad.train(small, features="pixels", limit=100, optimizer=Reusing, epochs=1)
    before, after = values
    assert after < before
    assert after == pytest.approx(model.results["objective"])


def test_a_batch_has_a_value_of_its_own(small):
    values = []

    class Creeping:
        batch_size = 30

        def step(self, objective, point, state):
            values.append(point.value)
            return point.parameters - 1e-9 * point.gradient, state

    digitpad.train(small, features="pixels", limit=100, optimizer=Creeping, epochs=1)
    assert values == pytest.approx([np.log(10)] * 4)
