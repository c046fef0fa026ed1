"""What runs are shown as. The window and `--model` both go by this, so they always agree.

A run that was only given a number, "Run 3", is shown by what sets it apart from the other runs.
It answers to both names.
"""

import re
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from digitpad.errors import InputError
from digitpad.store import library
from digitpad.store.run_names import given_names
from digitpad.store.run_store import Record, RunStore
from digitpad.training.differences import (
    SEPARATOR,
    RecipeOnData,
    data_name,
    differences,
    every_word,
)

BY_HAND = "By hand"


class RunName(NamedTuple):
    given: str
    """It stays the same as other runs come and go: "Run 3"."""
    shown: str


def is_only_numbered(record: Record) -> bool:
    return not record.is_named and re.fullmatch(r"Run \d+", record.name) is not None


def recipe_on_data(record: Record) -> RecipeOnData:
    return RecipeOnData(record.recipe, data_name(record.data, record.source.get("with_drawings")))


def run_names(records: Sequence[Record], model_names: Sequence[str]) -> dict[str, RunName]:
    """Both names of each run, by its id. A label that is not one of a kind gains its number."""
    given = given_names(records, model_names)
    labels = labels_of_numbered(records)
    uses = Counter(name.casefold() for name in (*model_names, *given.values(), *labels.values()))
    names = {run_id: RunName(name, name) for run_id, name in given.items()}
    for run_id, label in labels.items():
        is_enough = uses[label.casefold()] == 1
        shown = label if is_enough else f"{label}{SEPARATOR}{given[run_id]}"
        names[run_id] = RunName(given[run_id], shown)
    return names


def labels_of_numbered(records: Sequence[Record]) -> dict[str, str]:
    """What sets each numbered run apart from the other runs that are in no group, by its id."""
    labels = {record.id: BY_HAND for record in records if record.outcome == "by_hand"}
    rivals = [record for record in records if not record.group and record.id not in labels]
    found = differences([recipe_on_data(record) for record in rivals])
    labels |= {record.id: label for record, label in zip(rivals, found.labels, strict=True)}
    numbered = {record.id for record in records if is_only_numbered(record)}
    return {run_id: label for run_id, label in labels.items() if run_id in numbered}


def find_model(name_or_path: str | PathLike[str]) -> Path:
    """The file that `library.find` gives or, if there is none, that of a run with this label."""
    path = library.find(name_or_path)
    if path.exists():
        return path
    store = RunStore()
    records = list(store.newest_first())
    run = run_labelled(str(name_or_path), records)
    if run:
        return store.model_path(run.id)
    refuse_misspelt_number(str(name_or_path))
    refuse_start_of_name(str(name_or_path), records)
    return path


def refuse_misspelt_number(typed: str) -> None:
    """Tell someone who typed "3" or "run3" that the name is "Run 3", if there is such a run."""
    match = re.fullmatch(r"(run)? *(?P<number>\d+)", typed, re.IGNORECASE)
    if not match:
        return
    name = f"Run {match['number']}"
    if library.run_named(name):
        raise InputError(f'{typed}: no file, model or run has that name. Did you mean "{name}"?')


def refuse_start_of_name(typed: str, records: Sequence[Record]) -> None:
    """Suggest "Plain pixels" for "Plain", which is all that a shell passes on without quotes."""
    model_names = library.model_names()
    names = [*model_names, *given_names(records, model_names).values()]
    start = f"{typed} ".casefold()
    longer = [name for name in names if name.casefold().startswith(start)]
    unknown = f"{typed}: no file, model or run has that name."
    if len(longer) == 1:
        raise InputError(f'{unknown} Did you mean "{longer[0]}", in quotes?')
    if longer:
        raise InputError(f'{unknown} Give the whole name in quotes, such as "{longer[0]}".')


def run_labelled(label: str, records: Sequence[Record]) -> Record | None:
    """The run with a model that is shown by this label, or else the only one that it describes.

    A label grows as other runs come, and "Adam" should still find what is now "Pixels, Adam".
    """
    names = run_names(records, library.model_names())
    words = set(label.split(SEPARATOR))
    described = []
    for record in filter(is_only_numbered, records):
        name = names[record.id]
        if name.shown == label:
            return None if record.diverged else record
        if words <= {*every_word(recipe_on_data(record)), name.given} and not record.diverged:
            described.append(record)
    if len(described) > 1:
        newest, earlier, *_ = (names[record.id].given for record in described)
        raise InputError(
            f"“{label}” describes {len(described):,} runs. "
            f"Name one by its number, such as “{newest}” or “{earlier}”."
        )
    return described[0] if described else None
