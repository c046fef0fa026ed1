"""Anything with a `step`, as an optimizer that is held to the engine's rules."""

from dataclasses import dataclass, replace
from inspect import isclass
from typing import Any, ClassVar

import numpy as np

from digitpad.engine.arrays import Parameters
from digitpad.engine.objective import Objective, Point
from digitpad.engine.optimizers import OPTIMIZERS, Ending, Optimizer, Step
from digitpad.own.blame import OwnCodeError, blaming, file_of, name_of


@dataclass(frozen=True)
class OwnOptimizer(Optimizer):
    given: ClassVar[Any]
    """A class, of which each run gets an object of its own; or an object."""
    name: ClassVar[str]
    plugin: ClassVar[str]

    def init(self, parameters: Parameters) -> tuple[Any, Any]:
        with blaming(self.name, file_of(self.given)):
            inner = self.given() if isclass(self.given) else self.given
            return inner, inner.init(parameters.copy()) if hasattr(inner, "init") else None

    def step(self, objective: Objective, point: Point, state: tuple[Any, Any]) -> Step:
        inner, own_state = state
        # Copies, since `parameters -= …` would otherwise change the models of earlier epochs.
        lent = replace(point, parameters=point.parameters.copy(), gradient=point.gradient.copy())
        with blaming(self.name, file_of(self.given)):
            returned = self._ask(inner, objective, lent, own_state)
            step = Step(*returned) if isinstance(returned, tuple) else Step(returned, own_state)
            parameters = np.array(step.parameters, point.parameters.dtype)
        if parameters.shape != point.parameters.shape or not isinstance(step.ending, Ending | None):
            raise OwnCodeError(
                f"{self.name}.step must return the new parameters, shaped like point.parameters, "
                "and its state."
            )
        return Step(parameters, (inner, step.state), step.ending)

    def _ask(self, inner: Any, *arguments: Any) -> Any:
        return inner.step(*arguments)


@dataclass(frozen=True)
class OwnWithRate(OwnOptimizer):
    learning_rate: float

    def _ask(self, inner: Any, *arguments: Any) -> Any:
        """The form, a sweep or the fading of batches may have set another rate than its own."""
        usual = inner.learning_rate
        object.__setattr__(inner, "learning_rate", self.learning_rate)  # it may be frozen
        try:
            return inner.step(*arguments)
        finally:
            object.__setattr__(inner, "learning_rate", usual)


def optimizer_of(given: Any, plugin: str = "") -> OwnOptimizer:
    name = name_of(given)
    name = (
        f"own_{name}"
        if name in OPTIMIZERS and not isinstance(OPTIMIZERS[name], OwnOptimizer)
        else name
    )
    if not callable(getattr(given, "step", None)):
        raise OwnCodeError(
            f"{name} is no optimizer: it needs a method step(self, objective, point, state)."
        )
    with blaming(name, file_of(given)):
        sample = given() if isclass(given) else given
        rate = getattr(sample, "learning_rate", None)
        about = {
            n: getattr(sample, n, getattr(Optimizer, n))
            for n in ("epochs", "batch_size", "convex_only")
        }
        kind = type(
            name,
            (OwnOptimizer if rate is None else OwnWithRate,),
            about | {"given": staticmethod(given), "name": name, "plugin": plugin},
        )
        made: OwnOptimizer = kind() if rate is None else kind(float(rate))
    return made
