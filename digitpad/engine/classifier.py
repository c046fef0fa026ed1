"""A bare classifier: all that it takes to get from an image to a class."""

from dataclasses import dataclass

from digitpad.engine.arrays import Bias, Images, Scores, Weights
from digitpad.engine.families import Family
from digitpad.engine.fast.blocks import map_rows
from digitpad.engine.features import FeatureMap
from digitpad.engine.network import Layer, forward


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    classes: tuple[str, ...]
    feature_map: FeatureMap
    family: Family
    layers: tuple[Layer, ...]

    @property
    def weights(self) -> Weights:
        return self.layers[-1].weights

    @property
    def bias(self) -> Bias:
        return self.layers[-1].bias

    @property
    def hidden(self) -> int:
        return sum(len(layer.bias) for layer in self.layers[:-1])

    def scores(self, images: Images) -> Scores:
        return map_rows(lambda part: forward(self.layers, self.feature_map.features(part)), images)
