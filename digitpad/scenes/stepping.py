"""One step of gradient descent on one image, worked out."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from digitpad.engine.arrays import Array, Features, Targets
from digitpad.engine.classifier import Classifier
from digitpad.engine.families import wanted
from digitpad.engine.network import forward
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers.first_order import GradientDescent
from digitpad.model.explanation import class_weights

M = TypeVar("M", bound=Classifier)


def stepped(model: M, features: Features, targets: Targets, rate: float) -> M:
    """With no penalty, so that only these rows move the weights."""
    objective = Objective(model.family, features, targets, 0, model.layers)
    step = GradientDescent(rate).step(objective, objective.at(objective.first_parameters()), None)
    return replace(model, layers=objective.layers(step.parameters))


@dataclass(frozen=True, eq=False)
class WorkedStep(Generic[M]):
    """Each array has an entry for each of the model's scores."""

    before: M
    after: M
    p: Array
    y: Array
    gradient: Array
    """As pictures, like the two below."""
    weights_before: Array
    weights_after: Array

    @property
    def names(self) -> tuple[str, ...]:
        return self.before.classes[-len(self.p) :]


def work_out(model: M, image: Array, targets: Targets, rate: float) -> WorkedStep[M]:
    features, columns = model.feature_map(image[None]), len(model.bias)
    after = stepped(model, features, targets, rate)
    old, new = (model.feature_map.pictures(class_weights(m)[:, -columns:]) for m in (model, after))
    p = model.family.mean(forward(model.layers, features))[0]
    return WorkedStep(model, after, p, wanted(targets, columns)[0], (old - new) / rate, old, new)
