"""The scene of By hand: what can be done to its numbers, and what a lesson can ask of them."""

from dataclasses import replace
from math import inf, log, nan

from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.scenes.by_hand.number_names import (
    LABELS,
    PARAMETER_NAMES,
    PIXELS,
    SCORE_NAMES,
    Number,
)
from digitpad.scenes.by_hand.sharing_out import shared_out
from digitpad.scenes.by_hand.working import after_a_step, one_image_worked, three_images_worked
from digitpad.scenes.scene import Remembering, Scene


class ByHand(Scene[ByHandState]):
    """Everything is worked out afresh from the state, since there is so little of it."""

    def __init__(self, memory: Remembering) -> None:
        super().__init__(ByHandState, memory)
        self._beginning = ByHandState()

    def set_up(self, state: ByHandState) -> None:
        """Start afresh from a state, and make its opening moves."""
        opened = replace(state, scores=None, steps=0)
        for target, score in enumerate(state.scores or ()):
            opened = opened.with_value(Number("score", target), score)
        self._beginning = opened
        for _ in range(state.steps):
            opened = after_a_step(opened)
        self.show(opened)

    def reset(self) -> None:
        """Go back to the numbers that it began with. The rate and the stage stay."""
        state = replace(self._beginning, rate=self.state.rate)
        if state.stage != self.state.stage:
            state = state.changed(stage=self.state.stage)
        self.show(state)

    def move(self, which: Number, value: float) -> None:
        self.show(self.state.with_value(which, value))

    def nudge(self, which: Number) -> None:
        """Show a number's measured slope from now on. The number itself stays where it is."""
        if which.name not in (*self.state.nudged, *self.state.locked):
            self.change(nudged=(*self.state.nudged, which.name))

    def step(self) -> None:
        self.show(after_a_step(self.state))

    def facts(self) -> dict[str, float | str]:
        """What a lesson can ask about, by name. A class that is left out has no facts."""
        state = self.state
        shares = shared_out(state)
        own = one_image_worked(state)
        three = three_images_worked(state)
        p_true = float(shares.probabilities[state.target])

        facts: dict[str, float | str] = {f"x{pixel + 1}": state.pixels[pixel] for pixel in PIXELS}
        for target, label in enumerate(state.labels):
            facts[f"z{label}"] = float(shares.scores[target])
            facts[f"p{label}"] = float(shares.probabilities[target])
        return facts | {
            "w": state.value_of(state.focused),
            "slope": own.slope_of(state.focused),
            "loss": minus_ln(p_true),
            "p_true": p_true,
            "answer": LABELS[shares.scores.argmax()],
            "truth": state.truth,
            "steps": state.taken,
            "nudges": len(set(state.nudged) & set(SCORE_NAMES)),
            "weight_nudges": len(set(state.nudged) & set(PARAMETER_NAMES)),
            "likelihood": three.likelihood,
            "mean_loss": three.lines.L,
            "exp": state.exp,
            "large": state.large,
            "subtract": state.subtract,
            "broken": shares.is_broken,
        }


def minus_ln(p: float) -> float:
    """−ln p, which is not a number if p is not a probability."""
    if p == 0:
        return inf
    return -log(p) if 0 < p <= 1 else nan
