"""A student's try at one question, and how an answer to it is judged."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import ceil, log10

from digitpad.course.blanks import filled, written
from digitpad.course.expressions import Names
from digitpad.course.fresh_values import is_near
from digitpad.course.lesson import LessonStep, QuestionKind
from digitpad.course.typed_numbers import readings_of

NOT_THAT_CHOICE = "Not that one. Try another."
NOT_THAT_NUMBER = "Not quite. Try again gives new numbers, and Show me works these out."
NEARLY = "Close. Keep more decimal places as you work."
NOT_A_NUMBER = "Type one number, such as 0.25, −1/4 or 25%."
NOT_READY = "This cannot be checked yet. Wait for the step to be ready, or set it up again."
NEAR_MISS = 3  # an answer within this many times the tolerance was probably rounded too soon


class Verdict(Enum):
    NONE = auto()
    """Nothing has been judged yet. A reply may still say why, as when no number was typed."""
    WRONG = auto()
    RIGHT = auto()
    SHOWN = auto()


@dataclass(frozen=True)
class Attempt:
    """All that there is to show of a question. Its words are Markdown if its step's are."""

    kind: QuestionKind
    values: Names = field(default_factory=dict)
    question: str = ""
    choices: tuple[str, ...] = ()
    given: str = ""
    """The last choice that was made, or what was typed. It is the user's text, and so is plain."""
    wrong_choices: tuple[str, ...] = ()
    verdict: Verdict = Verdict.NONE
    reply: str = ""
    answer: str = ""
    """The right choice or number. It is empty until the question is settled, as is `because`."""
    because: str = ""
    status: str = ""
    is_settled: bool = False
    """The question is over, so there is nothing left for Show me to show."""

    @property
    def is_open(self) -> bool:
        """Whether an answer is taken now. After a wrong number, fresh values must be drawn."""
        return not (self.is_settled or self.can_try_again)

    @property
    def can_try_again(self) -> bool:
        if self.kind is QuestionKind.NUMBER and self.values:
            return self.verdict in (Verdict.WRONG, Verdict.SHOWN)
        return self.kind is QuestionKind.GOAL and self.verdict is Verdict.SHOWN


def judged(attempt: Attempt, step: LessonStep, given: str, names: Names) -> Attempt:
    """An attempt at a choice or a number, after this answer. The step is as it was written."""
    attempt = replace(attempt, given=given, reply="")
    if attempt.kind is QuestionKind.CHOICE:
        return judged_choice(attempt, step, names)
    return judged_number(attempt, step, names)


def judged_choice(attempt: Attempt, step: LessonStep, names: Names) -> Attempt:
    if attempt.given not in attempt.choices:
        return replace(attempt, given="", verdict=Verdict.NONE)
    choice = step.choices[attempt.choices.index(attempt.given)]
    if choice == step.answer:
        return settled(attempt, step, Verdict.RIGHT, names)
    attempt = replace(attempt, wrong_choices=(*attempt.wrong_choices, attempt.given))
    if step.is_guess:
        guessed = settled(attempt, step, Verdict.WRONG, names)
        return replace(guessed, reply=f"The answer is “{step.answer}”.")
    reply = filled(step.replies.get(choice, NOT_THAT_CHOICE), names)
    return replace(attempt, verdict=Verdict.WRONG, reply=reply)


def judged_number(attempt: Attempt, step: LessonStep, names: Names) -> Attempt:
    readings = readings_of(attempt.given)
    answer = step.number.number(names) if step.number else None
    if not readings:
        return replace(attempt, verdict=Verdict.NONE, reply=NOT_A_NUMBER)
    if answer is None:
        return replace(attempt, verdict=Verdict.NONE, reply=NOT_READY)

    def was_typed(number: float | None, within: float = step.within) -> bool:
        return number is not None and any(is_near(typed, number, within) for typed in readings)

    if was_typed(answer):
        return settled(attempt, step, Verdict.RIGHT, names)
    replies = [slip.reply for slip in step.slips if was_typed(slip.number.number(names))]
    is_nearly_right = not answer.is_integer() and was_typed(answer, NEAR_MISS * step.within)
    general_reply = NEARLY if is_nearly_right else NOT_THAT_NUMBER
    reply = filled(replies[0], names) if replies else general_reply
    return replace(attempt, verdict=Verdict.WRONG, reply=reply)


def settled(attempt: Attempt, step: LessonStep, verdict: Verdict, names: Names) -> Attempt:
    """An attempt that is over, with the right answer in it."""
    answer = ""
    if attempt.kind is QuestionKind.CHOICE:
        answer = attempt.choices[step.choices.index(step.answer)]
    elif step.number:
        answer = written(rounded(step.number.number(names), step.within))
    return replace(attempt, verdict=verdict, reply="", answer=answer, is_settled=True)


def rounded(number: float | None, within: float) -> float | None:
    """Round an answer to one place more than the question asks for."""
    if number is None or not within:
        return number
    return round(number, max(ceil(-log10(within)), 0) + 1)
