"""What a comparison of models says: a row of weight pictures for each. This needs no matplotlib."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from digitpad.engine.arrays import Array
from digitpad.model.earlier_scores import has_scores_set_aside
from digitpad.model.explanation import class_pictures, signed_limit
from digitpad.model.model_words import feature_words
from digitpad.model.trained import Model, Reading
from digitpad.training.differences import Differences, RecipeOnData, differences
from digitpad.wording import accuracy_in_brief, percent

SCORE_COLUMNS = {"accuracy": "Training", "validation_accuracy": "Validation"}
ANSWER_COLUMN = "On the pad"
OTHER_CLASSES = "Its classes are out of view."
NO_VALUE = "–"
UNSURE = "unsure"
DIVERGED = "It diverged, so it has no weights to show."
TAUGHT = "no scores, because it was taught after they were measured"
NUMBER_WORDS = "No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"
MAX_VARYING_IN_TITLE = 2


class Compared(NamedTuple):
    """A model that is to have a row, or a run that has no model."""

    model: Model | None
    recipe: RecipeOnData | None
    """None if the model could not be opened."""
    name: str = ""
    """Without a name, the row goes by what sets its recipe apart."""
    remark: str = ""
    """Why it has no model, or how far its training has come."""

    @classmethod
    def of_model(cls, model: Model, name: str = "") -> Self:
        return cls(model, RecipeOnData.of_model(model), name)


@dataclass(frozen=True, eq=False)
class WeightRow:
    label: str
    setting: str
    """What sets its recipe apart. This is also its label, unless it has a name."""
    model: Model | None
    remark: str
    pictures: Mapping[str, Array]
    """A picture for each column that the model has."""
    limit: float
    """The weight that has the strongest colour in this row."""

    @property
    def scale(self) -> str:
        """The line under the label, such as "scale ±0.25"."""
        if not self.model:
            return ""
        two_digits = float(f"{self.limit:.2g}")
        scale = f"scale ±{two_digits:g}"
        return f"{scale}, {self.remark}" if self.remark else scale

    @property
    def full_name(self) -> str:
        """The label, with what sets the row apart if the label does not say that."""
        is_enough = self.label.startswith(self.setting)
        return self.label if is_enough else f"{self.label} ({self.setting})"

    def score(self, name: str) -> str:
        results = self.model.results if self.model else {}
        return accuracy_in_brief(results, name, decimals=1)


@dataclass(frozen=True, eq=False)
class WeightTable:
    title: str
    shared: str
    """What all the rows have in common, the data first."""
    caveats: tuple[str, ...]
    """Sentences on the rows whose pictures are not simply their weights."""
    columns: tuple[str, ...]
    rows: tuple[WeightRow, ...]

    def columns_from(self, first: int, count: int) -> range:
        """The places of at most `count` columns, which begin at `first` if enough follow it."""
        count = min(count, len(self.columns))
        first = min(first, len(self.columns) - count)
        return range(first, first + count)

    def which_classes(self, columns: range) -> str:
        return f"Classes {columns.start + 1}–{columns.stop} of {len(self.columns)}"


def weight_table(compared: Sequence[Compared], noun: str = "model") -> WeightTable:
    """Lay models side by side. `noun` is what the title calls one of them."""
    apart, settings = told_apart(compared)
    shared = apart.shared
    labels = dict(zip(settings, apart.distinct_labels, strict=True))
    # Beside a named model, the others need not each repeat what they share among themselves.
    unnamed = [each._replace(recipe=None) if each.name else each for each in compared]
    among_unnamed, their_settings = told_apart(unnamed)
    has_named_model = len(their_settings) < len(settings)
    if has_named_model and len(their_settings) > 1:
        settings |= their_settings
        labels |= dict(zip(their_settings, among_unnamed.distinct_labels, strict=True))
        shared = f"The runs: {among_unnamed.shared}" if among_unnamed.shared else ""

    has_class_columns = any(each.model and len(each.model.classes) > 2 for each in compared)
    rows = []
    for place, each in enumerate(compared):
        pictures = pictures_by_column(each.model, has_class_columns) if each.model else {}
        limit = signed_limit(list(pictures.values()))
        label = each.name or labels[place]
        setting = settings.get(place, "")
        rows.append(WeightRow(label, setting, each.model, each.remark, pictures, limit))
    title = title_of(len(rows), noun, apart)
    return WeightTable(title, shared, caveats_of(rows), columns_of(rows), tuple(rows))


def told_apart(compared: Sequence[Compared]) -> tuple[Differences, dict[int, str]]:
    """The differences among the rows that have a recipe, and each one's label by its place."""
    recipes = {place: each.recipe for place, each in enumerate(compared) if each.recipe}
    apart = differences(list(recipes.values()))
    return apart, dict(zip(recipes, apart.labels, strict=True))


def columns_of(rows: Sequence[WeightRow]) -> tuple[str, ...]:
    """Every row's columns: numbers by value, and then the others."""

    def order(column: str) -> tuple[bool, int, str]:
        if column.isdecimal():
            return False, len(column), column  # a longer number is a larger one
        return True, 0, column

    return tuple(sorted({column for row in rows for column in row.pictures}, key=order))


def pictures_by_column(model: Model, has_class_columns: bool) -> dict[str, Array]:
    """Two classes have one picture. Where each class has a column, the first gets its opposite."""
    pictures, captions = class_pictures(model)
    if len(model.classes) != 2:
        return dict(zip(captions, pictures, strict=True))
    first, second = model.classes
    if has_class_columns:
        return {first: -pictures[0], second: pictures[0]}
    return {f"{second} − {first}": pictures[0]}


def title_of(count: int, noun: str, apart: Differences) -> str:
    number = NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else str(count)
    if count == 1:
        return f"{number} {noun}"
    if 0 < len(apart.varying) <= MAX_VARYING_IN_TITLE:
        return f"{number} {noun}s that differ in {apart.varying_words}"
    return f"{number} {noun}s side by side"


def caveats_of(rows: Sequence[WeightRow]) -> tuple[str, ...]:
    """Say once of each kind of row what its pictures are, and name the rows of that kind."""
    labels_by_caveat: dict[str, list[str]] = {}
    for row in rows:
        if caveat := caveat_of(row):
            labels_by_caveat.setdefault(caveat, []).append(row.label)
        if row.model and has_scores_set_aside(row.model):
            labels_by_caveat.setdefault(TAUGHT, []).append(row.label)
    sentences = []
    for caveat, labels in labels_by_caveat.items():
        which_models = "Every model" if len(labels) == len(rows) else "; ".join(labels)
        sentences.append(f"{which_models}: {caveat}.")
    return tuple(sentences)


def caveat_of(row: WeightRow) -> str:
    if row.model is None:
        return ""
    caveats = [feature_words(row.model.feature_map).in_a_row]
    if row.model.hidden:
        caveats.append("a rough view, which blends its hidden units into one picture per class")
    if len(row.pictures) == 2:
        caveats.append("each picture is that class minus the other")
    return ", and ".join(filter(None, caveats))


def answer_of(reading: Reading | None) -> tuple[str, str]:
    """The label that a model reads, and how sure it is. As on the pad, doubt has no share."""
    if reading is None or reading.label is None:
        return "", NO_VALUE
    if reading.unsure:
        return reading.label, UNSURE
    return reading.label, percent(reading.probabilities[reading.label], 0)
