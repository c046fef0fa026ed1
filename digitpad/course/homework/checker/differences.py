"""Say why one result differs from the truth: by a usual slip, or else by how its numbers look."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.checker.marks import Cause, Finding
from digitpad.course.homework.checker.slips import Formula, Observation, without_wrapping
from digitpad.engine.arrays import Array

ROUNDING_ERROR = 1e-12


def explain(formula: Formula, observations: Sequence[Observation]) -> list[Finding]:
    """Explain the first observation, which is wrong. The others rule out coincidences.

    The findings' words have gaps, which `worded` fills.
    """
    _, theirs, truth = observations[0]
    theirs = without_wrapping(theirs, truth)
    if theirs.shape != truth.shape:
        return explain_shape(formula, observations)
    if not np.isfinite(theirs).all():
        # A slip may divide by 0 on these numbers alone, and show itself on others.
        finite = [seen for seen in observations if np.isfinite(seen.theirs).all()]
        slips = formula.slips_behind(finite) if finite else None
        return slips or [not_finite(theirs)]
    if np.abs(theirs).max() < ROUNDING_ERROR:
        return [Finding(None, "{it_is} nothing but 0.")]
    finding = rounding_in(observations)
    if finding:
        return [finding]
    return formula.slips_behind(observations) or [
        factor_in(formula, observations) or largest_difference(theirs, truth)
    ]


def explain_shape(formula: Formula, observations: Sequence[Observation]) -> list[Finding]:
    """Right numbers may be laid out wrongly, and a slip may give a shape of its own."""
    _, theirs, truth = observations[0]
    shapes = f"{{it}} has the shape {theirs.shape}, and should have {truth.shape}."
    if truth.ndim == 0:
        shapes = f"{{it}} has the shape {theirs.shape}, and should be one number."
    elif theirs.ndim == 0:
        shapes = f"{{it_is}} one number, and should have the shape {truth.shape}."

    if truth.ndim == 2 and theirs.shape == truth.shape[::-1]:
        turned = [seen._replace(theirs=seen.theirs.T) for seen in observations]
        slips = formula.slips_behind(turned)
        if slips is not None:
            return [Finding(Cause.TRANSPOSE, f"{shapes} It is transposed."), *slips]

    if all(seen.theirs.size == seen.truth.size for seen in observations):
        refolded = [
            seen._replace(theirs=seen.theirs.reshape(seen.truth.shape)) for seen in observations
        ]
        slips = formula.slips_behind(refolded)
        if slips is not None:
            return [Finding(Cause.SHAPE, shapes), *slips]

    slips = formula.slips_behind(observations)
    if slips:
        return [Finding(None, shapes), *slips]
    return [Finding(Cause.SHAPE, shapes)]


def not_finite(theirs: Array) -> Finding:
    if np.isnan(theirs).any():
        return Finding(
            Cause.NOT_FINITE,
            "There is NaN, “not a number”, in {it}. It comes of 0 / 0, of 0 × infinity, or of the "
            "logarithm of a negative number.",
        )
    return Finding(
        Cause.NOT_FINITE,
        "There is infinity in {it}. It comes of dividing by 0, or of the logarithm of 0. "
        "Is either done to the zeros of a one-hot table?",
    )


def rounding_in(observations: Sequence[Observation]) -> Finding | None:
    roundings: list[Callable[..., Array]] = [np.trunc, np.floor]
    for decimals in range(6):
        roundings.append(partial(np.ndarray.round, decimals=decimals))
    for rounded in roundings:
        if all(
            seen.theirs.size == seen.truth.size
            and np.allclose(seen.theirs.ravel(), rounded(seen.truth.ravel()), rtol=0, atol=1e-9)
            for seen in observations
        ):
            return Finding(
                Cause.ROUNDED,
                "{it_is} rounded. Look for `round`, `int`, `//` or an array of whole numbers.",
            )
    return None


def factor_in(formula: Formula, observations: Sequence[Observation]) -> Finding | None:
    """The numbers may be right but for a fixed factor, or a fixed divisor in place of n."""
    example, theirs, truth = observations[0]
    factor = float(np.vdot(theirs, truth) / np.vdot(truth, truth))
    if all(formula.agrees(seen.theirs / factor, seen.truth) for seen in observations):
        if np.isclose(factor, -1):
            return Finding(Cause.SIGN, "The sign is wrong in {it}.")
        return Finding(Cause.FACTOR, f"{{it_is}} exactly {factor:.4g} times the right answer.")

    per_row = factor / example.n
    if per_row and all(
        formula.agrees(seen.theirs / (per_row * seen.example.n), seen.truth)
        for seen in observations
    ):
        return Finding(
            Cause.FIXED_SIZE,
            f"{{it_is}} always divided by {1 / per_row:.6g}, however many rows there are. "
            "Count the rows with `len`.",
        )
    return None


def largest_difference(theirs: Array, truth: Array) -> Finding:
    worst = np.unravel_index(np.abs(theirs - truth).argmax(), truth.shape)
    place = f" at {[int(index) for index in worst]}" if truth.ndim else ""
    return Finding(None, f"{{it_is}} {theirs[worst]:.4g}{place}, and should be {truth[worst]:.4g}.")


def worded(findings: Mapping[str, Sequence[Finding]], example: Example) -> list[Finding]:
    """Fill the gaps in the findings on each named result. What they share is said once."""
    names_of: dict[Finding, list[str]] = {}
    for name, its_findings in findings.items():
        for finding in its_findings:
            names_of.setdefault(finding, []).append(name)

    filled = []
    for finding, names in names_of.items():
        it = " and ".join(names)
        it_is = f"{it} is" if len(names) == 1 else f"{it} are"
        words = finding.words.format(it=it, it_is=it_is, n=example.n, d=example.d, k=example.k)
        filled.append(Finding(finding.cause, capitalised(words)))
    return filled


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
