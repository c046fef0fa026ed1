"""The slow parts of Compare, for its jobs: opening the rows' models, and trying them on images."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from digitpad.dataset import Dataset
from digitpad.engine.arrays import Array
from digitpad.engine.features import FeatureMaps
from digitpad.errors import DigitpadError, InputError
from digitpad.figures.row_pair import RowPair
from digitpad.figures.weight_table import DIVERGED, Compared, WeightRow
from digitpad.ink.rendering import render_figures, render_unframed
from digitpad.model.blame import OwnCodeError
from digitpad.model.disagreement import disagreement
from digitpad.model.trained import Model, Reading
from digitpad.reader.grouping import Group
from digitpad.store.model_files import NeedsPluginError, read_model
from digitpad.training.differences import RecipeOnData
from digitpad.training.scoring import Selection, name_of
from digitpad.workspace.data_source import Source
from digitpad.workspace.kept_run import Run
from digitpad.workspace.pad import Pad
from digitpad.workspace.plotted import goes_by_recipe
from digitpad.workspace.sheet import Sheet

NOT_SAVED = "No saved model has this name."
HOW_TO_ASK = "use the Mistakes tab"
ENOUGH_SHARED_ROWS = 100  # of two different sets of validation rows
ON_TEST_ROWS = "They share too few validation rows; test rows are not for choosing settings."


class ModelFile(NamedTuple):
    """A model's file as it is now. If the file is written again, this is no longer equal."""

    path: Path
    written: int

    @classmethod
    def at(cls, path: Path | None) -> Self | None:
        with suppress(OSError):  # another window has just deleted it
            return cls(path, path.stat().st_mtime_ns) if path else None
        return None


class WantedRow(NamedTuple):
    """A row as the workspace knows it, before any file is read."""

    compared: Compared
    file: ModelFile | None = None
    """Where its model is, if that is not in memory."""
    is_run: bool = False
    is_training: bool = False

    @classmethod
    def of_run(cls, run: Run) -> Self:
        is_labelled_here = goes_by_recipe(run.record)
        row = Compared(None, run.recipe_on_data, "" if is_labelled_here else run.name)
        if run.record.diverged:
            return cls(row._replace(remark=DIVERGED), is_run=True)
        if run.has_ended and not run.frames:
            return cls(row, ModelFile.at(run.path), is_run=True)
        if run.has_ended:
            return cls(row._replace(model=run.model()), is_run=True)
        if run.frames:
            row = row._replace(model=run.model(), remark=f"epoch {run.epoch:,}")
        else:
            row = row._replace(remark="Starting…")
        return cls(row, is_run=True, is_training=True)

    @classmethod
    def of_saved(cls, name: str, path: Path | None) -> Self:
        file = ModelFile.at(path)
        return cls(Compared(None, None, name, "" if file else NOT_SAVED), file)


class RowOpener:
    """Reads each row's file once, and holds the model for as long as the row is wanted."""

    def __init__(self) -> None:
        self._models: dict[ModelFile, Model] = {}

    def open(self, rows: Sequence[WantedRow], feature_maps: FeatureMaps) -> list[Compared]:
        files = {row.file for row in rows}
        self._models = {file: model for file, model in self._models.items() if file in files}
        return [self._open_row(row, feature_maps) for row in rows]

    def _open_row(self, row: WantedRow, feature_maps: FeatureMaps) -> Compared:
        if row.file is None:
            return row.compared
        try:
            model = self._models.get(row.file) or read_model(row.file.path, feature_maps)
        except NeedsPluginError as error:
            return row.compared._replace(remark=f"It {error.need}.")
        except DigitpadError as error:
            return row.compared._replace(remark=str(error))
        self._models[row.file] = model
        recipe = row.compared.recipe or RecipeOnData.of_model(model)
        return row.compared._replace(model=model, recipe=recipe)


class OnThePad(NamedTuple):
    """The pad's picked character, for models other than the pad's own to read."""

    sheet: Sheet
    group: Group
    is_framed: bool

    @classmethod
    def of(cls, pad: Pad) -> Self:
        group = () if pad.sign else pad.group  # no model reads signs
        return cls(pad.sheet, group, pad.framing or pad.sheet.photo is not None)

    def image(self, pen: float) -> Array:
        if self.sheet.picture is not None:
            return self.sheet.picture
        if self.is_framed:
            return np.asarray(render_figures([self.group], pen)[0])
        return render_unframed(self.sheet.strokes, pen)


def read_by_each(models: Sequence[Model | None], character: OnThePad) -> list[Reading | None]:
    """Each model's reading, or None where there is no model, no character, or its code fails."""
    image_with = cache(character.image)

    def reading_of(model: Model) -> Reading | None:
        image = image_with(model.pen)
        with suppress(OwnCodeError):
            return model.read(image[None])[0] if image.any() else None
        return None

    return [reading_of(model) if model else None for model in models]


class TriedPair(NamedTuple):
    pair: RowPair
    data: Dataset
    source: Source


def try_pair(
    before: WeightRow, after: WeightRow, source_of: Callable[[Model], Source]
) -> TriedPair:
    """Try two rows on the first one's data or, if that has nothing for both, on the second's."""
    first_model = model_of(before)
    second_model = model_of(after)
    if set(first_model.classes).isdisjoint(second_model.classes):
        raise InputError("These two have no class in common, so no image is a fair test of both.")
    try:
        return try_on_unseen_rows(before, after, source_of(first_model))
    except InputError:
        with suppress(InputError):
            return try_on_unseen_rows(before, after, source_of(second_model))
        raise


def model_of(row: WeightRow) -> Model:
    if row.model is None:
        raise InputError(f"{row.label} cannot be tried on any image. {row.remark}")
    return row.model


def try_on_unseen_rows(before: WeightRow, after: WeightRow, source: Source) -> TriedPair:
    """Try two rows on those of a source's images that neither model has learnt from.

    Validation rows come first, since a choice made on test rows spoils the test.
    """
    with suppress(InputError):  # one of them has no validation rows here
        first = source.rows_to_score(model_of(before), "validation", HOW_TO_ASK)
        second = source.rows_to_score(model_of(after), "validation", HOW_TO_ASK)
        enough = min(len(first.rows), len(second.rows), ENOUGH_SHARED_ROWS)
        if len(np.intersect1d(first.rows, second.rows)) >= enough:
            pair = pair_on(before, after, first, second)
            pair = replace(pair, data_name=f"the validation rows of {first.data.short_name}")
            return TriedPair(pair, first.data, source)

    first = source.rows_to_score(model_of(before), None, HOW_TO_ASK)
    second = source.rows_to_score(model_of(after), None, HOW_TO_ASK)
    pair = pair_on(before, after, first, second)
    if first.data.split == "test":
        pair = replace(pair, remarks=(*pair.remarks, ON_TEST_ROWS))
    return TriedPair(pair, first.data, source)


def pair_on(before: WeightRow, after: WeightRow, first: Selection, second: Selection) -> RowPair:
    """Try two rows on the images that are in both of their selections."""
    rows = np.intersect1d(first.rows, second.rows)
    if not rows.size or len(first.data) != len(second.data):
        raise InputError(
            f"No image of {first.data.short_name} is held out from both models. "
            "Train them with the same seed and the same share held out."
        )
    found = disagreement(model_of(before), model_of(after), first.data, second.data, rows)
    remarks = tuple(dict.fromkeys(first.remarks + second.remarks))
    data_name = name_of(first.data)
    return RowPair(before.label, after.label, found, first.data.images, data_name, remarks)
