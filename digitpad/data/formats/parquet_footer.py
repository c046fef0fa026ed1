"""The sizes that a Parquet file states, so that a file past a limit is refused before it is read.

arro3 does not tell them. They are in the file's footer, which is one struct in Thrift's compact
protocol: a series of numbered fields, each of which starts with a byte that gives its type.
"""

import os
from dataclasses import dataclass
from enum import IntEnum
from io import BytesIO
from pathlib import Path
from typing import Any

from digitpad import progress
from digitpad.data.safety import DamagedError

MAGIC = b"PAR1"
ENDING_BYTES = 8  # the footer's length, and then MAGIC

# The numbers of the fields that we need, in the footer, in a row group and in a column's metadata.
ROW_GROUPS = 4
GROUP_COLUMNS = 1
GROUP_BYTES = 2
GROUP_ROWS = 3
COLUMN_METADATA = 3
COLUMN_TYPE = 1
COLUMN_PATH = 3
COLUMN_BYTES = 6

BYTE_STRING_TYPES = 6, 7  # Parquet's other types are numbers
LARGEST_NUMBER_BYTES = 12


class ThriftType(IntEnum):
    TRUE = 1
    FALSE = 2
    BYTE = 3
    INT16 = 4
    INT32 = 5
    INT64 = 6
    DOUBLE = 7
    BINARY = 8
    LIST = 9
    SET = 10
    STRUCT = 12


INTEGERS = ThriftType.INT16, ThriftType.INT32, ThriftType.INT64
BOOLEANS = ThriftType.TRUE, ThriftType.FALSE
LONG_LIST = 15  # in place of a list's length, this says that the length follows


@dataclass(frozen=True)
class StatedSize:
    rows: int
    unpacked_bytes: int
    row_bytes: int
    """How large one row may be, as far as the footer tells."""


def stated_size(path: Path) -> StatedSize:
    groups = ThriftReader(footer_of(path), f"Reading {path.name}").struct()[ROW_GROUPS]
    rows = sum(group[GROUP_ROWS] for group in groups)
    unpacked_bytes = sum(group[GROUP_BYTES] for group in groups)
    row_sizes = [sum(map(largest_cell, group[GROUP_COLUMNS])) for group in groups]
    return StatedSize(rows, unpacked_bytes, max(row_sizes, default=0))


def largest_cell(column: dict[int, Any]) -> int:
    """A repeated text, picture or list is stored once, so a cell may be as large as its column."""
    about = column[COLUMN_METADATA]
    is_nested = len(about[COLUMN_PATH]) > 1
    if is_nested or about[COLUMN_TYPE] in BYTE_STRING_TYPES:
        return int(about[COLUMN_BYTES])
    return LARGEST_NUMBER_BYTES


def footer_of(path: Path) -> bytes:
    with path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - ENDING_BYTES, 0))
        length = int.from_bytes(file.read(4), "little")
        start = size - ENDING_BYTES - length
        if file.read() != MAGIC or start < 0:
            raise DamagedError
        file.seek(start)
        return file.read(length)


class ThriftReader:
    """Reads the types that a footer uses. It raises an error as soon as the bytes run out."""

    def __init__(self, data: bytes, stage: str) -> None:
        self._stream = BytesIO(data)
        self._stage = stage

    def struct(self) -> dict[int, Any]:
        """Read a struct, and give each field's value by the field's number."""
        fields = {}
        number = 0
        while header := self._byte():
            step, kind = divmod(header, 16)
            number = number + step if step else self._integer()
            if kind not in BOOLEANS:  # a boolean field is only its header
                fields[number] = self._value(kind)
        return fields

    def _value(self, kind: int) -> Any:
        if kind in INTEGERS:
            return self._integer()
        match kind:
            case ThriftType.STRUCT:
                return self.struct()
            case ThriftType.LIST | ThriftType.SET:
                return self._list()
            case ThriftType.BINARY:
                return self._stream.read(self._unsigned())
            case ThriftType.DOUBLE:
                return self._stream.read(8)
            case ThriftType.BYTE | ThriftType.TRUE | ThriftType.FALSE:
                return self._byte()
        raise DamagedError

    def _list(self) -> list[Any]:
        length, kind = divmod(self._byte(), 16)
        if length == LONG_LIST:
            length = self._unsigned()
            progress.report(self._stage)
        if length > len(self._stream.getbuffer()):  # each item takes at least a byte
            raise DamagedError
        return [self._value(kind) for _ in range(length)]

    def _integer(self) -> int:
        """Read a signed number. 0, -1, 1, -2 and so on are stored as 0, 1, 2, 3."""
        half, is_negative = divmod(self._unsigned(), 2)
        return -half - 1 if is_negative else half

    def _unsigned(self) -> int:
        """Read a number that has seven bits in each byte. The eighth says that more follow."""
        number = 0
        for shift in range(0, 64, 7):
            has_more, bits = divmod(self._byte(), 128)
            number += bits << shift
            if not has_more:
                return number
        raise DamagedError

    def _byte(self) -> int:
        return self._stream.read(1)[0]
