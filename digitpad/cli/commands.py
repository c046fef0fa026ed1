"""What each command does. Its docstring is its help."""

import os
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from digitpad import notebook, progress, training
from digitpad.cli.terminal import result, say
from digitpad.engine.dataset import Dataset, Split
from digitpad.engine.evaluation import require_mnist
from digitpad.engine.recipe import SETTINGS, Recipe
from digitpad.errors import InputError
from digitpad.files import library
from digitpad.files.data import read_labelled_drawings
from digitpad.files.models import write_model
from digitpad.files.results import Prediction, predictions, write_kaggle, write_predictions


def predict(arguments: Namespace) -> None:
    """Read the digits in pictures, drawings or data files."""
    model = library.load(arguments.model)
    outputs = [(arguments.csv, write_predictions), (arguments.kaggle, write_kaggle)]
    outputs = [(path, write) for path, write in outputs if path]
    for path, _ in outputs:
        check_output(path, *arguments.files, library.find(arguments.model))
    sources = [load(path, "test", arguments.transpose) for path in arguments.files]

    def found() -> Iterator[Prediction]:
        for data in sources:
            yield from predictions(model, data)

    for path, write in outputs:
        write(found(), model.classes, path)
        say(f"Wrote {sum(map(len, sources)):,} predictions to {path}.")
    if arguments.json or not outputs:
        for source, index, reading in found():
            words = "blank"
            if reading.label is not None:
                doubt = "  (not sure)" if reading.unsure else ""
                words = f"{reading.label}  {reading.probabilities[reading.label]:.1%}{doubt}"
            record = {"source": source, "index": index, **asdict(reading)}
            result(record, f"{source}[{index}]  {words}", arguments.json)
        if model.family.caveat:
            say(model.family.caveat)
    for data in sources:
        say_which_split(data)


def evaluate(arguments: Namespace) -> None:
    """Measure a model on labelled data."""
    model = library.load(arguments.model)
    if arguments.data is None:
        require_mnist(model, arguments.model)
    data = load(arguments.data, "test", arguments.transpose)
    scores = notebook.evaluate(data, model)
    say_which_split(data)
    if scores.skipped:
        say(scores.describe_skipped())
    record = {key: getattr(scores, key) for key in ("accuracy", "loss", "count", "skipped")}
    words = f"Accuracy {scores.accuracy:.2%}, loss {scores.loss:.4f}, on {scores.count:,} rows."
    result(record, words, arguments.json)


def train(arguments: Namespace) -> None:
    """Train a model and save it."""
    choices = {name: getattr(arguments, name) for name in SETTINGS}
    Recipe.suited(**choices)  # a bad flag should not have to wait for the data
    check_output(arguments.out, arguments.data, arguments.drawings)
    data = load(arguments.data, "training", arguments.transpose)
    drawings = read_labelled_drawings(arguments.drawings) if arguments.drawings else []
    recipe = Recipe.suited(data, **choices)
    for snapshot in training.train(recipe, data, drawings):
        scores = snapshot.model.results
        stage = f"Epoch {snapshot.epoch}, objective {scores['objective']:.5f}"
        progress.report(stage, snapshot.epoch / recipe.epochs)
    write_model(snapshot.model, arguments.out)
    say_which_split(data)
    say(snapshot.ending)
    rows = "validation" if "validation_accuracy" in scores else "training"
    words = (
        f"Saved {arguments.out}: objective {scores['objective']:.5f} after {snapshot.epoch} epochs "
        f"and {scores['seconds']:.1f} s; {rows} accuracy "
        f"{scores.get('validation_accuracy', scores['accuracy']):.2%}."
    )
    result({**scores, "ending": snapshot.ending}, words, arguments.json)


def teach(arguments: Namespace) -> None:
    """Adapt a model to the hand in a file of labelled drawings."""
    base = library.load(arguments.model)
    check_output(arguments.out, arguments.drawings, library.find(arguments.model))
    drawings = read_labelled_drawings(arguments.drawings)
    model = training.teach(base, drawings)
    taught = model.trained_on.drawings - base.trained_on.drawings
    if not taught:
        raise InputError(f"{arguments.drawings}: no drawing has a label that the model knows.")
    write_model(model, arguments.out)
    if skipped := len(drawings) - taught:
        say(f"Skipped {skipped:,} drawings that are blank, or whose label the model does not know.")
    words = f"Saved {arguments.out}. Drawings taught: {taught:,}."
    result({"count": taught, "skipped": skipped}, words, arguments.json)


def load(path: Path | None, split: Split, transpose: bool) -> Dataset:
    data = notebook.load_data(path, split)
    return data.transposed() if transpose else data


def say_which_split(data: Dataset) -> None:
    """Said once the work is done, so that a failure leaves only its own message."""
    if data.split:
        say(f"Used the {data.split} split of {data.name} ({len(data):,} rows).")


def check_output(path: Path, *inputs: Path | None) -> None:
    """Refuse before the work starts, rather than lose the work or an input."""
    if not path.parent.is_dir() or path.is_dir() or not os.access(path.parent, os.W_OK):
        raise InputError(f"{path}: it cannot be written; name a file in a writable folder.")
    for kept in (*inputs, *library.SHIPPED.values()):
        if kept and kept.exists() and path.exists() and path.samefile(kept):
            raise InputError(f"{path}: that would overwrite {kept}; choose another name.")
