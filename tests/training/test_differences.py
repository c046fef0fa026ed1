import random

import pytest

from digitpad.training.catalogue import BUILT_IN
from digitpad.training.differences import SEPARATOR, RecipeOnData, differences, every_word
from digitpad.training.recipe import PRESETS


def on(data="MNIST", **choices):
    return RecipeOnData(BUILT_IN.recipe(**{"features": "pixels"} | choices).choices(), data)


@pytest.mark.parametrize(
    ("recipes", "labels", "varying"),
    [
        ([on(l2=0), on(), on(l2=0.01)], ["L2 0", "L2 0.0001", "L2 0.01"], "L2"),
        ([on(optimizer="adam"), on(optimizer="gd")], ["Adam", "Gradient descent"], "optimizer"),
        ([on(), on(hidden=8)], ["No hidden layer", "8 hidden units"], "hidden units"),
        ([on(), on(classes="3,8")], ["All classes", "3 vs 8"], "classes"),
        ([on(), on("shoes.csv")], ["MNIST", "shoes.csv"], "data"),
        ([on(), on(features="directions")], ["Pixels", "Stroke directions"], "features"),
        (
            [on(), on(optimizer="gd", learning_rate=7)],
            ["L-BFGS", "Gradient descent, Rate 7"],
            "optimizer and learning rate",
        ),
        (  # bright images get smaller rates than MNIST's
            [
                on("bright.csv", optimizer="adam", learning_rate=0.001),
                on("bright.csv", optimizer="gd", learning_rate=0.2),
            ],
            ["Adam", "Gradient descent"],
            "optimizer",
        ),
        ([on(), on("few.csv", l2=0.01)], ["MNIST", "few.csv"], "data"),  # few rows get more L2
        ([on(), on("few.csv", l2=1)], ["MNIST, L2 0.0001", "few.csv, L2 1"], "data and L2"),
        (
            [on(), on(optimizer="gd"), on("shoes.csv")],
            ["Plain pixels run", "Gradient descent", "shoes.csv"],
            "data and optimizer",
        ),
        ([on(), on()], ["Pixels, L-BFGS"] * 2, ""),
    ],
)
def test_a_label_says_what_was_chosen_and_not_what_follows(recipes, labels, varying):
    found = differences(recipes)
    assert (list(found.labels), found.varying_words) == (labels, varying)


def test_what_all_share_is_said_once():
    found = differences([on(limit=500, l2=l2) for l2 in (0.1, 1)])
    assert found.shared == "MNIST · Softmax · Pixels · L-BFGS · 500 rows"


def test_recipes_that_differ_never_share_a_label():
    rng = random.Random(0)
    options = {
        "l2": [0, 1e-4, 0.1],
        "limit": [100, 200],
        "seed": [1],
        "epochs": [15, 200],
        "classes": ["3,8"],
        "optimizer": ["adam", "gd", "lbfgs"],
        "validation": [0],
        "styles": [0, 50],
    }
    for _ in range(300):
        recipes = []
        for _ in range(rng.randint(2, 5)):
            changes = {name: rng.choice(options[name]) for name in rng.sample([*options], 2)}
            preset = {"features": "directions", **rng.choice([*PRESETS.values()])}
            recipe = on(rng.choice(["MNIST", "MNIST", "a.csv"]), **preset | changes)
            if recipe not in recipes:
                recipes.append(recipe)
        labels = differences(recipes).labels
        assert len(set(labels)) == len(recipes), labels
        for recipe, label in zip(recipes, labels, strict=True):
            assert set(label.split(SEPARATOR)) <= every_word(recipe)


def test_a_record_from_elsewhere_may_hold_anything():
    odd = {"features": "theirs", "optimizer": 3, "l2": "some", "classes": 5, "new": 1}
    labels = differences([RecipeOnData(odd, "x"), RecipeOnData({}, "y"), on()]).labels
    assert len(set(labels)) == 3
    assert "theirs" in labels[0]
