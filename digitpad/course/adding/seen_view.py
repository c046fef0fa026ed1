"""Take note of all that a view shows. This is quick, and a job can then write it out at leisure."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from digitpad.course.lesson_keys import STATE_KEYS
from digitpad.course.lesson_targets import TAB_TARGETS
from digitpad.course.step_making import SCENE_IN_VIEW
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.figures.weight_table import Compared, weight_table
from digitpad.ink.strokes import Drawing
from digitpad.model.trained import Model
from digitpad.scenes.scene import Scene
from digitpad.scenes.view_state import ViewState
from digitpad.scenes.your_drawing.feeding import PracticeCopy
from digitpad.store.library import DEFAULT, SHIPPED
from digitpad.store.model_files import read_model
from digitpad.training.recipe import Choices
from digitpad.training.run_labels import RunName
from digitpad.workspace import Workspace
from digitpad.workspace.compared_rows import try_pair
from digitpad.workspace.data_source import MNIST, Source
from digitpad.workspace.kept_run import Run
from digitpad.workspace.origins import origin_of
from digitpad.workspace.plotted import names_side_by_side
from digitpad.workspace.sheet import Sheet

TAB_OF_STATE = {"data_view": "data", "compare": "weights"}
"""The tab that draws a state, where that is not the tab of the same name."""
CHOSEN_BY_SCENE = "data_view", "mistakes", "practice"
"""These states leave choices to their scenes, which might choose otherwise on another computer."""
DATA_SETTINGS = "data", "points"
"""A state's setting of one of these names says which kind of source it shows."""


@dataclass(frozen=True)
class SeenPad:
    sheet: Sheet
    picked: int
    image: Array
    """The picked character, as the model gets it."""
    framing: bool
    model: Model
    model_name: str
    run: Run | None
    """The run that the model is of, unless the model has been taught."""
    epoch: int | None = None
    """Where Replay stands in that run, if not at its end."""


@dataclass(frozen=True)
class SeenPractice:
    copy: PracticeCopy
    curves: Mapping[str, Sequence[float]]


@dataclass(frozen=True)
class SeenView:
    """One view at one moment. Nothing in it changes with the workspace."""

    tab: str
    view: str
    states: Mapping[str, ViewState]
    """The states that the view draws, by their keys in a lesson."""
    pad: SeenPad
    runs: Sequence[Run]
    is_sweep: bool
    saved_models: Mapping[str, Path]
    form: Choices | None
    practice: SeenPractice | None
    find_data: Callable[[], Source | Path]
    """It gives the images in view, or the file of a table of points. Call it in a job."""
    drawings: Sequence[Drawing]


def look_at_view(work: Workspace, tab: str, view: str) -> SeenView:
    states = {key: state_in(work, key) for key in STATE_KEYS if is_drawn(key, tab, view)}
    if work.weights.state.view != "compare":
        states.pop("compare", None)
    is_comparing = "compare" in states
    shows_runs = tab == "train" or is_comparing
    is_sweep = shows_runs and bool(work.runs.of_group(work.runs.viewed_sweep))
    runs = runs_in_view(work, is_sweep, is_comparing) if shows_runs else []
    is_in_line = is_sweep and any(order.swept for order in work.trainer.waiting)
    if work.models.is_live or is_in_line or not all(run.has_ended for run in runs):
        raise InputError("A run in this view is still training. Let it end, or stop it, first.")

    names = work.compare.state.models if is_comparing else ()
    saved_models = {name: path for name, path in work.models.paths().items() if name in names}
    practice = None
    if "practice" in states:
        curves = {name: list(curve) for name, curve in work.practice.curves.items()}
        practice = SeenPractice(work.practice.now, curves)

    find_data: Callable[[], Source | Path]
    if is_comparing:
        rows = [*runs, *map(saved_models.get, names)]
        picked = [rows[place] for place in work.compare.in_effect.pair if place < len(rows)]
        find_data = partial(data_of_pair, work, work.files_of(runs), picked)
    else:
        find_data = data_finder(work, tab, states, runs)
    return SeenView(
        tab,
        view,
        states,
        look_at_pad(work, runs, is_practising=practice is not None),
        runs,
        is_sweep,
        saved_models,
        form_in_view(work, runs) if tab == "train" else None,
        practice,
        find_data,
        list(work.drawings.items.values()),
    )


def is_drawn(key: str, tab: str, view: str) -> bool:
    """Whether a view draws the state that has this key."""
    if key in SCENE_IN_VIEW.values() and key not in TAB_OF_STATE:
        return SCENE_IN_VIEW.get((tab, view)) == key
    own_tab = TAB_OF_STATE.get(key, key)
    return own_tab == tab or own_tab not in TAB_TARGETS  # a state of no known tab always goes in


def state_in(work: Workspace, key: str) -> ViewState:
    scenes = (part for part in vars(work).values() if isinstance(part, Scene))
    scene = next(scene for scene in scenes if isinstance(scene.state, STATE_KEYS[key]))
    state: ViewState = scene.in_effect if key in CHOSEN_BY_SCENE else scene.state
    return state


def runs_in_view(work: Workspace, is_sweep: bool, is_comparing: bool) -> list[Run]:
    """Copies of the runs, each under the name that the view gives it."""
    runs = work.runs.picked if is_sweep or is_comparing else work.runs.plotted.runs
    names = names_side_by_side(runs) if is_comparing else [run.name for run in runs]
    return [replace(run, names=RunName(name, name)) for run, name in zip(runs, names, strict=True)]


def look_at_pad(work: Workspace, runs: Sequence[Run], is_practising: bool) -> SeenPad:
    pad = work.pad
    choice = work.models.choice
    seen = partial(SeenPad, pad.sheet, pad.picked, pad.image, pad.framing)
    if is_practising:  # the practice copy reads the pad, and the chosen model is at most its start
        return seen(choice.model, choice.name if choice.name in SHIPPED else DEFAULT, None)
    if choice.run and choice.shown and choice.shown in choice.run.frames:
        epoch = int(choice.shown.results["epochs"])
        return seen(choice.shown, choice.name, replace(choice.run), epoch)
    if choice.shown:
        return seen(choice.shown, choice.stand_in or f"{choice.name}, taught", None)
    if not choice.run:
        return seen(choice.model, choice.name, None)
    run = next((run for run in runs if run.id == choice.run.id), replace(choice.run))
    return seen(choice.model, run.name, run)


# The data in view


def data_finder(
    work: Workspace, tab: str, states: Mapping[str, ViewState], runs: Sequence[Run]
) -> Callable[[], Source | Path]:
    kinds = {getattr(state, name, "") for state in states.values() for name in DATA_SETTINGS}
    if "model" in kinds:
        return partial(origin_of, work.models.current, work.sources, work.known_files())
    found: Source | Path
    if tab == "train":
        found = data_of_form(work, runs)
    elif "table" in kinds and work.plane.table_path:
        found = work.plane.table_path
    else:
        found = next((source for source in work.sources.all() if source.kind in kinds), MNIST)
    return lambda: found


def data_of_form(work: Workspace, runs: Sequence[Run]) -> Source:
    """Return the form's data if a run in view was trained on it, and otherwise MNIST."""
    source = work.form.source
    if source and any(source.place.items() <= run.record.source.items() for run in runs):
        return source
    return MNIST


def form_in_view(work: Workspace, runs: Sequence[Run]) -> Choices:
    choices = dict(work.form.choices)
    source = work.form.source
    data_stays_behind = source is not work.sources.mnist and source is not data_of_form(work, runs)
    if data_stays_behind:
        choices.pop("classes", None)
    return choices


def data_of_pair(
    work: Workspace, known: Sequence[tuple[Path, ...]], picked: Sequence[Run | Path | None]
) -> Source:
    """Find the data whose images Compare shows for its picked rows, which are runs or files."""
    features = work.catalogue.features
    with suppress(InputError):  # Compare says why it has no images
        models = []
        for row in picked:
            if isinstance(row, Path):
                models.append(read_model(row, features))
            elif row and row.has_model:
                models.append(row.model(features))
        if len(models) == 2:
            before, after = weight_table(list(map(Compared.of_model, models))).rows
            source_of = partial(origin_of, sources=work.sources, known=known)
            return try_pair(before, after, source_of).source
    return MNIST
