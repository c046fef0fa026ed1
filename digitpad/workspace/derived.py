"""A value that a job works out again whenever what it depends on has changed."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from digitpad.errors import DigitpadError
from digitpad.workspace.services import Services

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Derived(Generic[Question, Answer]):
    """Answers one question at a time, and then only the newest of those asked meanwhile.

    Work in progress is never cancelled, so answers keep coming however fast the questions do.
    """

    def __init__(
        self,
        services: Services,
        work_out: Callable[[Question], Answer],
        answered: Callable[[], object],
    ) -> None:
        self.question: Question | None = None
        """The question that `answer` or `problem` belongs to."""
        self.answer: Answer | None = None
        self.problem = ""
        """Why that question has no answer."""
        self._work_out = work_out
        self._answered = answered
        self._newest: Question | None = None
        self._job = services.job()

    def ask(self, question: Question) -> None:
        self._newest = question
        if not self._job.busy and question != self.question:
            self._job.start(partial(self._try, question), partial(self._take, question))

    def _try(self, question: Question) -> tuple[Answer | None, str]:
        try:
            return self._work_out(question), ""
        except DigitpadError as error:
            return None, str(error)

    def _take(self, question: Question, outcome: tuple[Answer | None, str]) -> None:
        self.question = question
        self.answer, self.problem = outcome
        if self._newest is not None:
            self.ask(self._newest)
        self._answered()
