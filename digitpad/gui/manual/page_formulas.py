"""A page's TeX formulas as pictures, since Qt's Markdown cannot typeset them."""

import re

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from digitpad.engine.arrays import Array
from digitpad.gui.look import theme
from digitpad.gui.widgets.painting import path_of_polygons

Outlines = list[Array]
"""The polygons of one typeset formula, for type of size 1."""

URL_SCHEME = "formula"
TYPE_SIZE = 16
SMALL_LETTER_MIDDLE = 0.2  # above the baseline, as a share of the type's size
MARGIN = 1  # pixel

CODE = r"(?P<ticks>`+).*?(?P=ticks)"
# Qt may break a line on either side of a picture, so the punctuation there goes into the picture.
FORMULA = r"(?P<before>\(?)(?P<dollars>\$\$?)(?P<tex>.+?)(?P=dollars)(?P<after>[,.;:?)]*)"
CODE_OR_FORMULA = re.compile(f"{CODE}|{FORMULA}", re.DOTALL)
SUM_OR_PRODUCT = re.compile(r"\\(sum|prod)_\w")  # with its index


def take_formulas(markdown: str) -> tuple[str, list[str]]:
    """Put a numbered picture in place of each formula. Return the new text, and the formulas."""
    formulas: list[str] = []

    def as_picture(match: re.Match[str]) -> str:
        if match["ticks"]:  # in code, a dollar sign is only that
            return match[0]
        tex = SUM_OR_PRODUCT.sub(r"\g<0>\\,", match["tex"])  # matplotlib leaves no gap after one
        if match["dollars"] == "$$":  # on a line of its own, a fraction has room for full size
            tex = tex.replace(r"\frac", r"\dfrac")
        number = len(formulas)
        formulas.append(f"{match['before']}${tex}${match['after']}")
        return f"![a formula]({URL_SCHEME}:{number})"

    return CODE_OR_FORMULA.sub(as_picture, markdown), formulas


def typeset(formulas: list[str]) -> list[Outlines]:
    """Work out each formula's outlines. Call this in a job, because it loads matplotlib."""
    from digitpad.figures.formulas import outlines

    return [outlines(formula) for formula in formulas]


def shape_of(outlines: Outlines) -> QPainterPath:
    return path_of_polygons(outlines, theme.px(TYPE_SIZE))


def image_of(formula: QPainterPath, pixel_ratio: float) -> QImage:
    """Paint a formula with as much room above a small letter as below it.

    Qt centres a picture on its line of text, so the formula then sits on that line.
    """
    box = formula.boundingRect()
    middle = -SMALL_LETTER_MIDDLE * theme.px(TYPE_SIZE)
    half_height = max(middle - box.top(), box.bottom() - middle) + MARGIN
    width = box.width() + 2 * MARGIN
    room = QRectF(box.left() - MARGIN, middle - half_height, width, 2 * half_height)

    size = (room.size() * pixel_ratio).toSize()
    picture = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixel_ratio, pixel_ratio)
        painter.fillPath(formula.translated(-room.topLeft()), theme.colour("ink"))
    return picture
