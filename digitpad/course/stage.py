"""Set a workspace up as a lesson's step describes it: the pad, the data, the form and the runs."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from psygnal import Signal

from digitpad.course.facts import Situation
from digitpad.course.homework.desk import Desk
from digitpad.course.lesson import LessonStep
from digitpad.course.scene_setting import go_on_in_scenes, set_up_scenes
from digitpad.store.library import SHIPPED
from digitpad.store.run_store import new_id
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.recipe import Choices
from digitpad.training.sweep_plans import SweepPlan
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run
from digitpad.workspace.models import SAVED
from digitpad.workspace.sources import MNIST, Source
from digitpad.workspace.trainer import Order


class Waiting(NamedTuple):
    """What a step is waiting for, and how much of that is done, if that is known."""

    sentence: str
    fraction: float | None = None


class Stage:
    """It shows one lesson's steps in a workspace. The runs that it trains are temporary."""

    changed = Signal()
    """Something has changed in the workspace, which a fact or `waiting` may follow."""

    def __init__(self, work: Workspace, desk: Desk, title: str, step: LessonStep) -> None:
        self.step = step
        self._is_holding_back = False
        """While a step of format 1 waits for a guess, all is set up but nothing moves."""
        self._acts_for_user = False
        self._work = work
        self._desk = desk
        self._title = title
        self._group = new_id()
        self._opened_data: Path | None = None
        self._ordered_sweep: tuple[Choices, Source] | None = None
        """The last sweep that was ordered. Coming back to its step need not train it again."""
        self._sweep_group = ""
        self._ordered_count = 0
        self._newest_run: Run | None = None
        self._abandoned_run: Run | None = None
        """The run that was in progress when the step was set up. It says nothing of this step."""
        work.sources.opened_file.connect(self._forget_data)
        work.sources.opened_table.connect(self._forget_data)
        work.trainer.ended.connect(self._run_ended)
        scenes = work.by_hand, work.descent, work.practice, work.plane, work.weights
        for part in (*scenes, work.pad, work.trainer):
            part.changed.connect(self._pass_on_change)
        work.pad.lifted.connect(self._pass_on_change)
        work.files.busy_changed.connect(self._pass_on_change)

    def show(self, step: LessonStep, has_gone_on: bool) -> None:
        """Set up the whole of a step. `has_gone_on` is whether it no longer waits for an answer."""
        self.step = step
        self._is_holding_back = step.is_guess and not has_gone_on
        self._acts_for_user = has_gone_on and step.goal is not None
        self._newest_run = None
        self._stop_training()
        self._set_up_pad()
        self._play_on_data()
        if step.function:
            self._desk.turn_to(step.function)
        self._bring_into_view()

    def go_on(self, step: LessonStep) -> None:
        """Let what was waiting for the question happen. All else stays as the user has left it."""
        self.step = step
        self._is_holding_back = False
        self._acts_for_user = step.goal is not None
        if step.then.keys() & {"framing", "model"}:
            self._set_up_pad()
        if step.is_guess or not self._has_data:
            self._play_on_data()
        else:
            self._play_then()
        if step.then:
            self._bring_into_view()

    @property
    def situation(self) -> Situation:
        return Situation(self._work, self._desk, self._newest_run, self._acts_for_user)

    @property
    def waiting(self) -> Waiting | None:
        work = self._work
        if not self._has_data and work.files.busy:
            return Waiting("Opening the lesson’s data…")
        if self.step.boundary and work.plane.job.busy:
            return Waiting("Loading the points…")
        return self._waiting_for_runs()

    def _waiting_for_runs(self) -> Waiting | None:
        trainer = self._work.trainer
        left = sum(order.is_temporary for order in trainer.waiting)
        share_of_active = 0.0
        run = trainer.active
        if run and run.is_temporary and run is not self._abandoned_run:
            left += 1
            share_of_active = min(run.epoch / max(run.record.recipe["epochs"], 1), 1)
        if not left:
            return None
        count = max(self._ordered_count, left)
        ended = count - left
        what = f"run {ended + 1} of {count}" if count > 1 else "the model"
        return Waiting(f"Training {what}…", (ended + share_of_active) / count)

    def _pass_on_change(self) -> None:
        self.changed.emit()

    def _bring_into_view(self) -> None:
        self._work.tab_wanted.emit(self.step.tab)
        self._work.view_wanted.emit(self.step.view)

    def _set_up_pad(self) -> None:
        self._work.pad.set_framing(self.step.framing)
        if self.step.model in SHIPPED:
            self._work.models.pick(SAVED + self.step.model)

    def _stop_training(self) -> None:
        self._abandoned_run = self._work.trainer.active
        self._ordered_count = 0
        self._work.trainer.stop()

    # The step's data

    @property
    def _has_data(self) -> bool:
        return self.step.data is None or self.step.data == self._opened_data

    def _play_on_data(self) -> None:
        """Play the step: at once, or when its own data has been opened."""
        step = self.step
        if step.data is None or self._has_data:
            self._play()
            return
        self._work.files.cancel()
        self._work.sources.open((step.data,), is_new=False, then=partial(self._take_data, step))

    def _forget_data(self) -> None:
        """The user has opened other data in its place, so the step's must be opened again."""
        self._opened_data = None

    def _take_data(self, step: LessonStep) -> None:
        self._opened_data = step.data
        if step is self.step:
            self._play()
            self.changed.emit()

    def _source(self) -> Source:
        """Return the step's own images, or MNIST if it has none."""
        opened = self._work.sources.opened
        if opened and list(opened.paths) == [self.step.data]:
            return opened
        return MNIST

    # Playing the step

    def _play(self) -> None:
        work = self._work
        source = self._source()
        self._draw()
        set_up_scenes(work, self.step, self._is_holding_back, has_images=source is not MNIST)
        work.form.pick(source)
        work.form.set_with_drawings(False)
        work.form.use(choices_for_form(self.step))
        work.runs.hide_all()
        if self.step.tab == "code" and not self.step.model:
            self._desk.bring_back_run()
        if not self._is_holding_back:
            self._train(source)

    def _play_then(self) -> None:
        work = self._work
        keys = self.step.then.keys()
        source = self._source()
        needs_a_drawing = "practice" in keys and work.pad.sheet.is_blank
        if keys & {"draw", "shift"} or needs_a_drawing:
            self._draw()
        go_on_in_scenes(work, self.step, has_images=source is not MNIST)
        if keys & {"runs", "sweep"}:
            self._stop_training()
            work.form.use(choices_for_form(self.step))
            self._train(source)
        elif "model" in keys:
            self._give_model()

    def _train(self, source: Source) -> None:
        self._train_runs(source)
        if self.step.sweep:
            self._train_sweep(self.step.sweep, source)
        self._give_model()

    def _draw(self) -> None:
        strokes = self.step.draw
        if strokes is None:
            return
        if not strokes:
            self._work.pad.clear()
            return
        shift = np.array([0 if self._is_holding_back else self.step.shift, 0])
        self._work.pad.show_example([stroke + shift for stroke in strokes])

    def _train_runs(self, source: Source) -> None:
        """Show the step's runs that are there already, and train the others."""
        work = self._work
        to_train = []
        for name, choices in self.step.runs.items():
            order = Order(
                BUILT_IN.recipe(work.form.data, **choices),
                source,
                name=name,
                group=self._group,
                group_name=self._title,
                is_temporary=True,
            )
            run = self._ended_run(name)
            if run and fulfils(run, order):
                work.runs.show([run])
                self._newest_run = run
            else:
                to_train.append(order)
        self._ordered_count += len(to_train)
        for order in to_train:  # they come last, so that they take colours that are still free
            work.runs.discard(self._own_runs_called(order.name))
            work.trainer.start(order)

    def _train_sweep(self, sweep: Choices, source: Source) -> None:
        """Show the step's sweep if all of it is there already, or else train it."""
        work = self._work
        plan = SweepPlan(sweep["setting"], sweep["choices"], BUILT_IN, work.form.data)
        recipes = plan.recipes(sweep["values"])
        points = [run for run in work.runs.of_group(self._sweep_group) if run.has_ended]
        if self._ordered_sweep == (sweep, source) and len(points) == len(recipes):
            work.runs.view_sweep(self._sweep_group)
            self._newest_run = points[-1]
            return
        work.runs.discard(self._own_runs(self._sweep_group))
        orders = [Order(recipe, source, is_temporary=True) for recipe in recipes]
        self._ordered_count += len(orders)
        self._ordered_sweep = (sweep, source)
        self._sweep_group = work.trainer.start_sweep(sweep["setting"], orders)

    def _own_runs(self, group: str) -> list[Run]:
        """List the ended runs of a group that the user has not kept, the oldest first."""
        runs = self._work.runs.of_group(group)
        return [run for run in runs if run.has_ended and run.is_temporary]

    def _own_runs_called(self, name: str) -> list[Run]:
        return [run for run in self._own_runs(self._group) if run.record.name == name]

    def _ended_run(self, name: str) -> Run | None:
        runs = self._own_runs_called(name)
        return runs[-1] if runs else None

    def _run_ended(self, run: Run) -> None:
        if run.has_ended and run is not self._abandoned_run:
            self._newest_run = run
        if not run.is_temporary:
            return
        # A run that a change of step cut short may have ended after its replacement was ordered.
        self._work.runs.discard(self._own_runs_called(run.record.name)[:-1])
        if not self._is_holding_back:
            self._give_model()

    def _give_model(self) -> None:
        """Once the step's runs have ended, give the pad the model that it names, or the last."""
        step = self.step
        work = self._work
        if not step.runs or work.trainer.waiting:
            return
        if step.model in SHIPPED:
            work.models.pick(SAVED + step.model)
            return
        run = self._ended_run(step.model or list(step.runs)[-1])
        if run:
            work.models.pick_run(run)


def fulfils(run: Run, order: Order) -> bool:
    """Tell whether a run has trained an order's recipe on its data, and to the end."""
    wanted = order.record(run.id, run.record.number)
    is_same = run.record.recipe == wanted.recipe and run.record.source == wanted.source
    return is_same and not run.was_stopped


def choices_for_form(step: LessonStep) -> Choices:
    """Choose what the form holds, so that Train and Step go on from what the step shows."""
    if step.form is not None:
        return step.form
    if step.sweep:
        values = step.sweep["values"]
        middle_value = values[(len(values) - 1) // 2]
        return {**step.sweep["choices"], step.sweep["setting"]: middle_value}
    if step.model in step.runs:
        return step.runs[step.model]
    return list(step.runs.values())[-1] if step.runs else {}
