"""A sentence for each cell of the flow, which says where its number comes from.

`row` is the number of a class. `pixel` is the row and the column that the pointer is on, if any.
"""

from digitpad.engine.families import SOFTMAX
from digitpad.scenes.why.explained_digit import ExplainedDigit, exponentials
from digitpad.wording import percent, signed

PointedPixel = tuple[int, int] | None


def about_image(digit: ExplainedDigit, pixel: PointedPixel) -> str:
    sentence = "Your drawing as 28 × 28 = 784 numbers, from 0 for paper to 1 for ink."
    if pixel is None:
        return sentence
    return f"{sentence} This one is {digit.image[pixel] / 255:.2f}."


def about_weights(digit: ExplainedDigit, row: int, pixel: PointedPixel) -> str:
    name = digit.model.classes[row]
    if len(digit.model.bias) == 1 and row == 0:
        return f"Logistic regression gives {name} no weights: its score is always 0."
    sentence = f"What {name} looks for: ink on orange raises its score, and ink on blue lowers it."
    if digit.is_likeness:
        return f"{sentence} This is only a rough view: the true weights are on the features."
    if not digit.is_per_pixel:
        return f"What {name} looks for: a weight for each feature, row by row."
    if pixel is None:
        return sentence
    return f"{sentence} Here the weight is {signed(digit.weights.pictures[row][pixel])}."


def about_evidence(digit: ExplainedDigit, row: int, pixel: PointedPixel) -> str:
    name = digit.model.classes[row]
    total = signed(digit.evidence[row].sum())
    if digit.is_likeness:
        return (
            f"Each feature × its weight for {name}, spread as an estimate over the pixels "
            f"that it came from. It adds up to {total}."
        )
    if not digit.is_per_pixel:
        return f"Each feature × its weight for {name}. They add up to {total}."
    if pixel is None:
        return f"Each pixel’s ink × its weight for {name}. All 784 add up to {total}."
    weight = signed(digit.weights.pictures[row][pixel])
    product = signed(digit.evidence[row][pixel])
    return (
        f"Here, ink {digit.seen[pixel]:.2f} × weight {weight} = {product}. "
        f"All 784 pixels add up to {total} for {name}."
    )


def about_unit(digit: ExplainedDigit, unit: int) -> str:
    name = digit.model.classes[digit.first]
    level = digit.why.inputs[unit]
    vote = signed(level * digit.model.weights[unit, digit.first])
    return (
        f"Hidden unit {unit + 1} has learnt to look for this. Your drawing turns it on by "
        f"{level:.2f}, which adds {vote} to the score of {name}."
    )


def about_score(digit: ExplainedDigit, row: int) -> str:
    model = digit.model
    score = digit.why.class_scores[row]
    if model.hidden:
        subject = "The hidden units’ votes"
        verb = "make"
        earned = score - model.bias[row]
    else:
        subject = "The evidence"
        verb = "makes"
        earned = digit.evidence[row].sum()
    # Where the evidence is only an estimate, the rest of the score is more than the bias.
    is_bias = model.hidden or not digit.is_likeness
    head_start = "its bias (a head start)" if is_bias else "its head start"
    added = f" and your {signed(digit.shift)}" if digit.shift else ""
    return (
        f"{subject} for {model.classes[row]}, {signed(earned)}, "
        f"with {head_start}, {signed(score - earned)},{added} "
        f"{verb} a score of {signed(digit.scores[row])}."
    )


def about_output(digit: ExplainedDigit, row: int) -> str:
    score = signed(digit.scores[row], "z.2f")
    share = percent(digit.outputs[row])
    if digit.family.is_quadratic:
        return f"Least squares takes the score itself, {score}, as the answer: {share}."
    if digit.family is not SOFTMAX:
        return f"The sigmoid squeezes the score into 0 to 1: 1 ÷ (1 + exp(−({score}))) = {share}."
    powers = exponentials(digit.scores)
    power = readable(powers[row])
    return (
        f"exp makes each score positive: exp({score}) = {power}. All the classes’ come to "
        f"{readable(powers.sum())}, and {power} is {share} of that."
    )


def readable(number: float) -> str:
    """A positive number in full if it is of an everyday size, and otherwise to three digits."""
    return f"{number:,.0f}" if 100 <= number < 1e9 else f"{number:.3g}"
