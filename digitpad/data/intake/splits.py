"""Read each split of a source in the same way, and to match what a model remembers."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from digitpad.data.formats.raw import Raw, StoredDrawings, StoredPictures
from digitpad.data.intake import levels, proof
from digitpad.data.intake.background import Backgrounds
from digitpad.data.intake.converting import Decisions, convert, convert_sample
from digitpad.data.intake.deciding import (
    decide,
    has_most_digits,
    labels_in,
    sample_of,
    with_what_labels_prove,
)
from digitpad.data.intake.part import Part, lay_out
from digitpad.data.passing_over import listed
from digitpad.data.safety import reading
from digitpad.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.treatments import ReadAs, Treatment
from digitpad.wording import counted

NEARLY_ALL = 0.8  # of a sample's rows
DECIDING_ORDER = "training", None, "validation", "test"


class Intake:
    """Makes a data set of each split of one source. The training split decides for them all."""

    def __init__(
        self,
        name: str,
        parts: Mapping[Split | None, Callable[[], Raw]],
        told: Treatment,
        model: Model | None = None,
    ) -> None:
        self._splits = list(parts)
        self._told = told
        self._model = model
        self._name = name
        # These must not refer to `self`: such a circle would keep the files open, and on Windows
        # locked, until the next garbage collection.
        raw = cache(lambda split: parts[split]())
        self._raw = raw
        self._part = cache(lambda split: lay_out(name, raw(split), told.keep_labels))

    def read(self, split: Split | None, to_predict: bool = False) -> Dataset:
        """A split's data set. The few files of a folder that lack a label are only predicted."""
        raw = self._raw(split)
        if raw.finished is not None:
            return replace(self._as_told(raw.finished), split=split, changes=raw.changes)
        part = self._part(split)
        deciding = part if isinstance(part.values, StoredDrawings) else self._deciding_part
        told, decisions = self._decide(deciding)
        if part is not deciding:
            # A split may have been saved apart from the rest, if its own rows prove that.
            decisions = with_what_labels_prove(part, on_own_scale(decisions, part, told), told)
        rows: Sequence[int] = range(len(part))
        passed_over: tuple[str, ...] = ()
        if not to_predict:
            rows, passed_over = labelled_rows(part)
        data = convert(part, decisions, rows)

        is_traced = (
            isinstance(part.values, StoredPictures | StoredDrawings) and decisions.pictures == "ink"
        )
        done = replace(
            told,
            transpose=decisions.transpose,
            invert=None if is_traced else decisions.invert,
            pictures=decisions.pictures,
            renumbering=decisions.renumbering,
        )
        to_remember = replace(
            told,
            transpose=decisions.transpose or told.transpose,
            pictures=None,
            renumbering=decisions.renumbering,
        )
        sample = data.images[sample_of(len(data))]
        background = "dark" if is_traced else Backgrounds.of(sample).usual
        is_open = told.transpose is None and not is_traced
        could_be_digits = set(data.classes) <= proof.DIGIT_LABELS and not has_most_digits(part)
        return replace(
            data,
            split=split,
            changes=data.changes + passed_over,
            unused_files={**raw.unused_files, **unlabelled_files(part, rows)},
            treatment=done,
            read_as=ReadAs(to_remember, decisions.pictures, background),
            seems_transposed=is_open and could_be_digits and proof.seem_transposed(sample),
        )

    def _as_told(self, data: Dataset) -> Dataset:
        """A data set that digitpad saved, changed only as the user has now stated."""
        told = self._told
        if self._model:
            data = data.drawn_with(self._model.pen)
        if told.invert:
            data = data.inverted()
        if told.transpose:
            data = data.transposed()
        stated = Treatment(transpose=told.transpose, invert=told.invert)
        done = Treatment(bool(told.transpose), bool(told.invert), pictures=data.read_as.pictures)
        read_as = replace(data.read_as, treatment=stated)
        return replace(data, name=self._name, treatment=done, read_as=read_as)

    @cached_property
    def _deciding_part(self) -> Part:
        """The training split, or else the first that can be read."""
        *others, last = sorted(self._splits, key=DECIDING_ORDER.index)
        for split in others:
            with suppress(InputError), reading(""):  # whoever asks for that split is told
                return self._part(split)
        return self._part(last)

    def _decide(self, part: Part) -> tuple[Treatment, Decisions]:
        """What counts as stated, and the decisions that follow from that and the evidence."""
        told = self._told
        model = self._model
        if not model:
            return told, decide(part, told, None)
        decisions = replace(decide(part, told, model.read_as), pen=model.pen)
        remembered = replace(model.read_as.treatment, **told.stated())
        if remembered == told or isinstance(part.values, StoredDrawings):
            return told, decisions
        as_remembered = replace(decide(part, remembered, model.read_as), pen=model.pen)
        rows = sample_of(len(part))
        remembered_sample = convert_sample(part, as_remembered, rows)
        plain_sample = convert_sample(part, decisions, rows)
        if suits_better(model, remembered_sample, plain_sample):
            return remembered, as_remembered
        return told, decisions


def on_own_scale(decisions: Decisions, part: Part, told: Treatment) -> Decisions:
    """Another split's decisions, with this one's own scale if its values do not fit that one's."""
    if not isinstance(part.values, np.ndarray):
        return decisions
    levels.extremes(part.values, part.numbers)  # which refuses NaN
    if told.range:
        return replace(decisions, scale=levels.Range(*told.range))
    if decisions.scale and decisions.scale.fits(part.values):
        return decisions
    return replace(decisions, scale=levels.scale_of(part.values, part.numbers))


def labelled_rows(part: Part) -> tuple[Sequence[int], tuple[str, ...]]:
    """A folder's rows without the few that have no label, and the change that names their files."""
    everything = range(len(part))
    if not (part.labels and part.sources):
        return everything, ()
    unlabelled = part.labels.count(None)
    if unlabelled == 0 or unlabelled > len(part) / 2:
        return everything, ()
    missing = Counter(part.sources[row] for row in everything if part.labels[row] is None)
    sizes = Counter(part.sources)
    named = [
        source if count == sizes[source] else f"{counted(count, 'row')} of {source}"
        for source, count in missing.items()
    ]
    rows = [row for row in everything if part.labels[row] is not None]
    return rows, (f"skipped what has no label: {listed(named)}",)


def unlabelled_files(part: Part, labelled: Sequence[int]) -> dict[str, str]:
    """The files that have none of the `labelled` rows, each with that reason."""
    if len(labelled) == len(part):
        return {}
    used = {part.sources[row] for row in labelled}
    return {source: "it has no labels" for source in part.sources if source not in used}


def suits_better(model: Model, remembered: Dataset, plain: Dataset) -> bool:
    """Whether rows are stored as the model's own data was, and so need the same treatment.

    A model of transposed files is also given upright images, so that has to be checked.
    """

    def share_right(data: Dataset) -> float:
        answers = proof.answers_to(data.images, model)
        return proof.share_right(answers, labels_in(data), data.classes)

    gain = share_right(remembered) - share_right(plain)
    if abs(gain) >= 0.1:
        return gain > 0
    if np.isin(remembered.keys, model.seen).sum() > np.isin(plain.keys, model.seen).sum():
        return True  # they are its own training rows
    _, strangeness = model.assess(remembered.images)
    _, plain_strangeness = model.assess(plain.images)
    return bool(np.mean(strangeness < plain_strangeness) >= NEARLY_ALL)
