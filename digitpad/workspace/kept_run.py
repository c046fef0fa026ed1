"""One training run: its record, and while it is fresh, a bounded history of its models."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from digitpad.engine.arrays import Array
from digitpad.engine.features import FEATURE_MAPS, FeatureMaps
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.store.model_files import read_curves, read_model
from digitpad.store.run_store import LARGEST, Record
from digitpad.training.differences import RecipeOnData
from digitpad.training.recipe import SETTINGS
from digitpad.training.run_labels import RunName, recipe_on_data
from digitpad.training.running import Snapshot
from digitpad.training.sweep import SweepPoint
from digitpad.wording import counted, recipe_words
from digitpad.workspace.data_source import MNIST

MIN_FRAMES = 3  # the first model, the newest, and one between them
MAX_FRAMES = 100
MAX_HISTORY_BYTES = 16_000_000


@dataclass(eq=False)
class Run:
    """A run that is in progress, or has ended in this window, or was read from the store."""

    record: Record
    path: Path | None = None
    """The file of its model, once it is stored."""
    frames: list[Model] = field(default_factory=list)
    """The first model, the newest, and evenly spaced ones between them."""
    is_temporary: bool = False
    """It is not stored unless the user names or exports it, so it ends with its workspace."""
    is_unkept: bool = False
    """It should have been stored and could not be, so it exists only in memory."""
    was_stopped: bool = False
    """It was stopped before it came to its own end. This is not stored."""
    names: RunName | None = None
    """What it is called among the other runs. A temporary run has only its record's name."""
    _epochs_per_frame: int = 1

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def name(self) -> str:
        return self.names.shown if self.names else self.record.name

    @property
    def given_name(self) -> str:
        return self.names.given if self.names else self.record.name

    @property
    def recipe_on_data(self) -> RecipeOnData:
        return recipe_on_data(self.record)

    @property
    def has_ended(self) -> bool:
        return bool(self.record.ending)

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
        if self.path and not self.frames:
            return read_model(self.path, feature_maps)
        return self.frames[-1]

    @property
    def curves(self) -> Mapping[str, Array]:
        if self.frames:
            return self.frames[-1].curves
        return self._stored_curves if self.path else {}

    @cached_property
    def _stored_curves(self) -> Mapping[str, Array]:
        assert self.path
        with suppress(InputError):  # picking the run tells what is wrong with its file
            curves = read_curves(self.path)
            if all((abs(curve) < LARGEST).all() for curve in curves.values()):  # NaN fails too
                return curves
        return {}

    @property
    def is_sweep_point(self) -> bool:
        """Whether a sweep's plot can show the run. A record from elsewhere may hold anything."""
        setting = SETTINGS.get(self.record.swept)
        if setting is None or not has_sound_scores(self.record.results):
            return False
        value = self.record.recipe[self.record.swept]
        if setting.options:  # any name will do, since it may be a plug-in's
            return isinstance(value, str)
        return not isinstance(value, str) and setting.low <= value <= setting.high

    @property
    def point(self) -> SweepPoint:
        """The run's place in its sweep."""
        record = self.record
        value = record.recipe[record.swept]
        if record.diverged:
            history = {name: curve.tolist() for name, curve in self.curves.items()}
            return SweepPoint(value, {}, record.ending, history=history)
        return SweepPoint(value, record.results, record.ending)

    def describe(self, leave_out: str = "") -> str:
        """Put the run's recipe on one line. What nearly all runs share goes without saying."""
        words = dict(recipe_words(self.record.recipe, leave_out))
        if self.record.recipe.get("family") == "softmax":
            words.pop("family", None)
        data = [] if self.record.data == MNIST.name else [self.record.data]
        return " · ".join([*data, *words.values()])

    def take(self, snapshot: Snapshot) -> None:
        """Add an epoch's model to the frames. When they are too many, every other one goes."""
        if snapshot.ending:
            self.frames[-1] = snapshot.model
            return
        is_between_frames = self.epoch % self._epochs_per_frame != 0
        if self.frames and is_between_frames:
            self.frames.pop()  # that model was only kept for being the newest
        self.frames.append(snapshot.model)
        if len(self.frames) > room_for_frames(snapshot.model):
            self._epochs_per_frame *= 2
            self.frames = [*self.frames[:-1:2], self.frames[-1]]

    def end_as(self, other: "Run") -> None:
        """Take the models and the ending of another run, which has trained the same recipe."""
        ended = other.record
        self.frames = list(other.frames)
        self.record = replace(
            self.record,
            results=ended.results,
            ending=ended.ending,
            outcome=ended.outcome,
            diverged=ended.diverged,
        )

    def forget_earlier_epochs(self) -> None:
        """Free the frames. The last one stays if no file holds its model."""
        self.frames = [] if self.path else self.frames[-1:]


def subject_for(runs: Sequence[Run]) -> str:
    """Start a sentence about some runs: "“Run 3” is", or "4 runs are"."""
    return f"“{runs[0].name}” is" if len(runs) == 1 else f"{counted(len(runs), 'run')} are"


def room_for_frames(model: Model) -> int:
    """Count how many models of this size a run may hold."""
    size = sum(layer.weights.nbytes for layer in model.layers)
    return max(min(MAX_HISTORY_BYTES // size, MAX_FRAMES), MIN_FRAMES)


def has_sound_scores(results: Mapping[str, float]) -> bool:
    """Tell whether each accuracy lies between 0 and 1, and has a loss beside it."""
    for accuracy, loss in (("accuracy", "loss"), ("validation_accuracy", "validation_loss")):
        if accuracy in results:
            is_a_share = 0 <= results[accuracy] <= 1
            if not is_a_share or loss not in results:
                return False
    return True
