"""The names that `import digitpad` offers, for notebooks and scripts."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike
from PIL.Image import Image

from digitpad import progress, remarks
from digitpad.cell_bar import notebook_bar
from digitpad.data.names import name_of
from digitpad.data.opening import (
    MNIST,
    Source,
    from_arrays,
    open_data,
    pick,
    say_changes,
    say_remarks_on,
    treated,
)
from digitpad.data.predicting import Predicted, Predictor
from digitpad.dataset import Dataset, Rows, Split
from digitpad.errors import InputError
from digitpad.model.evaluation import Evaluation
from digitpad.model.trained import Model, Reading
from digitpad.store import library
from digitpad.store.export.model_formats import export_model
from digitpad.store.model_files import write_model
from digitpad.training import cross_validation, running
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.cross_validation import CrossValidation
from digitpad.training.plugins import run_plugin
from digitpad.training.run_labels import find_model
from digitpad.training.scoring import require_mnist, rows_to_score
from digitpad.training.sweep import Sweep, points
from digitpad.training.sweep_plans import Over, planned
from digitpad.treatments import Treatment
from digitpad.wording import ENDINGS, ENDINGS_TO_WARN_OF

Data = Dataset | str | PathLike[str] | ArrayLike | tuple[ArrayLike, ArrayLike]

_catalogue = BUILT_IN
"""What can be named from Python. `load_plugin` adds to it, for no other interface."""


def load_model(
    name_or_path: str | PathLike[str] = library.DEFAULT, features: Callable[..., Any] | None = None
) -> Model:
    """A model file, or a shipped or saved model by its name. `features` is for one of your own."""
    feature_maps = dict(_catalogue.features)
    if features:
        own = _catalogue.resolve("features", features)
        feature_maps[own.id] = own
    return library.load(find_model(name_or_path), feature_maps)


def save_model(model: Model, path: str | PathLike[str]) -> None:
    write_model(model, Path(path))


def export(model: Model, path: str | PathLike[str]) -> None:
    """Write a model as ONNX, as a CSV table of its last layer or as .npz, by the path's ending."""
    export_model(model, Path(path))


def load_plugin(path: str | PathLike[str]) -> None:
    """Run a Python file. Its features and optimizers can then be given by name."""
    global _catalogue
    _catalogue = _catalogue.joined(run_plugin(Path(path)))


def load_data(data: Data | None = None, split: Split = "training", **treatment: Any) -> Dataset:
    """Read a file, a folder, files of drawings, images, or (images, labels); by default, MNIST.

    `treatment` overrides what is decided by the evidence, as the command line's flags do.
    """
    with opened(data, treatment, None) as source:
        found = pick(source, split)
    if found.label_problem:
        raise InputError(found.label_problem)
    if not isinstance(data, Dataset):  # whoever loaded that one has heard its remarks
        say_remarks_on(found)
    return found


def predict(
    data: Data | Image, model: Model | None = None, single: bool = False, **treatment: Any
) -> list[Reading]:
    """A reading of each input: its `label`, `value`, `unsure`, `probabilities` and `characters`."""
    model = model or load_model()
    predictor = Predictor(model, Treatment(**treatment), single)
    paths = paths_in(data)
    if isinstance(data, Image):
        found = predictor.picture(data)
    elif paths:
        found = predictor.files(*paths)
    else:
        with opened(data, treatment, model) as source:
            found = Predicted.of(pick(source, "test"), model)
    if not isinstance(data, Dataset):
        say_changes(found.name, found.changes)
    return list(found.readings())


def evaluate(
    data: Data | None = None, model: Model | None = None, rows: Rows | None = None, **treatment: Any
) -> Evaluation:
    """The model's `accuracy`, `loss`, `confusion` and so on, on rows that it never saw.

    `rows="all"` or `rows="training"` asks for those that it has learnt from.
    """
    model = model or load_model()
    if data is None:
        require_mnist(model, "This model")
    paths = paths_in(data)
    with opened(data, treatment, model) as source:
        selection = rows_to_score(model, source, rows, name_of(paths) if paths else "")
    if not isinstance(data, Dataset):
        say_remarks_on(selection.data)
    for remark in selection.remarks:
        remarks.say(remark)
    return selection.score(model)


def paths_in(data: object) -> list[Path]:
    """The path or the list of paths that `data` is; empty if it is anything else."""
    items: list[Any] = data if isinstance(data, list) else [data]
    are_paths = all(isinstance(item, str | PathLike) for item in items)
    return [Path(item) for item in items] if are_paths else []


@contextmanager
def opened(data: Data | None, told: Mapping[str, Any], model: Model | None) -> Iterator[Source]:
    """The splits of whatever was given as `data`, read with the keywords in `told`."""
    treatment = Treatment(**told)
    paths = paths_in(data)
    if paths:
        with open_data(paths, treatment, model) as source:
            yield source
    elif data is None or isinstance(data, Dataset):
        source = MNIST if data is None else {data.split: lambda: data}
        yield {split: partial(treated, read, treatment) for split, read in source.items()}
    else:
        given: Any = data
        images, labels = given if isinstance(data, tuple) and len(data) == 2 else (given, None)
        yield {None: cache(lambda: from_arrays(images, labels, treatment, model))}


def train(
    data: Data | None = None, on_epoch: Callable[[Model], object] | None = None, **settings: Any
) -> Model:
    """Train a model. The settings are the command line's flags, such as `features="pixels"`.

    `features` may also be a function, and `optimizer` your own. `on_epoch` is given the model as
    it stands at each epoch, from the untrained one on.
    """
    rows = load_data(data)
    recipe = _catalogue.recipe(rows, **settings)
    with notebook_bar():
        for last in running.train(recipe, rows):
            progress.report(
                f"Epoch {last.epoch}, loss {last.model.results['loss']:.4f}",
                last.epoch / recipe.epochs,
            )
            if on_epoch and not last.ending:
                on_epoch(last.model)
    if last.ending in ENDINGS_TO_WARN_OF:
        remarks.say(ENDINGS[last.ending])
    return last.model


def sweep(data: Data | None = None, *, over: Over, **settings: Any) -> Sweep:
    """Train a model for each value of one setting, as in `over={"l2": [1e-4, 1e-2]}`.

    `over="l2"` takes suggested values. The other settings are `train`'s.
    """
    rows = load_data(data)
    setting, recipes = planned(over, settings, _catalogue, rows)
    with notebook_bar():
        return Sweep(setting, list(points(setting, recipes, rows)))


def cross_validate(
    data: Data | None = None, folds: int | None = None, **settings: Any
) -> CrossValidation:
    """Score every row by a model that never saw it, nor its writer. The settings are `train`'s.

    Gives the `accuracy` with its `spread`, the `writers`, and the `suspects` among the labels.
    """
    rows = load_data(data)
    recipe = _catalogue.recipe(rows, **settings)
    if settings.get("validation") is not None:
        remarks.say(cross_validation.NO_VALIDATION_SHARE)
    with notebook_bar():
        scores = cross_validation.cross_validate(recipe, rows, folds=folds)
    for remark in scores.remarks:
        remarks.say(remark)
    return scores
