"""The scene of Your drawing: a copy of a model learns from the pad, or from MNIST's digits.

It lives in the workspace because it needs the pad, the chosen model, the runs and a job.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from time import perf_counter
from types import SimpleNamespace
from typing import Any

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.network import initial_layers
from digitpad.engine.optimizers.first_order import StochasticGradientDescent
from digitpad.errors import InputError
from digitpad.model.trained import SCORES, Model
from digitpad.scenes.scene import Scene
from digitpad.scenes.your_drawing.feeding import Examiner, PracticeCopy
from digitpad.scenes.your_drawing.stepping import WorkedStep, work_out
from digitpad.scenes.your_drawing.your_drawing_state import YourDrawingState
from digitpad.store import library
from digitpad.store.run_store import Record
from digitpad.wording import counted
from digitpad.workspace.kept_run import Run
from digitpad.workspace.models import Models
from digitpad.workspace.pad import Pad
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services

COPY_NAME = "The practice copy"
# A feeding is shown in this many frames, this far apart, so that the pictures can be seen to form.
FRAMES = 25
FRAME_SECONDS = 0.05


class OnlineLearner(Scene[YourDrawingState]):
    """A practice copy of a model, which learns one image at a time. It is made on first use."""

    def __init__(self, services: Services, pad: Pad, models: Models, runs: Runs) -> None:
        super().__init__(YourDrawingState, services.memory)
        self._messages = services.messages
        self._pad = pad
        self._models = models
        self._runs = runs
        self.job = services.job()
        self.job.delay = FRAME_SECONDS
        self.curves: dict[str, list[float]] = defaultdict(list)
        """An entry for each time that the copy was measured. `epochs` holds its steps so far."""
        self._copy: PracticeCopy | None = None
        self._is_on_pad = False
        models.changed.connect(self._follow_choice)
        pad.lifted.connect(self._forget_label)
        self.job.busy_changed.connect(lambda: self.changed.emit())

    # What the view draws.

    @property
    def now(self) -> PracticeCopy:
        if self._copy is None:
            self.reset()
        assert self._copy
        return self._copy

    @property
    def model(self) -> Model:
        return self.now.model

    @property
    def label(self) -> str:
        """What the user has said the drawing is; until then, the best guess that there is."""
        classes = self.model.classes
        for label in (self.state.label, self._pad.sheet.truth):
            if label and label in classes:
                return label
        guess = self._models.choice.model.read(self._pad.image[None])[0].label
        return guess if guess in classes else classes[0]

    @property
    def in_effect(self) -> YourDrawingState:
        return replace(self.state, label=self.label)

    def offered(self, name: str) -> Mapping[str, str]:
        if name == "label":
            return {label: label for label in self.model.classes}
        return super().offered(name)

    def next_step(self) -> WorkedStep:
        return work_out(self.model, self._pad.image, self._targets, self.state.rate)

    @property
    def _targets(self) -> Array:
        return np.array([self.model.classes.index(self.label)])

    # What the user, or a lesson, can do.

    def set_up(self, state: YourDrawingState) -> None:
        """Start a new copy from a state, and make its opening moves."""
        self._remember(replace(state, steps=0, feed=0))
        self._make_copy()
        if state.label and state.label not in self.model.classes:
            self._messages.remark(f"The label “{state.label}” is not one of this model’s classes.")
        for _ in range(state.steps):
            self._step_on_drawing()
        self.feed(state.feed)

    def resume(self, copy: PracticeCopy, curves: Mapping[str, Sequence[float]]) -> None:
        """Go on with a copy that has learnt elsewhere, and from what was measured of it there."""
        self.job.cancel()
        self.curves = defaultdict(list, {name: list(curve) for name, curve in curves.items()})
        self._examiner = Examiner(copy.model)
        self._take_copy(copy, scores={})

    def reset(self) -> None:
        self._make_copy()
        self._measure()

    def show(self, state: YourDrawingState) -> None:
        has_other_start = state.start != self.state.start
        super().show(state)
        if has_other_start:
            self.reset()

    def put_on_pad(self, is_on: bool) -> None:
        """Let the copy read the pad in place of the chosen model, or stop it doing so."""
        self._is_on_pad = is_on
        self._models.stand_in(self.model if is_on else None, COPY_NAME)

    def step(self) -> None:
        self.job.cancel()
        self._step_on_drawing()
        self._measure()

    def feed(self, count: int) -> None:
        """Take a step on each of MNIST's next digits, in a job that also measures the copy."""
        copy = self.now
        self.job.start(partial(self._feed, copy, self._examiner, count, self.state.rate))

    def keep(self) -> None:
        """Make the copy a run, which is listed and stored like any other."""
        steps = self.now.steps
        if not steps:
            raise InputError("Take a step first: so far, the copy has learnt nothing.")
        recipe = recipe_of(self.model, self.state.rate)
        model = with_history(self.model, recipe, self.curves, steps)
        key, number = self._runs.next_place()
        record = Record(
            id=key,
            number=number,
            name=f"Run {number}",
            recipe=recipe,
            data=model.trained_on.name,
            results=dict(model.results),
            outcome="by_hand",
            ending=(
                f"By hand: {counted(steps, 'step')} on the Descent tab, each counted as an epoch."
            ),
        )
        self._runs.store.add(record, model)
        run = Run(record, self._runs.store.model_path(key))
        self._runs.add(run)
        self._runs.show([run])
        self._messages.remark(f"Kept as {run.name}, on the Train tab.")

    # Learning.

    def _make_copy(self) -> None:
        self.job.cancel()
        model = blank_model() if self.state.start == "zero" else self._models.choice.model
        self.curves = defaultdict(list)
        self._examiner = Examiner(model)
        self._take_copy(PracticeCopy(replace(model, curves={})), scores={})

    def _step_on_drawing(self) -> None:
        image = self._pad.image
        if not image.any():
            raise InputError("Draw a digit on the pad first.")
        learnt = self.now.having_learnt(self.next_step().after, image[None], self._targets)
        self._take_copy(learnt, scores={})

    def _measure(self) -> None:
        self.feed(0)

    def _feed(self, copy: PracticeCopy, examiner: Examiner, count: int, rate: float) -> None:
        """Feed and measure a copy, in the job's thread. A count of 0 only measures it."""
        if count == 0 and not examiner.can_measure:
            return
        portions = portions_of(count)
        if count == 0 or not self.curves:  # a curve starts where the copy stands
            portions.insert(0, 0)
        for portion in portions:
            started = perf_counter()
            if portion:
                copy = copy.fed_with(portion, rate)
            scores = {"epochs": copy.steps, "seconds": perf_counter() - started}
            scores |= examiner.measure(copy.model)
            self.job.tell(partial(self._take_copy, copy, scores))
            self.job.wait_for_turn()

    def _take_copy(self, copy: PracticeCopy, scores: Mapping[str, float]) -> None:
        # The copy can be saved from the pad, so it must not keep the scores of its first model.
        own_scores = {name: scores[name] for name in SCORES if name in scores}
        copy = replace(copy, model=replace(copy.model, results=own_scores))
        self._copy = copy
        for name, value in scores.items():
            self.curves[name].append(value)
        if self._is_on_pad:
            self._models.stand_in(copy.model, COPY_NAME)
        self.changed.emit()

    def _follow_choice(self) -> None:
        """Start from a model that the user picks while the copy is on the pad."""
        was_replaced = not (self._models.choice.stand_in or self._models.is_live)
        if self._is_on_pad and was_replaced:
            self.set_up(YourDrawingState(start="model", rate=self.state.rate))

    def _forget_label(self) -> None:
        """Drop the label when a new drawing begins, since it was given to the last one."""
        if len(self._pad.sheet.ink) == 1:
            self.change(label="")


def blank_model() -> Model:
    """A model of the ten digits on plain pixels, whose weights are all zero."""
    model = library.load(library.SHIPPED["Plain pixels"])
    zeros = initial_layers(len(model.weights), 0, len(model.classes))
    return replace(model, layers=tuple(zeros), seen=model.seen[:0])


def portions_of(count: int) -> list[int]:
    """How many digits to feed for each frame: as even as can be, and `count` in all."""
    totals = np.linspace(0, count, min(count, FRAMES) + 1).astype(int)
    return [int(portion) for portion in np.diff(totals)]


def recipe_of(model: Model, rate: float) -> dict[str, Any]:
    """The record of how a copy learns: by plain SGD, one row at a time, with no penalty."""
    return {
        "family": model.family.id,
        "features": model.feature_map.id,
        "hidden": model.hidden,
        "optimizer": StochasticGradientDescent.id,
        "learning_rate": rate,
        "batch_size": 1,
        "l2": 0.0,
    }


def with_history(
    model: Model, recipe: Mapping[str, Any], measured: Mapping[str, list[float]], steps: int
) -> Model:
    """A copy's model with the recipe, curves and results that a run's model has."""
    curves = {}
    if measured:
        curves = {name: np.array(measured[name]) for name in ("epochs", "loss", "accuracy")}
        curves["seconds"] = np.cumsum(measured["seconds"])
    results = {name: float(curve[-1]) for name, curve in curves.items()}
    return replace(
        model,
        recipe=SimpleNamespace(**{**vars(model.recipe), **recipe}),
        results=results | {"epochs": steps},
        curves=curves,
    )
