"""The honest score of the data set in view, by cross-validation, and the labels that it doubts."""

from functools import partial
from typing import cast

from psygnal import Signal

from digitpad.dataset import Dataset, Split
from digitpad.errors import InputError
from digitpad.training.cross_validation import CrossValidation, caveat_on_mending
from digitpad.workspace.data_source import Source
from digitpad.workspace.data_viewer import DataViewer
from digitpad.workspace.drawings import Drawings
from digitpad.workspace.form import Form
from digitpad.workspace.job import Job
from digitpad.workspace.lab_scores import LabRequest, LabScore, score
from digitpad.workspace.label_answers import DrawingAnswers, EditAnswers
from digitpad.workspace.label_checks import LabelChecks
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Sources

MOST_ROWS_UNASKED = 5000
"""A data set with no more rows than this is cross-validated without being asked for."""


class Lab:
    """The lab cross-validates the rows that the Data tab has in view.

    The recipe is the form's if the form is on the same data, and otherwise the default. The last
    score of each data set is kept, so that turning to another and back costs nothing.
    """

    changed = Signal()
    """The score or the labels to check have changed, or the work on them has begun or ended."""
    progressed = Signal()
    """`stage` and `fraction` have changed."""

    def __init__(
        self,
        services: Services,
        sources: Sources,
        drawings: Drawings,
        data_view: DataViewer,
        form: Form,
    ) -> None:
        self.stage = ""
        self.fraction: float | None = None
        self._services = services
        self._data_view = data_view
        self._form = form
        self._edit_answers = EditAnswers(sources, data_view)
        self._drawing_answers = DrawingAnswers(services, drawings)
        self._scores: dict[tuple[str, Split], LabScore] = {}
        self._checks: dict[tuple[str, Split], LabelChecks] = {}
        self._started: LabRequest | None = None
        """The last request that was begun, however it ended."""
        self._is_asked_for = False
        self._problem = ""
        self._job = Job(services.inbox, self._take_problem)
        self._job.progressed.connect(self._take_progress)
        for signal in (form.changed, data_view.changed, self._drawing_answers.changed):
            signal.connect(self._notice_change)  # the form passes on each change of the sources

    # What is in view

    @property
    def source(self) -> Source:
        return self._data_view.source

    @property
    def split(self) -> Split:
        """The split in view. The Writers page has no choice of split, and shows the first."""
        state = self._data_view.in_effect
        return self.source.first_split if state.page == "writers" else cast(Split, state.split)

    @property
    def _place(self) -> tuple[str, Split]:
        return self.source.kind, self.split

    @property
    def _request(self) -> LabRequest:
        source = self.source
        choices = self._form.choices if self._form.source is source else {}
        return LabRequest.of(source, self.split, choices)

    @property
    def _score(self) -> LabScore | None:
        last = self._scores.get(self._place)
        return last if last and last.request.is_of_same_data(self._request) else None

    # The score

    @property
    def result(self) -> CrossValidation | None:
        """The last score of the data in view. It stays after an edit, until there is a newer."""
        return self._score.result if self._score else None

    @property
    def data(self) -> Dataset | None:
        """The rows that `result` is of."""
        return self._score.data if self._score else None

    @property
    def writer_scores(self) -> dict[str, float]:
        """Each writer's accuracy, worst first, with those who are left out."""
        return self._score.writers if self._score else {}

    @property
    def is_outdated(self) -> bool:
        """Whether there is no `result`, or the rows or the recipe have changed since."""
        return not self._score or self._score.request != self._request

    @property
    def is_running(self) -> bool:
        return self._job.busy

    @property
    def is_starting_over(self) -> bool:
        """Whether it is running because it was asked to, and will then list the labels afresh."""
        return self.is_running and self._is_asked_for

    @property
    def problem(self) -> str:
        """Why the data in view cannot be cross-validated, if that was tried."""
        return self._problem if self._started == self._request else ""

    @property
    def caveat(self) -> str:
        """A sentence on why the score may flatter, if it may."""
        if not self._score:
            return ""
        is_drawings = self.source.kind == "drawings"
        count = self._drawing_answers.mended_count if is_drawings else self._score.mended_count
        return caveat_on_mending(count)

    def caveat_on(self, source: Source, data: Dataset) -> str:
        """Say why a cross-validation of a source's edited rows may flatter, if it may."""
        if source.kind == "drawings":
            return caveat_on_mending(self._drawing_answers.mended_count)
        return caveat_on_mending(source.edits.mended_count(data))

    @property
    def checks(self) -> LabelChecks:
        """The labels to check in the data in view."""
        if self._place not in self._checks:
            is_drawings = self.source.kind == "drawings"
            answers = self._drawing_answers if is_drawings else self._edit_answers
            checks = LabelChecks(answers, self._data_view, self._services.history, self.changed)
            self._checks[self._place] = checks
        return self._checks[self._place]

    # Working it out

    def follow(self) -> None:
        """Start on a small data set whose score is not up to date. A view calls this to draw.

        What was stopped or refused is not tried again until something changes.
        """
        if self.is_outdated and self._started != self._request and self._is_small():
            self._begin(is_asked_for=False)

    def start(self) -> None:
        """Score the data in view, whatever its size, and list its labels to check afresh."""
        self._begin(is_asked_for=True)

    def stop(self) -> None:
        self._job.cancel()
        self.changed.emit()

    def _is_small(self) -> bool:
        if self.source.kind == "mnist":
            return False
        try:
            return len(self.source.unedited(self.split)) <= MOST_ROWS_UNASKED
        except InputError:  # it has no rows, which the job will say
            return True

    def _begin(self, is_asked_for: bool) -> None:
        request = self._request
        self._started = request
        self._is_asked_for = is_asked_for
        self._problem = ""
        self.stage = "Preparing the rows"
        self.fraction = None
        work = partial(score, request, self.source, self._services.catalogue, self._score)
        self._job.start(work, self._take_score)
        self.changed.emit()

    def _take_score(self, new: LabScore) -> None:
        earlier = self._score
        self._scores[self._place] = new
        self._started = None
        is_same_task = earlier is not None and earlier.request.differs_only_in_rows(new.request)
        self.checks.take(new, keeps_order=is_same_task and not self._is_asked_for)
        self.changed.emit()

    def _take_problem(self, problem: str) -> None:
        self._problem = problem
        self._scores.pop(self._place, None)
        self._notice_change()

    def _take_progress(self, stage: str, fraction: float | None) -> None:
        self.stage = stage
        if fraction is not None:
            self.fraction = fraction
        self.progressed.emit()

    def _notice_change(self) -> None:
        """End work on data that is no longer in view, or whose score is at hand after an undo."""
        started = self._started
        if started:
            is_still_wanted = started.is_of_same_data(self._request) and self.is_outdated
            if not is_still_wanted:
                self._job.cancel()
                self._started = None
        if not self._score:
            self._scores.pop(self._place, None)
            self._checks.pop(self._place, None)
        self.checks.update()
        self.changed.emit()
