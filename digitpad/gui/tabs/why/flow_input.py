"""Ink coloured by the way its edges face, which is what the Handwriting model is given."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.features.directions import edge_planes
from digitpad.gui.widgets.painting import Brush, rgb, rgb_image

ANGLES = np.arange(8) * np.pi / 4  # of each plane: from the paper into the ink, with y down
COLOURS = "#7b4fd6", "#c648b8", "#e0433f", "#e8a400", "#6fb420", "#00a37a", "#00a6c8", "#3568e0"


def paint_edges(brush: Brush, box: QRectF, upright: Array) -> None:
    planes = np.moveaxis(edge_planes(upright[None])[..., 0], 0, -1)
    total = planes.sum(axis=2, keepdims=True)
    colours = planes @ [rgb(QColor(colour)) for colour in COLOURS] / np.maximum(total, 1e-6)
    paper, strength = rgb("card"), (1.3 * total / max(total.max(), 1e-6)).clip(0, 1)
    image = rgb_image(paper + strength * (colours - paper))
    brush.picture(
        box, image.scaled(6 * SIDE, 6 * SIDE, mode=Qt.TransformationMode.SmoothTransformation)
    )


def paint_compass(brush: Brush, middle: QPointF, radius: float) -> None:
    """The key: a round blot of ink would have these colours at these places on its rim."""
    for angle, colour in zip(ANGLES, COLOURS, strict=True):
        out, along = QPointF(-np.cos(angle), -np.sin(angle)), QPointF(np.sin(angle), -np.cos(angle))
        rim, half = middle + out * radius, along * radius * 0.28
        brush.line(rim - half, rim + half, QColor(colour), 3)
