"""Everything that brings what an earlier digitpad stored up to today's form.

The rest of the program knows only the newest formats. `tests/fixtures` has a file of each version.
"""

import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from digitpad.errors import InputError
from digitpad.ink.rendering import BROAD_PEN
from digitpad.model.earlier_scores import with_scores_set_aside
from digitpad.model.trained import Model
from digitpad.store.writing import changing

Json = dict[str, Any]
Migration = Callable[[Json], Json]

# How each ending's sentence began in a run record of format 1, and the outcome that it stood for.
OUTCOMES_OF_FORMAT_1 = {
    "Converged": "converged",
    "Not converged: no step": "stalled",
    "Not converged": "out_of_epochs",
    "The run diverged": "diverged",
    "Stopped": "stopped",
    "By hand": "by_hand",
}

# Each shipped lesson that progress of format 1 knew, and the one that now teaches its subject.
LESSONS_OF_FORMAT_1 = {
    "01-numbers": "01-numbers",
    "02-one-hot": "01-numbers",
    "03-weights": "02-scores",
    "04-softmax": "03-softmax",
    "05-cross-entropy": "04-likelihood",
    "06-downhill": "05-slopes",
    "07-learning-rate": "07-learning-rate",
    "08-newton": "12-newton",
    "09-least-squares": "13-least-squares",
    "10-two-classes": "14-redundant",
    "11-distributions": "15-distributions",
    "12-overfitting": "09-overfitting",
    "13-features": "10-features",
}


def with_momentum_renamed(recipe: Mapping[str, Any]) -> Json:
    """A recipe from when "sgd" meant SGD with momentum, except for steps taken by hand."""
    is_by_hand = recipe.get("batch_size") == 1 and recipe.get("l2") == 0
    if recipe.get("optimizer") == "sgd" and not is_by_hand:
        return {**recipe, "optimizer": "momentum"}
    return dict(recipe)


def model_1_to_2(meta: Json) -> Json:
    """Format 1 named its parts only in the recipe, and had one pen and one way to read pictures."""
    return {
        "family": meta["recipe"]["family"],
        "features": meta["recipe"]["features"],
        "pictures": "ink",
        "pen": BROAD_PEN,
        **meta,
    }


def model_2_to_3(meta: Json) -> Json:
    """Format 2 kept no more of how its data was read than whether it was ink."""
    recipe = with_momentum_renamed(meta["recipe"])
    return {"treatment": {}, "background": "dark", **meta, "recipe": recipe}


def run_1_to_2(record: Json) -> Json:
    """Format 1 told its outcome only in words, and marked the runs of a lesson's group."""
    ending = record["ending"]
    outcomes = [name for start, name in OUTCOMES_OF_FORMAT_1.items() if ending.startswith(start)]
    kept = {name: value for name, value in record.items() if name != "is_lesson"}
    return {
        **kept,
        "recipe": with_momentum_renamed(record["recipe"]),
        "outcome": outcomes[0] if outcomes else "",
    }


def form_1_to_2(form: Json) -> Json:
    return {**form, "choices": with_momentum_renamed(form.get("choices", {}))}


MODEL_MIGRATIONS = (model_1_to_2, model_2_to_3)
RUN_MIGRATIONS = (run_1_to_2,)
FORM_MIGRATIONS = (form_1_to_2,)


def newest_version(migrations: Sequence[Migration]) -> int:
    """The version that is written today. Versions count from 1, and each migration adds one."""
    return len(migrations) + 1


def migrated(stored: Json, migrations: Sequence[Migration]) -> Json:
    """A stored value after each migration that it has not had. With no version, it is format 1."""
    version = stored.get("format_version", 1)
    if version > newest_version(migrations):
        raise InputError("it was saved by a newer digitpad; upgrade to open it.")
    for migrate in migrations[max(version, 1) - 1 :]:
        stored = migrate(stored)
    return stored


def without_outdated_scores(model: Model) -> Model:
    """Set aside the scores of a taught model that was saved with those of its training.

    Only teaching gives the doubt more centres than classes. A model that took steps by hand after
    that was measured again, and has no objective among its scores.
    """
    was_taught = model.doubt is not None and len(model.doubt.centres) > len(model.classes)
    if was_taught and "objective" in model.results:
        return with_scores_set_aside(model)
    return model


def memory_from_settings(take_texts: Callable[[str], list[str]]) -> dict[str, list[str]]:
    """What version 0.1 kept in the window's settings, under its keys in the workspace's memory."""
    return {
        "models": [f"model:{name}" for name in take_texts("model")],
        "taught": [f"model:{name}" for name in take_texts("taught")],
        "recent": take_texts("recent"),
    }


def progress_1_to_2(entries: Sequence[str]) -> list[str]:
    """Format 1 had only "done LESSON" and "STEP LESSON", and other shipped lessons.

    A shipped lesson is done if all those that it replaces were. If it was only begun, it resumes at
    its first step, since its steps are new. A teacher's lesson keeps its step.
    """
    migrated_entries: list[str] = []
    for entry in entries:
        mark, _, old_key = entry.partition(" ")
        key = LESSONS_OF_FORMAT_1.get(old_key, old_key)
        replaced = [old for old, new in LESSONS_OF_FORMAT_1.items() if new == key]
        is_done = mark == "done" and all(f"done {old}" in entries for old in replaced)
        first_step = f"at 1 {key}"
        if is_done:
            migrated_entries = [kept for kept in migrated_entries if kept != first_step]
            migrated_entries.append(f"done - {key}")
        elif mark == "done" or mark.isdecimal():
            migrated_entries.append(first_step if replaced else f"at {mark} {key}")
    return migrated_entries


def make_way_for_runs(models_folder: Path, free_name: Callable[[str], str]) -> str:
    """Rename the model in which version 0.1 kept its last run. Give its new name, if any."""
    path = models_folder / "Last run.npz"
    if not path.is_file():
        return ""
    name = free_name("Earlier run")
    with changing(path):
        path.rename(path.with_stem(name))
    return name


def clear_killed_imports(runs_folder: Path) -> None:
    """Remove the hidden folders of 0.npz, 1.npz and so on, that version 0.2 unpacked runs into."""
    with suppress(OSError):
        for folder in runs_folder.glob(".????????"):
            names = [path.name for path in folder.glob("*")]
            if names and all(re.fullmatch(r"\d+\.npz", name) for name in names):
                shutil.rmtree(folder)
