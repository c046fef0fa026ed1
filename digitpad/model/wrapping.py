"""Catch arithmetic on bytes that wraps around, as 200 + 100 gives 44 in `uint8`."""

from typing import Any

import numpy as np

from digitpad.engine.arrays import Array

CAN_WRAP = (np.add, np.subtract, np.multiply, np.power, np.square, np.matmul, np.negative)


class WatchedBytes(np.ndarray):
    """This array does its arithmetic a second time in floats, and raises if the results differ."""

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        """NumPy calls this method in place of any elementwise operation on the array."""
        inputs = tuple(unwatched(value) for value in inputs)
        if "out" in options:  # as in `images *= 2`
            options["out"] = tuple(unwatched(value) for value in options["out"])

        # The exact result comes first, because the operation may overwrite its inputs.
        exact = None
        if ufunc in CAN_WRAP and method == "__call__":
            exact = ufunc(*(np.asarray(value, float) for value in inputs))
        result = getattr(ufunc, method)(*inputs, **options)

        is_bytes = isinstance(result, np.ndarray) and result.dtype == np.uint8
        if not is_bytes:
            return result
        if exact is not None:
            require_exact(result, exact, ufunc.__name__)
        return result.view(WatchedBytes)


def require_exact(result: Array, exact: Array, operation: str) -> None:
    is_wrong = result != exact
    if is_wrong.any():
        first_wrong = np.argmax(is_wrong)
        raise OverflowError(
            f"the images are bytes (uint8), so {operation} overflows, and gives "
            f"{result.flat[first_wrong]} in place of {exact.flat[first_wrong]:g}. "
            "Divide them by 255 first."
        )


def unwatched(value: Any) -> Any:
    return value.view(np.ndarray) if isinstance(value, WatchedBytes) else value
