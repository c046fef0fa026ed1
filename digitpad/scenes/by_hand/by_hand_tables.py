"""The parts of By hand that a figure draws as tables."""

import re
from typing import NamedTuple

from digitpad.figures.number_table import Row, TableCell, signed_cell, tinted
from digitpad.scenes.by_hand.by_hand_scene import minus_ln
from digitpad.scenes.by_hand.by_hand_state import ByHandState
from digitpad.scenes.by_hand.chain_rule import chain_rule
from digitpad.scenes.by_hand.matrices import STRONG_WEIGHT
from digitpad.scenes.by_hand.number_names import Number, parameters_of
from digitpad.scenes.by_hand.sharing_out import shared_out, softmax_heading
from digitpad.scenes.by_hand.working import (
    NUDGE,
    after_a_step,
    loss_of,
    one_image_worked,
    three_images,
    three_images_worked,
)
from digitpad.scenes.by_hand.written_numbers import fixed, nudge_result, short
from digitpad.wording import plain_value, signed

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
PARAMETER_SYMBOLS = "w₁", "w₂", "w₃", "w₄", "b"


class WorkedTable(NamedTuple):
    title: str
    headings: list[str]
    rows: list[Row]


def typeset(formula: str) -> str:
    """Write a formula, in which z_7 has a subscript and X^T a superscript, as plain text."""
    lowered = re.sub(r"_(\d)", lambda match: match[1].translate(SUBSCRIPTS), formula)
    return lowered.replace("^T", "ᵀ")


def weight_cell(value: float) -> TableCell:
    return signed_cell(short(value), value, STRONG_WEIGHT)


def softmax_table(state: ByHandState, marks_truth: bool) -> WorkedTable:
    """The scores and their probabilities, as the state's switches have them."""
    shares = shared_out(state)
    z = "z − max" if state.subtract else "z"
    columns = {"Score\nz": shares.scores}
    if state.subtract:
        columns[f"Lowered\n{z}"] = shares.lowered
    if state.exp:
        columns[f"Made positive\nexp({z})"] = shares.amounts
        last = f"Probability\nexp({z}) / {fixed(shares.total)}"
    else:
        last = f"Divided by\nthe total, {short(shares.total)}"

    rows: list[Row] = []
    for target, label in enumerate(state.labels):
        p = shares.probabilities[target]
        bar = TableCell(fixed(p), bar=0 if shares.is_broken else p)
        row: Row = [label, *(fixed(values[target]) for values in columns.values()), bar]
        rows.append(tinted(row) if marks_truth and target == state.target else row)
    return WorkedTable(softmax_heading(state), ["Class", *columns, last], rows)


def likelihood_table(state: ByHandState, has_loss: bool) -> WorkedTable:
    working = three_images_worked(state)
    headings = [
        f"Really a {image.label}\n{', '.join(map(short, image.pixels))}"
        for image in three_images(state)
    ]
    likelihood = TableCell(f"likelihood {fixed(working.likelihood, 3)}", is_bold=True)
    rows: list[Row] = [["p", *(fixed(p, 3) for p in working.p_true), likelihood]]
    if has_loss:
        mean_loss = TableCell(f"mean loss {fixed(working.lines.L)}", is_bold=True)
        rows.append(["−ln p", *(fixed(minus_ln(p)) for p in working.p_true), mean_loss])
    return WorkedTable("How likely are the true labels?", ["Image\nPixels", *headings, ""], rows)


def score_slopes_table(state: ByHandState) -> WorkedTable:
    working = one_image_worked(state)
    rows: list[Row] = []
    for target, label in enumerate(state.labels):
        change, slope = nudge_result(state, Number("score", target))
        p = fixed(working.lines.P[0, target])
        rows.append([label, change, slope, p, short(working.Y[0, target])])
    headings = [f"Add\n{NUDGE} to", "change\nin loss", "slope", "p", "y"]
    return WorkedTable("What each score does to the loss", headings, rows)


def weight_slopes_table(state: ByHandState) -> WorkedTable:
    target = state.focused.target
    score_slope = signed(one_image_worked(state).slope_of(Number("score", target)))
    rows: list[Row] = []
    for name, number in zip(PARAMETER_SYMBOLS, parameters_of(target), strict=True):
        x = short(state.pixels[number.pixel]) if number.kind == "weight" else "none"
        rows.append([name, *nudge_result(state, number), x, score_slope])
    headings = [f"Add\n{NUDGE} to", "change\nin loss", "slope", "x", "score’s\nslope"]
    return WorkedTable(
        f"What class {state.labels[target]}’s weights do to the loss", headings, rows
    )


def chain_table(state: ByHandState) -> WorkedTable:
    """The lines of the chain rule. Those that are not shown yet are blank."""
    lines = chain_rule(state)
    rows: list[Row] = []
    for line in lines[: state.chain_lines]:
        equation = typeset(f"{' / '.join(line.left)} = {line.right}")
        row = [line.reason, equation, line.in_numbers, fixed(line.value)]
        rows.append(tinted(row) if line.is_result else row)
    while len(rows) < len(lines):
        rows.append(["", "", "", ""])
    return WorkedTable(f"The chain rule, for {state.focused.in_words}", [], rows)


def step_table(state: ByHandState) -> WorkedTable:
    """Each weight and bias, less the rate times its slope."""
    working = one_image_worked(state)
    after = after_a_step(state)
    rate = f"− {plain_value(state.rate)} ×"
    by_class = [parameters_of(target) for target in range(state.classes)]
    rows: list[Row] = []
    for name, *numbers in zip(PARAMETER_SYMBOLS, *by_class, strict=True):
        now = [weight_cell(state.value_of(number)) for number in numbers]
        slopes = [weight_cell(working.slope_of(number)) for number in numbers]
        then = [weight_cell(after.value_of(number)) for number in numbers]
        rows.append([name, *now, rate, *slopes, "=", *then])

    def headings_of(word: str) -> list[str]:
        return [f"{word}\n{label}" for label in state.labels]

    headings = ["", *headings_of("now"), "", *headings_of("slope"), "", *headings_of("after")]
    losses = f"{fixed(working.lines.L, 3)} to {fixed(loss_of(after), 3)}"
    return WorkedTable(f"One step takes the loss from {losses}", headings, rows)
