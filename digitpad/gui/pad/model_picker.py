"""The choice of the model that reads the pad."""

from digitpad.gui.widgets.controls import Combo
from digitpad.workspace.models import Models


class ModelPicker(Combo):
    """A list of the models on offer, which follows the workspace's choice."""

    def __init__(self, models: Models) -> None:
        super().__init__("model", "Model", "The model that reads the pad.", self._pick_model)
        self._models = models
        self._keys: list[str] = []
        self._list_models()
        models.changed.connect(self._list_models)

    def _list_models(self) -> None:
        names_by_key = self._models.offered()
        self._keys = list(names_by_key)
        self.offer(list(names_by_key.values()), self._keys.index(self._models.choice.key))

    def _pick_model(self) -> None:
        self._models.pick(self._keys[self.currentIndex()])
