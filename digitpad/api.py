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
"""The features and optimizers that Python code can name. `load_plugin` adds to them."""


def load_model(
    name_or_path: str | PathLike[str] = library.DEFAULT, features: Callable[..., Any] | None = None
) -> Model:
    """Load a model from a file, or by the name that the window shows for it.

        model = digitpad.load_model("Plain pixels")

    The default is Handwriting, which comes with digitpad. A model has `weights`, `bias`, `classes`,
    the `recipe` that it was trained with, the `results` of that training, and the `history` of its
    loss and accuracy.

    If the model was trained with a feature function of your own, pass the same function as
    `features`.
    """
    feature_maps = dict(_catalogue.features)
    if features:
        own = _catalogue.resolve("features", features)
        feature_maps[own.id] = own
    return library.load(find_model(name_or_path), feature_maps)


def save_model(model: Model, path: str | PathLike[str]) -> None:
    """Save a model in a .npz file, which `load_model` and the window can open."""
    write_model(model, Path(path))


def export(model: Model, path: str | PathLike[str]) -> None:
    """Save a model in a format that other programs can open.

    The ending of `path` picks the format: .onnx for ONNX, .csv for a table of the last layer's
    weights, or .npz for digitpad's own.
    """
    export_model(model, Path(path))


def load_plugin(path: str | PathLike[str]) -> None:
    """Run a plug-in: a Python file with features or optimizers of your own.

    Afterwards `train` takes their names, as in `train(features="shadows")`, and `load_model` can
    open the models that use them. The file runs with your own rights, so load only one that you
    trust.
    """
    global _catalogue
    _catalogue = _catalogue.joined(run_plugin(Path(path)))


def load_data(data: Data | None = None, split: Split = "training", **read_as: Any) -> Dataset:
    """Load labelled images, and return them as a data set.

        digits = digitpad.load_data("train.csv")

    `data` is the path of a file or a folder, a list of files of drawings, or a pair of arrays
    `(images, labels)`. The default is MNIST. If the data comes in parts, `split` picks one of them:
    "training", "validation" or "test".

    The data set has `images` (n × 28 × 28, from 0 to 255), `classes` (the names of the labels),
    `targets` (each image's index into `classes`) and `changes` (what was done to the images as they
    were read).

    digitpad works out how to read the images. Where it is wrong, say so with a keyword:

    - `transpose=True` swaps each image's rows and columns.
    - `invert=True` takes the images as dark ink on light paper.
    - `range=(0, 16)` gives the pixel values of black and of white.
    - `pictures="resized"` only resizes each picture, and `pictures="ink"` centres its writing.
    - `keep_labels=True` keeps the labels exactly as the file has them.
    """
    with opened(data, read_as, None) as source:
        found = pick(source, split)
    if found.label_problem:
        raise InputError(found.label_problem)
    if not isinstance(data, Dataset):  # a data set's remarks were given when it was loaded
        say_remarks_on(found)
    return found


def predict(
    data: Data | Image, model: Model | None = None, single: bool = False, **read_as: Any
) -> list[Reading]:
    """Read the handwriting in `data`, and return a list with a reading for each image.

        (reading,) = digitpad.predict("photo.jpg")

    `data` is a picture's path, a Pillow image, an array of images, or anything that `load_data`
    takes. The default model is Handwriting. A picture or a drawing may hold many characters; pass
    `single=True` to read it as one. Other keywords say how to read the images, as in `load_data`.

    Each reading has:

    - `label`: the text that was read, or None for a blank image.
    - `unsure`: True if the model doubts that text.
    - `probabilities`: each class's probability or, for several characters, the whole text's.
    - `value`: the result as text, if the writing is a sum such as 7-3.
    - `characters`: the label, the probabilities and the place of each character.
    """
    model = model or load_model()
    predictor = Predictor(model, Treatment(**read_as), single)
    paths = paths_in(data)
    if isinstance(data, Image):
        found = predictor.picture(data)
    elif paths:
        found = predictor.files(*paths)
    else:
        with opened(data, read_as, model) as source:
            found = Predicted.of(pick(source, "test"), model)
    if not isinstance(data, Dataset):
        say_changes(found.name, found.changes)
    return list(found.readings())


def evaluate(
    data: Data | None = None, model: Model | None = None, rows: Rows | None = None, **read_as: Any
) -> Evaluation:
    """Measure a model on labelled images that it has not learnt from.

        print(digitpad.evaluate(model=model).accuracy)

    `data` is anything that `load_data` takes, and other keywords say how to read it, as they do
    there. The defaults are MNIST and the model Handwriting. To choose the images yourself, set
    `rows` to "test", "validation", "training" or "all". The last two include images that the model
    has learnt from.

    The result has the `accuracy` (from 0 to 1), its `spread` (how far it may be out), the `loss`,
    the `count` of images, the `confusion` matrix, and each class's `precision` and `recall`.
    """
    model = model or load_model()
    if data is None:
        require_mnist(model, "This model")
    paths = paths_in(data)
    with opened(data, read_as, model) as source:
        selection = rows_to_score(model, source, rows, name_of(paths) if paths else "")
    if not isinstance(data, Dataset):
        say_remarks_on(selection.data)
    for remark in selection.remarks:
        remarks.say(remark)
    return selection.score(model)


def paths_in(data: object) -> list[Path]:
    """Return the paths if `data` is a path or a list of them, and otherwise an empty list."""
    items: list[Any] = data if isinstance(data, list) else [data]
    are_paths = all(isinstance(item, str | PathLike) for item in items)
    return [Path(item) for item in items] if are_paths else []


@contextmanager
def opened(data: Data | None, read_as: Mapping[str, Any], model: Model | None) -> Iterator[Source]:
    """Open anything that was given as `data`, and yield a function for each of its splits."""
    treatment = Treatment(**read_as)
    paths = paths_in(data)
    if paths:
        with open_data(paths, treatment, model) as source:
            yield source
    elif data is None or isinstance(data, Dataset):
        source = MNIST if data is None else {data.split: lambda: data}
        yield {split: partial(treated, read, treatment) for split, read in source.items()}
    else:
        has_labels = isinstance(data, tuple) and len(data) == 2
        arrays: Any = data if has_labels else (data, None)
        images, labels = arrays
        yield {None: cache(lambda: from_arrays(images, labels, treatment, model))}


def train(
    data: Data | None = None, on_epoch: Callable[[Model], object] | None = None, **settings: Any
) -> Model:
    """Train a model on labelled images, and return it.

        model = digitpad.train(features="pixels", limit=5000, l2=0.001)

    `data` is anything that `load_data` takes. The default is MNIST. A setting that you leave out
    gets a value that suits the others:

    - `features`: "pixels", "upright", "quadratic", "directions", or a function of your own.
    - `family`: "softmax", "one-vs-all" or "least-squares".
    - `optimizer`: "gd", "sgd", "momentum", "adam", "lbfgs", "newton", or one of your own.
    - `learning_rate`, `batch_size`: the size of a step, and how many images it is based on.
    - `epochs`: the most rounds over the training images.
    - `l2`: the strength of the penalty on large weights.
    - `hidden`: the number of units in a hidden layer, or 0 for none.
    - `validation`: the share of the images to keep out of training, and to score the model on.
    - `limit`, `classes`: train on only this many images, or on only these labels.
    - `styles`: how many generated digits to add to the training images.
    - `seed`: the number that fixes every random choice.

    If you pass a function as `on_epoch`, it is called with the untrained model, and then with the
    model after each epoch. A run that diverges raises a `DigitpadError`.
    """
    rows = load_data(data)
    recipe = _catalogue.recipe(rows, **settings)
    with notebook_bar():
        for snapshot in running.train(recipe, rows):
            stage = f"Epoch {snapshot.epoch}, loss {snapshot.model.results['loss']:.4f}"
            progress.report(stage, snapshot.epoch / recipe.epochs)
            if on_epoch and not snapshot.ending:  # the last snapshot repeats the one before it
                on_epoch(snapshot.model)
    if snapshot.ending in ENDINGS_TO_WARN_OF:
        remarks.say(ENDINGS[snapshot.ending])
    return snapshot.model


def sweep(data: Data | None = None, *, over: Over, **settings: Any) -> Sweep:
    """Train a model for each value of one setting, to see which value is best.

        result = digitpad.sweep(over={"l2": [1e-4, 1e-2]}, features="pixels", limit=500)

    To use suggested values, give only the setting's name, as in `over="l2"`. `data` and the other
    settings are as in `train`.

    The result has a list of `points`, each with its `value`, `model` and `results`. Its `best` is
    the point with the highest validation accuracy. `plot_sweep` draws the result.
    """
    rows = load_data(data)
    setting, recipes = planned(over, settings, _catalogue, rows)
    with notebook_bar():
        return Sweep(setting, list(points(setting, recipes, rows)))


def cross_validate(
    data: Data | None = None, folds: int | None = None, **settings: Any
) -> CrossValidation:
    """Score a way of training on all of the data, and find labels that may be wrong.

        result = digitpad.cross_validate("train.csv", features="pixels")

    The data is split into `folds` parts, usually 5. Each part is read by a model that was trained
    on the other parts. If the data says who wrote each image, one writer's images stay in one part.
    `data` and the settings are as in `train`.

    The result has the `accuracy` (from 0 to 1), its `spread` (how far it may be out), each writer's
    accuracy in `writers`, and `suspects`: the images that were read as another class than their
    label.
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
