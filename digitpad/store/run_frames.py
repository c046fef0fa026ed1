"""A few of a run's earlier weights, kept in a file beside its model so that it can be replayed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from digitpad.data.formats.numpy_files import read_npz
from digitpad.data.safety import decoding, reading
from digitpad.engine.arrays import Array
from digitpad.engine.network import Layer
from digitpad.errors import InputError
from digitpad.model.trained import Model
from digitpad.store.writing import writing

MOST_FRAMES = 16
MOST_BYTES = 2_000_000  # of weights, in one run's file
STORED_TYPE = np.dtype(np.float32)


def worth_keeping(frames: Sequence[Model]) -> list[Model]:
    """Choose among the frames before the last. More come from early on, when most changes."""
    *earlier, last = frames
    numbers = sum(layer.weights.size + layer.bias.size for layer in last.layers)
    room = min(MOST_BYTES // (numbers * STORED_TYPE.itemsize), MOST_FRAMES)
    if len(earlier) <= room:
        return earlier
    # Each gap is one frame, and a share of those to skip that grows from gap to gap.
    skipped = (len(earlier) - room) * (np.arange(room) / max(room, 1)) ** 2
    return [earlier[place + int(skipped[place])] for place in range(room)]


def write_frames(frames: Sequence[Model], path: Path, epoch: int | None = None) -> None:
    """Write some frames, with that of `epoch`. A model too large for even one leaves no file."""
    chosen = worth_keeping(frames)
    kept = [frame for frame in frames[:-1] if frame in chosen or frame.results["epochs"] == epoch]
    if not kept:
        return
    arrays: dict[str, Any] = {"epochs": [int(frame.results["epochs"]) for frame in kept]}
    for depth in range(len(kept[0].layers)):
        layers = [frame.layers[depth] for frame in kept]
        arrays[f"weights_{depth}"] = np.array([layer.weights for layer in layers], STORED_TYPE)
        arrays[f"bias_{depth}"] = np.array([layer.bias for layer in layers], STORED_TYPE)
    with writing(path, None) as file:
        np.savez(file, allow_pickle=False, **arrays)


def read_frames(path: Path, last: Model) -> list[Model]:
    """The stored frames of the run that ended with this model, and then the model itself."""
    with reading(path, "a run’s frames"), decoding():
        arrays = {name: stored.load() for name, stored in read_npz(path, 2 * MOST_BYTES).items()}
        frames = []
        for place, epoch in enumerate(arrays["epochs"].tolist()):
            layers = [
                Layer(
                    checked_like(arrays[f"weights_{depth}"][place], layer.weights),
                    checked_like(arrays[f"bias_{depth}"][place], layer.bias),
                )
                for depth, layer in enumerate(last.layers)
            ]
            frames.append(at_epoch(last, epoch, layers))
    return [*frames, last]


def checked_like(stored: Array, final: Array) -> Array:
    """A stored array, in the type of the final model's, whose shape it must have."""
    if stored.shape != final.shape or not np.isfinite(stored).all():
        raise InputError("it is damaged: its weights do not fit the run’s model.")
    return stored.astype(final.dtype)


def at_epoch(last: Model, epoch: int, layers: Sequence[Layer]) -> Model:
    """The model that a run had at an earlier epoch, given its last one and the earlier weights."""
    curves = {name: curve[: epoch + 1] for name, curve in last.curves.items()}
    results = {name: float(curve[-1]) for name, curve in curves.items()} | {"epochs": epoch}
    return replace(last, layers=tuple(layers), results=results, curves=curves)
