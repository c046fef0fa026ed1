"""The array type and the image size that every module shares."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

SIDE = 28
PIXELS = SIDE * SIDE
