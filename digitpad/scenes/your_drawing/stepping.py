"""One step of gradient descent on one image, worked out."""

from dataclasses import dataclass, replace

from digitpad.engine.arrays import Array, Features, Targets
from digitpad.engine.families import wanted_outputs
from digitpad.engine.network import forward
from digitpad.engine.objective import Objective
from digitpad.engine.optimizers.first_order import GradientDescent
from digitpad.model.explanation import class_weights
from digitpad.model.trained import Model


def stepped(model: Model, features: Features, targets: Targets, rate: float) -> Model:
    """The model after `W ← W − rate × gradient`. There is no penalty: only these rows move it."""
    objective = Objective(model.family, features, targets, 0, model.layers)
    point = objective.at(objective.first_parameters())
    step = GradientDescent(rate).step(objective, point, None)
    return replace(model, layers=objective.layers(step.parameters))


@dataclass(frozen=True, eq=False)
class WorkedStep:
    """A step on one image. Each array has a number or a picture for each score."""

    before: Model
    after: Model
    p: Array
    y: Array
    gradient: Array
    weights_before: Array
    weights_after: Array

    @property
    def names(self) -> tuple[str, ...]:
        """The class of each score. Where two classes share one score, it is the second's."""
        return self.before.classes[-len(self.p) :]


def work_out(model: Model, image: Array, targets: Targets, rate: float) -> WorkedStep:
    """Work out the step on an image. `targets` holds its one true class."""
    features = model.feature_map(image[None])
    after = stepped(model, features, targets, rate)
    weights_before = score_pictures(model)
    weights_after = score_pictures(after)
    return WorkedStep(
        before=model,
        after=after,
        p=model.family.mean(forward(model.layers, features))[0],
        y=wanted_outputs(targets, len(model.bias))[0],
        gradient=(weights_before - weights_after) / rate,
        weights_before=weights_before,
        weights_after=weights_after,
    )


def score_pictures(model: Model) -> Array:
    """A picture of the weights of each of the model's scores."""
    scores = len(model.bias)
    return model.feature_map.pictures(class_weights(model)[:, -scores:])
