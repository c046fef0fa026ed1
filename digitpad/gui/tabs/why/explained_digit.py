"""One drawing, explained: its numbers, and a sentence for where each comes from."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.engine.families import SOFTMAX, Family
from digitpad.engine.features.feature_map import PerPixel
from digitpad.gui.widgets.text import signed
from digitpad.model.explanation import Explanation, class_weights, signed_limit
from digitpad.model.trained import Model
from digitpad.wording import percent

Pixel = tuple[int, int] | None


@lru_cache(maxsize=1)
def weight_pictures(model: Model) -> tuple[Array, float]:
    """Each class's, or each hidden unit's; and their scale."""
    weights = model.layers[0].weights if model.hidden else class_weights(model)
    return (pictures := model.feature_map.pictures(weights)), signed_limit(pictures)


@dataclass(frozen=True, eq=False)
class ExplainedDigit:
    model: Model
    image: Array
    why: Explanation
    first: int
    second: int
    shift: float = 0
    """What the user has added to every score."""

    @property
    def is_blank(self) -> bool:
        return not self.image.any()

    @property
    def is_per_pixel(self) -> bool:
        return isinstance(self.model.feature_map, PerPixel)

    @property
    def is_likeness(self) -> bool:
        return self.model.feature_map.is_likeness

    @property
    def family(self) -> Family:
        """A lone score's sigmoid is the softmax of that score and a zero."""
        return SOFTMAX if len(self.model.bias) == 1 else self.model.family

    @cached_property
    def seen(self) -> Array:
        return np.asarray(self.model.feature_map.seen(self.image[None])[0])

    @cached_property
    def evidence(self) -> Array:
        return np.asarray(self.why.class_evidence * (not self.is_blank))

    @cached_property
    def scores(self) -> Array:
        return np.asarray(self.why.class_scores + self.shift, float)

    @cached_property
    def outputs(self) -> Array:
        return np.asarray(self.family.mean(self.scores[None])[0])

    def about_image(self, pixel: Pixel) -> str:
        said = "Your drawing as 28 × 28 = 784 numbers, from 0 for paper to 1 for ink."
        return f"{said} This one is {self.image[pixel] / 255:.2f}." if pixel else said

    def about_weights(self, at: int, pixel: Pixel) -> str:
        name, weights = self.model.classes[at], weight_pictures(self.model)[0][at]
        if len(self.model.bias) == 1 and at == 0:
            return f"Logistic regression gives {name} no weights: its score is always 0."
        said = f"What {name} looks for: ink on orange raises its score, and ink on blue lowers it."
        if self.is_likeness:
            return f"{said} This is a likeness: the true weights are on the features."
        if not self.is_per_pixel:
            return f"What {name} looks for: a weight for each feature, row by row."
        return f"{said} Here the weight is {signed(weights[pixel])}." if pixel else said

    def about_evidence(self, at: int, pixel: Pixel) -> str:
        name, total = self.model.classes[at], signed(self.evidence[at].sum())
        if self.is_likeness:
            return (
                f"An attribution: each feature × its weight for {name}, spread over the pixels "
                f"that it came from. It adds up to {total}."
            )
        if not self.is_per_pixel:
            return f"Each feature × its weight for {name}. They add up to {total}."
        if not pixel:
            return f"Each pixel’s ink × its weight for {name}. All 784 add up to {total}."
        weight = signed(weight_pictures(self.model)[0][at][pixel])
        product = (
            f"ink {self.seen[pixel]:.2f} × weight {weight} = {signed(self.evidence[at][pixel])}"
        )
        return f"Here, {product}. All 784 pixels add up to {total} for {name}."

    def about_unit(self, unit: int) -> str:
        level, name = self.why.inputs[unit], self.model.classes[self.first]
        added = signed(level * self.model.weights[unit, self.first])
        return (
            f"Hidden unit {unit + 1} has learnt to look for this. Your drawing turns it on by "
            f"{level:.2f}, which adds {added} to the score of {name}."
        )

    def about_score(self, at: int) -> str:
        name, score = self.model.classes[at], self.why.class_scores[at]
        if self.model.hidden:
            part, what = score - self.model.bias[at], "The hidden units’ votes"
        else:
            part, what = self.evidence[at].sum(), "The evidence"
        is_bias = self.model.hidden or not self.is_likeness
        start = "its bias (a head start)" if is_bias else "its head start"
        yours = f" and your {signed(self.shift)}" if self.shift else ""
        return (
            f"{what} for {name}, {signed(part)}, with {start}, {signed(score - part)},{yours} "
            f"{'make' if self.model.hidden else 'makes'} a score of {signed(self.scores[at])}."
        )

    def about_output(self, at: int) -> str:
        score, share = signed(self.scores[at], "z.2f"), percent(self.outputs[at])
        if self.family.is_quadratic:
            return f"Least squares takes the score itself, {score}, as the answer: {share}."
        if self.family is not SOFTMAX:
            return (
                f"The sigmoid squeezes the score into 0 to 1: 1 ÷ (1 + exp(−({score}))) = {share}."
            )
        powers = np.exp(self.scores.clip(max=700))
        own, total = (
            f"{n:,.0f}" if 100 <= n < 1e9 else f"{n:.3g}" for n in (powers[at], powers.sum())
        )
        return (
            f"exp makes each score positive: exp({score}) = {own}. All the classes’ come to "
            f"{total}, and {own} is {share} of that."
        )
