"""Draw a question's values, such that each usual slip can be told from the right answer."""

from collections import ChainMap
from random import Random
from typing import NamedTuple

from digitpad.course.expressions import Names, Value
from digitpad.course.facts import facts_of_hand
from digitpad.course.lesson import LessonStep, Slip
from digitpad.course.step_making import step_for
from digitpad.errors import InputError

MAX_DRAWS = 200


class Faults(NamedTuple):
    """What is wrong with a draw of values. The worst comes first, so the least draw is the best."""

    is_refused: bool
    """Whether a view cannot show the values."""
    has_no_answer: bool
    hidden_slip_count: int
    """How many slips would pass for the answer."""
    is_repeated: bool


def draw_values(step: LessonStep, random: Random, last: Names | None = None) -> Names:
    """Draw values that suit a step, and are not the last ones. Failing that, take the best seen."""
    if not step.values:
        return {}
    draws: list[tuple[Faults, Names]] = []
    for _ in range(MAX_DRAWS):
        values = {name: span.at(random.randrange(span.size)) for name, span in step.values.items()}
        faults = faults_of(step, values, last)
        if not any(faults):
            return values
        draws.append((faults, values))
    if step.sample_values:  # these were checked when the lesson was read
        sample = dict(step.sample_values)
        draws.append((faults_of(step, sample, last), sample))
    _, best = min(draws, key=lambda draw: draw[0])
    return best


def faults_of(step: LessonStep, values: Names, last: Names | None = None) -> Faults:
    is_repeated = values == last
    try:
        step_for(step, values, is_answered=True)
        names = names_known_ahead(step, values)
    except InputError:
        return Faults(
            is_refused=True, has_no_answer=True, hidden_slip_count=0, is_repeated=is_repeated
        )
    return Faults(
        is_refused=False,
        has_no_answer=has_no_answer(step, names),
        hidden_slip_count=len(hidden_slips(step, names)),
        is_repeated=is_repeated,
    )


def names_known_ahead(step: LessonStep, values: Names) -> Names:
    """The values, and the facts that follow from them before the step is set up: By hand's."""
    by_hand = step_for(step, values, is_answered=False).by_hand
    return ChainMap[str, Value](dict(values), facts_of_hand(by_hand) if by_hand else {})


def has_no_answer(step: LessonStep, names: Names) -> bool:
    """Whether the answer's arithmetic fails, although all that it needs is known."""
    if step.number is None or not step.number.names <= names.keys():
        return False
    return step.number.number(names) is None


def hidden_slips(step: LessonStep, names: Names) -> list[Slip]:
    """The slips that are so near to the answer that one typed number could count as both."""
    answer = step.number.number(names) if step.number else None
    if answer is None:
        return []
    numbers = [(slip, slip.number.number(names)) for slip in step.slips]
    return [
        slip
        for slip, number in numbers
        if number is not None and is_near(number, answer, 2 * step.within)
    ]


def is_near(number: float, other: float, within: float) -> bool:
    rounding = 1e-9  # 0.26 − 0.25 comes out a hair above 0.01
    return abs(number - other) <= within + rounding
