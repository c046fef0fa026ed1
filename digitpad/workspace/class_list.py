"""The classes of the data set in view, a line each, and renaming and merging them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from digitpad.data.labels import checked_label, look_alikes
from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.scenes.data_view.class_survey import ClassSurvey
from digitpad.scenes.data_view.roster import HAND_SIZE
from digitpad.training.cross_validation import CrossValidation
from digitpad.wording import counted, percent, quoted, score_in_words
from digitpad.workspace.lab import Lab
from digitpad.workspace.whole import Workspace


@dataclass(frozen=True, eq=False)
class ClassLine:
    """What the table of classes says about one class."""

    name: str
    count: int
    average: Array
    examples: Array
    recall: float | None
    """The share of its rows that were read correctly, if they have been scored."""
    look_alikes: Sequence[str]
    other_names: Sequence[str]
    """The files' classes that were given its name."""
    is_in_files: bool
    """Whether the files have a class of its name too."""

    @property
    def share(self) -> str:
        if self.recall is None:
            return ""
        return "100%" if self.recall == 1 else percent(self.recall, 0)

    @property
    def remark(self) -> str:
        if self.look_alikes:
            return f"looks like {quoted(self.look_alikes)}"
        if not self.other_names:
            return ""
        return f"{'includes' if self.is_in_files else 'was'} {quoted(self.other_names)}"

    @property
    def in_words(self) -> str:
        facts = [counted(self.count, "image")]
        if self.share:
            facts.append(f"{self.share} right")
        if self.remark:
            facts.append(self.remark)
        return f"{self.name}: {', '.join(facts)}"


def class_lines(survey: ClassSurvey, result: CrossValidation | None) -> list[ClassLine]:
    data = survey.data
    recalls = recalls_in(result) if result else {}
    names = data.edited.names if data.edited else {}
    groups = {label: group for group in look_alikes(data.classes) for label in group}
    return [
        ClassLine(
            name,
            count=int(survey.counts[target]),
            average=survey.means[target],
            examples=examples_of(data, target),
            recall=recalls.get(name),
            look_alikes=[other for other in groups.get(name, ()) if other != name],
            other_names=[stored for stored, now in names.items() if now == name],
            is_in_files=name in data.unedited.classes and name not in names,
        )
        for target, name in enumerate(data.classes)
    ]


def about_classes(lab: Lab) -> str:
    """The sentences under the heading of the classes: the score if there is one, and a hint."""
    hint = "Double-click a class to rename it."
    if lab.problem:
        return ""
    if not lab.result:
        return f"{hint} Two classes with one name become one."
    unseen = "writers" if lab.result.by_writer else "images"
    score = score_in_words(lab.result.score, f"right on unseen {unseen}")
    is_stale = lab.is_outdated and not lab.is_running
    staleness = "That was before the last change." if is_stale else ""
    return " ".join(filter(None, [f"{score}.", staleness, lab.caveat, hint]))


def recalls_in(result: CrossValidation) -> Mapping[str, float]:
    pairs = zip(result.evaluation.classes, result.evaluation.recall.tolist(), strict=True)
    return {label: recall for label, recall in pairs if not np.isnan(recall)}


def examples_of(data: Dataset, target: int) -> Array:
    """A few of a class's images, from all through the data, and so by several writers."""
    rows = np.flatnonzero(data.targets == target)
    places = np.linspace(0, len(rows) - 1, min(HAND_SIZE, len(rows))).astype(int)
    return np.asarray(data.images[rows[places]])


def rename_classes(work: Workspace, data: Dataset, labels: Sequence[str], name: str) -> None:
    """Give some classes of the data in view one name. If a class has it already, they join that."""
    name = checked_label(name)
    labels = [label for label in labels if label != name]
    if not labels:
        return
    source = work.data_view.source
    if source.kind == "drawings":
        drawings = work.drawings.items
        work.drawings.relabel([key for key in drawings if drawings[key].label in labels], name)
        return
    undo = work.sources.edit(source, lambda edits: edits.merge(labels, name))
    if name in data.classes:  # a line has gone, and a slip of the hand may have caused that
        work.messages.remark(f"Merged {quoted(labels)} into “{name}”.", undo)
