"""The command that scores a recipe on every row of a data set, and lists the labels to check."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict

from digitpad.cli.terminal import say, write
from digitpad.cli.training_commands import choices_in, rows_to_learn
from digitpad.data.writers import writer_flags
from digitpad.dataset import Dataset
from digitpad.training import cross_validation
from digitpad.training.cross_validation import CrossValidation, Suspect
from digitpad.wording import counted, percent

MOST_LISTED = 20  # of the writers, and of the labels to check; --json has all of them


def cross_validate(arguments: Namespace) -> None:
    choices = choices_in(arguments)
    arguments.catalogue.recipe(**choices)  # a bad flag should not have to wait for the data
    data, drawings = rows_to_learn(arguments)
    recipe = arguments.catalogue.recipe(data, **choices)
    for writer, flags in writer_flags(data).items():
        say(f"Writer {writer}: {'; '.join(map(str, flags))}.")
    if arguments.validation is not None:
        say(cross_validation.NO_VALIDATION_SHARE)
    scores = cross_validation.cross_validate(recipe, data, drawings, arguments.folds)
    for remark in scores.remarks:
        say(remark)
    if data.mended_count:
        say(cross_validation.caveat_on_mending(data.mended_count))

    if arguments.json:
        write(json.dumps(record_of(scores)), sys.stdout)
        return
    for line in (f"{scores.summary()}.", *writer_lines(scores), *suspect_lines(scores, data)):
        write(line, sys.stdout)


def record_of(scores: CrossValidation) -> dict[str, object]:
    return {
        "accuracy": scores.accuracy,
        "spread": scores.spread,
        "count": scores.evaluation.count,
        "folds": scores.folds,
        "writers": scores.writers,
        "suspects": [asdict(suspect) for suspect in scores.suspects],
    }


def writer_lines(scores: CrossValidation) -> list[str]:
    lines = [f"{share:6.1%}  {name}" for name, share in scores.writers.items()]
    return listed("Writers, worst first:", lines)


def suspect_lines(scores: CrossValidation, data: Dataset) -> list[str]:
    heading = f"{counted(len(scores.suspects), 'label')} to check, surest first:"
    return listed(heading, [suspect_in_words(suspect, data) for suspect in scores.suspects])


def suspect_in_words(suspect: Suspect, data: Dataset) -> str:
    by_whom = "" if data.writers is None else f" by {data.writers[suspect.index]}"
    return (
        f"[{suspect.index}]  labelled {suspect.label}{by_whom}, but read as {suspect.read_as} "
        f"({percent(suspect.probability)} sure, of the two)"
    )


def listed(heading: str, lines: list[str]) -> list[str]:
    """The first few lines under their heading, or nothing if there are none."""
    if not lines:
        return []
    shown = lines[:MOST_LISTED]
    if len(lines) > MOST_LISTED:
        shown.append(f"and {len(lines) - MOST_LISTED:,} more, which --json lists")
    return ["", heading, *(f"  {line}" for line in shown)]
