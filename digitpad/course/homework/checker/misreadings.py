"""Code that would be right for other arguments than it gets: the student has misread the task.

Each function here hands the code those other arguments, and gives a finding if it is then right.
"""

from itertools import permutations

import numpy as np

from digitpad.course.homework.calls import Answer, Failure
from digitpad.course.homework.checker import examples
from digitpad.course.homework.checker.examples import SECOND
from digitpad.course.homework.checker.marks import Cause, Finding
from digitpad.course.homework.checker.trial import Trial

ONE_FOR_EACH_IMAGE = ("X", "Y", "Z", "P")
OTHER_ORDERS_OF_STEP = (
    ("W", "dW", "b", "db", "rate"),
    ("dW", "db", "W", "b", "rate"),
    ("W", "b", "rate", "dW", "db"),
    ("rate", "W", "b", "dW", "db"),
    ("W", "b", "db", "dW", "rate"),
    ("b", "W", "db", "dW", "rate"),
)


def misreading_in(trial: Trial) -> Finding | None:
    return class_numbers(trial) or other_order(trial) or columns_for_rows(trial) or one_image(trial)


def class_numbers(trial: Trial) -> Finding | None:
    if "Y" not in trial.parameters:
        return None
    arguments = list(trial.arguments(SECOND))
    arguments[trial.parameters.index("Y")] = SECOND.Y.argmax(axis=1)
    outcome = trial.call(arguments)
    # Code that runs on nothing else wants class numbers, even if it has another slip as well.
    runs_on_one_hot = trial.runs_on(SECOND) or trial.runs_on(examples.SQUARES[0])
    needs_them = isinstance(outcome, Answer) and not runs_on_one_hot
    if not (needs_them or trial.is_right(outcome, SECOND)):
        return None
    return Finding(
        Cause.CLASS_NUMBERS,
        "It takes `Y` for a list of class numbers, but `Y` is one-hot: n × k, with a 1 at each "
        "row’s true class. `Y.argmax(axis=1)` gives the class numbers.",
    )


def other_order(trial: Trial) -> Finding | None:
    orders = OTHER_ORDERS_OF_STEP if trial.name == "step" else permutations(trial.parameters)
    for order in orders:
        arguments = [getattr(SECOND, parameter) for parameter in order]
        if order != trial.parameters and trial.is_right(trial.call(arguments), SECOND):
            return Finding(
                Cause.ORDER,
                f"It has its arguments swapped. It would be right if they came in the order "
                f"`{', '.join(order)}`, but they come as `{', '.join(trial.parameters)}`.",
            )
    return None


def takes_images(trial: Trial) -> bool:
    return any(parameter in ONE_FOR_EACH_IMAGE for parameter in trial.parameters)


def columns_for_rows(trial: Trial) -> Finding | None:
    if not takes_images(trial):
        return None
    outcome = trial.call([np.transpose(argument) for argument in trial.arguments(SECOND)])
    if isinstance(outcome, Failure):
        return None
    as_ours = tuple(
        value if value.shape == truth.shape else value.T
        for value, truth in zip(outcome.values, SECOND.truth[trial.name], strict=False)
    )
    if not trial.is_right(Answer(as_ours), SECOND):
        return None
    return Finding(
        Cause.TRANSPOSE,
        "It is written for transposed tables, with a column for each image. Here each is a row.",
    )


def one_image(trial: Trial) -> Finding | None:
    example = examples.ONE_ROW
    if not takes_images(trial):
        return None
    seen = []
    for position in range(len(trial.results)):
        seen += trial.observations(position, [SECOND])
    if seen and all(each.theirs.size == each.truth.size for each in seen):
        return None  # it does take in a whole table
    arguments = [
        np.squeeze(argument) if parameter in ONE_FOR_EACH_IMAGE else argument
        for parameter, argument in zip(trial.parameters, trial.arguments(example), strict=True)
    ]
    outcome = trial.call(arguments)
    if isinstance(outcome, Failure):
        return None
    as_a_table = Answer(tuple(np.atleast_2d(value) for value in outcome.values))
    if not trial.is_right(as_a_table, example):
        return None
    return Finding(
        Cause.ONE_ROW,
        "It is right for a single image, given as a flat list. It gets a table, with a row for "
        "each of n images.",
    )


def fixed_sizes(trial: Trial) -> Finding:
    """For code that works at MNIST's size alone: which of its sizes is written into the code."""

    def works_on(example: examples.Example) -> bool:
        if trial.is_right_on(examples.FULL_SIZE[0]):
            return trial.is_right_on(example)
        return trial.runs_on(example)

    if works_on(examples.FULL_CLASSES):
        sizes = "10 classes"
    elif works_on(examples.FULL_PIXELS):
        sizes = "784 pixels"
    else:
        sizes = "784 pixels and 10 classes"
    return Finding(
        Cause.FIXED_SIZE,
        f"It works only for {sizes}, and is also tried on other sizes. Take each size from an "
        "argument’s `.shape`, in place of a fixed number.",
    )
