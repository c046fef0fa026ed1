"""The numbers of By hand, written as on paper."""

from math import isinf, isnan

from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.scenes.by_hand.number_names import Number
from digitpad.scenes.by_hand.working import NUDGE, change_in_loss
from digitpad.wording import signed


def fixed(value: float, decimals: int = 2) -> str:
    """Write a number with this many decimals, or say what it is if it has none."""
    if isnan(value):
        return "NaN"
    if isinf(value):
        return "∞" if value > 0 else "−∞"
    is_long = abs(value) >= 1e6
    return signed(value, ".1e" if is_long else f"z.{decimals}f")


def short(value: float) -> str:
    """Write a number to two decimals, without the zeros at its end: 1, 0.5, −0.25."""
    return signed(round(value, 2), "zg")


def bracketed(text: str) -> str:
    """Put brackets round a number that is below zero, so that it can follow a sign."""
    return f"({text})" if text.startswith("−") else text


def terms_of_score(state: ByHandState, target: int) -> list[tuple[str, str]]:
    """What adds up to a class's score, each with its value: four products, and then the bias."""
    terms = []
    for x, w in zip(state.pixels, state.weights[target], strict=True):
        terms.append((f"{short(x)} × {bracketed(short(w))}", short(x * w)))
    return [*terms, ("bias", short(state.biases[target]))]


def nudge_result(state: ByHandState, number: Number) -> tuple[str, str]:
    """The change in the loss that a nudge gives, and the slope. Both are "?" until it is made."""
    if number.name not in state.nudged:
        return "?", "?"
    change = change_in_loss(state, number)
    if change == 0:
        return "0", "0"
    return signed(change, "+z.4f"), signed(change / NUDGE)
