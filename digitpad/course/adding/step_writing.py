"""The keys of the step that shows a view again. What they cannot hold goes into attachments."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from digitpad.course.adding.attachments import Attachments
from digitpad.course.adding.run_writing import attach_model, keys_of_models
from digitpad.course.adding.seen_view import DATA_SETTINGS, SeenPad, SeenPractice, SeenView
from digitpad.course.lesson_keys import STATE_KEYS, read_recipe
from digitpad.engine.network import flatten
from digitpad.errors import InputError
from digitpad.ink.strokes import Strokes
from digitpad.scenes.boundary.boundary_state import SOURCE_CAPTIONS, BoundaryState
from digitpad.scenes.two_numbers.two_numbers_state import ALL_TOGETHER, TwoNumbersState
from digitpad.scenes.view_state import ViewState
from digitpad.scenes.your_drawing.feeding import PracticeCopy
from digitpad.scenes.your_drawing.stepping import work_out
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState
from digitpad.store import library
from digitpad.store.export.cleaned_data import write_cleaned
from digitpad.store.export.drawings_export import write_drawings
from digitpad.training.catalogue import BUILT_IN
from digitpad.workspace.practice import blank_model

DECIMALS = 6  # of a stroke's places; with fewer, the model's image of it would change


def keys_of_view(
    seen: SeenView, parts: Sequence[str] | None, attachments: Attachments
) -> dict[str, Any]:
    """Return the keys of a step that shows a view again. `parts` becomes the step's `show`.

    This may read and write large files, so call it in a job.
    """
    keys: dict[str, Any] = {"alone": True, "tab": seen.tab}
    if seen.view:
        keys["view"] = seen.view
    if parts is not None:
        keys["show"] = list(parts)
    keys |= {key: table_of(key, state) for key, state in seen.states.items()}
    keys |= keys_of_data(seen, attachments)
    if seen.form is not None:
        keys["form"] = form_of(seen)
    keys |= keys_of_models(seen, attachments, has_data="data" in keys)
    if seen.practice:
        keys |= keys_of_practice(seen, seen.practice, attachments)
    return keys | keys_of_pad(seen.pad, attachments)


def table_of(key: str, state: ViewState) -> dict[str, Any]:
    table = without_leftovers(state).as_table()
    for name in DATA_SETTINGS:
        if table.get(name) == "drawings":  # they go along as a file, and are not the student's
            table[name] = "file"
    try:
        STATE_KEYS[key].from_table(table)
    except InputError:
        raise InputError("This view uses a plug-in, and a lesson cannot hold code.") from None
    return table


def without_leftovers(state: ViewState) -> ViewState:
    """The same view, with no path, and no setting that a lesson would remark on as unused."""
    if isinstance(state, BoundaryState):
        are_images = state.points in SOURCE_CAPTIONS and state.points != "table"
        return replace(state, table_path="", classes=state.classes if are_images else None)
    if isinstance(state, TwoNumbersState) and state.optimizer == ALL_TOGETHER:
        return replace(state, rate=None, other_rates=state.rates)
    return state


def form_of(seen: SeenView) -> dict[str, Any]:
    """The form's choices, or none if they name a plug-in's part."""
    choices = {name: value for name, value in (seen.form or {}).items() if value is not None}
    try:
        return dict(read_recipe(choices))
    except InputError:
        return {}


def keys_of_data(seen: SeenView, attachments: Attachments) -> dict[str, Any]:
    data = seen.find_data()
    if isinstance(data, Path) or data.kind != "mnist":
        attachments.copied_data = data.name
    if isinstance(data, Path):
        return {"data": attachments.add_data([data])}
    if data.kind == "file" and data.edits:
        save = partial(write_cleaned, data.parts, edits=data.edits)
        return {"data": attachments.add_file("data", data.cleaned_name, save)}
    if data.kind == "file":
        keys: dict[str, Any] = {"data": attachments.add_data(data.paths)}
        if data.told.stated():
            keys["read_as"] = data.told.stated()
        return keys
    if data.kind == "drawings":
        data.load("training")  # which says so if there are none
        write = partial(write_drawings, seen.drawings)
        return {"data": attachments.add_file("data", "drawings.jsonl", write)}
    return {}


def keys_of_pad(pad: SeenPad, attachments: Attachments) -> dict[str, Any]:
    sheet = pad.sheet
    keys: dict[str, Any] = {} if pad.framing else {"framing": False}
    if sheet.is_blank:
        return keys | {"draw": ""}
    if sheet.is_example:
        return keys | {"draw": rounded(sheet.strokes)}
    content: dict[str, Any]
    if sheet.photo:
        picture = Image.fromarray(sheet.photo.pixels)
        content = {"photo": attachments.add_file("photo", "photo.png", picture.save)}
        content["caption"] = sheet.caption
    elif sheet.picture is not None:
        content = sheet.as_json()
    else:
        content = sheet.as_json() | {"strokes": rounded(sheet.strokes)}
    if len(sheet.ink) > 1 or sheet.photo:
        content["picked"] = pad.picked
    keys["pad"] = {name: value for name, value in content.items() if value not in (None, [])}
    return keys


def rounded(strokes: Strokes) -> list[Any]:
    return [np.round(stroke.astype(float), DECIMALS).tolist() for stroke in strokes]


def keys_of_practice(
    seen: SeenView, practice: SeenPractice, attachments: Attachments
) -> dict[str, Any]:
    """The practice copy's steps if taking them again gives the same copy, and else the copy."""
    copy = practice.copy
    state = seen.states["practice"]
    assert isinstance(state, YourDrawingState)
    moves = replace(state, steps=copy.steps - copy.fed, feed=copy.fed)
    if is_made_by(moves, seen.pad, copy):
        return {"practice": moves.as_table()}
    learnt = {
        "model": attach_model(copy.model, attachments),
        "steps": copy.steps,
        "fed": copy.fed,
        "taught": sorted(copy.taught),
        "curves": practice.curves,
    }
    return {"practised": learnt}


def is_made_by(moves: YourDrawingState, pad: SeenPad, copy: PracticeCopy) -> bool:
    """Whether a lesson's opening moves, on this drawing, come to the copy's weights."""
    try:
        YourDrawingState.from_table(moves.as_table())
    except InputError:  # they are more than a step may make
        return False
    if moves.start == "zero":
        model = blank_model()
    else:
        model = library.load(library.SHIPPED[pad.model_name])
    if model.classes != copy.model.classes:
        return False
    target = np.array([model.classes.index(moves.label)])
    for _ in range(moves.steps):
        model = work_out(model, pad.image, target, moves.rate).after
    if moves.feed:
        model = PracticeCopy(model).fed_with(moves.feed, moves.rate).model
    return np.array_equal(flatten(model.layers), flatten(copy.model.layers))


def needs_a_plugin(seen: SeenView) -> bool:
    """Whether a model in view has features that are a plug-in's code, which stays behind."""
    features = [run.record.recipe.get("features") for run in seen.runs]
    features.append(seen.pad.model.feature_map.id)
    return any(name and name not in BUILT_IN.features for name in features)
