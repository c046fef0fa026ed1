"""The keys by which the pad's models are known, and loading the model that a key stands for."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from digitpad.model.trained import Model
from digitpad.store import library
from digitpad.store.model_files import read_model
from digitpad.workspace.kept_run import Run
from digitpad.workspace.runs import Runs
from digitpad.workspace.services import Services

# A key is SAVED and then a model's name, or OF_RUN and then a run's id.
SAVED = "model:"
OF_RUN = "run:"
OF_LAST_RUN = OF_RUN  # with no id, the key stands for whichever run is the last


@dataclass(frozen=True)
class ModelChoice:
    """The model that the user has picked, and what reads the pad in its place."""

    key: str
    model: Model
    """The model as it was saved or trained."""
    run: Run | None = None
    shown: Model | None = None
    """The model adapted to the user's drawings, or a stand-in for it."""
    stand_in: str = ""
    """The name of the stand-in, if there is one."""

    @property
    def name(self) -> str:
        return self.run.name if self.run else self.key.removeprefix(SAVED)


class ModelLoader:
    """Finds a key's model among the shipped, saved and lent models, or among the runs."""

    def __init__(self, services: Services, runs: Runs) -> None:
        self.lent: dict[str, Path] = {}
        """The model files that a lesson's step has brought, by name. They are only ever read."""
        self._services = services
        self._runs = runs

    def paths(self) -> dict[str, Path]:
        return library.paths() | self.lent

    def is_lent(self, key: str) -> bool:
        return key.removeprefix(SAVED) in self.lent

    def can_delete(self, key: str) -> bool:
        return not (is_shipped(key) or self.is_lent(key))

    def run_of(self, key: str) -> Run | None:
        if not key.startswith(OF_RUN):
            return None
        return self._runs.get(key.removeprefix(OF_RUN))

    def load(self, key: str) -> ModelChoice | None:
        """Load a key's model. Return None if the model is no longer there."""
        feature_maps = self._services.catalogue.features
        if key.startswith(OF_RUN):
            run = self.run_of(key)
            if run is None or not run.has_model:
                return None
            return ModelChoice(key, run.model(feature_maps), run)
        path = self.paths().get(key.removeprefix(SAVED))
        if path is None:
            return None
        model = shipped_model(path) if is_shipped(key) else read_model(path, feature_maps)
        return ModelChoice(key, model)


def default_choice() -> ModelChoice:
    model = shipped_model(library.SHIPPED[library.DEFAULT])
    return ModelChoice(SAVED + library.DEFAULT, model)


def is_shipped(key: str) -> bool:
    return key.removeprefix(SAVED) in library.SHIPPED


@cache
def shipped_model(path: Path) -> Model:
    """Read a shipped model only once, since its file never changes."""
    return read_model(path)
