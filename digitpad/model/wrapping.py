"""Catch arithmetic on bytes that wraps around, as 200 + 100 gives 44 in `uint8`."""

from typing import Any

import numpy as np

CAN_WRAP = (np.add, np.subtract, np.multiply, np.power, np.square, np.matmul, np.negative)


class WatchedBytes(np.ndarray):
    """An array that works each sum out again in floats, and objects if the two differ."""

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        inputs = tuple(map(unwatched, inputs))
        if "out" in options:  # as for `images *= 2`
            options["out"] = tuple(map(unwatched, options["out"]))
        truth = None
        if ufunc in CAN_WRAP and method == "__call__":
            truth = ufunc(*(np.asarray(value, float) for value in inputs))
        result = getattr(ufunc, method)(*inputs, **options)
        if not (isinstance(result, np.ndarray) and result.dtype == np.uint8):
            return result
        if truth is not None and (result != truth).any():
            at = np.argmax(result != truth)
            raise OverflowError(
                f"the images are bytes (uint8), so {ufunc.__name__} overflows, and gives "
                f"{result.flat[at]} in place of {truth.flat[at]:g}. Divide them by 255 first."
            )
        return result.view(WatchedBytes)


def unwatched(value: Any) -> Any:
    return value.view(np.ndarray) if isinstance(value, WatchedBytes) else value
