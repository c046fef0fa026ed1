"""The keys of a step that give its runs and its models: as recipes if they can, or as files."""

import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from digitpad.course.adding.attachments import Attachments
from digitpad.course.adding.seen_view import SeenPad, SeenView
from digitpad.course.attached_keys import FRAMES_FILE, MODEL_FILE, RECORD_FILE
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.store.library import SHIPPED
from digitpad.store.model_files import write_model
from digitpad.store.run_frames import write_frames
from digitpad.store.run_store import RunStore, write_record
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.sweep_plans import SweepPlan
from digitpad.workspace.kept_run import Run

UNREPEATABLE_OUTCOMES = "stopped", "by_hand", "own_code"


def keys_of_models(seen: SeenView, attachments: Attachments, has_data: bool) -> dict[str, Any]:
    """Return the keys for the runs and the saved models in view, and for the pad's model.

    A step trains its recipes on its own data. So if it `has_data`, runs on MNIST go as files.
    """
    runs = by_name(seen.runs)
    keys: dict[str, Any] = {"models": {}, "runs": {}, "kept_runs": {}}
    keys |= keys_of_runs(runs, seen.is_sweep, attachments, has_data)
    for name, path in seen.saved_models.items():
        if name not in SHIPPED:
            copy = partial(shutil.copyfile, path)
            keys["models"][name] = attachments.add_file("model", MODEL_FILE, copy)
    add_pads_model(keys, seen.pad, runs, attachments, has_data)

    keys = {key: value for key, value in keys.items() if value}
    if seen.pad.epoch is not None:
        keys["epoch"] = seen.pad.epoch
    return keys


def keys_of_runs(
    runs: Mapping[str, Run], is_sweep: bool, attachments: Attachments, has_data: bool
) -> dict[str, Any]:
    are_recipes_enough = not has_data and all(map(can_be_repeated, runs.values()))
    if are_recipes_enough and not is_sweep:
        return {"runs": {name: run.record.recipe for name, run in runs.items()}}
    sweep = sweep_of(list(runs.values())) if are_recipes_enough else None
    if sweep:
        return {"sweep": sweep}
    folders = {
        name: attachments.add("run", partial(write_run, run, is_sweep))
        for name, run in runs.items()
    }
    return {"kept_runs": folders}


def add_pads_model(
    keys: dict[str, Any],
    pad: SeenPad,
    runs: Mapping[str, Run],
    attachments: Attachments,
    has_data: bool,
) -> None:
    """Name the pad's model in the keys. If the keys do not hold that model yet, add it too."""
    if pad.run is None:
        name = pad.model_name
        if name not in (*SHIPPED, *keys["models"]):
            name = free_name(name, [*runs, *keys["models"]])
            keys["models"][name] = attach_model(pad.model, attachments)
        keys["model"] = name
        return

    names_in_view = [name for name, run in runs.items() if run.id == pad.run.id]
    if names_in_view and "sweep" in keys:
        keys["sweep"]["on_pad"] = pad.run.record.recipe[pad.run.record.swept]
    elif names_in_view:
        keys["model"] = names_in_view[0]
    else:
        name = free_name(pad.model_name, [*runs, *keys["models"]])
        keys["model"] = name
        keys["unticked"] = [name]
        if can_be_repeated(pad.run) and not has_data:
            keys["runs"][name] = pad.run.record.recipe
        else:
            write = partial(write_run, pad.run, False, epoch=pad.epoch)
            keys["kept_runs"][name] = attachments.add("run", write)


def attach_model(model: Model, attachments: Attachments) -> str:
    return attachments.add_file("model", MODEL_FILE, partial(write_model, model))


def by_name(runs: Sequence[Run]) -> dict[str, Run]:
    named: dict[str, Run] = {}
    for run in runs:
        named[free_name(run.name, list(named))] = run
    return named


def free_name(wanted: str, taken: Sequence[str]) -> str:
    names = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
    return next(name for name in names if name not in (*taken, *SHIPPED))


def can_be_repeated(run: Run) -> bool:
    """Whether its recipe alone makes the same run on any computer."""
    record = run.record
    is_on_mnist = record.source.get("kind") == "mnist" and not record.source.get("with_drawings")
    if not is_on_mnist or record.outcome in UNREPEATABLE_OUTCOMES:
        return False
    try:
        BUILT_IN.recipe(None, **record.recipe)
    except InputError:  # it names a plug-in's part
        return False
    was_mnist_edited = run.has_model and run.model().trained_on.edited_from
    return not was_mnist_edited


def sweep_of(runs: Sequence[Run]) -> dict[str, Any] | None:
    """The `sweep` that has just these runs' recipes, if there is one."""
    setting = runs[0].record.swept
    recipes = [run.record.recipe for run in runs]
    stated = {name: value for recipe in recipes for name, value in recipe.items()}
    shared = {
        name: value
        for name, value in stated.items()
        if name != setting and all(recipe.get(name, value) == value for recipe in recipes)
    }
    with suppress(InputError, KeyError):
        values = [recipe[setting] for recipe in recipes]
        BUILT_IN.recipe(None, **shared)
        planned = SweepPlan(setting, shared, BUILT_IN).recipes(values)
        if planned == [BUILT_IN.recipe(None, **recipe) for recipe in recipes]:
            return {"over": setting, "values": values, **shared}
    return None


def write_run(run: Run, is_in_sweep: bool, folder: Path, epoch: int | None = None) -> None:
    """Write a run's model and its record, which says nothing of where its data lies.

    Of its earlier epochs only a few are kept, and `epoch` is among them.
    """
    source = {"with_drawings": bool(run.record.source.get("with_drawings"))}
    record = replace(run.record, source=source)
    if not is_in_sweep:
        record = replace(record, group="", group_name="", swept="")
    write_record(record, folder / RECORD_FILE)
    if run.path:
        shutil.copyfile(run.path, folder / MODEL_FILE)
    else:
        write_model(run.model(), folder / MODEL_FILE)
    stored_frames = RunStore().frames_path(run.id)
    if stored_frames.exists() and epoch is None:
        shutil.copyfile(stored_frames, folder / FRAMES_FILE)
    elif run.frames and run.has_model:
        write_frames(run.frames, folder / FRAMES_FILE, epoch)
