"""A bare classifier: all that it takes to get from an image to a class."""

from dataclasses import dataclass

from digitpad.engine.arrays import Bias, Images, Scores, Weights
from digitpad.engine.families import Family
from digitpad.engine.fast.blocks import map_rows
from digitpad.engine.features import FeatureMap
from digitpad.engine.network import Layer, forward


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    """Images become features, and the layers turn those into a score for each class."""

    classes: tuple[str, ...]
    feature_map: FeatureMap
    family: Family
    layers: tuple[Layer, ...]

    @property
    def weights(self) -> Weights:
        """The last layer's weights."""
        return self.layers[-1].weights

    @property
    def bias(self) -> Bias:
        """The last layer's bias."""
        return self.layers[-1].bias

    @property
    def hidden(self) -> int:
        """The number of hidden units, which is 0 for a linear model."""
        return sum(len(layer.bias) for layer in self.layers[:-1])

    def scores(self, images: Images) -> Scores:
        def scores_of_block(block: Images) -> Scores:
            return forward(self.layers, self.feature_map.features(block))

        return map_rows(scores_of_block, images)
