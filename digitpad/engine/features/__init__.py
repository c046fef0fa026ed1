"""Feature maps: fixed basis functions of the image, on which the model is linear.

To add one, subclass FeatureMap and give it a line in FEATURE_MAPS.
"""

from digitpad.engine.features.base import FeatureMap, Pixels
from digitpad.engine.features.directions import Directions
from digitpad.engine.features.quadratic import Quadratic
from digitpad.engine.features.upright import Upright

__all__ = ["FEATURE_MAPS", "FeatureMap", "Pixels", "id_of"]

FEATURE_MAPS: dict[str, type[FeatureMap]] = {
    "pixels": Pixels,
    "upright": Upright,
    "quadratic": Quadratic,
    "directions": Directions,
}


def id_of(feature_map: FeatureMap) -> str:
    ids = {kind: name for name, kind in FEATURE_MAPS.items()}
    return ids.get(type(feature_map), type(feature_map).__name__)
