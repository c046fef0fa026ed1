"""From scores to probabilities, as the switches of By hand have it: by softmax, or by a mistake."""

from typing import NamedTuple

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.softmax import softmax
from digitpad.scenes.by_hand.by_hand_state import DECIMALS, ByHandState

LARGE = 1000


class Shares(NamedTuple):
    """Each line of the way, with a number for each class."""

    scores: Array
    lowered: Array
    """The scores, less the largest if that is subtracted."""
    amounts: Array
    """What is divided by its total: the exp of each of those, unless exp is off."""
    total: float
    probabilities: Array

    @property
    def is_broken(self) -> bool:
        is_a_probability = (self.probabilities >= 0) & (self.probabilities <= 1)
        return not is_a_probability.all()


def shared_out(state: ByHandState) -> Shares:
    scores = np.array(state.class_scores)
    if state.large:
        scores = scores + LARGE
    lowered = scores - scores.max() if state.subtract else scores

    with np.errstate(all="ignore"):  # a mistake may overflow, or divide by zero
        amounts = np.exp(lowered) if state.exp else lowered
        total = amounts.sum() if state.exp else amounts.sum().round(DECIMALS)
        is_softmax = state.exp and np.isfinite(total)
        probabilities = softmax(lowered[None])[0] if is_softmax else amounts / total
    return Shares(scores, lowered, amounts, float(total), probabilities)


def softmax_heading(state: ByHandState) -> str:
    count = "two" if state.classes == 2 else "three"
    if state.exp:
        return f"{count.title()} scores become {count} probabilities"
    return f"{count.title()} scores, each divided by their total"


def what_happened(state: ByHandState) -> str:
    """A sentence on what the switches have done. It is empty for the plain softmax."""
    shares = shared_out(state)
    if not state.exp:
        return without_exp(state, shares)
    if shares.is_broken:
        return (
            "exp(1000) is too large for a computer, which stores it as ∞. "
            "And ∞ / ∞ is not a number (NaN)."
        )
    if state.subtract:
        return "The largest score becomes 0, so no exp is above 1. The probabilities are the same."
    return ""


def without_exp(state: ByHandState, shares: Shares) -> str:
    probabilities = shares.probabilities
    if shares.total == 0:
        return "These scores add up to 0, and nothing can be divided by 0."
    if shares.is_broken:
        label = state.labels[probabilities.argmin()]
        return f"Class {label} gets less than 0, and no probability can be below 0."
    if probabilities[shares.scores.argmax()] < probabilities.max():
        return "Without exp, the total is below 0, so the highest score gets the least."
    if state.large:
        return "Without exp, adding 1000 to every score makes the classes look all alike."
    return "Without exp, this works only while no score is below 0. Drag one there."
