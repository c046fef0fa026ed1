"""The scene of Two numbers: optimizers walk down one landscape from the same start."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from string import digits as DIGITS
from typing import Any, NamedTuple

import numpy as np

from digitpad.data.opening import read_mnist
from digitpad.engine.arrays import Array, Images, Parameters
from digitpad.engine.families import LEAST_SQUARES, ONE_VS_ALL
from digitpad.engine.optimizers import Optimizer
from digitpad.engine.optimizers.first_order import (
    Adam,
    GradientDescent,
    Momentum,
    StochasticGradientDescent,
)
from digitpad.engine.optimizers.newton import Newton
from digitpad.errors import DigitpadError
from digitpad.model.own_features import OwnFeatures
from digitpad.scenes.grids import Frame, clipped
from digitpad.scenes.scene import PlayedScene, Remembering
from digitpad.scenes.two_numbers.comparisons import Bowl
from digitpad.scenes.two_numbers.framing import first_view, widened
from digitpad.scenes.two_numbers.landscape import MEASURES, Landscape, Measure
from digitpad.scenes.two_numbers.step_terms import (
    StepTerm,
    height_name,
    height_text,
    terms_at_the_end,
    terms_of_step,
)
from digitpad.scenes.two_numbers.two_numbers_state import (
    ALL_TOGETHER,
    FARTHEST_X,
    OPTIMIZER_CAPTIONS,
    TwoNumbersState,
    measure_caption,
)
from digitpad.scenes.two_numbers.walking import Stride, Trail, Walk, strides
from digitpad.training.catalogue import Catalogue
from digitpad.training.own_optimizers import OwnOptimizer
from digitpad.wording import plain_value

# The engine's optimizers, with rates that suit this landscape.
WALKERS: dict[str, Optimizer] = {
    "gd": GradientDescent(2),
    "momentum": Momentum(0.5, momentum=0.7),
    "sgd": StochasticGradientDescent(1),
    "adam": Adam(0.3),
    "newton": Newton(tolerance=1e-15),
}
BATCH_SIZES = {"sgd": 4}
COLOUR_ORDER = 0, 1, 3, 6, 2, 5, 7, 4  # each optimizer's place among the series of colours
CURVES = {"logistic": ONE_VS_ALL, "least-squares": LEAST_SQUARES}
LINE_STEEPNESS = 4  # the line's loss bends this many times as sharply as the sigmoid's
THROWN_TO = 20  # the x that the Outlier button gives a point


class DescentChart(NamedTuple):
    """Two numbers at one moment."""

    state: TwoNumbersState
    landscape: Landscape
    unmoved: Landscape
    frame: Frame
    trails: Mapping[str, Trail]
    next_terms: list[StepTerm]
    bowl: Bowl | None


class Descent(PlayedScene[TwoNumbersState]):
    """Call `open` or `set_up` before reading what it works out. Only then is MNIST read."""

    landscape: Landscape
    unmoved: Landscape
    """The landscape with no point moved, and no penalty."""
    frame: Frame
    start: Parameters

    def __init__(
        self,
        memory: Remembering,
        catching: Callable[[], AbstractContextManager[None]],
        catalogue: Callable[[], Catalogue],
    ) -> None:
        """`catching` tells the user of a plug-in's errors, and `catalogue` has the plug-ins."""
        super().__init__(TwoNumbersState, memory)
        self._catching = catching
        self._catalogue = catalogue
        self.walks: dict[str, Walk] = {}

    # What there is to pick from.

    @property
    def optimizers(self) -> dict[str, Optimizer]:
        optimizers = dict(WALKERS)
        for name, optimizer in self._catalogue().optimizers.items():
            if isinstance(optimizer, OwnOptimizer):
                optimizers.setdefault(name, optimizer)
        return optimizers

    @property
    def measures(self) -> dict[str, Measure]:
        measures = dict(MEASURES)
        for name, features in self._catalogue().features.items():
            if issubclass(features, OwnFeatures):
                measures.setdefault(name, partial(first_number, features))
        return measures

    def offered(self, name: str) -> Mapping[str, str]:
        if name == "digits":
            return {digit: digit for digit in DIGITS}
        if name == "measure":
            return {measure: measure_caption(measure) for measure in self.measures}
        if name == "optimizer":
            ids = [*self.optimizers, ALL_TOGETHER]
            return {id_: OPTIMIZER_CAPTIONS.get(id_, id_) for id_ in ids}
        return super().offered(name)

    # What the view draws.

    @property
    def in_effect(self) -> TwoNumbersState:
        return replace(self.state, rate=self.rate(self.followed))

    @property
    def followed(self) -> str:
        return self.state.followed

    @property
    def walking(self) -> list[str]:
        """The optimizers that move at each step."""
        if self.state.optimizer == ALL_TOGETHER:
            return list(self.optimizers)
        return [self.state.optimizer]

    @property
    def can_step(self) -> bool:
        return any(self.walks[name].can_step for name in self.walking)

    def rate(self, name: str) -> float | None:
        """An optimizer's learning rate, or None if it takes none."""
        usual: float | None = getattr(self.optimizers[name], "learning_rate", None)
        if usual is None:
            return None
        if self.landscape.family.is_quadratic:
            usual /= LINE_STEEPNESS
        return self.state.rates.get(name, usual)

    def colour(self, name: str) -> int:
        """An optimizer's place among the series of colours."""
        return COLOUR_ORDER[list(self.optimizers).index(name) % len(COLOUR_ORDER)]

    def trails(self) -> dict[str, Trail]:
        """Each walk that there is to see, by its optimizer."""
        return {name: self._trail(name) for name in self.walks}

    def _trail(self, name: str) -> Trail:
        caption = self.offered("optimizer")[name]
        walk = self.walks[name]
        rate = self.rate(name)
        at_rate = f", rate {plain_value(rate)}" if rate else ""
        height = height_text(float(self.landscape.heights(walk.here)))
        summary = f"{caption}{at_rate}: {height_name(self.landscape)} {height}"
        return Trail(self.colour(name), walk.path, summary)

    def bowl(self) -> Bowl | None:
        """The parabola of Newton's next step or, at the end, of its last. None without either."""
        walk = self.walks.get("newton")
        if not walk or not (walk.next or walk.taken):
            return None
        return Bowl.along(self.landscape, walk.next or walk.taken[-1])

    def next_terms(self, is_brief: bool) -> list[StepTerm]:
        """The arithmetic of the followed optimizer's next step, or why it has none."""
        walk = self.walks[self.followed]
        if not walk.next:
            return terms_at_the_end(self.landscape, walk.here)
        rate = self.rate(self.followed)
        return terms_of_step(self.landscape, walk.next, self.followed, rate, is_brief)

    def chart(self, is_brief: bool = False) -> DescentChart:
        """All that a figure needs. Later steps leave it as it is."""
        is_newton = self.followed == "newton"
        return DescentChart(
            self.state,
            self.landscape,
            self.unmoved,
            self.frame,
            self.trails(),
            self.next_terms(is_brief),
            self.bowl() if is_newton else None,
        )

    # What the user, or a lesson, can do.

    def open(self) -> None:
        """Work out the remembered state, unless a state has been worked out already."""
        if self.walks:
            return
        try:
            self.show(self.state)
        except DigitpadError:  # a plug-in's measure may have stopped working
            self.show(TwoNumbersState())

    def set_up(self, state: TwoNumbersState) -> None:
        """Start afresh from a state, and make its opening moves."""
        self.walks = {}
        self.pause()
        self.show(replace(state, start="far", steps=0, outlier=0.0))
        if state.outlier:
            self.throw(state.outlier)
        elif state.start == "bottom":
            self._go_to_the_bottom()
        self.steps_to_play = state.steps
        self.changed.emit()

    def reset(self) -> None:
        self.set_up(self.state.afresh())

    def take_in_plugins(self) -> None:
        """Offer the parts of a plug-in that was just opened, and let its optimizers walk."""
        if self.walks:
            self._walk_again()
        self.changed.emit()

    def change(self, **values: Any) -> None:
        is_only_a_slider = all(name in ("rate", "l2") for name in values)
        if not is_only_a_slider:  # the sliders can be moved while it plays
            self.pause()
        super().change(**values)

    def show(self, state: TwoNumbersState) -> None:
        self._lay_out(state)  # first, so that a measure that fails changes nothing
        self._remember(state)
        self._walk_again()
        self.changed.emit()

    def move_dot(self, weight: float, bias: float) -> None:
        dot = clipped([weight, bias], self.frame)
        self.change(dot=tuple(dot.tolist()), walked={})

    def move_point(self, row: int, x: float) -> None:
        """Move a point, and the dot to the new bottom, so the curve shows what the point does."""
        moved = self.landscape.moved(row, np.clip(x, -FARTHEST_X, FARTHEST_X))
        self.change(x=tuple(moved.x.tolist()), walked={})
        self._go_to_the_bottom()

    def throw(self, x: float = THROWN_TO) -> None:
        """Move the point that is most clearly of its class further out on that side."""
        is_rising = self.landscape.bottom[0] > 0
        target_on_right = 1 if is_rising else 0
        its_rows = np.flatnonzero(self.landscape.targets == target_on_right)
        rightmost = its_rows[self.landscape.x[its_rows].argmax()]
        self.move_point(int(rightmost), x)

    def _go_to_the_bottom(self) -> None:
        frame = widened(self.frame, self.landscape.bottom)
        dot = clipped(self.landscape.bottom, frame)
        self.change(frame=frame, dot=tuple(dot.tolist()), walked={})

    def _advance(self) -> None:
        walked = dict(self.state.walked)
        for name in self.walking:
            self.walks[name].step()
            walked[name] = len(self.walks[name].taken)
        self._remember(replace(self.state, walked=walked))

    def _rewind(self) -> None:
        self.change(walked={**self.state.walked, **dict.fromkeys(self.walking, 0)})

    # Working out the state.

    def _lay_out(self, state: TwoNumbersState) -> None:
        """Work out the landscape and the map. Whatever the new state leaves alone is kept."""
        is_new = not self.walks or state.differs_from(self.state, "digits", "measure", "family")
        if is_new:
            points = Landscape.of(read_mnist("test"), state.digits, self.measures[state.measure])
            self.unmoved = replace(points, family=CURVES[state.family])
            self._first_frame, self._first_start = first_view(self.unmoved)
        if is_new or state.differs_from(self.state, "x", "l2"):
            x = np.array(state.x) if state.x else self.unmoved.x
            self.landscape = replace(self.unmoved, x=x, l2=state.l2)
        self.frame = state.frame or self._first_frame
        self.start = clipped(state.dot or self._first_start, self.frame)

    def _walk_again(self) -> None:
        """Take all the steps anew, so that a slider shows its effect on the whole of each path."""
        walking = self.walking
        self.walks = {}
        for name in self.optimizers:
            steps = self.state.walked.get(name, 0)
            if steps or name in walking:
                self.walks[name] = Walk(self.start, self._strides_of(name), steps)

    def _strides_of(self, name: str) -> Iterator[Stride]:
        optimizer: Any = self.optimizers[name]
        rate = self.rate(name)
        if rate:
            optimizer = replace(optimizer, learning_rate=rate)
        with self._catching():  # a plug-in's optimizer may fail at any step
            yield from strides(self.landscape, optimizer, self.start, BATCH_SIZES.get(name))


def first_number(features: type[OwnFeatures], images: Images) -> Array:
    """Measure images by the first of a plug-in's features."""
    return features.call(images)[:, 0]
