"""Which rows give a model a score that is true: none that it has learnt from, unless asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from digitpad.data.opening import Source
from digitpad.dataset import UNLABELLED, Dataset, Rows, Split
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.model.evaluation import Evaluation, evaluate
from digitpad.model.trained import Model
from digitpad.training.learnt import Learnt, is_own_but_for_edits, own_held_out_rows
from digitpad.wording import counted

HELD_OUT_SPLITS: tuple[Split, ...] = ("test", "validation")
ASK_WITH_A_FLAG = 'give --rows all, or rows="all" in Python'


@dataclass(frozen=True, eq=False)
class Selection:
    """Some rows of a data set, to score a model on."""

    data: Dataset
    rows: Array
    name: str
    """Which rows these are, and which were left out."""
    remarks: tuple[str, ...] = ()
    """Whole sentences for the reader of the score, such as that the model's data has changed."""

    def score(self, model: Model) -> Evaluation:
        return replace(evaluate(model, self.data, self.rows), scored_on=self.name)


def rows_to_score(
    model: Model,
    source: Source,
    wanted: Rows | None = None,
    file_name: str = "",
    how_to_ask: str = ASK_WITH_A_FLAG,
) -> Selection:
    """The rows that are wanted, or else the best ones that the model has not learnt from.

    `file_name` is the source's, if it is a whole file or folder. `how_to_ask` tells the user what
    to do to have the learnt rows scored too.
    """
    if wanted not in (None, *get_args(Rows)):
        raise InputError(f"The rows to score are {', '.join(get_args(Rows))}; not “{wanted}”.")
    learnt = Learnt(model, source, file_name)
    selector = Selector(model, source, learnt, how_to_ask)
    ways = {
        None: selector.best_rows,
        "test": selector.test_rows,
        "validation": selector.validation_rows,
        "training": selector.training_rows,
        "all": selector.every_row,
    }
    return replace(ways[wanted](), remarks=learnt.remarks())


@dataclass(frozen=True, eq=False)
class Selector:
    """Each way of picking a source's rows for a score."""

    model: Model
    source: Source
    learnt: Learnt
    how_to_ask: str

    def best_rows(self) -> Selection:
        """A held-out split; else the model's own validation rows; else all that are new to it."""
        data = next(self._held_out_parts(), None) or self._main_part()
        validation = self._own_validation_rows(data)
        if validation:
            return replace(validation, name=validation.name + self._left_out(data))
        return self._new_rows(data)

    def test_rows(self) -> Selection:
        if "test" not in self.source:
            raise InputError(f"{self._main_part().short_name} has no test split.")
        return self._new_rows(self._part("test"))

    def validation_rows(self) -> Selection:
        if "validation" in self.source:
            return self._new_rows(self._part("validation"))
        data = self._main_part()
        if own_held_out_rows(self.model, data) is None:
            raise self._refusal(
                f"The model was not trained on {data.short_name} as it is here, so it has no "
                "validation rows there."
            )
        validation = self._own_validation_rows(data)
        if validation:
            return validation
        raise InputError("This model has no validation rows: it held none out.")

    def training_rows(self) -> Selection:
        data = self._main_part()
        if data.split == "training" and not is_own_but_for_edits(self.model, data):
            return self._whole(data)
        rows = np.flatnonzero(self.learnt.among(data))
        if not rows.size:
            raise self._refusal(f"The model has no training rows in {data.short_name}.")
        return Selection(data, rows, f"the model’s own training rows of {data.short_name}")

    def every_row(self) -> Selection:
        """The whole of a held-out split that would have rows left out; else of the main part."""
        overlapping = (part for part in self._held_out_parts() if self.learnt.among(part).any())
        return self._whole(next(overlapping, None) or self._main_part())

    def _own_validation_rows(self, data: Dataset) -> Selection | None:
        """The rows that training held out, if this is the model's own data and there were any."""
        held_out = own_held_out_rows(self.model, data)
        if held_out is None:
            return None
        is_learnt = self.learnt.among(data)
        rows = held_out[~is_learnt[held_out]]  # it may have been taught some of them since
        if not rows.size:
            return None
        name = f"the validation rows of {data.short_name}"
        if data.hands is not None:
            writers = set(data.hands[rows])
            if writers.isdisjoint(data.hands[is_learnt]):
                name += f", by {counted(len(writers), 'writer')} that it never saw"
        return Selection(data, rows, name)

    def _new_rows(self, data: Dataset) -> Selection:
        """Every row of this part that the model has not learnt from."""
        is_of_its_classes = data.targets_among(self.model.classes) != UNLABELLED
        is_learnt = self.learnt.among(data)
        if is_learnt.any() and is_learnt[is_of_its_classes].all():
            which = "every row" if is_learnt.all() else "every row of its classes"
            raise self._refusal(
                f"The model has learnt from {which} in {name_of(data)}, so no row is new to it. "
                f"To score it on rows that it knows, {self.how_to_ask}."
            )
        is_held_out = data.split in HELD_OUT_SPLITS
        if self.learnt.has_changed and self.learnt.is_unknown and not is_held_out:
            raise self._refusal(f"To score it on every row all the same, {self.how_to_ask}.")
        return Selection(data, np.flatnonzero(~is_learnt), name_of(data) + self._left_out(data))

    def _whole(self, data: Dataset) -> Selection:
        name = name_of(data)
        count = int(self.learnt.among(data).sum())
        if count:
            name += f", including {counted(count, 'row')} that the model learnt from"
        return Selection(data, np.arange(len(data)), name)

    def _left_out(self, data: Dataset) -> str:
        """The end of a selection's name, if any of the data's rows were learnt from."""
        count = int(self.learnt.among(data).sum())
        if not count:
            return ""
        them = "it" if count == 1 else "them"
        return (
            f", leaving out {counted(count, 'row')} that the model learnt from "
            f"(to include {them}, {self.how_to_ask})"
        )

    def _refusal(self, reason: str) -> InputError:
        return InputError(" ".join([*self.learnt.remarks(), reason]))

    def _part(self, split: Split | None) -> Dataset:
        return self.source[split]().drawn_with(self.model.pen)

    def _main_part(self) -> Dataset:
        """The part to train on; else the part that names no split; else the first."""
        for split in ("training", None):
            if split in self.source:
                return self._part(split)
        return self._part(next(iter(self.source)))

    def _held_out_parts(self) -> Iterator[Dataset]:
        """The best first. One without labels, such as Kaggle's test.csv, is skipped."""
        for split in HELD_OUT_SPLITS:
            if split in self.source:
                data = self._part(split)
                if data.classes or data.label_problem:
                    yield data


def name_of(data: Dataset) -> str:
    return f"the {data.split} split of {data.short_name}" if data.split else data.short_name


def require_mnist(model: Model, name: str) -> None:
    """MNIST's test set stands in for missing data only where that means something."""
    if not model.suits_mnist:
        origin = f"{name} was trained on {model.trained_on.name}, not on MNIST"
        raise InputError(f"{origin}, so name the DATA to evaluate it on.")
