"""The commands that make a model: train, sweep and teach."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from digitpad import api, progress
from digitpad.cli.terminal import flush, result, say
from digitpad.cli.using_arguments import (
    check_place,
    model_named,
    reading_flags,
    say_if_edited,
    say_split,
)
from digitpad.data.opening import read_labelled_drawings
from digitpad.dataset import Dataset
from digitpad.errors import InputError
from digitpad.ink.strokes import Drawing
from digitpad.model import adapting
from digitpad.model.trained import RESULTS
from digitpad.score import EFFECTIVE_ROWS, MANY_ROWS, validation_score
from digitpad.store.export.figure_files import FIGURE, figure_format
from digitpad.store.model_files import MODEL, write_model
from digitpad.training import running
from digitpad.training.recipe import SETTINGS
from digitpad.training.run_labels import find_model
from digitpad.training.sweep import Sweep, SweepPoint, points
from digitpad.training.sweep_plans import planned
from digitpad.wording import ENDINGS, counted, outcome_in_brief, score_in_words


def train(arguments: Namespace) -> None:
    choices = choices_in(arguments)
    arguments.catalogue.recipe(**choices)  # a bad flag should not have to wait for the data
    check_place(arguments.out, MODEL, *arguments.data, arguments.drawings)
    data, drawings = rows_to_learn(arguments)
    recipe = arguments.catalogue.recipe(data, **choices)
    for snapshot in running.train(recipe, data, drawings):
        scores = snapshot.model.results
        stage = f"Epoch {snapshot.epoch}, objective {scores['objective']:.5f}"
        progress.report(stage, snapshot.epoch / recipe.epochs)
    assert snapshot.ending  # the last snapshot always has one
    write_model(snapshot.model, arguments.out)
    ending = ENDINGS[snapshot.ending]
    say(ending)
    held_out = validation_score(scores)
    if held_out and held_out.is_rough and len(data) <= MANY_ROWS:
        say("Few rows were held out. For a steadier score, run digitpad cross-validate.")
    words = f"Saved {arguments.out}: {scores_in_words(scores)}."
    result({**scores, **spread_in(scores), "ending": ending}, words, arguments.json)


def sweep(arguments: Namespace) -> None:
    if len(arguments.over) > 1:
        raise InputError("A sweep varies one setting, so give --over once.")
    plan_for = partial(planned, arguments.over[0], choices_in(arguments), arguments.catalogue)
    plan_for(None)  # a bad flag should not have to wait for the data
    if arguments.figure:
        figure_format(arguments.figure)
        check_place(arguments.figure, FIGURE, *arguments.data, arguments.drawings)
    data, drawings = rows_to_learn(arguments)
    setting, recipes = plan_for(data)
    done = []
    for point in points(setting, recipes, data, drawings):
        print_point(setting, point, arguments.json)
        done.append(replace(point, model=None))  # no model is saved, so none need be held
    swept = Sweep(setting, done)
    if swept.best:
        say(f"The best on the validation rows is {setting}={swept.best.value}.")
    if arguments.figure:
        from digitpad.figures.charts import plot_sweep
        from digitpad.figures.page import save_figure

        save_figure(plot_sweep(swept), arguments.figure)
        say(f"Saved {arguments.figure}.")


def print_point(setting: str, point: SweepPoint, as_json: bool) -> None:
    record = {"setting": setting, "value": point.value, setting: point.value}
    if point.diverged:
        record |= dict.fromkeys([*RESULTS, EFFECTIVE_ROWS, "validation_spread"])
        words = "diverged"
    else:
        record |= {**point.results, **spread_in(point.results)}
        words = f"{scores_in_words(point.results)}; {outcome_in_brief(point.outcome)}"
    record |= {"ending": point.ending, "diverged": point.diverged}
    result(record, f"{setting}={point.value}: {words}.", as_json)
    flush()  # whoever reads a pipe sees each point as it comes


def teach(arguments: Namespace) -> None:
    base = model_named(arguments)
    check_place(arguments.out, MODEL, arguments.drawings, find_model(arguments.model))
    drawings = read_labelled_drawings(arguments.drawings)
    model = adapting.teach(base, drawings)
    taught = model.trained_on.drawings - base.trained_on.drawings
    if not taught:
        raise InputError(f"{arguments.drawings}: no drawing has a label that the model knows.")
    write_model(model, arguments.out)
    skipped = len(drawings) - taught
    if skipped:
        say(f"Skipped {counted(skipped, 'drawing')} with no ink, or no label that the model knows.")
    words = f"Saved {arguments.out}. Drawings taught: {taught:,}."
    result({"count": taught, "skipped": skipped}, words, arguments.json)


def choices_in(arguments: Namespace) -> dict[str, Any]:
    """The recipe's flags. Those that were left out are None."""
    return {name: getattr(arguments, name) for name in SETTINGS}


def rows_to_learn(arguments: Namespace) -> tuple[Dataset, list[Drawing]]:
    """The data set, and any drawings that `--drawings` adds to it."""
    data = api.load_data(arguments.data or None, **reading_flags(arguments))
    say_split(data.split, data.name, len(data))
    say_if_edited(arguments.data)
    drawings = read_labelled_drawings(arguments.drawings) if arguments.drawings else []
    return data, drawings


def spread_in(scores: Mapping[str, float]) -> dict[str, float]:
    """The JSON field that says how far a validation accuracy may be out, if there is one."""
    held_out = validation_score(scores)
    return {"validation_spread": held_out.spread} if held_out else {}


def scores_in_words(scores: Mapping[str, float]) -> str:
    epochs = counted(int(scores["epochs"]), "epoch")
    held_out = validation_score(scores)
    if held_out:
        accuracy = f"validation accuracy {score_in_words(held_out, '')}"
    else:
        accuracy = f"training accuracy {scores['accuracy']:.2%}"
    fit = f"objective {scores['objective']:.5f} after {epochs} and {scores['seconds']:.1f} s"
    return f"{fit}; {accuracy}"
