"""Name a slip by finding a way of going wrong that gives the same numbers as the student's code.

A formula is worked out in a few steps, and each step has a right way and some usual wrong ones.
Trying their combinations, the fewest slips first, also explains code that has two or three.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.checker.marks import Cause, Finding
from digitpad.engine.arrays import Array

# These leave room for single precision, and for a small number added to a divisor.
TOLERANCE = 1e-4
SHARE_OF_LARGEST = 1e-5  # a sum that nearly cancels keeps the rounding of its large terms
SMALLEST_DIFFERENCE = 1e-7
LOSS_TOLERANCE = 3e-3  # room for 0.0001 added inside the logarithm


class Way(NamedTuple):
    """One way to do one step of a formula. It is a slip if it has a cause."""

    does: Any
    """A function or a number, which the formula uses for this step."""
    cause: Cause | None = None
    words: str = ""
    """It may use {it}, {it_is}, and the example's sizes {n}, {d} and {k}."""
    alone: str = ""
    """Other words, which say what it does to the numbers when it is the only slip."""


class Observation(NamedTuple):
    """One thing that the student's code returned, beside the truth."""

    example: Example
    theirs: Array
    truth: Array


@dataclass(frozen=True)
class Formula:
    """How one result is worked out."""

    compute: Callable[..., Any]
    """It takes an example, and then what was chosen for each step."""
    steps: tuple[Sequence[Way], ...]
    tolerance: float = TOLERANCE
    most_slips: int = 3
    """An explanation that needs more is likelier to be a coincidence."""

    def agrees(self, theirs: Array, ours: Array) -> bool:
        theirs = without_wrapping(theirs, ours)
        if theirs.shape != ours.shape or not np.isfinite(ours).all():
            return False
        sizes = np.abs(ours)
        allowed = self.tolerance * sizes + SHARE_OF_LARGEST * sizes.max() + SMALLEST_DIFFERENCE
        return bool((np.abs(theirs - ours) <= allowed).all())

    def slips_behind(self, observations: Sequence[Observation]) -> list[Finding] | None:
        """The fewest slips that give all of these numbers, or None if no known slips do."""
        with np.errstate(all="ignore"):
            for ways in self._combinations():
                if all(self._gives(ways, observation) for observation in observations):
                    return findings_of(ways)
        return None

    def _combinations(self) -> Iterator[tuple[Way, ...]]:
        """A way for each step: first with no slip, then with one, and so on."""
        right_ways = [[way for way in ways if not way.cause] for ways in self.steps]
        wrong_ways = [[way for way in ways if way.cause] for ways in self.steps]
        steps = range(len(self.steps))
        for count in range(self.most_slips + 1):
            for wrong_steps in combinations(steps, count):
                choices = [
                    wrong_ways[step] if step in wrong_steps else right_ways[step] for step in steps
                ]
                yield from product(*choices)

    def _gives(self, ways: Sequence[Way], observation: Observation) -> bool:
        try:
            value = np.asarray(self.compute(observation.example, *(way.does for way in ways)))
        except ValueError:  # these ways do not fit the example's shapes
            return False
        return self.agrees(observation.theirs, without_wrapping(value, observation.truth))


def findings_of(ways: Sequence[Way]) -> list[Finding]:
    slips = [way for way in ways if way.cause]
    if len(slips) == 1:
        return [Finding(slip.cause, slip.alone or slip.words) for slip in slips]
    return [Finding(slip.cause, slip.words) for slip in slips]


def without_wrapping(theirs: Array, ours: Array) -> Array:
    """A row of shape (1, k) serves for k numbers, and an array of one number for that number."""
    while ours.ndim < 2 and theirs.ndim > ours.ndim and len(theirs) == 1:
        theirs = np.asarray(theirs[0])
    return theirs
