"""What can be set in the small models that are fitted before the user's eyes."""

from typing import Any

from digitpad.errors import InputError
from digitpad.scenes.clouds import TOYS
from digitpad.scenes.landscape import MEASURES
from digitpad.training.recipe import Choices
from digitpad.training.setting import Setting, split_labels

WALKERS = "gd", "momentum", "sgd", "adam", "newton"
MAX_STEPS = 60
MAX_BOUNDARY_CLASSES = 3

DESCENT = {
    "digits": Setting("Digits", "The two to tell apart.", ("1", "7"), split_labels),
    "measure": Setting(
        "Measure", "The one number that the model is given.", "ink", options=MEASURES
    ),
    "family": Setting(
        "Model", "The curve that is fitted.", "logistic", options=("logistic", "least-squares")
    ),
    "optimizer": Setting("Optimizer", "Who takes the steps.", "gd", options=(*WALKERS, "all")),
    "rate": Setting("Learning rate", "The size of each step.", None, float, 1e-4, 1000),
    "l2": Setting("L2", "The penalty on a large weight.", 0.0, float, 0, 100),
    "start": Setting("Start", "Where the dot starts.", "far", options=("far", "bottom")),
    "steps": Setting("Steps", "How many to play.", 0, int, 0, MAX_STEPS),
    "outlier": Setting("Outlier", "Where to throw the rightmost point.", 0.0, float, 0, 30),
}
PRACTICE = {
    "start": Setting("Start", "The weights to start from.", "zero", options=("zero", "model")),
    "label": Setting("Label", "The true class of the drawing.", ""),
    "rate": Setting("Learning rate", "The size of each step.", 0.01, float, 1e-5, 10),
    "steps": Setting("Steps", "How many to take on the drawing.", 0, int, 0, MAX_STEPS),
    "feed": Setting("Digits", "How many of MNIST’s to learn from.", 0, int, 0, 10_000),
}
BOUNDARY = {
    "points": Setting(
        "Points",
        "Images, a table, or a toy.",
        "mnist",
        options=("mnist", "drawings", "file", "table", *TOYS),
    ),
    "classes": Setting(
        "Classes", "Two or three of the images’ classes.", ("3", "6", "7"), split_labels
    ),
    "degree": Setting("Degree", "The highest power of x and y among the features.", 1, int, 1, 9),
    "hidden": Setting("Hidden units", "Each can bend the boundary once.", 0, int, 0, 32),
    "l2": Setting("L2", "The penalty on large weights.", 1e-3, float, 1e-7, 10),
    "rows": Setting("Points", "How many the model is fitted to.", 200, int, 2, 2000),
}


def with_two_digits(descent: Choices) -> Choices:
    digits = descent.get("digits", DESCENT["digits"].default)
    if len(digits) != 2 or len(set(digits) & set("0123456789")) != 2:
        raise InputError("it takes two different digits, such as 1,7.")
    return descent


def defaults(settings: dict[str, Setting]) -> dict[str, Any]:
    return {name: setting.default for name, setting in settings.items()}
