"""What sets each of several recipes apart from the others, and what they all share, in words.

A recipe's *choices* are its settings that do not have their usual value. The rest merely follow,
as Adam's own learning rate follows from Adam, and so they mostly go without saying.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

from digitpad.model.trained import Model
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.recipe import EPOCHS_FOR_FEW_ROWS, PARTS, SETTINGS
from digitpad.wording import setting_value

MNIST_NAME = "MNIST"
DATA = "data"
"""The data counts as one more setting, which is said first."""
ORDER = DATA, *SETTINGS
SEPARATOR = ", "
ALWAYS_CHOSEN = "features"  # no features are so usual that they go without saying
HEADLINE = "features", "hidden", "optimizer"  # these name a recipe that nothing sets apart
WORTH_SHARING = "family", *HEADLINE, "learning_rate", "l2"  # even when they are usual
ROW_SETTINGS = "validation", "limit", "classes", "styles"  # these decide how many rows are learnt
FOLLOWS_THE_DATA = {
    "learning_rate": (DATA, "family", "features", "optimizer"),
    "l2": (DATA, "features", "hidden"),
    "epochs": (DATA, "optimizer", "batch_size", *ROW_SETTINGS),
}
"""The settings whose usual value depends on the data's rows, with all that it depends on."""
PLAIN_CHOICES = {"features": "pixels"}  # those of the ready-made recipe Plain pixels
PLAIN_LABEL = "Plain pixels run"  # the shipped model has the name itself
OF_THE_OPTIMIZER = {"optimizer", "learning_rate", "batch_size", "epochs"}
WHEN_OFF = {
    "hidden": "No hidden layer",
    "limit": "All rows",
    "classes": "All classes",
    "styles": "No generated rows",
    "seed": "Seed 0",
}
"""What to say of a setting that is not in use, where there is nothing else to say."""

Values = Mapping[str, Any]
"""A value for some of the settings in ORDER."""


class RecipeOnData(NamedTuple):
    """A recipe's record, which may come from a file, with the name of the data that it was for."""

    recipe: Mapping[str, Any]
    data: str

    @classmethod
    def of_model(cls, model: Model) -> Self:
        return cls(vars(model.recipe), data_name(model.trained_on.name, model.trained_on.drawings))


@dataclass(frozen=True)
class Differences:
    labels: tuple[str, ...]
    """For each recipe, what sets it apart: "L2 0.01". Equal recipes have equal labels."""
    varying: tuple[str, ...]
    """The settings that the labels speak of, by name. One may be DATA."""
    shared: str
    """What all have in common, the data first: "MNIST · Pixels · L-BFGS"."""

    @property
    def distinct_labels(self) -> list[str]:
        """The labels, each with its position after it if another is the same: "Adam (2)"."""
        return [
            label if self.labels.count(label) == 1 else f"{label} ({position})"
            for position, label in enumerate(self.labels, start=1)
        ]

    @property
    def varying_words(self) -> str:
        """What varies, to go inside a sentence: "L2", or "features and learning rate"."""
        titles = [title_in_sentence(name) for name in self.varying]
        if len(titles) > 2:
            titles = [", ".join(titles[:-1]), titles[-1]]
        return " and ".join(titles)


def differences(recipes: Sequence[RecipeOnData]) -> Differences:
    all_values = [values_of(recipe) for recipe in recipes]
    all_choices = [choices_among(tuple(values.items())) for values in all_values]
    for name in FOLLOWS_THE_DATA:
        all_choices = without_what_follows(name, all_values, all_choices)
    differing = {name for name in ORDER if len({values[name] for values in all_values}) > 1}
    chosen = {name for choices in all_choices for name in choices}
    varying = tuple(name for name in ORDER if name in differing & chosen)
    contrasts = contrasts_among(all_choices, varying)

    labels = [
        label_of(values, choices, contrasts[frozenset(choices.items())], varying)
        for values, choices in zip(all_values, all_choices, strict=True)
    ]

    in_common = {DATA, *WORTH_SHARING, *chosen} - differing
    shared = " · ".join(words_for(all_values[0], in_common)) if recipes else ""
    return Differences(tuple(labels), varying, shared)


def label_of(values: Values, choices: Values, contrasts: set[str], varying: Sequence[str]) -> str:
    """One recipe's label: its choices and its contrasts, among the settings that vary."""
    telling = {*choices, *contrasts}.intersection(varying)
    if DATA not in choices and words_for(values, telling - {DATA}):
        telling.discard(DATA)  # MNIST goes without saying, where there is more to say

    # The first of these that has anything to say is used.
    words = (
        words_for(values, telling)
        or words_for(values, varying)
        or [WHEN_OFF[name] for name in varying if name in WHEN_OFF]
        or words_for(values, HEADLINE)
    )
    # Among runs that differ in more than their optimizers, "L-BFGS" would be a poor name for it.
    is_only_optimizer = words == words_for(values, ["optimizer"])
    others_differ_too = not OF_THE_OPTIMIZER.issuperset(varying)
    if choices == PLAIN_CHOICES and is_only_optimizer and others_differ_too:
        return PLAIN_LABEL
    return SEPARATOR.join(words) or str(values[DATA])


def every_word(recipe: RecipeOnData) -> set[str]:
    """All that a label could ever say of a recipe, whichever others stood beside it."""
    values = values_of(recipe)
    off = [words for name, words in WHEN_OFF.items() if not values[name]]
    plain = [PLAIN_LABEL] if choices_among(tuple(values.items())) == PLAIN_CHOICES else []
    return {*words_for(values, ORDER), *off, *plain}


def data_name(name: str, with_drawings: object) -> str:
    return f"{name} and my drawings" if with_drawings else name


def values_of(recipe: RecipeOnData) -> Values:
    """Every setting's value, in a form that can be hashed. One that the record lacks is None."""
    values = {DATA: recipe.data} | {name: recipe.recipe.get(name) for name in SETTINGS}
    classes: Any = values["classes"]
    is_list = isinstance(classes, list | tuple)
    plain = {
        name: value if isinstance(value, str | int | float) else None
        for name, value in values.items()
    }
    return plain | {"classes": tuple(map(str, classes)) if is_list else ()}


@lru_cache(maxsize=4096)  # the whole list of runs is labelled again whenever one is added
def choices_among(items: tuple[tuple[str, Any], ...]) -> Values:
    """The settings that do not have the value which the others lead to."""
    values = dict(items)
    choices = {} if values[DATA] == MNIST_NAME else {DATA: values[DATA]}
    known = {name: values[name] for name in ROW_SETTINGS if values[name] is not None}
    for name in SETTINGS:
        value = values[name]
        is_usual = name != ALWAYS_CHOSEN and value == usual_value(name, known, values[DATA])
        if value is not None and not is_usual:
            choices[name] = value
        known[name] = BUILT_IN.options(name).get(value, value)
    return choices


def usual_value(name: str, known: Values, data: str) -> Any:
    """A setting's default beside the known ones, or None if it cannot be worked out."""
    if name == "styles" and not data.startswith(MNIST_NAME):
        return 0
    default = SETTINGS[name].default
    # Only the name of a plug-in's part is known here, and a record from a file may hold anything.
    with suppress(AttributeError, TypeError, ArithmeticError):
        usual = default(known, None) if callable(default) else default
        return usual.id if name in PARTS else usual
    return None


def without_what_follows(
    name: str, all_values: Sequence[Values], all_choices: Sequence[Values]
) -> list[Values]:
    """The choices, without the named setting where it may just be usual for a data set.

    Its usual value depends on how bright and how many the images are, which no record says. So on
    data other than MNIST, a value counts as chosen only if the same kind of run has been given
    another, or if no data leads to it.
    """
    kinds = [tuple(values[other] for other in FOLLOWS_THE_DATA[name]) for values in all_values]
    given = defaultdict(set)
    for kind, values in zip(kinds, all_values, strict=True):
        given[kind].add(values[name])

    kept = []
    for kind, values, choices in zip(kinds, all_values, all_choices, strict=True):
        follows = DATA in choices and len(given[kind]) == 1 and suits_some_data(name, values)
        kept.append(without(choices, name) if follows else choices)
    return kept


def suits_some_data(name: str, values: Values) -> bool:
    """Whether a setting's value could be the usual one for some data set. Any rate could."""
    if name == "learning_rate":
        return True
    if name == "epochs":
        return bool(values["batch_size"]) and values["epochs"] in EPOCHS_FOR_FEW_ROWS
    features = BUILT_IN.features.get(values["features"])
    if not features or values["hidden"] or not isinstance(values["l2"], float):
        return False
    return features.l2 <= values["l2"] <= features.l2_for_few


def contrasts_among(
    all_choices: Iterable[Values], varying: Sequence[str]
) -> Mapping[frozenset[tuple[str, Any]], set[str]]:
    """For a set of choices, the settings by which alone some recipe goes beyond it.

    Beside a recipe that differs only in its L2, even the usual L2 is worth saying.
    """
    contrasts = defaultdict(set)
    for choices in all_choices:
        for name in choices.keys() & varying:
            contrasts[frozenset(without(choices, name).items())].add(name)
    return contrasts


def without(values: Values, left_out: str) -> Values:
    return {name: value for name, value in values.items() if name != left_out}


def words_for(values: Values, names: Iterable[str]) -> list[str]:
    """The words for those of the named settings that are in use, in their usual order."""
    words = []
    for name in sorted(names, key=ORDER.index):
        value = values[name]
        if value is None or (name in WHEN_OFF and not value):
            continue
        if name == "classes":
            words.append(" vs ".join(value))
        else:
            words.append(value if name == DATA else setting_value(name, value))
    return words


def title_in_sentence(name: str) -> str:
    if name == DATA:
        return DATA
    title = SETTINGS[name].title
    return title if title.isupper() else title.lower()
