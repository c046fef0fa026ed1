import numpy as np
import pytest

import digitpad
from digitpad.data.opening import read_mnist
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.differences import RecipeOnData, differences


@pytest.mark.parametrize(
    ("choices", "epochs"),
    [
        ({}, 15),
        ({"batch_size": 4096}, 15),
        ({"classes": "3,8", "validation": 0.5}, 15),
        ({"limit": 5000}, 15),
        ({"limit": 2000}, 50),
        ({"limit": 100}, 100),
        ({"limit": 100, "batch_size": 1}, 15),
        ({"limit": 100, "styles": 10_000}, 15),
        ({"limit": 100, "epochs": 15}, 15),
        ({"limit": 100, "optimizer": "gd"}, 200),
    ],
)
def test_only_runs_on_few_batches_get_more_epochs(choices, epochs):
    for data in (None, read_mnist("training")):
        assert BUILT_IN.recipe(data, hidden=100, **choices).epochs == epochs


def test_a_small_data_set_or_a_few_of_its_classes_count_as_few_rows():
    data = read_mnist("training").take(np.arange(5000))
    assert BUILT_IN.recipe(data, hidden=100).epochs == 15
    assert BUILT_IN.recipe(data, hidden=100, classes="3,8").epochs == 100
    assert BUILT_IN.recipe(data.take(np.arange(300)), optimizer="sgd").epochs == 100


def test_a_hidden_layer_learns_a_hundred_rows():
    model = digitpad.train(features="pixels", hidden=100, limit=100, validation=0.01)
    assert model.results["loss"] < 0.1


def test_a_label_names_the_epochs_only_if_they_were_chosen():
    def labels(*runs):
        recipes = [BUILT_IN.recipe(features="pixels", hidden=8, **choices) for _, choices in runs]
        named = zip(recipes, runs, strict=True)
        return differences([RecipeOnData(one.choices(), data) for one, (data, _) in named]).labels

    limited = ("MNIST", {"limit": 100})
    assert labels(("MNIST", {}), limited) == ("All rows", "100 rows")
    assert labels(("MNIST", {"limit": 100, "epochs": 15}), limited) == ("Epochs 15", "Epochs 100")
    assert labels(("MNIST", {}), ("few.csv", {"epochs": 100})) == ("MNIST", "few.csv")


def test_the_form_keeps_stated_epochs_when_the_rows_change(work):
    work.form.use({"features": "pixels", "hidden": 100})
    work.form.set("limit", 100)
    assert work.form.values()["epochs"] == 100
    work.form.set("epochs", 7)
    work.form.set("limit", None)
    assert work.form.values()["epochs"] == 7
