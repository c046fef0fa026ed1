"""The honest score of the data set in view, by cross-validation."""

from psygnal import Signal

from digitpad.dataset import Dataset
from digitpad.training.cross_validation import CrossValidation, cross_validate
from digitpad.workspace.data_viewer import DataViewer
from digitpad.workspace.form import Form
from digitpad.workspace.job import Job
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Source

MOST_ROWS_UNASKED = 5000
"""A data set with no more rows than this is cross-validated without being asked for."""


class Lab:
    """It cross-validates the training rows of the data set that the Data tab has in view."""

    changed = Signal()
    """The score has changed, or the work on it has begun or ended."""
    progressed = Signal()
    """`stage` and `fraction` have changed."""

    def __init__(self, services: Services, data_view: DataViewer, form: Form) -> None:
        self.result: CrossValidation | None = None
        self.data: Dataset | None = None
        """The rows that `result` is of."""
        self.writer_scores: dict[str, float] = {}
        """Each writer's accuracy, worst first, with those who are left out."""
        self.caveat = ""
        """A sentence on why the score may flatter, if it may."""
        self.problem = ""
        """Why there is no result, if cross-validation was refused."""
        self.stage = ""
        self.fraction: float | None = None
        self.writer = ""
        """Only this writer's labels are offered for checking. With "", everyone's are."""
        self._services = services
        self._data_view = data_view
        self._scored: Source | None = None
        self._job = Job(services.inbox)

    @property
    def source(self) -> Source:
        return self._data_view.source

    @property
    def is_running(self) -> bool:
        return self._job.busy

    @property
    def is_outdated(self) -> bool:
        """Whether the data has changed since `result` was worked out."""
        return self._scored is not self.source

    def follow(self) -> None:
        """Start on a small data set, if its score is not up to date. A view calls this to draw."""
        if self.is_outdated and not self.is_running and self.source.kind != "mnist":
            self.start()

    def start(self) -> None:
        source = self.source
        self._scored = source

        def work() -> tuple[Dataset, CrossValidation]:
            data = source.load("training")
            return data, cross_validate(self._services.catalogue.recipe(data), data)

        self._job.start(work, self._take)
        self.changed.emit()

    def stop(self) -> None:
        self._job.cancel()
        self.changed.emit()

    def narrow_to(self, writer: str) -> None:
        self.writer = writer
        self.changed.emit()

    def _take(self, outcome: tuple[Dataset, CrossValidation]) -> None:
        self.data, self.result = outcome
        self.writer_scores = dict(self.result.writers)
        self.changed.emit()
