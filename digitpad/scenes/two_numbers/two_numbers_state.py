"""The state of Two numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from string import digits as DIGITS
from typing import Any, Self

from digitpad.errors import InputError
from digitpad.scenes.grids import Frame
from digitpad.scenes.two_numbers.landscape import POINTS_PER_CLASS
from digitpad.scenes.two_numbers.walking import MAX_STEPS
from digitpad.scenes.view_state import ViewState, by_name, number, recorded, row_of, view_setting
from digitpad.training.setting import split_labels
from digitpad.wording import title

ALL_TOGETHER = "all"
FARTHEST_X = 30  # from zero, that a point can be dragged or thrown
FARTHEST_PLACE = 1e4  # from zero; no map is this large
RATE_RANGE = 1e-4, 1000

MEASURE_CAPTIONS = {
    "ink": "how much ink",
    "width": "how wide",
    "top": "how top-heavy",
    "middle": "ink in the middle",
}
OPTIMIZER_CAPTIONS = {
    **{name: title(name) for name in ("gd", "momentum", "sgd", "adam")},
    "newton": "Newton",
    ALL_TOGETHER: "All together",
}

TWO_NUMBERS = row_of(*[number(-FARTHEST_PLACE, FARTHEST_PLACE)] * 2)
EVERY_X = row_of(*[number(-FARTHEST_X, FARTHEST_X)] * (2 * POINTS_PER_CLASS))


def measure_caption(name: str) -> str:
    """What to call a measure. Any that is not built in is a plug-in's features."""
    return MEASURE_CAPTIONS.get(name, f"{name}, its first number")


def check_two_digits(labels: tuple[str, ...]) -> None:
    different_digits = set(labels) & set(DIGITS)
    if len(labels) != 2 or len(different_digits) != 2:
        raise InputError("it takes two different digits, such as 1,7.")


def checked_frame(value: Any) -> Frame:
    across, up = row_of(TWO_NUMBERS, TWO_NUMBERS)(value)
    if across[0] >= across[1] or up[0] >= up[1]:
        raise InputError("A frame must have a width and a height.")
    return across, up


@dataclass(frozen=True)
class TwoNumbersState(ViewState):
    """The points, the model, the optimizers, and how far each of those has walked."""

    id = "two_numbers"

    # fmt: off
    digits: tuple[str, ...] = view_setting(
        "Digits", "One of the two to tell apart.",
        ("1", "7"), split_labels, rule=check_two_digits)
    measure: str = view_setting(
        "Measure", "The one number that the model is given.",
        "ink", options=MEASURE_CAPTIONS)
    family: str = view_setting(
        "Model", "The curve that is fitted.",
        "logistic", options={"logistic": "Sigmoid", "least-squares": "Line"})
    optimizer: str = view_setting(
        "Optimizer", "Who takes the steps. Their paths stay, to compare.",
        "gd", options=OPTIMIZER_CAPTIONS)
    rate: float | None = view_setting(
        "Learning rate", "Too small crawls, and too large overshoots.",
        None, float, *RATE_RANGE, blank="It needs no rate",
        stops=(0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7,
               1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20))
    l2: float = view_setting(
        "L2", "A penalty on a large weight pulls the bottom toward zero.",
        0.0, float, 0, 100, caption="Penalty (L2)",
        stops=(0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1))

    # A lesson's opening moves. `Descent.set_up` makes them, and the fields below record the result.
    start: str = view_setting(
        "Start", "Where the dot starts.",
        "far", options={"far": "On the far slope", "bottom": "At the bottom"})
    steps: int = view_setting("Steps", "How many to play.", 0, int, 0, MAX_STEPS)
    outlier: float = view_setting(
        "Outlier", "Where to throw the rightmost point.", 0.0, float, 0, FARTHEST_X)
    # fmt: on

    other_rates: Mapping[str, float] = recorded({}, by_name(number(*RATE_RANGE)))
    """The rates that were set for optimizers other than the followed one."""
    walked: Mapping[str, int] = recorded({}, by_name(number(0, MAX_STEPS, int)))
    """How many steps each optimizer has taken."""
    x: tuple[float, ...] | None = recorded(None, EVERY_X)
    """Where each point is, once any has been moved."""
    dot: tuple[float, float] | None = recorded(None, TWO_NUMBERS)
    """The weight and the bias that the walks start from, once the dot has been moved."""
    frame: Frame | None = recorded(None, checked_frame)
    """The part of the landscape that the map shows, once it has had to widen."""

    @property
    def followed(self) -> str:
        """The optimizer that has the dot, the curve, the arithmetic and `rate`."""
        return "gd" if self.optimizer == ALL_TOGETHER else self.optimizer

    @property
    def rates(self) -> dict[str, float]:
        """Every rate that has been set, by its optimizer."""
        followed_rate = {self.followed: self.rate} if self.rate else {}
        return {**self.other_rates, **followed_rate}

    def changed(self, **values: Any) -> Self:
        state = replace(self, **values)
        if state.digits[0] == state.digits[1]:  # picking the other box's digit swaps the two
            state = replace(state, digits=self.digits[::-1])
        if state.differs_from(self, "digits", "measure"):
            return state.afresh()
        if state.family != self.family:
            return replace(state.afresh(), x=self.x)
        if state.followed != self.followed:
            rates = self.rates
            rate = rates.pop(state.followed, None)
            return replace(state, rate=values.get("rate", rate), other_rates=rates)
        return state

    def afresh(self) -> Self:
        """The same problem and optimizer, with the points, the dot and the rates put back."""
        return type(self)(self.digits, self.measure, self.family, self.optimizer, l2=self.l2)
