"""The scene of Why: the state, applied to the pad's model and image."""

from collections.abc import Callable

import numpy as np

from digitpad.engine.arrays import Array
from digitpad.model.explanation import explain
from digitpad.model.trained import Model
from digitpad.scenes.scene import Remembering, Scene
from digitpad.scenes.why.explained_digit import ExplainedDigit, PicturedModel
from digitpad.scenes.why.why_state import WhyState


class WhyScene(Scene[WhyState]):
    """The two classes that the user has pinned last as long as their drawing does."""

    def __init__(
        self, memory: Remembering, model: Callable[[], Model], image: Callable[[], Array]
    ) -> None:
        super().__init__(WhyState, memory)
        self._model = model
        self._image = image
        self._had_ink = bool(image().any())
        self._pictured: PicturedModel | None = None

    @property
    def is_pinned(self) -> bool:
        """Whether a class that the user has chosen is being compared."""
        classes = self._model().classes
        return self.state.this in classes or self.state.that in classes

    def unpin(self) -> None:
        """Go back to comparing the two likeliest classes."""
        self.change(this="", that="")

    def follow_pad(self) -> None:
        has_ink = bool(self._image().any())
        if self._had_ink and not has_ink:
            self.unpin()
        self._had_ink = has_ink

    def explained(self) -> ExplainedDigit:
        model = self._model()
        image = self._image()
        if self._pictured is None or self._pictured.model is not model:
            self._pictured = PicturedModel(model)
        why = explain(model, image)
        first, second = compared_classes(self.state, model.classes, why.class_scores)
        return ExplainedDigit(self._pictured, image, why, first, second, self.state.shift)


def compared_classes(state: WhyState, classes: tuple[str, ...], scores: Array) -> tuple[int, int]:
    """The numbers of the state's two classes. The likeliest others stand in for any it lacks."""
    ranking = [classes[number] for number in np.argsort(-scores, kind="stable")]
    others = (label for label in ranking if label not in (state.this, state.that))
    this = state.this if state.this in classes else next(others)
    that = state.that if state.that in classes else next(others)
    return classes.index(this), classes.index(that)
