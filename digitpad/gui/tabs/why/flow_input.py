"""The flow's first column: the image, and under it the features that are made of it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from digitpad.engine.arrays import SIDE, Array
from digitpad.engine.features.directions import Directions, edge_planes
from digitpad.gui.tabs.why.flow_layout import FlowCell, FlowLayout
from digitpad.gui.tabs.why.flow_sentences import about_image
from digitpad.gui.widgets.images import picture_of, rgb_image
from digitpad.gui.widgets.painting import Brush, rgb, square_at
from digitpad.model.explanation import signed_limit
from digitpad.model.model_words import feature_words
from digitpad.scenes.why.explained_digit import ExplainedDigit

# Each plane of edges faces one way, from the paper into the ink, with y pointing down.
EDGE_ANGLES = np.arange(8) * np.pi / 4
EDGE_COLOURS = (
    "#7b4fd6",
    "#c648b8",
    "#e0433f",
    "#e8a400",
    "#6fb420",
    "#00a37a",
    "#00a6c8",
    "#3568e0",
)
EDGE_BOOST = 1.3  # so that edges a little weaker than the strongest are in full colour too
SMOOTH_SIDE = 6 * SIDE  # the edges are enlarged to this, so that no pixels show
TINY = 1e-6  # in place of a zero, to divide by
COMPASS_RADIUS = 11


def paint_input(brush: Brush, digit: ExplainedDigit, layout: FlowLayout) -> list[FlowCell]:
    """Paint the image and any features. The last cell is what the model is given."""
    words = feature_words(digit.model.feature_map)
    side = layout.image_side
    middle = QPointF(layout.image_left + side / 2 + 1, (layout.view_top + layout.view_bottom) / 2)
    if words.stage:
        middle -= QPointF(0, side / 2 + 40)  # the features go below
        layout.paint_heading(brush, middle.x(), side + 4, "Image", remark="28 × 28")
    else:
        layout.paint_heading(brush, middle.x(), side + 4, "Image", formula="x")
    image_box = square_at(middle, side)
    brush.picture(image_box, picture_of(digit.image))
    cells = [FlowCell(image_box, partial(about_image, digit), "image")]

    if words.stage:
        brush.icon(QPointF(middle.x(), image_box.bottom() + 14), "arrow-down")
        name_box = QRectF(layout.image_left, image_box.bottom() + 24, side + 2, 18)
        brush.number(name_box, words.stage, "strong")
        features_box = image_box.translated(0, side + 46)
        paint_features(brush, digit, features_box)
        cells.append(FlowCell(features_box, lambda _: words.about_stage, "image", is_features=True))
    return cells


def paint_features(brush: Brush, digit: ExplainedDigit, box: QRectF) -> None:
    feature_map = digit.model.feature_map
    if isinstance(feature_map, Directions):
        paint_edges(brush, box, digit.seen)
        paint_compass(brush, QPointF(box.center().x(), box.bottom() + 21))
        below = QRectF(box.x() - 5, box.bottom() + 38, box.width() + 10, 32)
        centred = Qt.AlignmentFlag.AlignHCenter
        brush.paragraph(below, "colour: the way\nan edge faces", "tiny", side=centred)
    elif digit.is_per_pixel:
        brush.picture(box, picture_of(255 * digit.seen))
    else:
        first_tile = next(iter(feature_map.tiles(digit.why.features).values()))
        values = np.zeros_like(first_tile) if digit.is_blank else first_tile
        brush.picture(box, picture_of(values, signed_limit([first_tile])))


def paint_edges(brush: Brush, box: QRectF, upright: Array) -> None:
    """Paint the ink, coloured by the way that its edges face."""
    planes = np.moveaxis(edge_planes(upright[None])[..., 0], 0, -1)  # (28, 28, 8)
    totals = planes.sum(axis=2, keepdims=True)
    palette = [rgb(QColor(colour)) for colour in EDGE_COLOURS]
    colours = planes @ palette / np.maximum(totals, TINY)
    strength = (EDGE_BOOST * totals / max(totals.max(), TINY)).clip(0, 1)
    paper = rgb("card")
    image = rgb_image(paper + strength * (colours - paper))
    smoothly = Qt.TransformationMode.SmoothTransformation
    brush.picture(box, image.scaled(SMOOTH_SIDE, SMOOTH_SIDE, mode=smoothly))


def paint_compass(brush: Brush, middle: QPointF) -> None:
    """Paint the key to the edges: a round blot of ink would have these colours on its rim."""
    for angle, colour in zip(EDGE_ANGLES, EDGE_COLOURS, strict=True):
        outwards = QPointF(-np.cos(angle), -np.sin(angle))
        along_rim = QPointF(np.sin(angle), -np.cos(angle))
        on_rim = middle + outwards * COMPASS_RADIUS
        half_dash = along_rim * COMPASS_RADIUS * 0.28
        brush.line(on_rim - half_dash, on_rim + half_dash, QColor(colour), 3)
