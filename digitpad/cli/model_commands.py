"""The commands that use a model as it is: predict, evaluate and export."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from digitpad import api
from digitpad.cli.terminal import result, say
from digitpad.cli.using_arguments import (
    check_place,
    model_named,
    reading_flags,
    say_if_edited,
    say_split,
)
from digitpad.data.formats.picture_files import SUFFIXES
from digitpad.data.opening import say_changes
from digitpad.data.predicting import Predicted, Predictor
from digitpad.engine.fast.blocks import in_blocks
from digitpad.errors import InputError
from digitpad.model.model_words import family_words
from digitpad.model.trained import ROW_SEPARATOR, Reading
from digitpad.store.export import results
from digitpad.store.export.answer_text import rows_with_values
from digitpad.store.export.drawings_export import DRAWINGS, write_drawings
from digitpad.store.export.model_formats import export_model, kind_of
from digitpad.store.writing import destination
from digitpad.training.run_labels import find_model
from digitpad.training.scoring import require_mnist
from digitpad.treatments import Treatment
from digitpad.wording import counted, score_in_words

SCORE_FIELDS = ("accuracy", "spread", "loss", "count", "skipped", "scored_on")


def predict(arguments: Namespace) -> None:
    model = model_named(arguments)
    check_outputs_of_predict(arguments)
    told = Treatment(**reading_flags(arguments))
    predictor = Predictor(model, told, arguments.single, keep_ink=bool(arguments.drawings))
    sources = predict_each(predictor, arguments.files)
    for source in sources:
        say_changes(source.name, source.changes)
        say_split(source.split, source.name, source.count)

    tables = [(arguments.csv, results.write_predictions), (arguments.kaggle, results.write_kaggle)]
    for path, write in tables:
        if path:
            write(predictions_of(sources), model.classes, path, results.signs_found(sources))
            count = sum(source.count for source in sources)
            say(f"Wrote {counted(count, 'prediction')} to {path}.")
    if arguments.drawings:
        keep_drawings(sources, arguments.drawings)
    if arguments.json or not (arguments.csv or arguments.kaggle):
        print_predictions(sources, arguments.json)
        caveat = family_words(model).caveat
        if caveat:
            say(caveat)


def keep_drawings(sources: Sequence[Predicted], path: Path) -> None:
    drawings = [drawing for source in sources for drawing in results.as_drawings(source)]
    if not drawings:
        say(f"None of the model’s classes was found, so nothing was written to {path}.")
        return
    write_drawings(drawings, path)
    say(f"Wrote {counted(len(drawings), 'drawing')} to {path}.")
    if results.signs_found(sources):
        say("Signs are not among the model’s classes, so they were not kept.")


def check_outputs_of_predict(arguments: Namespace) -> None:
    outputs = (
        (arguments.csv, results.PREDICTIONS),
        (arguments.kaggle, results.KAGGLE),
        (arguments.drawings, DRAWINGS),
    )
    for path, kind in outputs:
        if path:
            check_place(path, kind, *arguments.files)
    wants_both = arguments.csv and arguments.kaggle
    if wants_both and destination(arguments.csv) == destination(arguments.kaggle):
        raise InputError(f"{arguments.csv}: --csv and --kaggle need a file each.")


def predict_each(predictor: Predictor, files: Sequence[Path]) -> list[Predicted]:
    """Read the files. Pictures are read side by side, and any other file uses every core itself."""
    if all(path.suffix.lower() in SUFFIXES for path in files):
        # Each block is a slice of one file.
        return list(in_blocks(lambda block: predictor.files(*files[block]), len(files), 1))
    return [predictor.files(path) for path in files]


def predictions_of(sources: Sequence[Predicted]) -> Iterator[results.Prediction]:
    for source in sources:
        yield from results.predictions(source)


def print_predictions(sources: Sequence[Predicted], as_json: bool) -> None:
    for source, index, reading in predictions_of(sources):
        characters = [vars(character) for character in reading.characters]
        record = {"source": source, "index": index, **vars(reading), "characters": characters}
        result(record, f"{source}[{index}]  {reading_in_words(reading)}", as_json)


def reading_in_words(reading: Reading) -> str:
    if reading.label is None:
        return "blank"
    how_sure = "(not sure)" if reading.unsure else f"{reading.probabilities[reading.label]:.1%}"
    return f"{ROW_SEPARATOR.join(rows_with_values(reading))}  {how_sure}"


def evaluate(arguments: Namespace) -> None:
    model = model_named(arguments)
    if not arguments.data:
        require_mnist(model, arguments.model)
    scores = api.evaluate(arguments.data or None, model, arguments.rows, **reading_flags(arguments))
    say_if_edited(arguments.data)
    if scores.skipped:
        say(scores.describe_skipped())
    rows = f"{counted(scores.count, 'row')}: {scores.scored_on}"
    if arguments.json:
        say(f"Scored {rows}.")
    record = {field: getattr(scores, field) for field in SCORE_FIELDS}
    words = f"Accuracy {score_in_words(scores.score, '')}, loss {scores.loss:.4f}, on {rows}."
    result(record, words, arguments.json)


def export(arguments: Namespace) -> None:
    check_place(arguments.out, kind_of(arguments.out), find_model(arguments.model))
    export_model(model_named(arguments), arguments.out)
    say(f"Saved {arguments.out}.")
