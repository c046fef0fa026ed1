"""A copy of a model that learns one image at a time: the user's drawing, or MNIST's digits."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from time import perf_counter
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from psygnal import Signal

from digitpad.data.opening import read_mnist
from digitpad.dataset import UNLABELLED, Dataset, keys_of
from digitpad.engine.arrays import Array
from digitpad.engine.fast.objective import FastObjective
from digitpad.engine.network import flatten, initial_layers
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.scenes.controls_of_scenes import PRACTICE, defaults
from digitpad.scenes.stepping import WorkedStep, stepped, work_out
from digitpad.store import library
from digitpad.store.run_store import Record
from digitpad.wording import counted
from digitpad.workspace.kept_run import Run
from digitpad.workspace.models import Models
from digitpad.workspace.pad import Pad
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services

NAME = "The practice copy"
FRAMES, FRAME_SECONDS = 25, 0.05  # of one feeding, so that the pictures can be seen to form
TRAINING_SAMPLE = 2000


class Progress(NamedTuple):
    model: Model
    steps: int = 0
    fed: int = 0
    last_fed: Array | None = None


class OnlineLearner:
    changed = Signal()

    def __init__(self, services: Services, pad: Pad, models: Models, runs: Runs) -> None:
        self._services, self._pad, self._models, self._runs = services, pad, models, runs
        self.job = services.job()
        self.job.delay = FRAME_SECONDS
        self.settings: dict[str, Any] = defaults(PRACTICE)
        self.now: Progress | None = None
        self.curves: dict[str, list[float]] = defaultdict(list)
        """At each measuring: the steps so far as `epochs`, and the scores."""
        self._is_on_pad = False
        models.changed.connect(self._follow_choice)
        self.job.busy_changed.connect(lambda: self.changed.emit())

    @property
    def model(self) -> Model:
        if not self.now:
            self.set_up()
        assert self.now
        return self.now.model

    @property
    def label(self) -> str:
        """What the user has said the drawing is; until then, the best guess that there is."""
        guess = self._models.choice.model.read(self._pad.image[None])[0].label
        wanted = self.settings["label"], self._pad.sheet.truth, guess
        return next((c for c in wanted if c in self.model.classes), self.model.classes[0])

    def next_step(self) -> WorkedStep[Model]:
        target = np.array([self.model.classes.index(self.label)])
        return work_out(self.model, self._pad.image, target, self.settings["rate"])

    def set_up(self, **settings: Any) -> None:
        self.job.cancel()
        self.settings, self.curves = defaults(PRACTICE) | settings, defaultdict(list)
        model = self._models.choice.model
        if self.settings["start"] == "zero":
            model = library.load(library.SHIPPED["Plain pixels"])
            zeros = initial_layers(len(model.weights), 0, len(model.classes))
            model = replace(model, layers=tuple(zeros), seen=model.seen[:0])
        label = self.settings["label"]
        if label and label not in model.classes:
            self._services.messages.remark(
                f"The label “{label}” is not one of this model’s classes."
            )
        self._measure = measuring(model)
        self._show(Progress(replace(model, curves={})))
        for _ in range(self.settings["steps"]):
            self._take_step()
        self.feed(self.settings["feed"])

    def change(self, **settings: Any) -> None:
        self.settings |= settings
        self.changed.emit()

    def put_on_pad(self, is_on: bool) -> None:
        self._is_on_pad = is_on
        self._models.stand_in(self.model if is_on else None, NAME)

    def step(self) -> None:
        self.job.cancel()
        self._take_step()
        self.feed(0)

    def feed(self, count: int) -> None:
        """A step on each of MNIST's next digits. It is measured as it goes, in a job."""
        assert self.now
        self.job.start(partial(self._feed, self.now, count, self.settings["rate"]))

    def keep(self) -> None:
        if not (self.now and self.now.steps):
            raise InputError("Take a step first: so far, the copy has learnt nothing.")
        model, steps = self.now.model, self.now.steps
        curves = {
            name: np.array(self.curves.get(name, [])) for name in ("epochs", "loss", "accuracy")
        }
        curves["seconds"] = np.array(self.curves.get("seconds", [])).cumsum()
        results = {name: float(curve[-1]) for name, curve in curves.items() if len(curve)}
        recipe = {
            "family": model.family.id,
            "features": model.feature_map.id,
            "hidden": model.hidden,
        }
        recipe |= {
            "optimizer": "sgd",
            "learning_rate": self.settings["rate"],
            "batch_size": 1,
            "l2": 0.0,
        }
        model = replace(
            model,
            recipe=SimpleNamespace(**vars(model.recipe) | recipe),
            results=results | {"epochs": steps},
            curves=curves if results else {},
        )
        key, number = self._runs.next_place()
        ending = f"By hand: {counted(steps, 'step')} on the Descent tab, each counted as an epoch."
        record = Record(
            key,
            number,
            f"Run {number}",
            recipe,
            model.trained_on.name,
            {},
            dict(model.results),
            ending,
        )
        self._runs.store.add(record, model)
        self._runs.add(run := Run(record, self._runs.store.model_path(key)))
        self._runs.show_new([run])
        self._services.messages.remark(f"Kept as {run.name}, on the Train tab.")

    def _follow_choice(self) -> None:
        """A model that is picked while the copy is on the pad is there to be started from."""
        if self._is_on_pad and not (self._models.choice.stand_in or self._models.is_live):
            self.set_up(start="model", rate=self.settings["rate"])

    def _take_step(self) -> None:
        if not (self.now and (image := self._pad.image).any()):
            raise InputError("Draw a digit on the pad first.")
        model = having_seen(self.next_step().after, image[None])
        self._show(self.now._replace(model=model, steps=self.now.steps + 1))

    def _feed(self, now: Progress, count: int, rate: float) -> None:
        model = now.model
        if not count and not set(model.classes) & set(read_mnist("test").classes):
            return
        data = digits_of(model.classes, "training")
        sizes = np.diff(np.linspace(0, count, min(count, FRAMES) + 1).astype(int)).tolist()
        for size in [0] * (not (count and self.curves)) + sizes:  # a curve starts where it stands
            started = perf_counter()
            if size:
                rows = np.arange(now.fed, now.fed + size) % len(data)
                images, targets = data.images[rows], data.targets[rows]
                for features, target in zip(model.feature_map(images), targets, strict=True):
                    model = stepped(model, features[None], target[None], rate)
                model = having_seen(model, images)
                now = Progress(model, now.steps + size, now.fed + size, images[-1])
            scores = {"epochs": now.steps, "seconds": perf_counter() - started}
            self.job.tell(partial(self._show, now, scores | self._measure(model)))
            self.job.wait_for_turn()

    def _show(self, now: Progress, scores: dict[str, float] | None = None) -> None:
        self.now = now
        for name, value in (scores or {}).items():
            self.curves[name].append(value)
        if self._is_on_pad:
            self._models.stand_in(now.model, NAME)
        self.changed.emit()


def having_seen(model: Model, images: Array) -> Model:
    return replace(model, seen=np.append(model.seen, keys_of(images)))


@lru_cache(maxsize=2)
def digits_of(classes: tuple[str, ...], split: Any) -> Dataset:
    """MNIST's rows of these classes, with their targets among them."""
    data = read_mnist(split)
    if not (known := (targets := data.targets_among(classes)) != UNLABELLED).any():
        raise InputError("None of this model’s classes is a digit, so MNIST cannot teach it.")
    data = replace(data, classes=classes, targets=targets)
    return data if known.all() else data.take(known)


def measuring(model: Model) -> Callable[[Model], dict[str, float]]:
    """For this model as it learns. The rows' features are worked out once, when first needed."""

    @cache
    def objectives() -> list[FastObjective]:
        training, test = (digits_of(model.classes, split) for split in ("training", "test"))
        return [
            FastObjective(
                model.family, model.feature_map.for_training(p.images), p.targets, 0, model.layers
            )
            for p in (training.take(np.arange(TRAINING_SAMPLE)), test)
        ]

    def measure(now: Model) -> dict[str, float]:
        own, test = (objective.measure(flatten(now.layers)) for objective in objectives())
        return {"loss": own.loss, "accuracy": own.accuracy, "test_accuracy": test.accuracy}

    return measure
