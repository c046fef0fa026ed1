"""Names for the arrays, with their shapes: n rows, d features and k classes."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

Images = Array  # n × 28 × 28 bytes; ink is bright
Features = Array  # n × d
Weights = Array  # d × k
Bias = Array  # k
Scores = Array  # n × k, any real numbers
Probabilities = Array  # n × k, from 0 to 1
Targets = Array  # n class numbers
OneHot = Array  # n × k, a 1 in each row's class and 0 elsewhere
Losses = Array  # n
Parameters = Array  # every weight and bias, in one vector

SIDE = 28  # of an image, in pixels
PIXELS = SIDE * SIDE
