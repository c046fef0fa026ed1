"""What each command does. Its docstring is its help."""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from digitpad import api, progress
from digitpad.cli.terminal import flush, result, say
from digitpad.data.formats.drawing_files import DRAWINGS, write_drawings
from digitpad.data.formats.picture_files import SUFFIXES
from digitpad.data.opening import read_labelled_drawings, say_changes
from digitpad.data.predicting import Predicted, Predictor
from digitpad.dataset import Dataset, Treatment
from digitpad.engine.fast.blocks import in_blocks
from digitpad.engine.optimizers import Ending
from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing
from digitpad.model import adapting
from digitpad.model.trained import RESULTS, Model, Reading
from digitpad.store import library
from digitpad.store.export.figure_files import FIGURE, figure_format
from digitpad.store.export.model_formats import export_model, kind_of
from digitpad.store.export.results import (
    KAGGLE,
    PREDICTIONS,
    Prediction,
    as_drawings,
    predictions,
    write_kaggle,
    write_predictions,
)
from digitpad.store.model_files import MODEL, write_model
from digitpad.store.writing import Kind, check_output, destination
from digitpad.training import running
from digitpad.training.recipe import SETTINGS
from digitpad.training.scoring import require_mnist
from digitpad.training.sweep import Sweep, points
from digitpad.training.sweep_plans import planned
from digitpad.wording import ENDINGS, counted, ending_in_brief, family_words


def predict(arguments: Namespace) -> None:
    model = model_named(arguments)
    outputs = [
        (arguments.csv, PREDICTIONS, write_predictions),
        (arguments.kaggle, KAGGLE, write_kaggle),
    ]
    outputs = [output for output in outputs if output[0]]
    for path, kind, _ in outputs:
        check_place(path, kind, *arguments.files)
    if arguments.drawings:
        check_place(arguments.drawings, DRAWINGS, *arguments.files)
    if len({destination(path) for path, *_ in outputs}) < len(outputs):
        raise InputError(f"{arguments.csv}: --csv and --kaggle need a file each.")
    files = arguments.files
    told = Treatment(**treatment(arguments))
    predictor = Predictor(model, told, arguments.single, keep_ink=bool(arguments.drawings))
    # Pictures are small and many, so they share out the cores; any other file takes them all.
    if all(path.suffix.lower() in SUFFIXES for path in files):
        sources = list(in_blocks(lambda one: predictor.files(*files[one]), len(files), 1))
    else:
        sources = [predictor.files(path) for path in files]
    for data in sources:
        say_changes(data.name, data.changes)
        say_split(data, data.count)

    def found() -> Iterator[Prediction]:
        for data in sources:
            yield from predictions(data)

    for path, _, write in outputs:
        write(found(), model.classes, path)
        say(f"Wrote {sum(data.count for data in sources):,} predictions to {path}.")
    if arguments.drawings:
        drawings = [drawing for data in sources for drawing in as_drawings(data)]
        write_drawings(drawings, arguments.drawings)
        say(f"Wrote {len(drawings):,} drawings to {arguments.drawings}.")
    if arguments.json or not outputs:
        for source, index, reading in found():
            characters = [vars(character) for character in reading.characters]
            record = {"source": source, "index": index, **vars(reading), "characters": characters}
            result(record, f"{source}[{index}]  {in_words(reading)}", arguments.json)
        if caveat := family_words(model).caveat:
            say(caveat)


def in_words(reading: Reading) -> str:
    if reading.label is None:
        return "blank"
    share = "(not sure)" if reading.unsure else f"{reading.probabilities[reading.label]:.1%}"
    return f"{reading.on_one_line}  {share}"


def evaluate(arguments: Namespace) -> None:
    model = model_named(arguments)
    if not arguments.data:
        require_mnist(model, arguments.model)
    told = treatment(arguments)
    scores = api.evaluate(arguments.data or None, model, arguments.rows, **told)
    if scores.skipped:
        say(scores.describe_skipped())
    keys = ("accuracy", "loss", "count", "skipped", "scored_on")
    which = f"{scores.count:,} rows: {scores.scored_on}"
    if arguments.json:
        say(f"Scored {which}.")
    words = f"Accuracy {scores.accuracy:.2%}, loss {scores.loss:.4f}, on {which}."
    result({key: getattr(scores, key) for key in keys}, words, arguments.json)


def train(arguments: Namespace) -> None:
    choices = {name: getattr(arguments, name) for name in SETTINGS}
    arguments.catalogue.recipe(**choices)  # a bad flag should not have to wait for the data
    check_place(arguments.out, MODEL, *arguments.data, arguments.drawings)
    data, drawings = rows_to_learn(arguments)
    recipe = arguments.catalogue.recipe(data, **choices)
    for snapshot in running.train(recipe, data, drawings):
        scores = snapshot.model.results
        stage = f"Epoch {snapshot.epoch}, objective {scores['objective']:.5f}"
        progress.report(stage, snapshot.epoch / recipe.epochs)
    write_model(snapshot.model, arguments.out)
    say(ending := ENDINGS[snapshot.ending or Ending.OUT_OF_EPOCHS])
    words = f"Saved {arguments.out}: {scores_in_words(scores)}."
    result({**scores, "ending": ending}, words, arguments.json)


def sweep(arguments: Namespace) -> None:
    choices, (over, *more) = {name: getattr(arguments, name) for name in SETTINGS}, arguments.over
    if more:
        raise InputError("A sweep varies one setting, so give --over once.")
    planned(
        over, choices, arguments.catalogue, None
    )  # a bad flag should not have to wait for the data
    if arguments.figure:
        figure_format(arguments.figure)
        check_place(arguments.figure, FIGURE, *arguments.data, arguments.drawings)
    data, drawings = rows_to_learn(arguments)
    (setting, recipes), done = planned(over, choices, arguments.catalogue, data), []
    for point in points(setting, recipes, data, drawings):
        done.append(replace(point, model=None))
        record = {"setting": setting, "value": point.value, setting: point.value}
        record |= {**dict.fromkeys(RESULTS), **point.results} if point.diverged else point.results
        record |= {"ending": point.ending, "diverged": point.diverged}
        words = "diverged"
        if not point.diverged:
            words = f"{scores_in_words(point.results)}; {ending_in_brief(point.ending)}"
        result(record, f"{setting}={point.value}: {words}.", arguments.json)
        flush()
    if best := (swept := Sweep(setting, done)).best:
        say(f"The best on the validation rows is {setting}={best.value}.")
    if arguments.figure:
        from digitpad.figures.charts import plot_sweep
        from digitpad.figures.page import save_figure

        save_figure(plot_sweep(swept), arguments.figure)
        say(f"Saved {arguments.figure}.")


def rows_to_learn(arguments: Namespace) -> tuple[Dataset, list[Drawing]]:
    data = api.load_data(arguments.data or None, **treatment(arguments))
    say_split(data, len(data))
    return data, read_labelled_drawings(arguments.drawings) if arguments.drawings else []


def scores_in_words(scores: Mapping[str, float]) -> str:
    rows = "validation" if "validation_accuracy" in scores else "training"
    return (
        f"objective {scores['objective']:.5f} after {counted(int(scores['epochs']), 'epoch')} "
        f"and {scores['seconds']:.1f} s; {rows} accuracy "
        f"{scores.get('validation_accuracy', scores['accuracy']):.2%}"
    )


def teach(arguments: Namespace) -> None:
    base = model_named(arguments)
    check_place(arguments.out, MODEL, arguments.drawings, library.find(arguments.model))
    drawings = read_labelled_drawings(arguments.drawings)
    model = adapting.teach(base, drawings)
    taught = model.trained_on.drawings - base.trained_on.drawings
    if not taught:
        raise InputError(f"{arguments.drawings}: no drawing has a label that the model knows.")
    write_model(model, arguments.out)
    if skipped := len(drawings) - taught:
        say(f"Skipped {skipped:,} drawings that are blank, or whose label the model does not know.")
    words = f"Saved {arguments.out}. Drawings taught: {taught:,}."
    result({"count": taught, "skipped": skipped}, words, arguments.json)


def export(arguments: Namespace) -> None:
    check_place(arguments.out, kind_of(arguments.out), library.find(arguments.model))
    export_model(model_named(arguments), arguments.out)
    say(f"Saved {arguments.out}.")


def model_named(arguments: Namespace) -> Model:
    return library.load(arguments.model, arguments.catalogue.features)


def treatment(arguments: Namespace) -> dict[str, Any]:
    """The flags that say how to read the data, as keywords."""
    names = ("transpose", "invert", "range", "pictures", "keep_labels")
    return {name: getattr(arguments, name) for name in names}


def say_split(data: Dataset | Predicted, count: int) -> None:
    if data.split:
        say(f"Used the {data.split} split of {data.name} ({count:,} rows).")


def check_place(path: Path, kind: Kind, *inputs: Path | None) -> None:
    """Refuse before the work starts, rather than lose the work or an input."""
    for kept in (*inputs, *library.SHIPPED.values()):
        with suppress(OSError):  # one of them is not there
            if kept and path.samefile(kept):
                raise InputError(f"{path}: that would overwrite {kept}; choose another name.")
    check_output(path, kind)
