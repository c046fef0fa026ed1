"""A sum in live numbers, each with what it is above it."""

from collections.abc import Sequence
from math import floor, log10
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSizePolicy

from digitpad.engine.arrays import Array
from digitpad.engine.optimizers.newton import Newton
from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import Brush, Painted
from digitpad.gui.widgets.text import named, signed
from digitpad.scenes.landscape import Landscape, Stride
from digitpad.wording import plain_value

DIRECTIONS = {
    "gd": "gradient: mean of (p − y)·(x, 1)",
    "momentum": "gradient, plus momentum",
    "sgd": "gradient of the 4 ringed points",
    "adam": "mean gradient ÷ its usual size",
    "newton": "gradient ÷ curvature: H⁻¹g",
}
MAX_DISTANCES, LEAST_DISTANCE = 6, 1e-13


class Term(NamedTuple):
    text: str
    about: str = ""


class Sum(Painted):
    def __init__(self, key: str, name: str, size: int = 20) -> None:
        super().__init__((300, size + 26))
        self.terms: Sequence[Term] = []
        self._size = size
        named(self, key, name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_terms(self, terms: Sequence[Term]) -> None:
        self.terms = terms
        self.setAccessibleDescription(" ".join(f"{about} {text}" for text, about in terms))
        self.update()

    def paint(self, brush: Brush) -> None:
        def widths(size: int) -> list[float]:
            # By a pattern of zeros, so that the terms keep still while their digits change.
            steady = str.maketrans("123456789", "0" * 9)
            return [
                max(
                    theme.width_of(text.translate(steady), "large", size),
                    theme.width_of(about, "small"),
                )
                + 2
                for text, about in self.terms
            ]

        size = next(
            (
                s
                for s in range(self._size, 11, -1)
                if sum(widths(s)) + 4 * len(self.terms) < self.area.width()
            ),
            11,
        )
        spare = (self.area.width() - sum(own := widths(size))) / max(len(own), 1)
        for at, ((text, about), width) in enumerate(zip(self.terms, own, strict=True)):
            box = QRectF(sum(own[:at]) + spare * at, 0, width + spare, 17)
            brush.number(box, about, "small", "muted")
            brush.text(QRectF(box.x(), 18, box.width(), self._size + 8), text, "large", size=size)


def pair(values: Array) -> str:
    form = (
        "z.2f" if 0.1 <= abs(values).max() < 100 else "z.3f" if abs(values).max() < 100 else "z.0f"
    )
    return f"({signed(values[0], form)}, {signed(values[1], form)})"


def terms_of(landscape: Landscape, stride: Stride, name: str, rate: float | None) -> list[Term]:
    """`now − rate × direction = next`. The direction is read off the step that was really taken."""
    now, move = stride.point.parameters, stride.point.parameters - stride.to
    about_rate = "rate"
    if name == "newton":  # a line search halves the step, if the whole one would go uphill
        whole = -Newton().direction(landscape.objective, stride.point)
        rate, about_rate = float(f"{move @ whole / (whole @ whole):.3g}"), "share"
    rate = rate or 1.0
    before, after = (landscape.objective.at(place).value for place in (now, stride.to))
    form = ".3f" if max(before, after) < 100 else ",.0f"
    return [
        Term(pair(now), "now: (w, b)"),
        Term("−"),
        Term(plain_value(rate), about_rate),
        Term("×"),
        Term(pair(move / rate), DIRECTIONS.get(name, "its direction")),
        Term("="),
        Term(pair(stride.to), "next"),
        Term(" "),
        Term(f"{before:{form}} → {after:{form}}", "loss + penalty" if landscape.l2 else "loss"),
    ]


def distances_of(landscape: Landscape, path: Array) -> list[Term]:
    """From the bottom, written out in full, so that the zeros can be seen to double."""
    terms = []
    for number, distance in enumerate(
        (((path - landscape.bottom) ** 2).sum(axis=1) ** 0.5).tolist()
    ):
        if distance > LEAST_DISTANCE:
            decimals = max(1 - floor(log10(distance)), 0)
            terms.append(
                Term(
                    f"{distance:.{decimals}f}",
                    f"after step {number}" if number else "from the bottom",
                )
            )
    return terms[-MAX_DISTANCES:]
