"""A student's code, run in a process of its own."""

from collections.abc import Sequence
from typing import Self

from digitpad.course.homework.calls import Answer, Arguments, Failure
from digitpad.course.homework.epoch import Epoch, Halt
from digitpad.course.homework.source import Piece
from digitpad.engine.arrays import Array, Bias, Images, Targets, Weights


class StudentProcess:
    """A context manager, and a `Caller`. Whatever waits for it can be cancelled by `progress`."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.remarks: list[str] = []
        """A sentence for each top-level statement that failed."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __call__(self, name: str, arguments: Arguments) -> Answer | Failure:
        raise NotImplementedError

    @property
    def printed(self) -> str:
        """What the code has printed. If that was cut short, its last line says so."""
        raise NotImplementedError

    def hold_rows(self, images: Images, targets: Targets) -> None:
        """Give it the rows to train on. The images are bytes, which it divides by 255."""
        raise NotImplementedError

    def train_epoch(
        self, weights: Weights, bias: Bias, order: Array, batch_size: int, rate: float
    ) -> Epoch | Halt:
        """Train on the rows that `order` numbers, which may be only some of those held."""
        raise NotImplementedError
