"""What digitpad and a student's process say to each other.

A message is a line of JSON. Nothing is unpickled: only the types listed here can be made from one.
"""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from digitpad.course.homework.calls import Answer, Arguments, CallTrouble, Failure
from digitpad.course.homework.running.epoch import Halt, LearntEpoch
from digitpad.engine.arrays import Array, Bias, Weights

LONGEST_MESSAGE = 32_000_000  # bytes
MOST_NUMBERS = 1_000_000  # in an answer, which then fits in a message
MOST_PRINTED = 10_000  # characters


@dataclass(frozen=True)
class RunStatement:
    """Run a top-level statement. The reply is `Done` or a `Failure`."""

    piece: str
    text: str
    first_line: int
    binds: tuple[str, ...]
    """The names that it sets."""
    is_quiet: bool
    """It has been run before, so what it prints is known."""


@dataclass(frozen=True)
class Call:
    """The reply is an `Answer` or a `Failure`."""

    function: str
    arguments: Arguments


@dataclass(frozen=True)
class Train:
    """The reply is a `LearntEpoch` or a `Halt`."""

    images_file: str
    targets_file: str
    weights: Weights
    bias: Bias
    order: Array
    batch_size: int
    rate: float


@dataclass(frozen=True)
class Done:
    """The process has started, or has run a statement."""


@dataclass(frozen=True)
class Printed:
    text: str


@dataclass(frozen=True)
class Busy:
    """What the process is doing. It says this several times a second while it works."""

    function: str = ""
    calls: int = 0
    """How many calls it has begun. Each has its own time."""
    line: int | None = None
    is_importing: bool = False


Request = RunStatement | Call | Train
TYPES: dict[str, type] = {
    kind.__name__: kind
    for kind in (RunStatement, Call, Train, Done, Printed, Busy, Answer, Failure, LearntEpoch, Halt)
}


def encoded(message: object) -> bytes:
    return json.dumps(message, default=as_plain_data).encode() + b"\n"


def decoded(line: bytes) -> object:
    """The message, or None if the line is not one."""
    try:
        return json.loads(line, object_hook=from_plain_data)
    except (ValueError, TypeError, LookupError, RecursionError):
        return None


def as_plain_data(thing: Any) -> object:
    if isinstance(thing, np.generic):
        return thing.item()
    if isinstance(thing, np.ndarray):
        content = b64encode(thing.tobytes()).decode()
        return {"type": "array", "dtype": thing.dtype.str, "shape": thing.shape, "bytes": content}
    if isinstance(thing, CallTrouble):
        return {"type": "trouble", "value": thing.value}
    values = {field.name: getattr(thing, field.name) for field in fields(thing)}
    return {"type": type(thing).__name__, **values}


def from_plain_data(data: dict[str, Any]) -> object:
    kind = data.pop("type")
    if kind == "array":  # `frombuffer` refuses arrays of objects
        return np.frombuffer(b64decode(data["bytes"]), data["dtype"]).reshape(data["shape"]).copy()
    if kind == "trouble":
        return CallTrouble(data["value"])
    values = {name: tuple(each) if isinstance(each, list) else each for name, each in data.items()}
    return TYPES[kind](**values)
