"""The names that `import digitpad` offers, for notebooks and scripts."""

from collections import deque
from os import PathLike
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from digitpad import training
from digitpad.engine import evaluation
from digitpad.engine.dataset import Dataset, Split
from digitpad.engine.evaluation import Evaluation
from digitpad.engine.model import Model, Reading
from digitpad.engine.recipe import Recipe
from digitpad.files import library
from digitpad.files.arrays import from_arrays
from digitpad.files.data import read_data, read_mnist
from digitpad.files.models import write_model

Data = Dataset | str | PathLike[str] | ArrayLike | tuple[ArrayLike, ArrayLike]


def load_model(name_or_path: str | PathLike[str] = library.DEFAULT) -> Model:
    """A model file, or a shipped or saved model by its name."""
    return library.load(name_or_path)


def save_model(model: Model, path: str | PathLike[str]) -> None:
    write_model(model, Path(path))


def load_data(data: Data | None = None, split: Split = "training") -> Dataset:
    """A file, a folder, an array of images or a pair (images, labels). MNIST if left out."""
    if data is None:
        return read_mnist(split)
    if isinstance(data, Dataset):
        return data
    if isinstance(data, str | PathLike):
        return read_data(Path(data), split)
    return from_arrays("the arrays", *(data if isinstance(data, tuple) else (data,)))


def predict(data: Data, model: Model | None = None) -> list[Reading]:
    """A reading of each image: its `label`, `unsure` and `probabilities`."""
    return (model or load_model()).read(load_data(data, "test").images)


def evaluate(data: Data | None = None, model: Model | None = None) -> Evaluation:
    """The model's `accuracy`, `loss`, `confusion` and so on; on MNIST's test set if left out."""
    model = model or load_model()
    if data is None:
        evaluation.require_mnist(model, "This model")
    return evaluation.evaluate(model, load_data(data, "test"))


def train(data: Data | None = None, **settings: Any) -> Model:
    """Train a model. The settings are the command line's flags, such as `features="pixels"`."""
    rows = load_data(data)
    (last,) = deque(training.train(Recipe.suited(rows, **settings), rows), maxlen=1)
    return last.model
