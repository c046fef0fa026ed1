"""The parts of the workspace in one place, and the few actions that span them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
from psygnal import Signal

from digitpad.course import lesson_files
from digitpad.course.guide import USERS_RUN, Course
from digitpad.data.classwork import are_drawings
from digitpad.data.formats import picture_files
from digitpad.data.predicting import Photo, look_at
from digitpad.dataset import UNLABELLED, Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.ink.retracing import strokes_of
from digitpad.ink.strokes import Drawing
from digitpad.scenes.two_numbers.two_numbers_scene import Descent
from digitpad.scenes.weights.weights_scene import WeightsScene
from digitpad.store.export import runs_file
from digitpad.store.model_files import is_model
from digitpad.training.catalogue import Catalogue
from digitpad.training.plugins import run_plugin
from digitpad.workspace.collecting import Collecting
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.form import Form
from digitpad.workspace.kept_run import Run
from digitpad.workspace.memory import texts_in
from digitpad.workspace.models import Models
from digitpad.workspace.origins import origin_of
from digitpad.workspace.pad import Pad
from digitpad.workspace.plane import Plane
from digitpad.workspace.practice import OnlineLearner
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services
from digitpad.workspace.sources import MNIST, Source, Sources
from digitpad.workspace.teaching import Teaching
from digitpad.workspace.trainer import Trainer


class Workspace(Services):
    plugged_in = Signal()
    tab_wanted = Signal(str)
    view_wanted = Signal(str)
    data_wanted = Signal(Source)

    def __init__(self, earlier: dict[str, list[str]] | None = None) -> None:
        """`earlier` is what another store remembered, for a memory that has nothing of it yet."""
        super().__init__()
        for key, texts in (earlier or {}).items():
            if texts and not self.memory.texts(key):
                self.memory.set(key, texts)
        self.drawings = Drawings(self)
        self.sources = Sources(self, self.drawings)
        self.form = Form(self, self.sources, self.drawings)
        self.runs = Runs(self)
        self.trainer = Trainer(self, self.runs, self.sources)
        self.models = Models(self, self.runs, self.trainer, self.drawings)
        self.pad = Pad(self, self.models.current)
        ways_to_train = {
            "Train on my drawings": partial(self.train_on_drawings, alone=True),
            "Train with digits too": partial(self.train_on_drawings, alone=False),
        }
        self.teaching = Teaching(self, self.pad, self.drawings, self.models, ways_to_train)
        self.collecting = Collecting(self, self.pad, self.drawings)
        self.descent = Descent(self.memory, self.messages.catching, lambda: self.catalogue)
        self.plane = Plane(self, self.sources)
        self.weights = WeightsScene(self.memory, lambda: self.models.current)
        self.practice = OnlineLearner(self, self.pad, self.models, self.runs)
        self.course = Course(self)
        self.plugged_in.connect(self.descent.take_in_plugins)
        self._lots = self.job()
        self.models.changed.connect(lambda: self.pad.read_with(self.models.current))
        self.sources.opened_file.connect(lambda: self.tab_wanted.emit("data"))
        self.sources.opened_table.connect(lambda: self.tab_wanted.emit("boundary"))

    def refresh(self) -> None:
        """Take in what other programs have done, and use any room that was made on the disk."""
        self.sources.check_disk()
        self.runs.keep_again()
        self.drawings.reload()
        self.runs.reload()
        self.models.refresh()

    def finish_saving(self) -> None:
        """Stop and store the run, and wait for all that is being saved. Failures are told."""
        self.pad.end()
        self.files.cancel()  # a lesson's data would start more training
        self.trainer.stop()
        self.inbox.wait(until=lambda: not any(job.has_queued_work for job in self.inbox.jobs))
        if self.runs.keep_again():
            self.runs.erase_deleted()
            self.runs.keep_or_warn()

    def close(self) -> None:
        self.finish_saving()
        for job in self.inbox.jobs:
            job.close()
        self.inbox.close()
        self.runs.erase_deleted()

    def train(self, one_step: bool = False) -> None:
        about = self.course.about and self.course.about | {"name": USERS_RUN}
        self.trainer.start(self.form.order(), one_step, **about)

    def step(self) -> None:
        self.trainer.step() if self.trainer.active else self.train(one_step=True)

    def sweep(self, setting: str, typed_values: str) -> None:
        self.trainer.start_sweep(setting, self.form.sweep_orders(setting, typed_values))

    def train_on_drawings(self, alone: bool) -> None:
        self.form.pick(self.sources.drawings if alone else MNIST)
        self.form.use({})
        self.form.set_with_drawings(not alone)
        self.tab_wanted.emit("train")
        self.train()

    def show_gallery(self) -> None:
        self.tab_wanted.emit("data")
        self.data_wanted.emit(self.sources.drawings)

    def learn_from_drawing(self) -> None:
        self.tab_wanted.emit("descent")
        self.view_wanted.emit("drawing")

    def open(self, path: Path, *others: Path) -> None:
        """A picture goes on the pad, a model into the picker, and runs or data to their tabs."""
        paths = tuple(each.absolute() for each in (path, *others))
        with self.messages.catching():
            if others and are_drawings(paths):
                self.sources.open(paths)
                return
            if others:
                self.messages.remark(f"Of the {len(paths)} files, opening {path.name}.")
            if path.suffix.lower() == ".py":
                raise InputError(
                    f"{path.name} is code. If you trust it, choose File ▸ Open a plug-in."
                )
            if path.suffix.lower() == lesson_files.SUFFIX:
                self.course.add(path)
            elif path.suffix.lower() in picture_files.SUFFIXES and not path.is_dir():
                self.open_picture(lambda: path, path.name, path)
            elif path.suffix.lower() == ".npz" and is_model(path):
                self.models.open_file(path)
            elif path.suffix.lower() == runs_file.SUFFIX or runs_file.is_runs_file(path):
                self.runs.import_file(path, self._show_runs)
            else:
                self.sources.open(paths[:1])

    def open_plugins(self, paths: Sequence[Path]) -> None:
        """They are not remembered, so no code ever runs that the user has not just picked."""

        def join(plugins: list[Catalogue]) -> None:
            for plugin in plugins:
                self.catalogue = self.catalogue.joined(plugin)
            self.plugged_in.emit()
            self.form.refresh()
            if self.models.waiting:
                self.models.pick(self.models.waiting)
            names = (name for each in plugins for name in (*each.features, *each.optimizers))
            self.messages.remark(f"Added {', '.join(names)}. Find them under Train’s Settings.")

        self.files.queue(lambda: [run_plugin(path) for path in paths], join)

    def open_picture(
        self, source: Callable[[], Path | IO[bytes]], name: str, path: Path | None = None
    ) -> None:
        def place(seen: Photo | Array) -> None:
            self.pad.place(seen, name)
            if path:
                self.sources.remember(path)

        model = self.models.current
        self.files.start(lambda: look_at(source(), name, model), place)

    def keep_characters(self) -> None:
        """Every character on the pad goes into My drawings, with its reading as its label."""
        labelled = list(zip(self.pad.found.groups, self.pad.reading.characters, strict=False))
        self.drawings.add_all(lambda: [Drawing(strokes_of(g), c.label) for g, c in labelled])
        self.show_gallery()

    def keep_drawing(self, label: str) -> None:
        """All the pad's ink as one example, which leaves the pad free for the next."""
        if not (self.pad.sheet.strokes and self.pad.own_ink):
            raise InputError("Draw an example on the pad first.")
        self.history.add(self.drawings.add(self.pad.sheet.strokes, label))
        self.pad.clear()

    def place_row(self, data: Dataset, row: int) -> None:
        label = data.label(row)
        caption = f"Row {row + 1:,}" + ("" if label is None else f", labelled {label}")
        self.pad.place(data.images[row], caption, label)

    def known_files(self) -> list[tuple[Path, ...]]:
        """Where a model's data may be found: its run knows, or it may have been opened lately."""
        run = self.models.choice.run
        own = texts_in(run.record.source.get("paths")) if run else []
        groups = [own, *([name] for name in self.sources.recent())]
        return [tuple(map(Path, names)) for names in groups if names]

    def try_test_digit(self) -> None:
        model = self.models.current
        known = self.known_files()

        def draw_lot() -> tuple[Dataset, int]:
            source = origin_of(model, self.sources, known)
            new = source.rows_to_score(model, None, "choose “Every row” on the Mistakes tab")
            is_of_its_classes = new.data.targets_among(model.classes)[new.rows] != UNLABELLED
            if not is_of_its_classes.any():
                raise InputError(f"{source.name} has no test row of this model’s classes.")
            return new.data, int(np.random.default_rng().choice(new.rows[is_of_its_classes]))

        self._lots.start(draw_lot, lambda found: self.place_row(*found))

    def _show_runs(self, runs: list[Run]) -> None:
        self.tab_wanted.emit("train")
        if usable := [run for run in runs if run.has_model and not run.record.swept]:
            self.models.pick_run(usable[-1])
