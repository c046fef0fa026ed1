"""A photo as it is shown, with the ink that was left out of its reading in grey."""

from collections.abc import Sequence
from itertools import product
from math import ceil

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from digitpad.data.predicting import Photo
from digitpad.engine.arrays import Array
from digitpad.gui.pad.boxes import boxes_in
from digitpad.gui.widgets.images import rgb_image
from digitpad.ink.strokes import Piece, box_around
from digitpad.model.trained import Character

MARGIN_ON_PHOTO = 2  # pixels between a character and its box
BLUR = 1  # pixels of a photo by which a mark's soft edge reaches beyond its body
GREY_CONTRAST = 32  # the most between the paper and ink that was left out, of 255 levels
SAMPLE_STEP = 8  # the paper's tone is judged from pixels this far apart


class PhotoLayer:
    """The painter of a photo, which keeps the pictures that take time to make."""

    def __init__(self) -> None:
        self._photo: Photo | None = None
        self._full_size = QImage()
        self._reduced = QImage()

    def paint(self, painter: QPainter, photo: Photo, frame: QRectF) -> None:
        if photo is not self._photo:
            self._photo = photo
            self._full_size = rgb_image(greyed(photo))
            self._reduced = QImage()
        size = (frame.size() * painter.device().devicePixelRatioF()).toSize()
        if size.width() >= self._full_size.width():
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(frame, self._full_size)
            return
        if size != self._reduced.size():  # a painter alone would lose thin lines
            smoothly = Qt.TransformationMode.SmoothTransformation
            self._reduced = self._full_size.scaled(size, mode=smoothly)
        painter.drawImage(frame, self._reduced)


def fitted_frame(photo: Photo, room: QRectF) -> QRectF:
    """Return the largest frame of the photo's shape that fits in the middle of `room`."""
    height, width, _ = photo.pixels.shape
    size = QSizeF(width, height).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
    frame = QRectF(room.topLeft(), size)
    frame.moveCenter(room.center())
    return frame


def boxes_on_photo(characters: Sequence[Character], photo: Photo, frame: QRectF) -> list[QRectF]:
    scale = max(frame.width(), frame.height()) / photo.side
    return boxes_in(characters, frame, scale, MARGIN_ON_PHOTO)


def greyed(photo: Photo) -> Array:
    """Return a photo's pixels, with the ink that was left out in a grey close to the paper."""
    found = photo.found
    if not found.left_out:
        return photo.pixels
    read_ink = [piece for group in found.groups for piece in group]
    is_left_out = pixels_under(found.left_out, photo) & ~pixels_under(read_ink, photo)
    paper = tone_of_paper(read_ink or found.left_out, photo)
    pixels = photo.pixels.copy()
    pixels[is_left_out] = pixels[is_left_out].clip(paper - GREY_CONTRAST, paper + GREY_CONTRAST)
    return pixels


def tone_of_paper(writing: Sequence[Piece], photo: Photo) -> float:
    """Return the usual level of the pixels in the box around some writing, from 0 to 255."""
    left, top, right, bottom = (int(side * photo.scale) for side in box_around(writing))
    rows = slice(max(top, 0), bottom + 1, SAMPLE_STEP)
    columns = slice(max(left, 0), right + 1, SAMPLE_STEP)
    return float(np.median(photo.pixels[rows, columns]))


def pixels_under(pieces: Sequence[Piece], photo: Photo) -> Array:
    """Return a mask of the photo's height × width, which is true where these pieces lie."""
    height, width, _ = photo.pixels.shape
    mask = np.zeros((height, width), bool)
    bodies = [piece.body for piece in pieces if piece.body is not None]
    if not bodies:
        return mask
    x, y = (np.concatenate(bodies)[:, :2] * photo.scale).astype(int).T
    cell = max((piece.picture.cell for piece in pieces if piece.picture), default=1)
    reach = ceil(cell * photo.scale / 2) + BLUR  # each point of a body stands for a square cell
    for dx, dy in product(range(-reach, reach + 1), repeat=2):
        mask[(y + dy).clip(0, height - 1), (x + dx).clip(0, width - 1)] = True
    return mask
