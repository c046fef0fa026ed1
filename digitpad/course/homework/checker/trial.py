"""One of a student's functions on trial: what it takes and gives, and what it has answered."""

from collections.abc import Sequence
from typing import NamedTuple

from digitpad.course.homework.calls import Answer, Arguments, Caller, CallTrouble, Failure
from digitpad.course.homework.checker.examples import Example
from digitpad.course.homework.checker.slips import Formula, Observation
from digitpad.course.homework.checker.usual_slips.in_gradient import BIAS_GRADIENT, WEIGHTS_GRADIENT
from digitpad.course.homework.checker.usual_slips.in_loss import LOSS
from digitpad.course.homework.checker.usual_slips.in_scores import SCORES
from digitpad.course.homework.checker.usual_slips.in_softmax import SOFTMAX
from digitpad.course.homework.checker.usual_slips.in_step import NEW_BIAS, NEW_WEIGHTS


class Result(NamedTuple):
    """One thing that a function returns."""

    name: str
    """As a sentence calls it."""
    formula: Formula


class Contract(NamedTuple):
    """What a function takes and gives."""

    parameters: tuple[str, ...]
    """They are also the names of an example's fields."""
    results: tuple[Result, ...]
    praise: str
    """What to say when it is right."""


CONTRACTS = {
    "scores": Contract(
        ("X", "W", "b"),
        (Result("`Z`", SCORES),),
        "Every image gets a score for each class, with its bias.",
    ),
    "softmax": Contract(
        ("Z",),
        (Result("`P`", SOFTMAX),),
        "Each row becomes probabilities that add up to 1, even with scores of 1,000.",
    ),
    "loss": Contract(
        ("P", "Y"),
        (Result("the loss", LOSS),),
        "It is the mean of −ln p, for each row’s true class.",
    ),
    "gradient": Contract(
        ("X", "Y", "P"),
        (Result("`dW`", WEIGHTS_GRADIENT), Result("`db`", BIAS_GRADIENT)),
        "`dW` and `db` are the slopes of the mean loss.",
    ),
    "step": Contract(
        ("W", "b", "dW", "db", "rate"),
        (Result("`W`", NEW_WEIGHTS), Result("`b`", NEW_BIAS)),
        "`W` and `b` both move downhill, as far as `rate` says.",
    ),
}


class Trial:
    """Calls one function, once for each example."""

    def __init__(self, name: str, caller: Caller) -> None:
        self.name = name
        self.parameters = CONTRACTS[name].parameters
        self.results = CONTRACTS[name].results
        self._caller = caller
        self._outcomes: dict[Example, Answer | Failure] = {}
        self._stop: Failure | None = None

    def arguments(self, example: Example) -> Arguments:
        return [getattr(example, parameter) for parameter in self.parameters]

    def call(self, arguments: Arguments) -> Answer | Failure:
        """Call the function with any arguments, unless it has had to be stopped before."""
        if self._stop:
            return self._stop
        outcome = self._caller(self.name, arguments)
        if isinstance(outcome, Failure) and outcome.trouble is CallTrouble.STOPPED:
            self._stop = outcome
        return outcome

    def outcome(self, example: Example) -> Answer | Failure:
        if example not in self._outcomes:
            self._outcomes[example] = self.call(self.arguments(example))
        return self._outcomes[example]

    def runs_on(self, example: Example) -> bool:
        return isinstance(self.outcome(example), Answer)

    def is_right_on(self, example: Example) -> bool:
        return self.is_right(self.outcome(example), example)

    def is_right(self, outcome: Answer | Failure, example: Example) -> bool:
        """Whether the outcome of a call is the right answer for the example."""
        if isinstance(outcome, Failure) or len(outcome.values) != len(self.results):
            return False
        parts = zip(self.results, outcome.values, example.truth[self.name], strict=True)
        return all(result.formula.agrees(theirs, truth) for result, theirs, truth in parts)

    def observations(self, position: int, examples: Sequence[Example]) -> list[Observation]:
        """The result at this position, for each of the examples on which there is one."""
        seen = []
        for example in examples:
            outcome = self.outcome(example)
            if isinstance(outcome, Answer) and position < len(outcome.values):
                truth = example.truth[self.name][position]
                seen.append(Observation(example, outcome.values[position], truth))
        return seen

    def changed_inputs(self) -> list[str]:
        """The parameters that it has changed in place, on any example so far."""
        answers = [outcome for outcome in self._outcomes.values() if isinstance(outcome, Answer)]
        return [
            parameter
            for position, parameter in enumerate(self.parameters)
            if any(position in answer.changed_inputs for answer in answers)
        ]
