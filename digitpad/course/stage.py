"""Set a workspace up as a lesson's step describes it: the pad, the data, the form and the runs."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from psygnal import Signal

from digitpad.course.facts import Situation
from digitpad.course.homework.desk.desk import Desk
from digitpad.course.lesson import LessonStep, PadContent, Practised
from digitpad.course.scene_setting import go_on_in_scenes, set_up_scenes
from digitpad.course.step_runs import StepRuns, Waiting
from digitpad.data.predicting import Photo, look_at
from digitpad.engine.arrays import Array
from digitpad.scenes.your_drawing.feeding import PracticeCopy
from digitpad.store.library import SHIPPED
from digitpad.store.model_files import read_model
from digitpad.training.recipe import Choices
from digitpad.treatments import Treatment
from digitpad.workspace import Workspace
from digitpad.workspace.data_source import MNIST, Source
from digitpad.workspace.model_keys import SAVED
from digitpad.workspace.sheet import Sheet


class Stage:
    """Shows one lesson's steps in a workspace. The runs that a step trains are temporary."""

    changed = Signal()
    """Something has changed in the workspace, which a fact or `waiting` may follow."""

    def __init__(self, work: Workspace, desk: Desk, title: str, step: LessonStep) -> None:
        self.step = step
        self._is_holding_back = False
        """While a step of format 1 waits for a guess, all is set up but nothing moves."""
        self._acts_for_user = False
        """Whether Show me is meeting the step's goal on the user's behalf."""
        self._work = work
        self._desk = desk
        self.runs = StepRuns(work, title)
        self._opened_data: tuple[Path | None, Treatment] | None = None
        self._reading_photo = work.job()
        work.sources.opened_file.connect(self._forget_data)
        work.sources.opened_table.connect(self._forget_data)
        scenes = work.by_hand, work.descent, work.practice, work.plane, work.weights
        for part in (*scenes, work.pad, work.trainer, self.runs):
            part.changed.connect(self._pass_on_change)
        work.pad.lifted.connect(self._pass_on_change)
        work.files.busy_changed.connect(self._pass_on_change)

    def show(self, step: LessonStep, has_gone_on: bool) -> None:
        """Set up the whole of a step. `has_gone_on` is whether it no longer waits for an answer."""
        self.step = step
        self._is_holding_back = step.is_guess and not has_gone_on
        self._acts_for_user = has_gone_on and step.goal is not None
        self._reading_photo.cancel()
        self.runs.stop()
        self.runs.newest = None
        if step.alone:
            self.runs.clear()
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
        return Situation(self._work, self._desk, self.runs.newest, self._acts_for_user)

    @property
    def waiting(self) -> Waiting | None:
        work = self._work
        if not self._has_data and work.files.busy:
            return Waiting("Opening the lesson’s data…")
        if self.step.boundary and work.plane.job.busy:
            return Waiting("Loading the points…")
        return self.runs.waiting

    def _pass_on_change(self) -> None:
        self.changed.emit()

    def _bring_into_view(self) -> None:
        self._work.tab_wanted.emit(self.step.tab)
        is_view_in_state = self.step.alone and not self.step.view
        if not is_view_in_state:
            self._work.view_wanted.emit(self.step.view)

    def _set_up_pad(self) -> None:
        self._work.pad.set_framing(self.step.framing)
        self._work.models.lend(self.step.models)
        if self.step.model in (*SHIPPED, *self.step.models):
            self._work.models.pick(SAVED + self.step.model)

    # The step's data

    @property
    def _has_data(self) -> bool:
        step = self.step
        return step.data is None or (step.data, step.read_as) == self._opened_data

    def _play_on_data(self) -> None:
        """Play the step: at once, or when its own data has been opened."""
        step = self.step
        if step.data is None or self._has_data:
            self._play()
            return
        self._work.files.cancel()
        take = partial(self._take_data, step)
        self._work.sources.open((step.data,), step.read_as, is_new=False, then=take)

    def _forget_data(self) -> None:
        """The user has opened other data in its place, so the step's must be opened again."""
        self._opened_data = None

    def _take_data(self, step: LessonStep) -> None:
        self._opened_data = (step.data, step.read_as)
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
        if self.step.practised:
            self._resume_practice(self.step.practised)
        work.form.pick(source)
        work.form.set_with_drawings(False)
        work.form.use(choices_for_form(self.step))
        work.runs.hide_all()
        if self.step.tab == "code" and not self.step.model:
            self._desk.bring_back_run()
        if not self._is_holding_back:
            self.runs.order(self.step, source)

    def _play_then(self) -> None:
        work = self._work
        keys = self.step.then.keys()
        source = self._source()
        needs_a_drawing = "practice" in keys and work.pad.sheet.is_blank
        if keys & {"draw", "shift"} or needs_a_drawing:
            self._draw()
        go_on_in_scenes(work, self.step, has_images=source is not MNIST)
        if keys & {"runs", "sweep"}:
            self.runs.stop()
            work.form.use(choices_for_form(self.step))
            self.runs.order(self.step, source)
        elif "model" in keys:
            self.runs.follow(self.step)

    def _draw(self) -> None:
        strokes = self.step.draw
        if strokes is None:
            if self.step.pad:
                self._put_on_pad(self.step.pad)
            return
        if not strokes:
            # A student's own drawing outlasts a trip to the editor.
            keeps_drawing = self.step.tab == "code" and self._work.pad.has_own_strokes
            if not keeps_drawing:
                self._work.pad.clear()
            return
        shift = np.array([0 if self._is_holding_back else self.step.shift, 0])
        self._work.pad.show_example([stroke + shift for stroke in strokes])

    def _put_on_pad(self, content: PadContent) -> None:
        pad = self._work.pad

        def put(sheet: Sheet) -> None:
            pad.put(sheet)
            if content.picked is not None:
                pad.pick(content.picked)

        def put_photo(seen: Photo | Array) -> None:
            put(replace(Sheet.of_picture(seen), caption=content.sheet.caption))

        if content.photo:
            pad.clear()
            look = partial(look_at, content.photo, content.photo.name, pad.model)
            self._reading_photo.start(look, put_photo)
        else:
            put(content.sheet)

    def _resume_practice(self, practised: Practised) -> None:
        model = read_model(practised.model, self._work.catalogue.features)
        copy = PracticeCopy(
            model, practised.steps, practised.fed, None, frozenset(practised.taught)
        )
        self._work.practice.resume(copy, practised.curves)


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
