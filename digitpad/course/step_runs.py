"""The runs of a lesson's step: train them or fetch them, and give the pad the step's model."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from psygnal import Signal

from digitpad.course.attached_keys import FRAMES_FILE, MODEL_FILE, RECORD_FILE
from digitpad.course.lesson import LessonStep
from digitpad.course.training_ahead import TrainingAhead
from digitpad.data.safety import check_size, decoding, reading
from digitpad.engine.features import FeatureMaps
from digitpad.store.export.runs_file import MAX_INDEX
from digitpad.store.library import SHIPPED
from digitpad.store.model_files import read_model
from digitpad.store.run_frames import read_frames
from digitpad.store.run_store import Record, new_id
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.recipe import Choices, Recipe
from digitpad.training.sweep_plans import SweepPlan
from digitpad.workspace import Workspace
from digitpad.workspace.data_source import MNIST, Source
from digitpad.workspace.kept_run import Run
from digitpad.workspace.model_keys import SAVED
from digitpad.workspace.trainer import Order


class Waiting(NamedTuple):
    """What a step is waiting for, and how much of that is done, if that is known."""

    sentence: str
    fraction: float | None = None


class StepRuns:
    """The temporary runs of a lesson's steps. They are listed as a group that is named `title`."""

    changed = Signal()

    def __init__(self, work: Workspace, title: str) -> None:
        self.ahead = TrainingAhead(work)
        self.newest: Run | None = None
        """The step's newest run that has ended."""
        self._work = work
        self._title = title
        self._step: LessonStep | None = None
        """The step whose runs have been ordered. It is None until they all have."""
        self._group = new_id()
        self._ordered_sweep: tuple[Choices, Source] | None = None
        """The last sweep that was ordered. Coming back to its step need not train it again."""
        self._sweep_group = ""
        self._ordered_count = 0
        self._kept_runs: dict[str, Run] = {}
        self._abandoned_run: Run | None = None
        """The run that was in progress when the step was set up. It says nothing of this step."""
        self._reading = work.job()
        self._reading.busy_changed.connect(lambda: self.changed.emit())
        work.trainer.ended.connect(self._run_ended)

    @property
    def waiting(self) -> Waiting | None:
        if self._reading.busy:
            return Waiting("Opening the lesson’s runs…")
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

    def stop(self) -> None:
        self._step = None
        self._abandoned_run = self._work.trainer.active
        self._ordered_count = 0
        self._reading.cancel()
        self._work.trainer.stop()

    def clear(self) -> None:
        """Take the earlier steps' runs off the list."""
        self._work.runs.discard([*self._own_runs(self._group), *self._own_runs(self._sweep_group)])

    def order(self, step: LessonStep, source: Source) -> None:
        self._step = None
        self._discard_kept_runs()
        self._train_runs(step, source)
        if step.sweep:
            self._train_sweep(step.sweep, source)
        if step.kept_runs:
            features = self._work.catalogue.features
            read = partial(read_kept_runs, step.kept_runs, features)
            self._reading.start(read, self._list_kept_runs)
        self.follow(step)

    def follow(self, step: LessonStep) -> None:
        """Go on with a step whose runs have been ordered already."""
        self._step = step
        self._finish_if_all_there()

    # Training

    def _order_of(self, recipe: Recipe, source: Source) -> Order:
        trained = self.ahead.run_of(recipe) if source is MNIST else None
        return Order(recipe, source, is_temporary=True, trained=trained)

    def _train_runs(self, step: LessonStep, source: Source) -> None:
        """Show the step's runs that are there already, and train the others."""
        work = self._work
        to_train = []
        for name, choices in step.runs.items():
            order = self._order_of(BUILT_IN.recipe(work.form.data, **choices), source)
            order = replace(order, name=name, group=self._group, group_name=self._title)
            run = self._ended_run(name)
            if run and fulfils(run, order):
                work.runs.show([run])
                self.newest = run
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
            self.newest = points[-1]
            return
        work.runs.discard(self._own_runs(self._sweep_group))
        orders = [self._order_of(recipe, source) for recipe in recipes]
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
            self.newest = run
        if not run.is_temporary:
            return
        if run.has_ended and not run.was_stopped and run.record.source.get("kind") == MNIST.kind:
            self.ahead.hold(run)
        # A run that a change of step cut short may have ended after its replacement was ordered.
        self._work.runs.discard(self._own_runs_called(run.record.name)[:-1])
        if run is self._abandoned_run and self._step and self._step.alone:
            self._work.runs.discard([run])
        self._finish_if_all_there()

    # Runs in files

    def _discard_kept_runs(self) -> None:
        if self._kept_runs:
            self._work.runs.discard([run for run in self._kept_runs.values() if run.is_temporary])
            self._kept_runs = {}

    def _list_kept_runs(self, kept_runs: dict[str, Run]) -> None:
        runs = self._work.runs
        self._kept_runs = kept_runs
        group = new_id()
        for run in kept_runs.values():
            run_id, number = runs.next_place(is_temporary=True)
            run.record = replace(run.record, id=run_id, number=number, group=group)
            if not run.record.swept:
                run.record = replace(run.record, group=self._group, group_name=self._title)
            runs.add(run)
            if not run.record.swept:
                runs.show([run])
            self.newest = run
        if runs.sweep(group):
            runs.view_sweep(group)
        self._finish_if_all_there()

    # The pad's model

    def _finish_if_all_there(self) -> None:
        """Once the step's runs have ended, give the pad the model that it names, or the last."""
        step = self._step
        work = self._work
        if step is None or work.trainer.waiting or self._reading.busy:
            return
        if not (step.runs or step.sweep or step.kept_runs):
            return
        unticked = [run for name in step.unticked for run in self._own_runs_called(name)]
        if unticked:
            viewed_sweep = work.runs.viewed_sweep
            work.runs.show(unticked, False)
            work.runs.view_sweep(self._sweep_group if step.sweep else viewed_sweep)
        if step.model in (*SHIPPED, *step.models):
            if step.runs:  # each of them took the pad as it began
                work.models.pick(SAVED + step.model)
        elif run := self._run_for_pad(step):
            work.models.pick_run(run)
            self._go_to_epoch(run, step.epoch)

    def _go_to_epoch(self, run: Run, epoch: int | None) -> None:
        """Stand Replay at the last kept epoch up to this one. None is the run's end."""
        models = self._work.models
        if epoch is None or epoch >= run.epoch or models.is_live:
            models.show_epoch(None)
        else:
            reached = [frame for frame in run.frames if frame.results["epochs"] <= epoch]
            models.show_epoch(reached[-1] if reached else None)

    def _run_for_pad(self, step: LessonStep) -> Run | None:
        if step.model in self._kept_runs:
            return self._kept_runs[step.model]
        if step.sweep and step.sweep["on_pad"] is not None:
            place = step.sweep["values"].index(step.sweep["on_pad"])
            points = self._work.runs.of_group(self._sweep_group)
            return points[place] if place < len(points) else None
        names = list(step.runs)
        return self._ended_run(step.model or names[-1]) if names else None


def fulfils(run: Run, order: Order) -> bool:
    """Tell whether a run has trained an order's recipe on its data, and to the end."""
    wanted = order.record(run.id, run.record.number)
    is_same = run.record.recipe == wanted.recipe and run.record.source == wanted.source
    return is_same and not run.was_stopped


def read_kept_runs(folders: Mapping[str, Path], features: FeatureMaps) -> dict[str, Run]:
    """Read runs into memory. They have no path, so deleting one cannot touch the lesson's files."""
    runs = {}
    for name, folder in folders.items():
        path = folder / RECORD_FILE
        with reading(path, "a run’s record"), decoding():
            check_size(path.stat().st_size, MAX_INDEX)
            record = Record.from_json(json.loads(path.read_bytes()))
        source = {"with_drawings": True} if record.source.get("with_drawings") else {}
        record = replace(record, name=name, source=source, is_named=False, copy_of="")
        model = read_model(folder / MODEL_FILE, features)
        has_frames = (folder / FRAMES_FILE).exists()
        frames = read_frames(folder / FRAMES_FILE, model) if has_frames else [model]
        runs[name] = Run(record, frames=frames, is_temporary=True)
    return runs
