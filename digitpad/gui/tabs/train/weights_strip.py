"""Train's strip of weights, which says whose they are."""

from digitpad.errors import InputError
from digitpad.gui.widgets.strip_card import StripCard
from digitpad.model.explanation import class_pictures
from digitpad.model.trained import Model
from digitpad.workspace import Workspace
from digitpad.workspace.kept_run import Run


class WeightsStrip(StripCard):
    """The weights of the pad's model or, beside a sweep's plots, of one of the sweep's runs."""

    def __init__(self, work: Workspace) -> None:
        super().__init__("live_weights")
        self._work = work
        self._read: tuple[Run, Model] | None = None
        """The last run whose model had to be read from its file."""

    def refresh(self, sweep_group: str) -> None:
        name, model = self._owner_of(sweep_group)
        self.show_owner(f"of {name}")
        self.pictures.show_pictures(*class_pictures(model))

    def _owner_of(self, sweep_group: str) -> tuple[str, Model]:
        """The name and the model to show. `sweep_group` is empty unless a sweep is plotted."""
        models = self._work.models
        members = [run for run in self._work.runs.of_group(sweep_group) if run.has_model]
        if members and models.choice.run not in members:
            run, remark = self._telling_member(members)
            try:
                return f"{run.name}{remark}", self._model_of(run)
            except InputError:  # picking the run tells what is wrong with its file
                pass
        return models.current_name, models.current

    def _telling_member(self, members: list[Run]) -> tuple[Run, str]:
        """The best of a sweep's runs once all have ended, and until then the newest."""
        newest = members[-1]
        trainer = self._work.trainer
        is_training = trainer.active and trainer.active.record.group == newest.record.group
        sweep = self._work.runs.sweep(newest.record.group)
        best = sweep.best if sweep and not is_training else None
        for run in members:
            if best and run.point.value == best.value:
                return run, ", the best"
        return newest, ""

    def _model_of(self, run: Run) -> Model:
        if run.frames:
            return run.model()
        if not self._read or self._read[0] is not run:
            self._read = run, run.model(self._work.catalogue.features)
        return self._read[1]
