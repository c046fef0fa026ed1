"""The three curves of By hand, each with its dot, for the window and for a figure alike."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.families import sigmoid
from digitpad.scenes.by_hand.by_hand_scene import minus_ln
from digitpad.scenes.by_hand.by_hand_state import REACH, ByHandState
from digitpad.scenes.by_hand.sharing_out import shared_out
from digitpad.scenes.by_hand.working import loss_of, one_image_worked
from digitpad.scenes.by_hand.written_numbers import fixed, short
from digitpad.wording import signed

NO_LOSS = "With no probabilities, there is no loss."
TANGENT_REACH = 2  # to each side of the dot


class CurveDot(NamedTuple):
    x: float
    y: float
    words: str
    is_falling: bool
    """Whether the curve goes down there, from left to right."""
    target: int | None = None
    """The class whose colour it has, if any."""


class DottedCurve(NamedTuple):
    """A graph. Each axis runs from its first tick to its last."""

    x_name: str
    y_name: str
    x_ticks: Sequence[float]
    y_ticks: Sequence[float]
    line: tuple[Array, Array]
    dot: CurveDot | None
    tangent: tuple[Array, Array] | None = None


def sigmoid_curve(state: ByHandState) -> DottedCurve:
    z1, z7, *_ = state.class_scores
    gap = z7 - z1
    p = float(sigmoid(np.array(gap)))
    gaps = np.linspace(-6, 6, 121)
    return DottedCurve(
        x_name="the gap: class 7’s score minus class 1’s",
        y_name="probability of 7, against 1",
        x_ticks=range(-6, 7, 2),
        y_ticks=(0, 0.5, 1),
        line=(gaps, sigmoid(gaps)),
        dot=CurveDot(gap, p, f"σ({short(gap)}) = {fixed(p)}", is_falling=False, target=1),
    )


def loss_curve(state: ByHandState) -> DottedCurve:
    """−ln p. It has no dot if the switches have left no probabilities."""
    shares = shared_out(state)
    p = shares.probabilities[state.target]
    written = fixed(p, 3) if p >= 0.001 else signed(p, ".1e")
    words = f"−ln {written} = {fixed(minus_ln(p))}"
    dot = CurveDot(p, minus_ln(p), words, is_falling=True, target=state.target)
    losses = np.linspace(0, 5, 101)
    return DottedCurve(
        x_name="probability of the true class",
        y_name="loss",
        x_ticks=(0, 0.5, 1),
        y_ticks=range(6),
        line=(np.exp(-losses), losses),
        dot=None if shares.is_broken else dot,
    )


def slope_curve(state: ByHandState) -> DottedCurve:
    """The loss against the weight that is followed."""
    weight = state.focused
    w = state.value_of(weight)
    working = one_image_worked(state)
    loss = working.lines.L
    slope = working.slope_of(weight)

    reach = max(REACH, ceil(abs(w)))
    weights = np.linspace(-reach, reach, 61)
    losses = np.array([loss_of(state.with_value(weight, each)) for each in weights])
    tick = max(ceil(losses.max() / 4), 1)
    ends = np.array([-TANGENT_REACH, TANGENT_REACH])
    return DottedCurve(
        x_name=f"{weight.in_words} (now {short(w)})",
        y_name=f"loss: {fixed(loss)}",
        x_ticks=np.linspace(-reach, reach, 5).tolist(),
        y_ticks=range(0, 4 * tick + 1, tick),
        line=(weights, losses),
        dot=CurveDot(w, loss, f"slope {signed(slope)}", is_falling=slope <= 0),
        tangent=(w + ends, loss + slope * ends),
    )
