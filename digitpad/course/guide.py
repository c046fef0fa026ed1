"""The lessons on offer, how far the user has come in each, and setting up the step in hand."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

import numpy as np
from psygnal import Signal

from digitpad.course.lesson_files import Lesson, LessonStep, lesson_paths, read_lesson
from digitpad.course.scene_setting import set_up_scenes
from digitpad.places import RESOURCES
from digitpad.store.library import SHIPPED
from digitpad.store.run_store import Record
from digitpad.training.catalogue import BUILT_IN
from digitpad.training.recipe import SETTINGS, Choices
from digitpad.training.sweep_plans import SweepPlan
from digitpad.workspace.kept_run import Run
from digitpad.workspace.models import SAVED
from digitpad.workspace.sources import MNIST, Source
from digitpad.workspace.trainer import Order, sweep_name

if TYPE_CHECKING:
    from digitpad.workspace.whole import Workspace

DONE = "done"
USERS_RUN = "Your run"


class Course:
    changed = Signal()

    def __init__(self, work: Workspace) -> None:
        self._work = work
        self.lesson: Lesson | None = None
        self.at, self.guess = 0, ""
        self._trained: dict[str, object] = {}
        """What has been trained since this lesson was opened, so Back need not train it again."""
        work.trainer.ended.connect(self._give_model)

    @property
    def step(self) -> LessonStep | None:
        return self.lesson.steps[self.at] if self.lesson else None

    @property
    def is_asking(self) -> bool:
        return bool(self.step and self.step.question and not self.guess)

    @property
    def is_begun(self) -> bool:
        return bool(self._work.memory.texts("progress"))

    @property
    def about(self) -> dict[str, Any]:
        """What the record of a run has that is trained during the lesson."""
        if not self.lesson:
            return {}
        return {"group": self._work.runs.lesson, "group_name": self.lesson.title, "is_lesson": True}

    def added(self) -> list[Path]:
        return [Path(name) for name in self._work.memory.texts("lessons")]

    def paths(self) -> list[Path]:
        return list(dict.fromkeys([*lesson_paths(), *self.added()]))

    def progress(self, path: Path) -> tuple[int, bool]:
        """The step that the user was last at, from 1; and whether they have ever finished it."""
        marks = [m.partition(" ") for m in self._work.memory.texts("progress")]
        own = [mark for mark, _, key in marks if key == key_of(path)]
        return next((int(mark) for mark in own if mark.isdecimal()), 0), DONE in own

    def add(self, path: Path) -> None:
        """It is read from where it lies, since its data lies beside it."""
        self.open(path := path.absolute())
        self._work.memory.change_texts("lessons", lambda old: [*old, str(path)])
        self.changed.emit()

    def forget(self, path: Path) -> None:
        self._work.memory.change_texts("lessons", lambda old: [n for n in old if n != str(path)])
        self.changed.emit()

    def open(self, path: Path) -> None:
        lesson, work = read_lesson(path), self._work
        self.lesson, self._trained, work.form.is_lent = lesson, {}, True
        work.runs.set_lesson(
            f"lesson:{crc32(key_of(path).encode(errors='replace')):08x}"
        )  # no path
        self.go(min(max(self.progress(path)[0], 1), len(lesson.steps)) - 1)

    def go(self, at: int) -> None:
        if lesson := self.lesson:
            self.at, self.guess = min(max(at, 0), len(lesson.steps) - 1), ""
            self._mark(lesson.path, str(self.at + 1))
            with self._work.messages.catching():
                self._set_up(lesson.steps[self.at])
            self.changed.emit()

    def next(self) -> None:
        if not (lesson := self.lesson):
            return
        if self.is_asking:  # no guess is made, but the answer is still shown
            self.answer(" ")
        elif self.at + 1 < len(lesson.steps):
            self.go(self.at + 1)
        else:
            self._mark(lesson.path, DONE)
            self.close()
            self._work.tab_wanted.emit("lessons")

    def answer(self, guess: str) -> None:
        if self.step and self.is_asking:
            self.guess = guess
            with self._work.messages.catching():
                self._play(self.step)
            self.changed.emit()

    def close(self) -> None:
        work = self._work
        if self.lesson:
            if work.trainer.active and work.trainer.active.record.is_lesson:
                work.trainer.stop()
            self.lesson = None
            work.runs.set_lesson("")
            work.pad.set_framing(True)
            work.form.take_back()
            work.models.take_back()
            self.changed.emit()

    def _mark(self, path: Path, mark: str) -> None:
        pattern = f" {key_of(path)}"

        def edit(old: list[str]) -> list[str]:
            kept = [m for m in old if m.lstrip("0123456789") != pattern]
            return [*kept, mark + pattern]

        self._work.memory.change_texts("progress", edit)

    def _set_up(self, step: LessonStep) -> None:
        work = self._work
        work.trainer.stop()
        work.pad.set_framing(step.framing)
        if step.model in SHIPPED:
            work.models.pick(SAVED + step.model)
        if step.data and not self._has(step.data):
            work.files.cancel()
            work.sources.open((step.data,), is_new=False, then=partial(self._take_data, step))
        else:
            self._play(step)
        work.tab_wanted.emit(step.tab)
        work.view_wanted.emit(step.view)

    def _has(self, path: Path) -> bool:
        return self._trained.get("") == path

    def _take_data(self, step: LessonStep) -> None:
        if step is self.step:
            self._trained = {"": step.data}
            self._play(step)
            self._work.data_wanted.emit(self._source(step))

    def _source(self, step: LessonStep) -> Source:
        opened = self._work.sources.opened
        return opened if step.data and opened and list(opened.paths) == [step.data] else MNIST

    def _play(self, step: LessonStep) -> None:
        """While a question is open, all is set up but nothing moves."""
        work, source = self._work, self._source(step)
        if step.data and not self._has(step.data):
            return

        if step.draw is not None:
            shift = np.array([step.shift * (not self.is_asking), 0])
            strokes = [stroke + shift for stroke in step.draw]
            work.pad.show_example(strokes) if strokes else work.pad.clear()
        set_up_scenes(work, step, self.is_asking, has_images=source is not MNIST)
        work.form.pick(source)
        work.form.set_with_drawings(False)
        work.form.use(recipe_in_view(step))
        work.runs.show(work.runs.shown, False)
        if not self.is_asking:
            self._train(step, source)

    def _train(self, step: LessonStep, source: Source) -> None:
        """Watching them train is the lesson, so they take the place of its runs of other days."""
        work, data = self._work, self._work.form.data
        ended = self._ended(work.runs.lesson)
        kept = {
            n: ended[n]
            for n, own in step.runs.items()
            if n in ended
            and self._trained.get(n) == own
            and not ended[n].record.ending.startswith("Stopped")
        }
        again = step.runs.keys() - kept.keys()
        work.runs.discard(run for run in self._own_runs(work.runs.lesson) if run.name in again)
        work.runs.show(list(kept.values()))
        for name, choices in step.runs.items():
            if name not in kept:
                self._trained[name] = choices
                work.trainer.start(
                    Order(BUILT_IN.recipe(data, **choices), source), name=name, **self.about
                )
        if step.sweep:
            setting, group = step.sweep["setting"], f"{work.runs.lesson} sweep"
            recipes = SweepPlan(setting, step.sweep["choices"], BUILT_IN, data).recipes(
                step.sweep["values"]
            )
            if self._trained.get(group) == step.sweep and len(self._ended(group)) == len(recipes):
                work.runs.view_sweep(group)
            else:
                self._trained[group] = step.sweep
                work.runs.discard(self._own_runs(group))
                # Any that are left are the user's, and would be false points in the new sweep.
                work.runs.set_apart([r for r in work.runs.of_group(group) if r.record.ending])
                work.trainer.start_sweep(
                    setting, [Order(r, source) for r in recipes], group=group, is_lesson=True
                )
        self._give_model()

    def _ended(self, group: str) -> Mapping[str, Run]:
        return {run.name: run for run in self._own_runs(group)}

    def _own_runs(self, group: str) -> list[Run]:
        """The ended runs of a group that are the lesson's to replace, and not the user's."""
        runs = self._work.runs.of_group(group)
        return [run for run in runs if run.record.ending and not self._is_users(run.record)]

    def _is_users(self, record: Record) -> bool:
        """Whether the user imported the run, trained it, or named it or its group."""
        if record.copy_of or record.is_named or record.name == USERS_RUN:
            return True
        if record.swept in SETTINGS:
            return record.group_name != sweep_name(record.swept)
        return record.group_name != self.about.get("group_name")

    def _give_model(self, ended: Run | None = None) -> None:
        """Once the step's runs have ended, the pad gets the one that it names, or the last."""
        step, work = self.step, self._work
        if (
            step
            and step.runs
            and not work.trainer.waiting
            and (not ended or ended.name in step.runs)
        ):
            if step.model in SHIPPED:
                work.models.pick(SAVED + step.model)
            elif run := self._ended(work.runs.lesson).get(step.model or list(step.runs)[-1]):
                work.models.pick_run(run)


def recipe_in_view(step: LessonStep) -> Choices:
    """So that Train and Step go on from what the lesson shows."""
    if step.form is not None:
        return step.form
    if step.sweep:
        values = step.sweep["values"]
        return {**step.sweep["choices"], step.sweep["setting"]: values[(len(values) - 1) // 2]}
    return step.runs.get(step.model) or next(reversed([*step.runs.values()]), {})


def key_of(path: Path) -> str:
    """A shipped lesson's is the same wherever digitpad is installed."""
    return path.stem if path.is_relative_to(RESOURCES) else str(path)
