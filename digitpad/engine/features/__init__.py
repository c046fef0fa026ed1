"""Feature maps: fixed basis functions of the image, on which the model is linear.

To add one, subclass FeatureMap and give it a line in FEATURE_MAPS.
"""

from collections.abc import Mapping

from digitpad.engine.features.directions import Directions
from digitpad.engine.features.feature_map import FeatureMap, Pixels
from digitpad.engine.features.quadratic import Quadratic
from digitpad.engine.features.upright import Upright

__all__ = ["FEATURE_MAPS", "FeatureMap", "FeatureMaps", "Pixels"]

FeatureMaps = Mapping[str, type[FeatureMap]]
"""Kinds of feature map, by id."""

FEATURE_MAPS: FeatureMaps = {kind.id: kind for kind in (Pixels, Upright, Quadratic, Directions)}
