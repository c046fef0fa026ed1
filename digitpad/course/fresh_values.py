"""Draw a question's values, such that each usual slip can be told from the right answer."""

from collections import ChainMap
from random import Random

from digitpad.course.expressions import Names, Value
from digitpad.course.facts import facts_of_hand
from digitpad.course.lesson import LessonStep, Slip
from digitpad.course.step_making import step_for
from digitpad.errors import InputError

MAX_DRAWS = 200


def draw_values(step: LessonStep, random: Random, last: Names | None = None) -> Names:
    """Draw values that suit a step, and are not the last ones. Failing that, take the best seen."""
    if not step.values:
        return {}
    faults_of_draws: list[tuple[tuple[int, ...], Names]] = []
    for _ in range(MAX_DRAWS):
        values = {name: of.at(random.randrange(of.size)) for name, of in step.values.items()}
        faults = (*faults_of(step, values), values == last)
        if not any(faults):
            return values
        faults_of_draws.append((faults, values))
    if step.sample_values:  # these were checked when the lesson was read
        sample = dict(step.sample_values)
        faults_of_draws.append(((*faults_of(step, sample), sample == last), sample))
    return min(faults_of_draws, key=lambda pair: pair[0])[1]


def faults_of(step: LessonStep, values: Names) -> tuple[bool, bool, int]:
    """What is wrong with some values, the worst first.

    That is whether a view refuses them, whether the answer has no value, and how many slips would
    pass for the answer.
    """
    try:
        step_for(step, values, is_answered=True)
        names = names_known_ahead(step, values)
    except InputError:
        return True, True, 0
    return False, has_no_answer(step, names), len(hidden_slips(step, names))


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
