"""Two numbers: optimizers walk down one landscape from the same start, a step at a time."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np
from psygnal import Signal

from digitpad.data.opening import read_mnist
from digitpad.engine.arrays import Array, Images, Parameters
from digitpad.engine.families import LEAST_SQUARES, ONE_VS_ALL
from digitpad.engine.optimizers import Optimizer
from digitpad.engine.optimizers.first_order import Adam, GradientDescent, Momentum
from digitpad.engine.optimizers.newton import Newton
from digitpad.model.own_features import OwnFeatures
from digitpad.scenes.controls_of_scenes import DESCENT, MAX_STEPS, defaults
from digitpad.scenes.landscape import MEASURES, Frame, Landscape, Stride
from digitpad.training.catalogue import Catalogue
from digitpad.training.own_optimizers import OwnOptimizer

# With the rates that suit this landscape.
OPTIMIZERS: dict[str, Optimizer] = {
    "gd": GradientDescent(2),
    "momentum": Momentum(0.5, momentum=0.7),
    "sgd": GradientDescent(1),
    "adam": Adam(0.3),
    "newton": Newton(tolerance=1e-15),
}
COLOURS = 0, 1, 3, 6, 2, 5, 7, 4
BATCHES = {"sgd": 4}
FAMILIES = {"logistic": ONE_VS_ALL, "least-squares": LEAST_SQUARES}
STEEPER = 4  # times, least squares than the sigmoid
FARTHEST, ENDLESS = 30, 30


@dataclass
class Walk:
    """The steps so far, and the next, which is worked out ahead so that it can be shown."""

    start: Parameters
    ahead: Iterator[Stride]
    taken: list[Stride] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.next = next(self.ahead, None)

    @property
    def path(self) -> Array:
        return np.array([self.start, *(stride.to for stride in self.taken)])

    @property
    def can_step(self) -> bool:
        return self.next is not None and len(self.taken) < MAX_STEPS

    def step(self) -> None:
        if self.next and self.can_step:
            self.taken.append(self.next)
            self.next = next(self.ahead, None)


class Descent:
    changed = Signal()

    def __init__(
        self,
        catching: Callable[[], AbstractContextManager[None]],
        catalogue: Callable[[], Catalogue],
    ) -> None:
        self._catching = catching
        self._catalogue = catalogue
        self.settings: dict[str, Any] = defaults(DESCENT)
        self.walks: dict[str, Walk] = {}
        self.steps_to_play = 0
        self._rates: dict[str, float] = {}

    @cached_property
    def landscape(self) -> Landscape:
        """MNIST is not read until this is first asked for."""
        self.set_up()
        return self.landscape

    @property
    def optimizers(self) -> dict[str, Optimizer]:
        own = {
            n: each
            for n, each in self._catalogue().optimizers.items()
            if isinstance(each, OwnOptimizer)
        }
        return OPTIMIZERS | {name: each for name, each in own.items() if name not in OPTIMIZERS}

    @property
    def measures(self) -> dict[str, Callable[[Images], Array]]:
        """Of a plug-in's features, the one number is their first."""
        own = {
            n: kind
            for n, kind in self._catalogue().features.items()
            if issubclass(kind, OwnFeatures)
        }
        return MEASURES | {
            n: partial(first_number, kind) for n, kind in own.items() if n not in MEASURES
        }

    @property
    def walking(self) -> list[str]:
        return (
            list(self.optimizers)
            if self.settings["optimizer"] == "all"
            else [self.settings["optimizer"]]
        )

    @property
    def followed(self) -> str:
        """The one that has the dot, the curve and the arithmetic."""
        return self.walking[0]

    @property
    def can_step(self) -> bool:
        return any(self.walks[name].can_step for name in self.walking)

    def colour(self, name: str) -> int:
        """Its place among the series."""
        return COLOURS[list(self.optimizers).index(name) % len(COLOURS)]

    def rate(self, name: str) -> float | None:
        if (usual := getattr(self.optimizers[name], "learning_rate", None)) is None:
            return None
        return self._rates.get(name, usual / (STEEPER if self.landscape.family.is_quadratic else 1))

    def set_up(self, **settings: Any) -> None:
        """Afresh. What is left out takes its default."""
        chosen = defaults(DESCENT) | settings
        points = Landscape.of(
            read_mnist("test"), chosen["digits"], self.measures[chosen["measure"]]
        )
        self.settings, self.walks = chosen, {}
        points = replace(points, family=FAMILIES[chosen["family"]])
        self.frame, self.start = framed(points)
        self.landscape, self.unmoved = replace(points, l2=chosen["l2"]), points.x
        self._rates = {self.followed: chosen["rate"]} if chosen["rate"] else {}
        if chosen["outlier"]:
            self.throw(chosen["outlier"])
        elif chosen["start"] == "bottom":
            self._go_to_the_bottom()
        self.steps_to_play = chosen["steps"]
        self._walk_again()

    def change(self, **settings: Any) -> None:
        """Other points or another model, with the same optimizer and penalty."""
        kept = {
            name: self.settings[name] for name in ("digits", "measure", "family", "optimizer", "l2")
        }
        old = self.landscape
        self.set_up(**kept | settings)
        if settings.keys() == {"family"}:  # the points stay where they were dragged to
            self.landscape = replace(self.landscape, x=old.x)
            self._walk_again()

    def pick(self, optimizer: str) -> None:
        self.settings["optimizer"], self.steps_to_play = optimizer, 0
        self._walk_again()

    def set_rate(self, rate: float) -> None:
        self._rates[self.followed] = rate
        self._walk_again()

    def set_l2(self, l2: float) -> None:
        self.settings["l2"], self.landscape = l2, replace(self.landscape, l2=l2)
        self._walk_again()

    def move_dot(self, weight: float, bias: float) -> None:
        self.start = np.clip([weight, bias], *np.transpose(self.frame))
        self.walks, self.steps_to_play = {}, 0
        self._walk_again()

    def move_point(self, row: int, x: float) -> None:
        """The dot goes to the new bottom, so the curve shows what the point does to the fit."""
        self.landscape = self.landscape.moved(row, min(max(x, -FARTHEST), FARTHEST))
        self._go_to_the_bottom()

    def _go_to_the_bottom(self) -> None:
        """The map widens to hold it, unless nothing but an endless weight would be best."""
        bottom, (low, high) = self.landscape.bottom, np.transpose(self.frame)
        if np.abs(bottom).max() < ENDLESS:
            margin = 0.03 * (high - low)
            low, high = np.minimum(low, bottom - margin), np.maximum(high, bottom + margin)
            self.frame = (low[0], high[0]), (low[1], high[1])
        self.move_dot(*bottom)

    def throw(self, x: float = 20) -> None:
        """The point that is most clearly of its class, to further out on that side."""
        is_rising = self.landscape.bottom[0] > 0
        own = np.flatnonzero(self.landscape.targets == is_rising)
        self.move_point(int(own[self.landscape.x[own].argmax()]), x)

    def step(self) -> None:
        for name in self.walking:
            self.walks[name].step()
        self.steps_to_play = max(self.steps_to_play - 1, 0) * self.can_step
        self.changed.emit()

    def tick(self) -> None:
        if self.steps_to_play:
            self.step()

    def toggle_play(self) -> None:
        if not (self.steps_to_play or self.can_step):
            self.walks = {
                name: walk for name, walk in self.walks.items() if name not in self.walking
            }
        self.steps_to_play = 0 if self.steps_to_play else MAX_STEPS
        self._walk_again()

    def _walk_again(self) -> None:
        """Each takes as many steps as it had, so a slider shows its effect on the whole path."""
        counts = dict.fromkeys(self.walking, 0) | {
            n: len(w.taken) for n, w in self.walks.items() if w.taken
        }
        self.walks = {}
        for name, count in counts.items():
            optimizer: Any = self.optimizers[name]
            if rate := self.rate(name):
                optimizer = replace(optimizer, learning_rate=rate)
            ahead = self._telling(self.landscape.walk(optimizer, self.start, BATCHES.get(name)))
            self.walks[name] = Walk(self.start, ahead, list(islice(ahead, count)))
        self.changed.emit()

    def _telling(self, strides: Iterator[Stride]) -> Iterator[Stride]:
        with self._catching():  # an optimizer of the user's own may fail
            yield from strides


def first_number(kind: type[OwnFeatures], images: Images) -> Array:
    return kind.call(images)[:, 0]


def framed(landscape: Landscape) -> tuple[Frame, Parameters]:
    """A view that holds both zero and the bottom, and a start on the far slope."""
    bottom = replace(landscape, l2=0.002).bottom  # without any L2, it can lie infinitely far
    size = max(abs(bottom[0]), 0.3 if landscape.family.is_quadratic else 1)
    low, high = np.minimum(bottom, 0) - 0.75 * size, np.maximum(bottom, 0) + 0.75 * size
    start = np.sign(bottom[0]) * size * np.array([-0.35, -0.05])
    return ((low[0], high[0]), (low[1], high[1])), start.clip(low, high)
