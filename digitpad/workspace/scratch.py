"""A second workspace, in which things can be tried without a change to the user's own."""

from psygnal import Signal

from digitpad.workspace.job import nothing
from digitpad.workspace.whole import Workspace


class ScratchWorkspace(Workspace):
    """A workspace whose pad, form, data, scenes, undo history and temporary runs end with it.

    It stores drawings, saved models and all other runs where the main workspace does, and as soon
    as they are made. So it has no files of its own to clear up, and a kill loses nothing.
    """

    dropped = Signal()
    """It has saved all that it had to, and will send no more signals."""

    def __init__(self, main: Workspace) -> None:
        super().__init__(main=main)
        self._main_workspace = main
        self._first_catalogue = main.catalogue
        self.drawings.start_from(main.drawings)
        self.pad.start_from(main.pad)

    def drop(self) -> None:
        """Stop working. This returns at once, while what is being saved is finished."""
        self.stop_working()
        self._close_when_saved()

    def _close_when_saved(self) -> None:
        saving = [job for job in self.inbox.jobs if job.has_queued_work]
        if saving:
            saving[0].queue(nothing, after=self._close_when_saved)
            return
        self.inbox.close()
        self._main_workspace.tidying.queue(self.inbox.join_threads)
        self._hand_over()
        self.dropped.emit()

    def _hand_over(self) -> None:
        """Bring the main workspace up to date with what was made here to last."""
        main = self._main_workspace
        if self.catalogue is not self._first_catalogue:
            main.follow_plugins()
        main.runs.adopt([run for run in self.runs.all if not run.is_temporary])
        main.models.make_way_for_last_run()
        main.refresh()
