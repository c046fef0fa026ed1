"""One training run: what was asked for, its curves, and a bounded history of its models."""

from collections import defaultdict
from dataclasses import dataclass, field

from digitpad.reading.model import Model
from digitpad.training import Snapshot
from digitpad.training.recipe import Recipe

MAX_FRAMES = 100
MAX_HISTORY_BYTES = 16_000_000


@dataclass(eq=False)
class Run:
    number: int
    name: str
    recipe: Recipe
    data_name: str
    is_lesson: bool = False
    shown: bool = True
    diverged: bool = False
    ending: str = ""
    curves: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    frames: list[Model] = field(default_factory=list)
    """The first model, the newest, and evenly spaced ones between them."""
    _stride: int = 1

    @property
    def model(self) -> Model | None:
        return self.frames[-1] if self.frames and not self.diverged else None

    @property
    def epoch(self) -> int:
        return int(self.curves["epochs"][-1]) if self.frames else 0

    def record(self, snapshot: Snapshot) -> None:
        if snapshot.ending:
            self.frames[-1] = snapshot.model
            return
        if self.frames and self.epoch % self._stride:
            self.frames.pop()  # it was only kept for being the newest
        self.frames.append(snapshot.model)
        for name, value in snapshot.model.results.items():
            self.curves[name].append(value)
        size = sum(layer.weights.nbytes for layer in snapshot.model.layers)
        if len(self.frames) > max(min(MAX_FRAMES, MAX_HISTORY_BYTES // size), 3):
            self._stride *= 2
            self.frames = [*self.frames[:-1:2], self.frames[-1]]
