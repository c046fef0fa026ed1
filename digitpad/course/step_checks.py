"""Refuse a step whose keys are each valid, but do not agree with one another."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from digitpad.course.blanks import expressions_in
from digitpad.course.expressions import Expression
from digitpad.course.facts import fact_names
from digitpad.course.fresh_values import draw_values, has_no_answer, names_known_ahead
from digitpad.course.lesson import Keys, LessonStep, QuestionKind
from digitpad.course.lesson_keys import at, one_of
from digitpad.course.lesson_targets import ON_THE_PAD, PAD_PARTS, TAB_TARGETS, WHOLE_TAB
from digitpad.course.step_making import keys_once_answered, step_of
from digitpad.errors import InputError
from digitpad.store.library import SHIPPED

KIND_KEYS = "choices", "number", "goal"
"""A question has exactly one of these."""


def checked_step(stated: Keys, where: str) -> LessonStep:
    """Make a step from its keys, with one draw of its values to stand for them all."""
    # By hand's state may need the values, so they are drawn for an outline that lacks it.
    without_by_hand = {key: value for key, value in stated.items() if key != "by_hand"}
    outline = replace(step_of(without_by_hand, {}, where), stated=stated)
    if outline.is_markdown:
        check_question(outline, where)
        check_names(outline, where)

    values = draw_values(outline, Random(0))
    step = step_of(stated, values, where)
    check_targets(step, where)
    if step.then:
        in_then = f"{where}, in “then”"
        check_targets(step_of(keys_once_answered(stated), values, in_then), in_then)
    with at(where, "number"):
        if step.number and has_no_answer(step, names_known_ahead(step, values)):
            raise InputError("it does not come out as a number.")
    with at(where, "text"):
        has_only_a_title = step.is_markdown and step.title
        if not (step.text or step.question or has_only_a_title):
            raise InputError("a step needs some text, or a question.")
    return step


def check_targets(step: LessonStep, where: str) -> None:
    """Check the keys that name something: in the window, or in the step itself."""
    targets = TAB_TARGETS[step.tab]
    with at(where, "show"):
        for part in step.show or ():
            one_of((*PAD_PARTS, *targets.parts, WHOLE_TAB), part)
    with at(where, "unticked"):
        for name in step.unticked:
            one_of((*step.runs, *step.kept_runs), name)
    with at(where, "models"):
        for name in step.models:
            if name in SHIPPED:
                raise InputError(f"“{name}” is the name of a shipped model.")
    options: dict[str, Collection[str]] = {
        "view": ("", *targets.views),
        "point": dict.fromkeys(("", *ON_THE_PAD, *targets.points, *(step.show or ()))),
        "model": ("", *SHIPPED, *step.runs, *step.kept_runs, *step.models),
        "answer": step.choices if step.kind is QuestionKind.CHOICE else ("",),
    }
    for key, allowed in options.items():
        with at(where, key):
            one_of(allowed, getattr(step, key))


def check_question(step: LessonStep, where: str) -> None:
    kinds = [key for key in KIND_KEYS if getattr(step, key)]
    with at(where, "question"):
        if step.question and len(kinds) != 1:
            raise InputError("it needs exactly one of “choices”, “number” and “goal”.")
    if step.kind is QuestionKind.CHOICE:
        with at(where, "choices"):
            if len(set(step.choices)) < len(step.choices):
                raise InputError("two of them are the same.")
        with at(where, "answer"):
            if not step.answer:
                raise InputError("it is missing.")
        with at(where, "replies"):
            for choice in step.replies:
                one_of(step.choices, choice)
    with at(where, "then"):
        if step.kind is QuestionKind.GOAL and not (step.then or step.is_about_code):
            raise InputError("a goal needs it, so that Show me can meet the goal.")


def check_names(step: LessonStep, where: str) -> None:
    """Check that every expression uses only the step's values, and facts."""
    for key, expression in expressions_of(step, where):
        with at(where, key):
            for name in sorted(expression.names):
                subject, dot, _ = name.partition(".")
                if dot:
                    of_subject = [fact for fact in fact_names() if fact.startswith(f"{subject}.")]
                    one_of(of_subject or fact_names(), name)
                elif name not in step.values:
                    raise InputError(f"“{name}” is not one of the step’s “values”.")


def expressions_of(step: LessonStep, where: str) -> Iterator[tuple[str, Expression]]:
    """Yield each expression of a step, with the key that it is in."""
    for key in ("number", "goal"):
        if getattr(step, key):
            yield key, getattr(step, key)
    for slip in step.slips:
        yield "slips", slip.number
    for key, text in words_of(step):
        with at(where, key):
            expressions = expressions_in(text)
        for expression in expressions:
            yield key, expression


def words_of(step: LessonStep) -> Iterator[tuple[str, str]]:
    """Yield each text of a step that may have blanks, with the key that it is in."""
    for key in ("text", "question", "because", "status"):
        yield key, getattr(step, key)
    for choice in step.choices:
        yield "choices", choice
    for reply in step.replies.values():
        yield "replies", reply
    for slip in step.slips:
        yield "slips", slip.reply
