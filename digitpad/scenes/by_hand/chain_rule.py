"""The chain rule for the followed weight, line by line, in symbols and in the state's numbers."""

from typing import NamedTuple

import numpy as np

from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.scenes.by_hand.number_names import Number
from digitpad.scenes.by_hand.working import one_image_worked


class ChainLine(NamedTuple):
    """One equation. In its formulas, z_7 has a subscript."""

    reason: str
    left: tuple[str, ...]
    """One formula, or the top and the bottom of a derivative."""
    right: str
    in_numbers: str
    """The right side with its numbers put in. It is empty if that would only be the value."""
    value: float
    is_result: bool = False
    """Whether it is one of the two to remember."""

    @property
    def is_derivative(self) -> bool:
        return len(self.left) == 2


def chain_rule(state: ByHandState) -> list[ChainLine]:
    weight = state.focused
    target = weight.target
    working = one_image_worked(state)
    scores = state.class_scores
    S = np.exp(scores).sum()
    p = working.lines.P[0, target]
    y = float(working.Y[0, target])
    x = state.pixels[weight.pixel]
    error = working.slope_of(Number("score", target))

    c = state.labels[target]
    true = state.truth
    i = weight.pixel + 1
    total = " + ".join(f"exp(z_{label})" for label in state.labels)
    # fmt: off
    lines = [
        ChainLine("Softmax’s total", ("S",), total, "", S),
        ChainLine(
            "Split the loss in two", ("loss",), f"−z_{true} + ln S",
            f"{-scores[state.target]:z.2f} + {np.log(S):z.2f}", working.lines.L),
        ChainLine("The first part’s slope", (f"∂(−z_{true})", f"∂z_{c}"), f"−y_{c}", "", -y),
        ChainLine(
            "The second part’s slope", ("∂ ln S", f"∂z_{c}"), f"exp(z_{c}) / S = p_{c}",
            f"{np.exp(scores[target]):.2f} / {S:.2f}", p),
        ChainLine(
            "Add the two", ("∂ loss", f"∂z_{c}"), f"p_{c} − y_{c}",
            f"{p:.2f} − {y:g}", error, is_result=True),
        ChainLine("The weight moves the score", (f"∂z_{c}", f"∂w_{i}"), f"x_{i}", "", x),
        ChainLine(
            "Multiply along the chain", ("∂ loss", f"∂w_{i}"), f"(p_{c} − y_{c}) × x_{i}",
            f"{error:z.2f} × {x:g}", working.slope_of(weight), is_result=True),
        ChainLine(
            "The same for the bias", ("∂ loss", "∂b"), f"(p_{c} − y_{c}) × 1",
            f"{error:z.2f} × 1", working.slope_of(Number("bias", target))),
    ]
    # fmt: on
    return [line._replace(in_numbers=with_true_signs(line.in_numbers)) for line in lines]


def with_true_signs(text: str) -> str:
    return text.replace("+ -", "− ").replace("-", "−")
