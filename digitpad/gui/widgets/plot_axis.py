"""A plot's axis: where its ticks go, and what they say. Importing it loads pyqtgraph."""

from math import ceil, floor, inf, log10
from typing import Any

import pyqtgraph as pg

from digitpad.gui.look import theme
from digitpad.wording import plain_value

TICK_SPACING_UP = 28  # the room for each tick of a vertical axis
TICK_SPACING_ACROSS = 60  # the room for each tick of a horizontal axis
FEWEST_STEPS = 2.6  # between ticks, however short the axis is
MOST_STEPS = 9
END_ROOM = 10  # for the labels at an axis's very ends, which pyqtgraph would leave out

NARROW_LOG_SPAN = 0.8  # powers of ten; a log axis that spans no more is ticked as a plain one is
POWERS_PER_STEP = 0.6  # a log axis with less than this for each step has room for 2s and 5s


class Axis(pg.AxisItem):  # type: ignore[misc]
    """An axis with a few ticks, in plain numbers. `side` is "left" or "bottom"."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.unit = ""
        """What follows each number, such as "%"."""
        self.is_log = False
        """Whether the places along the axis are exponents of ten."""
        self.is_whole = False
        """Whether the axis counts something, so that no tick falls between whole numbers."""
        self.highest = inf
        """No tick lies beyond this place, as no accuracy lies beyond 100%."""
        self.names: dict[float, str] = {}
        """A text for each of some places. If there are any, they are the only ticks."""
        self.enableAutoSIPrefix(False)

    def boundingRect(self) -> Any:
        room = theme.px(END_ROOM)
        return super().boundingRect().adjusted(-room, -room, room, room)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        """Place the ticks on an axis `size` pixels long. pyqtgraph wants (spacing, places)."""
        if self.names:
            return [(1, self._named_places_that_fit(low, high, size))]
        spacing = TICK_SPACING_UP if self.orientation == "left" else TICK_SPACING_ACROSS
        steps = min(max(size / theme.px(spacing), FEWEST_STEPS), MOST_STEPS)
        if self.is_whole:
            steps = min(steps, max(high - low, 1))
        low, high = sorted((low, high))
        places = log_ticks(low, high, steps) if self.is_log else even_ticks(low, high, steps)
        return [(1, [place for place in places if place <= self.highest])]

    def widest_text(self, low: float, high: float, size: float) -> float:
        """The width, in units, of the widest tick of this range."""
        ((_, places),) = self.tickValues(low, high, size)
        return max((theme.width_of(self._text_at(place), "small") for place in places), default=0)

    def _named_places_that_fit(self, low: float, high: float, size: float) -> list[float]:
        """List the named places in view, without any whose name would touch the one before."""
        in_view = sorted(place for place in self.names if low <= place <= high)
        places = []
        end_of_last_name = -inf
        for place in in_view:
            middle = (place - low) / (high - low) * size
            half_width = theme.px(theme.width_of(self.names[place], "small") / 2 + 2)
            if middle - half_width > end_of_last_name:
                places.append(place)
                end_of_last_name = middle + half_width
        return places

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self._text_at(place) for place in values]

    def _text_at(self, place: float) -> str:
        if self.names:
            return self.names[place]
        number = 10**place if self.is_log else round(place, 10)
        tidy_number = float(f"{number:z.6g}")  # with no rounding noise, and no negative zero
        return plain_value(tidy_number).replace("-", "−") + self.unit


def even_ticks(low: float, high: float, most_steps: float) -> list[float]:
    """List round values that cut a range into at most so many equal steps."""
    return multiples_between(low, high, round_step(high - low, most_steps))


def log_ticks(low: float, high: float, most_steps: float) -> list[float]:
    """List the exponents of round values between 10^low and 10^high."""
    span = high - low
    if span <= NARROW_LOG_SPAN:
        values = even_ticks(10**low, 10**high, most_steps)
        return [log10(value) for value in values if value > 0]
    if span < POWERS_PER_STEP * most_steps:
        powers = range(floor(low), ceil(high))
        exponents = [power + log10(digit) for power in powers for digit in (1, 2, 5)]
        return [exponent for exponent in exponents if low <= exponent <= high]
    whole_step = max(round_step(span, most_steps), 1)
    return multiples_between(low, high, whole_step)


def round_step(span: float, most_steps: float) -> float:
    """Find the least step of 1, 2 or 5 times a power of ten that crosses a span in so few steps."""
    span = max(span, 1e-12)  # a span of zero has no logarithm
    power = 10.0 ** floor(log10(span / most_steps))
    steps = [power * factor for factor in (1, 2, 5, 10, 20)]
    return min(step for step in steps if span / step <= most_steps)


def multiples_between(low: float, high: float, step: float) -> list[float]:
    return [step * times for times in range(ceil(low / step), floor(high / step) + 1)]
