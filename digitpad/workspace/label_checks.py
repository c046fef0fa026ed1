"""The labels to check in one data set, in an order that keeps still while the user answers."""

from collections.abc import Callable
from functools import partial

from psygnal import SignalInstance

from digitpad.data.labels import checked_label, look_alikes
from digitpad.dataset import in_order
from digitpad.workspace.data_viewer import DataViewer
from digitpad.workspace.history import Change, History
from digitpad.workspace.lab_scores import LabelCheck, LabScore
from digitpad.workspace.label_answers import Answers

MOST_COMING = 12  # more than fit under the picture


class LabelChecks:
    """The list of doubtful labels, and the user's answers to them.

    Whether a label is settled is read from the stored answers, so any undo brings its check back.
    """

    def __init__(
        self, answers: Answers, data_view: DataViewer, history: History, changed: SignalInstance
    ) -> None:
        """`changed` is the signal on which it tells of an answer, or of another order."""
        self.settled_count = 0
        self._changed = changed
        self._answers = answers
        self._data_view = data_view
        self._history = history
        self._score: LabScore | None = None
        self._listed: list[LabelCheck] = []
        """Every writer's checks, settled or not."""
        self._waiting: list[LabelCheck] = []
        """Those of them that are still to be answered, by the picked writer if there is one."""
        self._changes: list[Change] = []
        """What the answers added to the history."""

    # What there is to check

    @property
    def writer(self) -> str:
        """Only this writer's labels are offered. With "", everyone's are."""
        return self._data_view.in_effect.writer

    @property
    def count(self) -> int:
        """How many labels there were to check, with those that are settled."""
        return self.settled_count + len(self._waiting)

    @property
    def current(self) -> LabelCheck | None:
        """The label that the next answer is about."""
        return self._waiting[0].with_names(self._answers.names) if self._waiting else None

    @property
    def coming(self) -> list[LabelCheck]:
        """The next few after the current one."""
        names = self._answers.names
        return [check.with_names(names) for check in self._waiting[1 : 1 + MOST_COMING]]

    @property
    def classes(self) -> tuple[str, ...]:
        """The classes that a row can be given, by their present names."""
        if not self._score:
            return ()
        data = self._score.data
        stored = data.edited.whole.classes if data.edited else data.classes
        return in_order(self._answers.names.get(label, label) for label in stored)

    def class_meant_by(self, typed: str) -> str | None:
        """The class with this name, or else the only one that looks like it or begins with it."""
        typed = typed.strip()
        classes = self.classes
        if typed in classes:
            return typed
        alike = [label for label in classes if look_alikes([label, typed])]
        begun = [label for label in classes if label.casefold().startswith(typed.casefold())]
        candidates = alike or begun
        return candidates[0] if typed and len(candidates) == 1 else None

    def narrow_to(self, writer: str) -> None:
        self._data_view.change(writer=writer)

    def bring_forward(self, check: LabelCheck) -> None:
        self._put_first(check)
        self.update()
        self._changed.emit()

    # Answering

    def accept(self) -> None:
        """Give the current row the class that the model read."""
        if self.current:
            self.relabel(self.current.read_as)

    def relabel(self, label: str) -> None:
        label = checked_label(label)
        if self.current and label == self.current.label:
            self.keep()
        else:
            self._answer(partial(self._answers.relabel, label=label))

    def keep(self) -> None:
        self._answer(self._answers.keep)

    def drop(self) -> None:
        self._answer(self._answers.drop)

    def _answer(self, answer: Callable[[LabelCheck], None]) -> None:
        if self._waiting:
            check = self._waiting[0]
            self._put_first(check)  # so that an undo shows it, whichever writer is picked
            answer(check)
            self._changes.append(self._history.past[-1])
            self._changed.emit()

    @property
    def can_undo(self) -> bool:
        return not set(self._changes).isdisjoint(self._history.past)

    def undo(self) -> None:
        """Take back the last answer, whatever else has been done since."""
        answers = [change for change in self._history.past if change in self._changes]
        if answers:
            self._history.take_back(answers[-1])

    # Keeping the list

    def take(self, score: LabScore, keeps_order: bool) -> None:
        """Take a newer score. If it `keeps_order`, its checks wait until the listed are settled."""
        self._score = score
        if not keeps_order:
            in_view = self._waiting[:1]
            self._list_afresh(score)
            for check in in_view:  # the user may be about to answer it
                self._put_first(check)
        self.update()

    def update(self) -> None:
        """Work out which checks are waiting, after any change to the data or the picked writer."""
        if not self._score:
            return
        self._sort_out(self._score)
        if not self._waiting and self._has_unlisted_checks(self._score):
            self._list_afresh(self._score)
            self._sort_out(self._score)

    def _has_unlisted_checks(self, score: LabScore) -> bool:
        listed = {check.row_id for check in self._listed}
        return any(check.row_id not in listed for check in score.checks)

    def _list_afresh(self, score: LabScore) -> None:
        is_answered = self._answers.test_of_answer()
        settled = [check for check in self._listed if is_answered(check)]
        fresh = [check for check in score.checks if not is_answered(check)]
        self._listed = settled + fresh

    def _sort_out(self, score: LabScore) -> None:
        writer = self.writer
        names = self._answers.names
        is_answered = self._answers.test_of_answer()
        is_present = self._answers.test_of_presence(score.data)

        def still_disagrees(check: LabelCheck) -> bool:
            """Its two classes may have been merged since."""
            return names.get(check.label, check.label) != names.get(check.read_as, check.read_as)

        theirs = [check for check in self._listed if writer in ("", check.writer)]
        unanswered = [check for check in theirs if not is_answered(check)]
        self.settled_count = len(theirs) - len(unanswered)
        self._waiting = [
            check for check in unanswered if is_present(check) and still_disagrees(check)
        ]

    def _put_first(self, check: LabelCheck) -> None:
        """Move a row's check, if it is listed, ahead of all that are not answered."""
        is_answered = self._answers.test_of_answer()

        def place(each: LabelCheck) -> tuple[bool, bool]:
            is_waiting = not is_answered(each)
            is_another_row = each.row_id != check.row_id
            return is_waiting, is_another_row  # False sorts before True

        self._listed.sort(key=place)
