"""Score every row of a data set by a model that never saw it, and find the labels to check."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from digitpad import progress
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array, Probabilities
from digitpad.engine.fast.blocks import one_blas_thread
from digitpad.engine.optimizers import Ending
from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing
from digitpad.model.evaluation import Evaluation, label_counts
from digitpad.score import Score
from digitpad.training.fold_models import FoldTrainer
from digitpad.training.folds import deal, writers_to_keep_whole
from digitpad.training.gathering import CLASSES_TO_LIST, classes_to_learn
from digitpad.training.holdout import check_limit
from digitpad.training.prepare import check_memory, kept_rows
from digitpad.training.recipe import Recipe
from digitpad.wording import ENDINGS, ENDINGS_TO_WARN_OF, counted, score_in_words

NO_VALIDATION_SHARE = "The folds hold out every row in turn, so the validation share is not used."
LEAST_OUTPUT = 1e-30  # least squares can give a class an output of 0, or less
HALFWAY_EPOCHS = 15  # a fit that stops when it has converged is about half done after this many


@dataclass(frozen=True)
class Suspect:
    """A row whose label a model that never saw it disagrees with."""

    index: int
    """The row's number in the data as it was given, counted from 0."""
    label: str
    read_as: str
    probability: float
    """How sure the model is that the row is `read_as` rather than `label`: from 0.5 to 1."""


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """Each row's answer from the model of the other folds. The arrays follow `evaluation.rows`."""

    evaluation: Evaluation
    probabilities: Probabilities
    """A column for each of `evaluation.classes`."""
    fold_of_row: Array
    writer_of_row: Array | None
    is_class_known: Array
    """Whether the row's model had any row of its class. If not, it could only be wrong."""
    was_checked: Array
    """Whether the row is of cleaned data, and the user had judged its label before saving that."""
    remarks: tuple[str, ...]
    """What a reader of the score must know, in whole sentences."""

    @property
    def folds(self) -> int:
        return int(self.fold_of_row.max()) + 1

    @property
    def by_writer(self) -> bool:
        """Whether each writer was held out whole, so that the score tells of a new hand."""
        return self.evaluation.writers is not None

    @property
    def accuracy(self) -> float:
        """The share of all the rows that were read as their label."""
        return self.evaluation.accuracy

    @property
    def score(self) -> Score:
        return self.evaluation.score

    @property
    def spread(self) -> float:
        """How far the accuracy on new rows, or new writers, may be from this, 19 times in 20."""
        return self.evaluation.spread

    @cached_property
    def writers(self) -> dict[str, float]:
        """Each writer's accuracy, worst first. It is empty where the rows have no writers."""
        if self.writer_of_row is None:
            return {}
        names, writers = np.unique(self.writer_of_row, return_inverse=True)
        is_right = self.evaluation.guesses == self.evaluation.targets
        accuracies = np.bincount(writers, is_right) / np.bincount(writers)
        worst_first = np.argsort(accuracies, kind="stable")
        return {str(names[writer]): float(accuracies[writer]) for writer in worst_first}

    @cached_property
    def suspects(self) -> list[Suspect]:
        """The rows that were read as another class than their label, the surest first.

        A label is surely wrong when it gets next to nothing, even if the model wavers between two
        other classes. So the reading is weighed against the label alone, and not against them all.
        A class that the model never saw gets nothing however right it is, so its share of the
        rows stands in. A slip such as one 55 then ranks above a class that one writer drew often.
        """
        scored = self.evaluation
        entries = scored.most_confident()
        entries = entries[~self.was_checked[entries]]
        for_reading = np.maximum(scored.confidence[entries], LEAST_OUTPUT)
        for_label = np.maximum(self.probabilities[entries, scored.targets[entries]], LEAST_OUTPUT)
        shares = np.bincount(scored.targets) / len(scored.targets)
        stand_ins = np.minimum(shares[scored.targets[entries]], for_reading)
        for_label = np.where(self.is_class_known[entries], for_label, stand_ins)
        sureness = for_reading / (for_reading + for_label)
        suspects = [
            Suspect(
                index=int(scored.rows[entry]),
                label=scored.classes[scored.targets[entry]],
                read_as=scored.classes[scored.guesses[entry]],
                probability=float(probability),
            )
            for entry, probability in zip(entries, sureness, strict=True)
        ]
        return sorted(suspects, key=lambda suspect: -suspect.probability)

    def __repr__(self) -> str:
        return f"<{self.summary()}; {counted(len(self.suspects), 'label')} to check>"

    def summary(self) -> str:
        """The score, and what it rests on."""
        rows = counted(self.evaluation.count, "row")
        if self.by_writer:
            rows += f" by {counted(len(self.writers), 'writer')}"
        return f"{score_in_words(self.score)} ({rows}, in {self.folds} folds)"


@one_blas_thread()
def cross_validate(
    recipe: Recipe, data: Dataset, drawings: Sequence[Drawing] = (), folds: int | None = None
) -> CrossValidation:
    """Train the recipe once for each fold, and score the rows that the fold holds out.

    The drawings are only learnt from. The folds take the place of the recipe's validation share.
    """
    progress.report("Preparing the rows", 0)
    classes = classes_to_learn(recipe, data, drawings)
    check_limit(recipe, len(classes))
    every_row_held_out = replace(recipe, validation=1)
    needed = check_memory(every_row_held_out, data, len(classes))
    kept_rows.make_room(2 * needed)  # the folds' shared groundwork takes about as much again
    data = data.drawn_with(recipe.pen)
    dealt = deal(recipe, data, folds)

    trainer = FoldTrainer(recipe, data, drawings, classes)
    answers = [
        trainer.answers(fold, partial(report_epoch, recipe, done, len(dealt)))
        for done, fold in enumerate(dealt)
    ]

    # The answers come fold by fold, and are put back into the order of the data's rows.
    fold_by_fold = np.concatenate([fold.held_out for fold in dealt])
    order = fold_by_fold.argsort()
    rows = fold_by_fold[order]
    fold_sizes = [len(fold.held_out) for fold in dealt]
    fold_of_row = np.repeat(np.arange(len(dealt)), fold_sizes)[order]
    probabilities = np.concatenate([each.probabilities for each in answers])[order]
    losses = np.concatenate([each.losses for each in answers])[order]
    is_class_known = ~np.isnan(losses)
    if not is_class_known.any():
        raise InputError(
            f"{data.name}: cross-validation needs a class with two different images or more."
        )

    evaluation = evaluation_of(data, classes, rows, probabilities, losses[is_class_known])
    by_writer = evaluation.writers is not None
    endings = {each.ending for each in answers}
    return CrossValidation(
        evaluation=evaluation,
        probabilities=probabilities,
        fold_of_row=fold_of_row,
        writer_of_row=None if data.writers is None else data.writers[rows],
        is_class_known=is_class_known,
        was_checked=np.isin(rows, np.flatnonzero(data.was_checked)),
        remarks=remarks_on(data, by_writer, rows[~is_class_known], endings),
    )


def report_epoch(recipe: Recipe, folds_done: int, folds: int, epoch: int) -> None:
    """Report progress. Most fits converge long before their last epoch, so theirs is a guess."""
    if recipe.learning_rate is None:
        share_of_fold = epoch / (epoch + HALFWAY_EPOCHS)
    else:
        share_of_fold = epoch / recipe.epochs
    progress.report(f"Fold {folds_done + 1} of {folds}", (folds_done + share_of_fold) / folds)


def evaluation_of(
    data: Dataset, classes: tuple[str, ...], rows: Array, outputs: Probabilities, losses: Array
) -> Evaluation:
    return Evaluation(
        classes,
        rows,
        data.targets_among(classes)[rows],
        guesses=outputs.argmax(axis=1),
        confidence=outputs.max(axis=1),
        loss=float(losses.mean()),
        unknown=label_counts(data, np.delete(np.arange(len(data)), rows)),
        scored_on=data.name,
        changes=data.changes,
        writers=writers_to_keep_whole(data, rows),
    )


def remarks_on(
    data: Dataset, by_writer: bool, unknowable: Array, endings: set[Ending]
) -> tuple[str, ...]:
    """Sentences on the folds. `unknowable` are the rows whose model had no row of their class."""
    remarks = []
    if data.writers is not None and not by_writer:
        remarks.append(
            "No class has two writers of different names, so the folds are of rows, "
            "and the score does not tell of a new hand."
        )
    if unknowable.size:
        listed = first_few([f"“{label}”" for label in label_counts(data, unknowable)])
        if data.writers is not None:
            listed += f" (by {first_few(np.unique(data.writers[unknowable]).tolist())})"
        lacking = "writers" if by_writer else "images"
        remarks.append(
            f"Too few {lacking} have {listed}: holding them out left none to learn from, "
            f"so the score counts {counted(len(unknowable), 'row')} as wrong. "
            f"Relabel any slip; a real class needs more {lacking}."
        )
    remarks += [ENDINGS[ending] for ending in ENDINGS_TO_WARN_OF if ending in endings]
    return tuple(remarks)


def first_few(names: Sequence[str]) -> str:
    listed = ", ".join(names[:CLASSES_TO_LIST])
    others = len(names) - CLASSES_TO_LIST
    return f"{listed} and {others} more" if others > 0 else listed


def caveat_on_mending(row_count: int) -> str:
    if not row_count:
        return ""
    rows = counted(row_count, "row")
    return f"You changed {rows} on the model’s advice, so this score may be too high."
