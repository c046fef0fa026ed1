"""Arrays as Qt's images: ink, signed values, or colours."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import (
    QImage,
)

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme

ZERO_LEVEL = theme.SIGNED_LEVELS // 2  # the place of zero in the table of signed colours


def indexed_image(levels: Array, colours: Sequence[int]) -> QImage:
    """Make an image from height × width places in a table of colours."""
    height, width = levels.shape
    data = levels.astype(np.uint8).tobytes()
    image = QImage(data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(colours)
    return image.convertToFormat(QImage.Format.Format_RGB32)  # a copy, which outlives `data`


def rgb_image(pixels: Array) -> QImage:
    """Make an image from height × width × 3 values between 0 and 255."""
    height, width, _ = pixels.shape
    data = pixels.astype(np.uint8).tobytes()
    return QImage(data, width, height, 3 * width, QImage.Format.Format_RGB888).copy()


def picture_of(values: Array, limit: float = 0) -> QImage:
    """Make an image of signed values up to ± `limit`, or, with no limit, of ink from 0 to 255."""
    if not limit:
        return indexed_image(values.clip(0, 255), theme.ink_table())
    shares = (values / limit).clip(-1, 1)
    levels = np.rint(shares * ZERO_LEVEL + ZERO_LEVEL)
    return indexed_image(levels, theme.signed_table())


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
