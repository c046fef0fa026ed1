"""The parts of the workspace in one place, and the few actions that span them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
from psygnal import Signal

from digitpad.data.classwork import drawings_in
from digitpad.data.formats import DRAWINGS, format_of, picture_files
from digitpad.data.formats.model_or_data import is_model
from digitpad.data.predicting import Photo, look_at
from digitpad.dataset import UNLABELLED, Dataset
from digitpad.engine.arrays import Array
from digitpad.errors import InputError
from digitpad.model.digit_likeness import is_of_digits
from digitpad.model.trained import Sign
from digitpad.scenes.by_hand.by_hand_scene import ByHand
from digitpad.scenes.compare.compare_state import CompareState
from digitpad.scenes.scene import Scene
from digitpad.scenes.train.train_state import TrainState
from digitpad.scenes.two_numbers.two_numbers_scene import Descent
from digitpad.scenes.weights.weights_scene import WeightsScene
from digitpad.scenes.why.why_scene import WhyScene
from digitpad.store.export import runs_file
from digitpad.store.export.results import drawings_of
from digitpad.training.catalogue import Catalogue
from digitpad.training.plugins import run_plugin
from digitpad.workspace.collecting import Collecting
from digitpad.workspace.comparing import Comparing
from digitpad.workspace.data_source import MNIST
from digitpad.workspace.data_viewer import DataViewer
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.form import Form
from digitpad.workspace.kept_run import Run
from digitpad.workspace.l2_sweep import NOISY_AND_SMOOTH, l2_orders, sweep_that_fulfils
from digitpad.workspace.lab import Lab
from digitpad.workspace.memory import texts_in
from digitpad.workspace.messages import Trouble, Ways
from digitpad.workspace.mistake_rows import MistakesScene
from digitpad.workspace.models import Models
from digitpad.workspace.origins import origin_of
from digitpad.workspace.pad import Pad
from digitpad.workspace.plane import Plane
from digitpad.workspace.practice import OnlineLearner
from digitpad.workspace.recipe_scores import RecipeScores
from digitpad.workspace.replays import Replays
from digitpad.workspace.rereading import Rereading
from digitpad.workspace.run_exchange import RunExchange
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services
from digitpad.workspace.settling import settle_errors_in_time
from digitpad.workspace.sources import Sources
from digitpad.workspace.teaching import Teaching
from digitpad.workspace.trainer import Order, Trainer
from digitpad.workspace.writers import Writers


class Workspace(Services):
    """All that the user works on: the pad, the form, runs, models, data and the scenes."""

    plugged_in = Signal()
    stopping = Signal()
    """It is about to close, so work that nobody waits for should stop."""
    tab_wanted = Signal(str)
    view_wanted = Signal(str)

    def __init__(
        self, earlier: Mapping[str, list[str]] | None = None, main: Workspace | None = None
    ) -> None:
        """`earlier` holds what an earlier version remembered elsewhere, by the memory's keys.

        Only a scratch workspace is given a `main` one.
        """
        super().__init__(main)
        for key, texts in (earlier or {}).items():
            if texts and not self.memory.texts(key):
                self.memory.set(key, texts)

        self.drawings: Drawings = Drawings(self)
        self.sources = Sources(self, self.drawings)
        self.form = Form(self, self.sources, self.drawings)
        self.runs: Runs = Runs(self, main.runs if main else None)
        self.run_exchange = RunExchange(self, self.runs)
        self.trainer = Trainer(self, self.runs, self.sources)
        self.replays = Replays(self, self.runs, self.sources)
        self.models = Models(self, self.runs, self.trainer, self.drawings)
        self.pad = Pad(self, self.models.current)
        self.teaching = Teaching(self, self.pad, self.drawings, self.models, self._ways_to_train)
        self.collecting = Collecting(self, self.pad, self.drawings)
        self.why = WhyScene(self.memory, lambda: self.pad.model, lambda: self.pad.image)
        self.data_view = DataViewer(self.memory, self.sources)
        self.lab = Lab(self, self.sources, self.drawings, self.data_view, self.form)
        # A lesson's steps say which score to show, so its workspace offers none unasked.
        self.recipe_scores = RecipeScores(
            self, self.sources, self.trainer, self.models, self.lab, is_eager=main is None
        )
        self.mistakes = MistakesScene(self.memory, self.sources, self.recipe_scores)
        self.writers = Writers(self, self.sources, self.lab, self.models)
        self.train_view = Scene(TrainState, self.memory)
        self.descent = Descent(self.memory, self.messages.reporting, lambda: self.catalogue)
        self.by_hand = ByHand(self.memory)
        self.plane = Plane(self, self.sources)
        self.weights = WeightsScene(self.memory, lambda: self.models.current)
        self.compare = Comparing(
            self, self.runs, self.sources, self.pad, self.files_of, self.models.paths
        )
        self.practice = OnlineLearner(self, self.pad, self.models, self.runs)

        self.openers: dict[str, Callable[[Path], object]] = main.openers if main else {}
        """What opens the kinds of file that only a higher layer knows, by their endings."""
        self.tidying = self.job()
        """The job that waits for the threads of a dropped scratch workspace."""
        self._fetching_digit = self.job()
        self._planning_sweep = self.job()

        settle_errors_in_time(self, self.sources, self.form, self.runs, self.trainer)
        self.plugged_in.connect(self.descent.take_in_plugins)
        self.models.changed.connect(lambda: self.pad.read_with(self.models.current))
        self.pad.changed.connect(self.why.follow_pad)
        self._rereading = Rereading(self, self.pad, self.models)
        self.sources.opened_file.connect(lambda: self.tab_wanted.emit("data"))
        self.sources.opened_table.connect(lambda: self.tab_wanted.emit("boundary"))

    def refresh(self) -> None:
        """Take in what other programs have done, and use any room that was made on the disk."""
        self.sources.check_disk()
        self.runs.keep_again()
        self.drawings.reload()
        self.runs.reload()
        self.models.refresh()

    def stop_working(self) -> None:
        """Lift the pen, and stop the run and the opening of a file. Saving goes on."""
        self.stopping.emit()
        self.pad.end()
        self.files.cancel()  # a file that arrived now could start more training
        self._planning_sweep.cancel()
        self.trainer.stop()

    def finish_saving(self) -> None:
        """Stop and store the run, and wait for all that is being saved. Failures are told."""
        self.stop_working()
        self.inbox.wait(until=lambda: not any(job.has_queued_work for job in self.inbox.jobs))
        problem = self.runs.keep_again()
        if problem:
            self.runs.erase_deleted()
            self.runs.keep_or_warn()

    def close(self) -> None:
        self.finish_saving()
        self.inbox.close()
        self.inbox.join_threads()
        self.runs.erase_deleted()

    # Training

    def train(self, one_step: bool = False) -> None:
        self.trainer.start(self.form.order(), one_step)

    def step(self) -> None:
        if self.trainer.active:
            self.trainer.step()
        else:
            self.train(one_step=True)

    def sweep(self, setting: str, typed_values: str) -> None:
        self.trainer.start_sweep(setting, self.form.sweep_orders(setting, typed_values))

    def _ways_to_train(self) -> Ways:
        """The buttons that train a new model on the user's drawings."""
        ways = {"Train on my drawings": partial(self.train_on_drawings, alone=True)}
        if is_of_digits(self.models.current):
            ways["Train with digits too"] = partial(self.train_on_drawings, alone=False)
        return ways

    def train_on_drawings(self, alone: bool) -> None:
        self.form.pick(self.sources.drawings if alone else MNIST)
        self.form.use({})
        self.form.set_with_drawings(not alone)
        self.tab_wanted.emit("train")
        self.train()

    def train_on_data_in_view(self) -> None:
        """Train the recipe that was cross-validated: the form's, if the form is on this data."""
        source = self.data_view.source
        if self.form.source is not source:
            self.form.pick(source)
            self.form.use({})
        self.tab_wanted.emit("train")
        self.train()

    def sweep_l2_of_model(self) -> None:
        """Train the pad's kind of model under growing L2, and compare those. The form stays."""
        model = self.models.choice.model
        known_files = self.known_files()

        def plan() -> list[Order]:
            return l2_orders(model, origin_of(model, self.sources, known_files), self.catalogue)

        def start(orders: list[Order]) -> None:
            group = sweep_that_fulfils(orders, self.runs)
            if group:
                self.runs.view_sweep(group)
            else:
                self.trainer.start_sweep("l2", orders)
            self.compare.show(CompareState(pair=NOISY_AND_SMOOTH))
            self.show_compare()

        self._planning_sweep.start(plan, start)

    def show_compare(self) -> None:
        self.weights.change(view="compare")
        self.tab_wanted.emit("weights")

    def learn_from_drawing(self) -> None:
        self.tab_wanted.emit("descent")
        self.view_wanted.emit("drawing")

    # Opening files

    def open(self, path: Path, *others: Path) -> None:
        """Put a picture on the pad, a model into the picker, and runs or data on their tabs."""
        paths = tuple(file.absolute() for file in (path, *others))
        self.messages.settle(self.files)
        self.messages.settle(Trouble.OPENING)
        with self.messages.catching():
            if others:
                self._open_several(paths)
            else:
                self._open_one(path)

    def _open_several(self, paths: tuple[Path, ...]) -> None:
        """Open files of drawings together, whatever lies among them. Otherwise open just one."""
        drawings = [path for path in paths if format_of(path.name) is DRAWINGS]
        folders = [path for path in paths if path.is_dir()]
        # Drawings come first, since the data is named after its first file.
        ordered = tuple(dict.fromkeys([*drawings, *folders, *paths]))
        if len(drawings) > 1 or sum(len(drawings_in(path)) for path in ordered) > 1:
            self.sources.open(ordered)
            return
        first = (drawings or paths)[0]
        self.messages.aside(f"Of the {len(paths)} files, opening {first.name}.")
        self._open_one(first)

    def _open_one(self, path: Path) -> None:
        suffix = path.suffix.lower()
        if suffix == ".py":
            raise InputError(f"{path.name} is code. If you trust it, choose File ▸ Open a plug-in.")
        if suffix in self.openers:
            self.openers[suffix](path)
        elif suffix in picture_files.SUFFIXES and not path.is_dir():
            self.open_picture(lambda: path, path.name, path)
        elif suffix == ".npz" and is_model(path):
            self.models.open_file(path)
        elif suffix == runs_file.SUFFIX or runs_file.is_runs_file(path):
            self.run_exchange.import_file(path, self._show_imported_runs)
        else:
            self.sources.open((path.absolute(),))

    def _show_imported_runs(self, runs: list[Run]) -> None:
        self.tab_wanted.emit("train")
        usable = [run for run in runs if run.has_model and not run.record.swept]
        if usable:
            self.models.pick_run(usable[-1])

    def open_picture(
        self, source: Callable[[], Path | IO[bytes]], name: str, path: Path | None = None
    ) -> None:
        """Read the picture that `source` gives, in a job. A `path` joins the recent files."""

        def place(seen: Photo | Array) -> None:
            self.pad.place(seen, name)
            if path:
                self.sources.remember(path)

        model = self.models.current
        self.files.start(lambda: look_at(source(), name, model), place)

    def open_plugins(self, paths: Sequence[Path]) -> None:
        """Run plug-ins in a job. None is remembered, so only code that was just picked runs."""
        self.files.queue(lambda: [run_plugin(path) for path in paths], self._add_plugins)

    def _add_plugins(self, plugins: list[Catalogue]) -> None:
        names: list[str] = []
        for plugin in plugins:
            self.catalogue = self.catalogue.joined(plugin)
            names += [*plugin.features, *plugin.optimizers]
        self.follow_plugins()
        self.messages.remark(f"Added {', '.join(names)}. Find them under Train’s Settings.")

    def follow_plugins(self) -> None:
        """Offer what the catalogue has gained, and pick the model that was waiting for it."""
        self.plugged_in.emit()
        self.form.refresh()
        if self.models.waiting:
            self.models.pick(self.models.waiting)

    def known_files(self) -> list[tuple[Path, ...]]:
        """List where the model's data may be: among its run's files, or those opened lately."""
        run = self.models.choice.run
        return self.files_of([run] if run else [])

    def files_of(self, runs: Sequence[Run]) -> list[tuple[Path, ...]]:
        """List the files that these runs were trained on, and then those opened lately."""
        of_runs = [texts_in(run.record.source.get("paths")) for run in runs]
        recent = [[name] for name in self.sources.recent()]
        return [tuple(map(Path, names)) for names in (*of_runs, *recent) if names]

    # Between the pad and the data

    def show_gallery(self) -> None:
        self.data_view.change(data="drawings", page="images")
        self.tab_wanted.emit("data")

    def keep_characters(self) -> None:
        """Put the pad's characters into My drawings, labelled as they were read. Signs stay out."""
        reading = self.pad.reading
        if all(isinstance(character, Sign) for character in reading.characters):
            raise InputError("Nothing was kept: none of the model’s classes is on the pad.")
        self.drawings.add_all(partial(drawings_of, reading, self.pad.found.groups))
        self.show_gallery()

    def keep_drawing(self, label: str) -> None:
        """Keep all the pad's ink as one example, and clear the pad for the next."""
        if not self.pad.has_own_strokes:
            raise InputError("Draw an example on the pad first.")
        self.history.add(self.drawings.add(self.pad.sheet.strokes, label))
        self.pad.clear()

    def place_row(self, data: Dataset, row: int) -> None:
        label = data.label(row)
        caption = f"Row {row + 1:,}"
        if label is not None:
            caption += f", labelled {label}"
        self.pad.place(data.images[row], caption, label)

    def try_test_digit(self) -> None:
        """Put a random row on the pad, from those that its model was not trained on."""
        model = self.models.current
        known_files = self.known_files()

        def choose_row() -> tuple[Dataset, int]:
            source = origin_of(model, self.sources, known_files)
            unseen = source.rows_to_score(model, None, "choose “Every row” on the Mistakes tab")
            targets = unseen.data.targets_among(model.classes)[unseen.rows]
            rows = unseen.rows[targets != UNLABELLED]
            if not len(rows):
                raise InputError(f"{source.name} has no test row of this model’s classes.")
            return unseen.data, int(np.random.default_rng().choice(rows))

        self._fetching_digit.start(choose_row, lambda chosen: self.place_row(*chosen))
