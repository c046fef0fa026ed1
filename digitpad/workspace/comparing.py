"""The models that are side by side in Compare."""

from digitpad.scenes.compare.compare_state import CompareState
from digitpad.scenes.scene import Scene
from digitpad.workspace.services import Services


class Comparing(Scene[CompareState]):
    def __init__(self, services: Services) -> None:
        super().__init__(CompareState, services.memory)
