"""One training run: its record, and while it is fresh, a bounded history of its models."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from digitpad.engine.arrays import Array
from digitpad.engine.features import FEATURE_MAPS, FeatureMaps
from digitpad.errors import InputError
from digitpad.figures.scales import RunCurves
from digitpad.model.trained import Model
from digitpad.store.model_files import read_curves, read_model
from digitpad.store.run_store import LARGEST, Record
from digitpad.training.recipe import SETTINGS
from digitpad.training.running import Snapshot
from digitpad.training.sweep import SweepPoint
from digitpad.wording import recipe_words

MAX_FRAMES = 100
MAX_HISTORY_BYTES = 16_000_000


@dataclass(eq=False)
class Run:
    record: Record
    path: Path | None = None
    """Its model's, once it is stored."""
    frames: list[Model] = field(default_factory=list)
    """The first model, the newest, and evenly spaced ones between them."""
    is_unkept: bool = False
    """It has ended but could not be stored, so it exists only in memory."""
    shown_name: str = ""
    """Its record's name, with a mark if that came in a file and is taken here."""
    _stride: int = 1

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def name(self) -> str:
        return self.shown_name or self.record.name

    @property
    def results(self) -> Mapping[str, float]:
        return self.frames[-1].results if self.frames else self.record.results

    @property
    def epoch(self) -> int:
        return int(self.results.get("epochs", 0))

    @property
    def has_model(self) -> bool:
        return bool(self.frames or self.path) and not self.record.diverged

    def model(self, feature_maps: FeatureMaps = FEATURE_MAPS) -> Model:
        return (
            self.frames[-1] if self.frames or not self.path else read_model(self.path, feature_maps)
        )

    @property
    def curves(self) -> Mapping[str, Array]:
        return self.frames[-1].curves if self.frames else (self.path and self._stored_curves) or {}

    @cached_property
    def _stored_curves(self) -> Mapping[str, Array]:
        assert self.path
        with suppress(InputError):  # picking the run tells what is wrong with its file
            curves = read_curves(self.path)
            if all((abs(curve) < LARGEST).all() for curve in curves.values()):  # NaN fails too
                return curves
        return {}

    @property
    def line(self) -> RunCurves:
        return RunCurves(self.name, self.record.number - 1, self.curves)

    @property
    def is_sweep_point(self) -> bool:
        """Whether a sweep's plot can show it. A record from elsewhere may hold anything."""
        setting = SETTINGS.get(self.record.swept)
        if setting is None or not has_sound_scores(self.record.results):
            return False
        value = self.record.recipe[self.record.swept]
        if setting.options:  # any name will do, since it may be a plug-in's
            return isinstance(value, str)
        return not isinstance(value, str) and setting.low <= value <= setting.high

    @property
    def point(self) -> SweepPoint:
        """Its place in its sweep."""
        record = self.record
        value = record.recipe[record.swept]
        if record.diverged:
            history = {name: curve.tolist() for name, curve in self.curves.items()}
            return SweepPoint(value, {}, record.ending, history=history)
        return SweepPoint(value, record.results, record.ending)

    def describe(self, leave_out: str = "") -> str:
        return describe(self.record.recipe, self.record.data, leave_out)

    def take(self, snapshot: Snapshot) -> None:
        if snapshot.ending:
            self.frames[-1] = snapshot.model
            return
        if self.frames and self.epoch % self._stride:
            self.frames.pop()  # it was only kept for being the newest
        self.frames.append(snapshot.model)
        size = sum(layer.weights.nbytes for layer in snapshot.model.layers)
        if len(self.frames) > max(min(MAX_FRAMES, MAX_HISTORY_BYTES // size), 3):
            self._stride *= 2
            self.frames = [*self.frames[:-1:2], self.frames[-1]]


def has_sound_scores(results: Mapping[str, float]) -> bool:
    """Whether each accuracy is a share, and has a loss beside it."""
    return all(
        0 <= results[f"{rows}accuracy"] <= 1 and f"{rows}loss" in results
        for rows in ("", "validation_")
        if f"{rows}accuracy" in results
    )


def describe(recipe: Mapping[str, object], data: str, leave_out: str = "") -> str:
    """A recipe on one line. What nearly all runs share goes without saying."""
    words = [data, *recipe_words(recipe, leave_out).values()]
    return " · ".join(word for word in words if word not in ("MNIST", "Softmax"))
