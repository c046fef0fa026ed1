"""The events that take an error's cause away, where the part that told of it cannot see them."""

from psygnal import SignalInstance

from digitpad.workspace.form import Form
from digitpad.workspace.messages import Cause, Trouble
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services
from digitpad.workspace.sources import Sources
from digitpad.workspace.trainer import Trainer


def settle_errors_in_time(
    services: Services, sources: Sources, form: Form, runs: Runs, trainer: Trainer
) -> None:
    messages = services.messages
    files = services.files

    def settle_on(signal: SignalInstance, *causes: Cause) -> None:
        def settle() -> None:
            for cause in causes:
                messages.settle(cause)

        signal.connect(settle)

    settle_on(form.changed, Trouble.REQUEST)
    settle_on(trainer.began, trainer.job)
    settle_on(runs.kept_after_all, Trouble.UNKEPT_RUNS)
    settle_on(sources.opened_file, Trouble.DATA_ON_DISK)
    settle_on(files.busy_changed, Trouble.BUSY)
    files.refused.connect(lambda problem: messages.error(problem, cause=Trouble.BUSY))
